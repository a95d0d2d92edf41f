// Decides whether what code did is what a lesson asks for. check.ts runs the code.
import { type Json, type JsonObject, parseJson } from '@/lib/json';
import { randomId } from '@/lib/random';
import type { Connection } from '@/mcp/session/connection';
import { readParts } from '@/mcp/primitives/content';
import { plainTextOf } from '@/mcp/primitives/content-text';
import type { ItemKind } from '@/mcp/primitives/items';
import { troubleOf } from '@/explain/failures';
import type { Reply } from '@/mcp/rpc/reply';
import type { Output, Value } from '@/sandbox/messages';
import type { Step } from './course';
import { describePattern, isSameJson, missOf } from './pattern';

/** One thing that was tried. It passed unless it has a `miss`. */
export interface Trial {
  should: string;
  sent?: string;
  expected: string;
  received: string;
  miss?: string;
}

const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

const linesOf = (text: string): string[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());

export function printed(output: Output[]): string {
  return output.flatMap(({ level, message }) => (level === 'note' ? [] : [message])).join('\n');
}

/** The first line that differs. Spaces at the end of a line cannot be seen, so they do not count. */
export function differingLine(actual: string, expected: string): number | undefined {
  const [got, wanted] = [linesOf(actual), linesOf(expected)];
  const index = (got.length > wanted.length ? got : wanted).findIndex((_, at) => got[at] !== wanted[at]);
  return index < 0 ? undefined : index + 1;
}

export function judgeValue(value: Value | undefined, expected: Json): Trial {
  const json = value?.json === undefined ? undefined : parseJson(value.json);
  const miss =
    value?.shown === 'undefined'
      ? 'The last line has no value. End with the answer itself, not console.log(…), and put an object in parentheses.'
      : json === undefined
        ? 'The value holds something that JSON cannot, such as undefined. Look for a missing return or a misspelt name.'
        : (missOf(json, expected, 'The value') ?? 'The value has more fields than expected.');
  return {
    should: 'End with the expected value',
    expected: pretty(expected),
    received: json === undefined ? (value?.shown ?? 'undefined') : pretty(json),
    miss: isSameJson(json, expected) ? undefined : miss,
  };
}

/** Stands for `server/discover` or `initialize`, whichever the server answered. */
export const HANDSHAKE = 'handshake';

const KINDS = new Map<string, ItemKind>([
  ['tools/call', 'tool'],
  ['resources/read', 'resource'],
]);

function textOfResult(method: string, result: JsonObject): string {
  const { parts } = readParts(KINDS.get(method) ?? 'prompt', result);
  return parts.map(({ content }) => plainTextOf(content)).join('\n');
}

function missOfReply(step: Step, reply: Reply): string | undefined {
  if (step.error !== undefined) {
    if (reply.type === 'error' && reply.error.code === step.error) return undefined;
    const instead = reply.type === 'result' ? 'It succeeded.' : `It gave: ${troubleOf(reply)}`;
    return `The request should fail with error ${step.error}. ${instead}`;
  }
  // The SDK ends some errors with pages of JSON, which the verdict shows below.
  if (reply.type !== 'result') return `The request failed: ${troubleOf(reply).replace(/:? ?\[\n[^]*/, '.')}`;
  const read = step.send === 'prompts/get' ? readParts('prompt', reply.result) : undefined;
  return (
    read?.faults[0] ??
    read?.parts.flatMap(({ faults }) => faults)[0] ??
    (step.result === undefined ? undefined : missOf(reply.result, step.result, 'result')) ??
    (step.text === undefined
      ? undefined
      : missOf(textOfResult(step.send, reply.result), step.text, 'The text'))
  );
}

async function send(connection: Connection, { send: method, params = {} }: Step): Promise<Reply> {
  if (method !== HANDSHAKE) return connection.request(method, params);
  const { name, instructions, capabilities } = connection.server ?? {};
  return { type: 'result', result: { name, instructions, capabilities }, faults: [] };
}

/**
 * Sends the steps in order, and stops at the first that misses.
 * `{{random}}` is a new word each time, so that no list of memorised answers passes.
 */
export async function judgeServer(connection: Connection, steps: Step[]): Promise<Trial[]> {
  const filled: Step[] = JSON.parse(
    JSON.stringify(steps).replaceAll('{{random}}', `w${randomId().slice(0, 6)}`),
  );
  const trials: Trial[] = [];
  for (const step of filled) {
    const reply = await send(connection, step);
    const { should, result, text, error } = step;
    const method = step.send === HANDSHAKE ? connection.handshake?.method : step.send;
    const miss = missOfReply(step, reply);
    trials.push({
      should,
      sent: pretty({ method, params: step.params }),
      expected: describePattern({ result, text, error: error === undefined ? undefined : { code: error } }),
      received:
        reply.type === 'result'
          ? pretty({ result: reply.result })
          : reply.type === 'error'
            ? pretty({ error: reply.error })
            : troubleOf(reply),
      miss,
    });
    if (miss) break;
  }
  return trials;
}
