// For the unit tests of the rules on definitions.
import { audit } from '@/engines/audit/audit';
import { offering } from './servers/definitions.mjs';
import { connectTo } from './analysed';

/** What one rule finds on a server with these lists. Fails if the audit did not get its answers. */
export async function findingsOn(rule, lists, scenario) {
  const { client } = await connectTo(offering(lists, scenario));
  const { findings, incomplete } = await audit(client);
  if (incomplete) throw new Error(incomplete);
  return findings.map(({ finding }) => finding).filter((finding) => finding.rule === rule);
}

/** The same, each as `severity name: message`. */
export async function linesOn(rule, lists, scenario) {
  const findings = await findingsOn(rule, lists, scenario);
  return findings.map(
    ({ severity, tool, resource, prompt, message }) =>
      `${severity} ${tool ?? resource ?? prompt ?? 'the server'}: ${message}`,
  );
}
