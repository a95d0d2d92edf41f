// For the unit tests of skills: a connection to the SDK's server.
import { onTestFinished } from 'vitest';
import { connect } from '@/core/client/client';
import { audit } from '@/engines/audit/audit';
import { startSkills } from './servers/skills.mjs';

export async function connectToSkills(options, settings) {
  const server = await startSkills(options);
  const { client, failure } = await connect({ url: server.url, ...settings }, { fetch });
  onTestFinished(() => {
    client.close();
    return server.stop();
  });
  if (failure) throw new Error(JSON.stringify(failure));
  return { client, server };
}

/** What one rule finds, each as `severity skill: message`. Fails if the audit did not get its answers. */
export async function linesOnSkills(rule, options) {
  const { findings, incomplete } = await audit((await connectToSkills(options)).client, { only: 'resource' });
  if (incomplete) throw new Error(incomplete);
  return findings
    .filter(({ finding }) => finding.rule === rule)
    .map(({ finding, item }) => `${finding.severity} ${item?.name ?? 'the server'}: ${finding.message}`);
}
