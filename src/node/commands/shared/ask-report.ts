// What `test` says about the cases that ask a model: before they run, meanwhile, and afterwards.
import { formatCount, formatDuration, plural } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import {
  type AskOptions,
  type AskRun,
  countAsking,
  describeScore,
  type Score,
  scoreOf,
  type WrongChoices,
} from '@/engines/cases/ask-results';
import { callsTools, type Case, isAskCase } from '@/engines/cases/case';
import type { CaseResult } from '@/engines/cases/judge-case';
import type { Entry } from '@/engines/chat/conversation';
import { answerTo } from '@/engines/chat/request';
import { oneLine, printable, warn } from '../../terminal';
import type { GivenModels } from './model-options';
import { startStatus } from './progress';

const MOST_REASONS = 5;
const LIST = new Intl.ListFormat('en');

/** Says what these cases can cost, and then how far they are, until `stop`. */
export function startAsking(
  cases: Case[],
  given: GivenModels | undefined,
): AskOptions & { stop?: () => void } {
  const count = new Set(cases.filter(isAskCase)).size;
  if (count === 0) return {};
  if (!given) {
    warn(
      `mcp-lab: ${plural(count, 'case needs', 'cases need')} a model. Give --model URL --model-name NAME, or skip such cases with --no-ask.`,
    );
    return {};
  }
  const { names, endpoint } = given;
  const { runs, requests } = countAsking(cases, names.length);
  warn(
    `mcp-lab: Asking ${LIST.format(names)} at ${new URL(endpoint.baseUrl).host}: ${plural(runs, 'run')}, at most ${plural(requests, 'request')}. A run stops at ${LIMITS.askRounds} requests or ${formatCount(LIMITS.askTokens)} tokens.`,
  );
  let done = 0;
  return {
    models: names.map((name) => ({ name, endpoint })),
    onAskRun: () => done++,
    onModelBackoff: (ms, model) =>
      warn(`mcp-lab: The endpoint of ${model} is busy. Waiting ${formatDuration(ms)}.`),
    stop: startStatus('Asking', () => `${formatCount(done)} of ${plural(runs, 'run')}`),
  };
}

/** Whether the model or its endpoint caused every failure, in which case the server's log would not help. */
export function onlyModelsFailed(results: CaseResult[], hasModel: boolean): boolean {
  const failedBecauseOfModel = ({ tested, scores }: CaseResult): boolean =>
    scores
      ? !callsTools([tested]) ||
        scores.every(({ runs }) => runs.every((run) => run.status === 'passed' || run.failure))
      : isAskCase(tested) && !hasModel;
  return results.every(
    (result) => ['passed', 'skipped'].includes(result.status) || failedBecauseOfModel(result),
  );
}

type Pass = (text: string) => string;

function messagesOf(entry: Entry, pass: Pass): object[] {
  if (entry.type !== 'assistant')
    return entry.parts.flatMap(({ content }) =>
      content.type === 'text' ? [{ role: 'user', text: pass(content.text) }] : [],
    );
  const calls = entry.calls.map(({ tool, name, arguments: written, outcome }) => ({
    tool: pass(tool ?? name),
    arguments: pass(written),
    result: outcome && outcome.type !== 'invalid' ? pass(answerTo(outcome).text) : undefined,
  }));
  const { text, reasoning } = entry;
  return [{ role: 'assistant', text: pass(text), reasoning: reasoning && pass(reasoning), calls }];
}

/** A score as `--json` has it. */
export function scoreJson({ runs, ms, ...score }: Score, pass: Pass): object {
  const runJson = (run: AskRun): object => ({
    status: run.status,
    reason: run.reason && pass(run.reason),
    tokens: run.tokens,
    ms: Math.round(run.ms),
    conversation: run.conversation.flatMap((entry) => messagesOf(entry, pass)),
  });
  return { ...score, ms: Math.round(ms), runs: runs.map(runJson) };
}

function reasonLines({ runs }: Score): string[] {
  const counts = new Map<string, number>();
  for (const { reason } of runs) if (reason) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const lines = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([reason, count]) => `  ${runs.length > 1 ? `${plural(count, 'run')}: ` : ''}${oneLine(reason)}`);
  const more = lines.length - MOST_REASONS;
  return more > 0 ? [...lines.slice(0, MOST_REASONS), `  And ${formatCount(more)} more, in --json.`] : lines;
}

function aligned(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(cell.replace(/\s+/g, ' '))));
  const widths = (cells[0] ?? []).map((_, at) => Math.max(...cells.map((row) => row[at]?.length ?? 0)));
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

const scoreLines = (scores: Score[]): string[] =>
  aligned(scores.map((score) => [`${score.model}:`, describeScore(score)]));

/** Each model's count, and why its runs did not pass. */
export function scoresText(scores: Score[]): string {
  const lines = scoreLines(scores);
  return scores.flatMap((score, at) => [lines[at], ...reasonLines(score)]).join('\n');
}

const LONGEST_NAME = 64;

/** The table of wrong choices, and with two models their totals. Each starts with an empty line. */
export function summaryLines({ models, rows }: WrongChoices, scores: Score[]): string[] {
  const nameOf = (tool: string | null): string => tool?.slice(0, LONGEST_NAME) ?? '(no call)';
  const table = aligned([
    ['Expected', 'Chosen', ...models],
    ...rows.map(({ expected, chosen, counts }) => [
      nameOf(expected),
      nameOf(chosen),
      ...counts.map(formatCount),
    ]),
  ]);
  const runsOf = (wanted: string): AskRun[] =>
    scores.flatMap(({ model, runs }) => (model === wanted ? runs : []));
  const totals = scoreLines(models.map((model) => scoreOf(model, runsOf(model))));
  return [
    ...(rows.length > 0 ? ['', 'Wrong choices:', ...table.map((line) => `  ${line}`)] : []),
    ...(models.length > 1 ? ['', 'All runs:', ...totals.map((line) => `  ${line}`)] : []),
  ];
}
