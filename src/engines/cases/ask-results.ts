// What goes into and comes out of the cases that ask a model. It loads no model client.
import { formatCount, formatDuration, plural } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { groupBy } from '@/core/util/group';
import type { Entry } from '@/engines/chat/conversation';
import type { Endpoint } from '@/engines/chat/endpoint-address';
import type { ModelFailure } from '@/engines/chat/endpoint-failures';
import { type AskCase, type Case, expectedCalls, isAskCase } from './case';

export interface AskedModel {
  name: string;
  endpoint: Endpoint;
}

export interface AskOptions {
  /** Each must pass. With none, a case that asks is not run. */
  models?: AskedModel[];
  /** Lists the cases that ask as skipped. */
  skipsAsking?: boolean;
  /** After each run, of which `countAsking` gives the total. */
  onAskRun?: (run: AskRun, model: string, tested: AskCase) => void;
  /** The endpoint limits requests, and gets no request for this long. */
  onModelBackoff?: (ms: number, model: string) => void;
}

export interface Tokens {
  input: number;
  output: number;
}

/** `null` stands for no call. */
export interface Choice {
  expected: string | null;
  chosen: string | null;
}

/** One question, put once to one model. */
export interface AskRun {
  status: 'passed' | 'failed' | 'not-run';
  reason?: string;
  /** The question and the model's turns, with secrets replaced. A call with no `outcome` was not run. */
  conversation: Entry[];
  /** Missing where the tools were right, even if their arguments were not. */
  wrongChoice?: Choice;
  /** The server's answer to a call was wrong, which fails the case whatever `atLeast` says. */
  isServerProblem?: boolean;
  /** Why the endpoint gave no answer. */
  failure?: ModelFailure;
  /** Missing where the endpoint did not count them. */
  tokens?: Tokens;
  ms: number;
}

/** The runs of one case on one model. */
export interface Score {
  model: string;
  status: AskRun['status'];
  passed: number;
  atLeast: number;
  runs: AskRun[];
  /** The sums over its runs. */
  tokens?: Tokens;
  ms: number;
}

export function sumTokens(parts: (Tokens | undefined)[]): Tokens | undefined {
  const counted = parts.filter((part) => part !== undefined);
  const sum = (side: keyof Tokens): number => counted.reduce((total, part) => total + part[side], 0);
  return counted.length > 0 ? { input: sum('input'), output: sum('output') } : undefined;
}

/** A failure that is certain counts, however the other runs went. A score with a run that was not run never passes. */
export function scoreOf(model: string, runs: AskRun[], atLeast = runs.length): Score {
  const count = (wanted: AskRun['status']): number => runs.filter(({ status }) => status === wanted).length;
  const hasFailed = count('failed') > runs.length - atLeast || runs.some((run) => run.isServerProblem);
  return {
    model,
    status: hasFailed ? 'failed' : count('not-run') > 0 ? 'not-run' : 'passed',
    passed: count('passed'),
    atLeast,
    runs,
    tokens: sumTokens(runs.map(({ tokens }) => tokens)),
    ms: runs.reduce((total, { ms }) => total + ms, 0),
  };
}

/** As "4 of 5 (needs 4), 6,170 tokens, 1.2 s". */
export function describeScore({ passed, atLeast, runs, tokens, ms }: Score): string {
  const notRun = runs.filter(({ status }) => status === 'not-run').length;
  return [
    `${passed} of ${runs.length}${atLeast < runs.length ? ` (needs ${atLeast})` : ''}`,
    notRun > 0 && `${formatCount(notRun)} not run`,
    tokens && plural(tokens.input + tokens.output, 'token'),
    notRun < runs.length && formatDuration(ms),
  ]
    .filter(Boolean)
    .join(', ');
}

interface WrongChoice extends Choice {
  /** The number of runs, for each of the table's `models` in turn. */
  counts: number[];
  /** The names of the cases that it happened in. */
  cases: string[];
}

export interface WrongChoices {
  models: string[];
  /** The most frequent first. */
  rows: WrongChoice[];
}

/** Which tool was chosen in place of which. */
export function wrongChoices(
  results: { tested: Pick<Case, 'name'>; scores?: Pick<Score, 'model' | 'runs'>[] }[],
): WrongChoices {
  const models = [...new Set(results.flatMap(({ scores = [] }) => scores.map(({ model }) => model)))];
  const made = results.flatMap(({ tested: { name }, scores = [] }) =>
    scores.flatMap(({ model, runs }) =>
      runs.flatMap(({ wrongChoice: choice }) => (choice ? [{ choice, model, name }] : [])),
    ),
  );
  const rows = groupBy(made, ({ choice }) => JSON.stringify([choice.expected, choice.chosen]))
    .sort((a, b) => b.length - a.length)
    .map((times) => ({
      ...times[0].choice,
      counts: models.map((wanted) => times.filter(({ model }) => model === wanted).length),
      cases: [...new Set(times.map(({ name }) => name))],
    }));
  return { models, rows };
}

/** A run ends at the first call that is not both expected and allowed, so each round but the last uses up one such call. */
function mostRounds(one: AskCase): number {
  const calls = expectedCalls(one);
  const end = calls.findIndex(({ tool }) => !one.allow?.includes(tool));
  return Math.min((end < 0 ? calls.length : end) + 1, LIMITS.askRounds);
}

/** The runs that these cases make, and the most requests, not counting those that a rate limit turns away. */
export function countAsking(cases: Case[], models: number): { runs: number; requests: number } {
  const sum = (each: (one: AskCase) => number): number =>
    cases.filter(isAskCase).reduce((total, one) => total + models * (one.runs ?? 1) * each(one), 0);
  return { runs: sum(() => 1), requests: sum(mostRounds) };
}
