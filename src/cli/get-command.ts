import { headingOf, messagesOf } from '@/analysis/messages';
import { isObject, parseJson } from '@/lib/json';
import { textAt } from '@/lib/json-spans';
import { redact } from '@/lib/secrets';
import { readTypedJson } from '@/lib/typed-json';
import type { Connection } from '@/mcp/session/connection';
import { readResult } from '@/mcp/primitives/content';
import { getPrompt } from '@/mcp/primitives/invoke';
import { troubleOf } from '@/explain/failures';
import { EXIT } from './exit-codes';
import { oneLine, print, warn } from './terminal';
import { failureText } from './with-connection';

/** The arguments as JSON text, from NAME=VALUE words or from --args. */
export function readArguments(pairs: string[], typed: string | undefined): string {
  if (typed !== undefined) {
    if (pairs.length > 0)
      throw new Error('Give the arguments either as NAME=VALUE or with --args, not both.');
    const { json, problem } = readTypedJson(typed);
    if (json === undefined) throw new Error(`--args: ${problem}`);
    if (!isObject(parseJson(json))) throw new Error('--args takes a JSON object, such as {"text": "Hello"}.');
    return json;
  }
  const args = new Map<string, string>();
  for (const pair of pairs) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined)
      throw new Error(`“${pair}” is not NAME=VALUE. Put quotes around a value with spaces.`);
    if (args.has(name)) throw new Error(`The argument ${name} is given twice.`);
    args.set(name, value);
  }
  return JSON.stringify(Object.fromEntries(args));
}

export async function get(
  connection: Connection,
  name: string,
  argumentsJson: string,
  { json }: { json?: boolean },
): Promise<number> {
  const reply = await getPrompt(connection, name, argumentsJson);
  // Outside a JSON string a carriage return is only white space, and inside one it is already escaped.
  const sent = (member: string): string =>
    (textAt(reply.text ?? '{}', [member]) ?? 'null').replaceAll('\r', '');
  if (reply.type !== 'result') {
    if (json && reply.type === 'error') print(`{"error":${sent('error')}}`);
    const text = reply.type === 'failure' ? failureText(reply.failure) : oneLine(troubleOf(reply));
    warn(`mcp-lab: ${redact(text, connection.wire.secrets)}`);
    return reply.type === 'error' ? EXIT.faulty : EXIT.couldNotRun;
  }
  if (json) print(sent('result'));
  else
    print(
      messagesOf(reply.result)
        .map((message) => `[${oneLine(headingOf(message))}]\n${message.text}`)
        .join('\n\n'),
    );
  const { parts, faults } = readResult('prompt', reply);
  for (const fault of new Set([...faults, ...parts.flatMap((part) => part.faults)]))
    warn(`mcp-lab: ${oneLine(fault)}`);
  return EXIT.clean;
}
