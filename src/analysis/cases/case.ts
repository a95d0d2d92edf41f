// A case: a Get, and the messages or the error that it is expected to give.
import pMap from 'p-map';
import { isObject } from '@/lib/json';
import { isSecretName } from '@/lib/secret-names';
import { MASK, redact } from '@/lib/secrets';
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

function mapTexts(message: Message, change: (text: string, field: 'text' | 'uri') => string): Message {
  return { ...message, uri: message.uri && change(message.uri, 'uri'), text: change(message.text, 'text') };
}

function secretsOf({ arguments: args }: Case, known: Iterable<string>): string[] {
  return [...known, ...Object.entries(args).flatMap(([name, value]) => (isSecretName(name) ? [value] : []))];
}

function hideIn(messages: Message[], secrets: string[]): Message[] {
  const hide = (text: string): string =>
    text
      .split(MASK)
      .map((piece) => redact(piece, secrets).replaceAll(MASK, ANY))
      .join(MASK);
  return messages.map((message) => mapTexts(message, hide));
}

/** Fit for a file that gets committed. In the messages, a credential becomes a mask, so that the case still passes. */
export function withoutSecrets(kept: Case, known: Iterable<string>): Case {
  const secrets = secretsOf(kept, known);
  const args = Object.entries(kept.arguments).map(([name, value]) => [name, redact(value, secrets)]);
  return { ...kept, arguments: Object.fromEntries(args), messages: hideIn(kept.messages, secrets) };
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

export function judgeCase(tested: Case, reply: Reply, known: Iterable<string> = []): CaseResult {
  const secrets = secretsOf(tested, known);
  const answer = expectationOf(reply);
  const got = reply.type === 'result' ? 'messages' : `an error: ${redact(troubleOf(reply), secrets)}`;
  const reason = `Expected ${tested.error === undefined ? 'messages' : `error ${tested.error}`}, and got ${got}`;
  if (!answer) return { tested, status: 'failed', reason, diff: [] };
  const passed: CaseResult = { tested, status: 'passed', diff: [] };
  const isSameKind = answer.error === tested.error;
  if (isSameKind && isSame(diffMessages(tested.messages, withMasks(tested.messages, answer.messages))))
    return passed;

  const expected = hideIn(tested.messages, secrets);
  const messages = withMasks(expected, hideIn(answer.messages, secrets));
  const diff = diffMessages(expected, messages);
  if (isSameKind && isSame(diff)) return passed;
  return {
    tested,
    status: 'failed',
    reason: isSameKind ? undefined : reason,
    diff,
    // An error in the place of messages is a breakage, and accepting it would throw the messages away.
    actual:
      answer.error !== undefined && tested.error === undefined
        ? undefined
        : { messages, error: answer.error },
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
  options: ProberOptions & { onResult?: (result: CaseResult) => void } = {},
): Promise<CaseResult[]> {
  const prober = new Prober(connection, options);
  const run = async (tested: Case): Promise<CaseResult> => {
    try {
      const reply = await prober.request('prompts/get', { name: tested.prompt, arguments: tested.arguments });
      return judgeCase(tested, reply, connection.wire.secrets);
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
