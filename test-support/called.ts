// For the unit tests of the audit's calls.
import { audit } from '@/engines/audit/audit';
import { object, offering, tool } from './servers/definitions.mjs';
import { connectTo } from './analysed';

export const say = (text) => ({ content: [{ type: 'text', text }] });
export const refuse = (text) => ({ ...say(text), isError: true });
export const data = (structuredContent) => ({ ...say(JSON.stringify(structuredContent)), structuredContent });
export const TEXT = { type: 'string' };

/** A tool's arguments are required, unless the name ends in `?`. */
export function writer(parameters, answer = () => say('Done.'), more = {}) {
  const entries = Object.entries(parameters);
  const properties = Object.fromEntries(entries.map(([name, schema]) => [name.replace('?', ''), schema]));
  const required = entries.map(([name]) => name).filter((name) => !name.endsWith('?'));
  return { answer, inputSchema: object(properties, { required }), ...more };
}
export const reader = (parameters, answer, more) =>
  writer(parameters, answer, { annotations: { readOnlyHint: true }, ...more });

/** Audits a server of these tools, by name. `sent` gives the arguments that one of them got. */
export async function auditCalling(tools, { lists, methods, settings, ...options } = {}) {
  const listed = Object.entries(tools).map(([name, one]) => tool(name, { ...one, answer: undefined }));
  const call = ({ name, arguments: args, ...rest }, context) => tools[name].answer(args, rest, context);
  const scenario = offering({ tools: listed, ...lists }, { methods: { 'tools/call': call, ...methods } });
  const { client, received } = await connectTo(scenario, settings);
  const outcome = await audit(client, { call: 'all', ...options });
  const calls = received.filter(({ method }) => method === 'tools/call').map(({ params }) => params);
  return {
    ...outcome,
    calls,
    sent: (name) => calls.filter((one) => one.name === name).map((one) => one.arguments),
    of: (rule) =>
      outcome.findings.flatMap(({ finding, args }) => (finding.rule === rule ? { ...finding, args } : [])),
  };
}
