// A case: a Get, and the messages or the error that it is expected to give.
import pMap from 'p-map';
import { isObject } from '@/lib/json';
import type { Screen } from '@/lib/outgoing';
import { type KnownSecrets, maskKnown } from '@/lib/secrets';
import type { Connection } from '@/mcp/session/connection';
import { troubleOf } from '@/explain/failures';
import type { Reply } from '@/mcp/rpc/reply';
import { diffMessages, type MessageDiff } from '../diff';
import { withMasksOf } from '../keep-masks';
import { ANY, fits, maskDifferences } from '../masks';
import { type Message, messagesOf, transcriptOf } from '../messages';
import { originsOf } from '../pairing';
import { Prober, type ProberOptions, Unanswered } from '../prober';

export type Arguments = Record<string, string>;

/** With an error, there are no messages. */
export interface Expectation {
  messages: Message[];
  error?: number;
}

export interface Case extends Expectation {
  name: string;
  prompt: string;
  arguments: Arguments;
}

export interface CaseResult {
  tested: Case;
  /** `not-run`: there was no answer to compare. */
  status: 'passed' | 'failed' | 'not-run';
  /** What the diff does not show. */
  reason?: string;
  diff: MessageDiff[];
  /** What accepting the change would store: the answer, with the masks that still apply. Missing where it cannot be accepted. */
  actual?: Expectation;
}

const AT_ONCE = 4;

export const isArguments = (value: unknown): value is Arguments =>
  isObject(value) && Object.values(value).every((member) => typeof member === 'string');

/** Undefined for a reply that says nothing about the prompt, such as a time-out. */
export function expectationOf(reply: Reply): Expectation | undefined {
  if (reply.type === 'result') return { messages: messagesOf(reply.result) };
  return reply.type === 'error' && reply.error.code !== undefined
    ? { messages: [], error: reply.error.code }
    : undefined;
}

export function mapTexts(message: Message, change: (text: string, field: 'text' | 'uri') => string): Message {
  return { ...message, uri: message.uri && change(message.uri, 'uri'), text: change(message.text, 'text') };
}

/** In expected text, a secret gives way to a mask on each of its lines, so that the case still passes. */
const anyText = (covered: string): string => covered.replace(/[^\n]+/g, ANY);

/** Takes out the known secrets that a server sent back, before its answer is stored. */
export function withoutKnown(expectation: Expectation, known: KnownSecrets): Expectation {
  const hide = (text: string): string => maskKnown(text, known, anyText);
  return { ...expectation, messages: expectation.messages.map((message) => mapTexts(message, hide)) };
}

export function screenCase(kept: Case, screen: Screen): Case {
  const where = `Case “${kept.name}”`;
  const args = Object.entries(kept.arguments).map(([field, value]) => [
    field,
    screen(value, { where: `${where}, argument ${field}`, field }),
  ]);
  const messages = kept.messages.map((message, at) =>
    mapTexts(message, (text) => screen(text, { where: `${where}, message ${at + 1}`, maskOf: anyText })),
  );
  return {
    ...kept,
    name: screen(kept.name, { where: `${where}, its name` }),
    arguments: Object.fromEntries(args),
    messages,
  };
}

function withMasks(expected: Message[], actual: Message[]): Message[] {
  const [patterns, texts] = [expected.map(transcriptOf), actual.map(transcriptOf)];
  if (!patterns.some((pattern) => pattern.includes(ANY))) return actual;
  const origins = originsOf(patterns, texts, fits);
  return actual.map((message, at) =>
    mapTexts(message, (text, field) => withMasksOf(expected[origins[at] ?? -1]?.[field] ?? '', text)),
  );
}

const isSame = (diff: MessageDiff[]): boolean => diff.every(({ status }) => status === 'same');

export function judgeCase(tested: Case, reply: Reply, known: KnownSecrets = new Map()): CaseResult {
  const answer = expectationOf(reply);
  const got = reply.type === 'result' ? 'messages' : `an error: ${troubleOf(reply)}`;
  const reason = `Expected ${tested.error === undefined ? 'messages' : `error ${tested.error}`}, and got ${got}`;
  if (!answer) return { tested, status: 'failed', reason, diff: [] };
  const isSameKind = answer.error === tested.error;
  const messages = withMasks(tested.messages, answer.messages);
  const diff = diffMessages(tested.messages, messages);
  if (isSameKind && isSame(diff)) return { tested, status: 'passed', diff: [] };
  return {
    tested,
    status: 'failed',
    reason: isSameKind ? undefined : reason,
    diff,
    // An error in the place of messages is a breakage, and accepting it would throw the messages away.
    actual:
      answer.error !== undefined && tested.error === undefined
        ? undefined
        : withoutKnown({ messages, error: answer.error }, known),
  };
}

/** The expected messages with a mask over each difference within a line. */
export function maskingDifferences({ diff }: CaseResult): Message[] {
  return diff.flatMap(({ before, after }) =>
    before ? [mapTexts(before, (text, field) => maskDifferences(text, after?.[field] ?? text))] : [],
  );
}

export function runCases(
  connection: Connection,
  cases: Case[],
  options: ProberOptions & { known?: KnownSecrets; onResult?: (result: CaseResult) => void } = {},
): Promise<CaseResult[]> {
  const prober = new Prober(connection, options);
  const run = async (tested: Case): Promise<CaseResult> => {
    try {
      const reply = await prober.request('prompts/get', { name: tested.prompt, arguments: tested.arguments });
      return judgeCase(tested, reply, options.known ?? connection.wire.secrets.known);
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      return { tested, status: 'not-run', reason: error.message, diff: [] };
    }
  };
  return pMap(
    cases,
    async (tested) => {
      const result = await run(tested);
      options.onResult?.(result);
      return result;
    },
    { concurrency: AT_ONCE },
  );
}

export function tallyOf(results: CaseResult[]): string {
  const count = (wanted: CaseResult['status']): number =>
    results.filter(({ status }) => status === wanted).length;
  return `${count('passed')} passed, ${count('failed')} failed${count('not-run') > 0 ? `, ${count('not-run')} not run` : ''}.`;
}
