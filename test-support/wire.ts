// For the tests of the wire's rules: the audit through the command's own network and processes.
import { onTestFinished } from 'vitest';
import { audit } from '@/engines/audit/audit';
import { auditSignedOut } from '@/engines/audit/wire/signed-out';
import { createClient } from '@/node/environment';
import { host } from './servers/host.mjs';
import { offering } from './servers/parts.mjs';
import { pathOf } from './paths.mjs';

export async function auditOf(server, options) {
  const { client, open, close } = await createClient(server, options);
  onTestFinished(close);
  const openAnother = (settings) => createClient(server, { ...options, ...settings });
  return (await open()) ? auditSignedOut(client) : audit(client, { openAnother });
}

export async function serve(scenario) {
  const served = await host({ tested: { methods: offering(), ...scenario } });
  onTestFinished(served.close);
  return { address: served.urlOf('tested'), state: served.stateOf('tested') };
}

const said = (rule, { findings }) =>
  findings.flatMap(({ finding }) => (finding.rule === rule ? `${finding.severity}: ${finding.message}` : []));

/** What one rule says of a scenario, each as `severity: message`. */
export const overHttp = async (rule, scenario, options) =>
  said(rule, await auditOf(await serve(scenario), options));

/** The same for a bug of wire-bugs.mjs. */
export async function overStdio(rule, bug) {
  const command = [process.execPath, pathOf('test-support/servers/wire-bugs.mjs'), bug];
  return said(rule, await auditOf({ address: 'stdio:tested', command }));
}
