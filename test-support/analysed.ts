// For the unit tests of src/engines: a scenario served over real HTTP, and a connection to it.
import { expect, onTestFinished } from 'vitest';
import { audit } from '@/engines/audit/audit';
import { Client } from '@/core/client/client';
import { host } from './servers/host.mjs';
import { serving } from './servers/templates.mjs';

export async function connectTo(scenario, options = {}) {
  const served = await host({ tested: scenario });
  const client = new Client({ url: served.urlOf('tested'), ...options }, { fetch, ...options });
  onTestFinished(() => {
    client.close();
    served.close();
  });
  const failure = await client.open();
  if (failure) throw new Error(JSON.stringify(failure));
  return { client, received: served.stateOf('tested').received };
}

/** What one rule finds on a server with these templates. Fails if the audit did not get its answers. */
export async function findingsOf(rule, templates, scenario) {
  const { client } = await connectTo(serving(templates, scenario));
  const { findings, incomplete } = await audit(client);
  if (incomplete) throw new Error(incomplete);
  return findings.map(({ finding }) => finding).filter((finding) => finding.rule === rule);
}

/** The same, each as `prompt` or `prompt.argument`. */
export async function flagged(rule, templates, scenario) {
  const findings = await findingsOf(rule, templates, scenario);
  return findings.map(({ prompt, argument }) => [prompt ?? 'the server', argument].filter(Boolean).join('.'));
}

/** The gravest severity that one rule gives each template, or `nothing`. */
async function severitiesOf(rule, templates) {
  const findings = await findingsOf(rule, templates);
  const gravest = (name) => findings.find(({ prompt }) => prompt === name)?.severity ?? 'nothing';
  return Object.fromEntries(Object.keys(templates).map((name) => [name, gravest(name)]));
}

export async function expectAll(rule, severity, templates) {
  const expected = Object.fromEntries(Object.keys(templates).map((name) => [name, severity]));
  expect(await severitiesOf(rule, templates)).toEqual(expected);
}
