// Runs cases as steps.
import pMap from 'p-map';
import { ExactJson, isObject, type Json, objectOf, parseExact, stringOf } from '@/core/json/json';
import { redact } from '@/core/secrets/placeholders';
import { joinSecrets, type KnownSecrets } from '@/core/secrets/secrets';
import { type Compute, computeAtOnce } from '@/core/util/async';
import type { Client } from '@/core/client/client';
import { expandTemplate, type Reply, templateVariables } from '@/core/mcp';
import { Prober, type ProberOptions } from '@/engines/probing/prober';
import { StepRunner, valueIn } from '@/engines/steps/runner';
import type { Request } from '@/engines/steps/send';
import type { AskOptions } from './ask-results';
import type { Asker } from './asker';
import { type AskCase, callsTools, type Case, isAskCase, type ItemCase, requestOf } from './case';
import { Answer } from './case-schema';
import { missingSecretText, secretsNamedBy } from './case-secrets';
import { answerProblem } from './check-answer';
import { type CaseResult, judgeCase } from './judge-case';
import { secretsSavedBy, withoutSavedSecrets } from './saved-secrets';
import { Filler, neededBy, pathOfPointer, type Values } from './saved-values';

const AT_ONCE = 4;
/** A shorter answer is judged in less time than `compute` takes to start. */
const LONG_ANSWER = 10_000;
const NO_MODEL = 'It asks a model, and none was given.';
const NOT_ASKED = 'It asks a model, and such cases were left out.';
const NEEDS_HTTP = 'It tests a header or a status, and this server is not reached over HTTP.';

export interface RunOptions extends ProberOptions, AskOptions {
  /** The secrets to keep out of results. The connection's own, when left out, and only those are ever sent. */
  known?: () => KnownSecrets;
  onResult?: (result: CaseResult) => void;
  /** Called with the answer to a case before its result is known, with the saved values that the case used. */
  onAnswer?: (tested: Case, reply: Reply, values: Values) => Promise<void>;
  /** Changes will be accepted, so a failed case with an acceptable change still saves its values. */
  isUpdating?: boolean;
  /** For judging a long answer. */
  compute?: Compute;
}

const needsHttp = ({ headers, status }: Case): boolean => headers !== undefined || status !== undefined;

function callOf(tested: ItemCase, fill: Filler): Pick<Request, 'method' | 'params'> {
  const { kind, id, argumentsJson } = requestOf(tested);
  // A prompt's arguments are text, whatever was saved.
  const json = fill.json(argumentsJson, String, kind !== 'prompt');
  if (kind !== 'resource')
    return {
      method: kind === 'tool' ? 'tools/call' : 'prompts/get',
      params: { name: id, arguments: new ExactJson(json) },
    };
  const template = fill.text(id, (value) => value.replace(/[{}]/g, encodeURIComponent));
  const uri = templateVariables(template).length > 0 ? expandTemplate(template, json) : fill.text(id);
  return { method: 'resources/read', params: { uri } };
}

function answerOf(json: string): Request['answer'] {
  const { action, content, text } = objectOf(parseExact(json));
  return {
    action: Answer.shape.action.parse(action),
    content: isObject(content) ? content : undefined,
    text: stringOf(text),
  };
}

function stepRequestOf(tested: ItemCase, fill: Filler): Request {
  const { answerJson, headers = {}, maxMs, minProgress } = tested;
  const changes = Object.entries(headers).map(([name, value]) => [name, value && fill.text(value)]);
  return {
    ...callOf(tested, fill),
    answer: answerJson === undefined ? undefined : answerOf(fill.json(answerJson)),
    headerChanges: needsHttp(tested) ? Object.fromEntries(changes) : undefined,
    maxMs,
    wantsProgress: minProgress !== undefined,
  };
}

/** Whether the case calls a missing tool on purpose: it expects an error such as "Unknown tool: serch". */
const callsUnknownTool = ({ tool, messages, matchJson = '' }: Case): boolean =>
  tool !== undefined &&
  [matchJson, ...messages.map(({ text }) => text)].some(
    (text) => text.includes(tool) && /unknown|not found/i.test(text),
  );

/** Cases that wait for a value, a question or a clock must not overlap with others. */
const needsOrder = ({ save, answerJson, maxMs }: Case): boolean =>
  (save ?? answerJson ?? maxMs) !== undefined;

export const runInOrder = (cases: Case[]): boolean => callsTools(cases) || cases.some(needsOrder);

/**
 * Groups of cases that may run at once. Where order matters, only adjacent cases that ask a model and call no
 * tool are grouped.
 */
function batchesOf(cases: Case[]): Case[][] {
  if (!runInOrder(cases)) return [cases];
  const onlyAsks = (one?: Case): boolean => one !== undefined && isAskCase(one) && !callsTools([one]);
  const batches: Case[][] = [];
  for (const [at, one] of cases.entries()) {
    if (onlyAsks(one) && onlyAsks(cases[at - 1])) batches.at(-1)?.push(one);
    else batches.push([one]);
  }
  return batches;
}

/** A call may change what a later case sees. So where any case calls a tool, they run in order. */
export async function runCases(
  client: Client,
  cases: Case[],
  options: RunOptions = {},
): Promise<CaseResult[]> {
  const runner = new StepRunner(client, { signal: options.signal, prober: new Prober(client, options) });
  const { secrets } = client.wire;
  // Asked for each answer, since a token may have been renewed meanwhile.
  const known = (): KnownSecrets => options.known?.() ?? secrets.known;
  const saved = new Map<string, Json>();
  let savedSecrets: KnownSecrets = [];
  /** The last case that was to save each name. */
  const savers = new Map<string, CaseResult>();

  const sendOnce = async (tested: ItemCase, values: Values): Promise<CaseResult & { answered?: Reply }> => {
    const { answerJson, headers, matchJson } = tested;
    const missing = [
      ...secretsNamedBy({ ...requestOf(tested), answerJson, headers }, secrets.known),
      ...secretsNamedBy({ matchJson }, known()),
    ];
    const { match, problem, unanswered } = await runner.run({
      name: tested.name,
      request: stepRequestOf(tested, new Filler(values, secrets.known)),
      cannotRun: missing.length > 0 ? missingSecretText([...new Set(missing)]) : undefined,
      callsUnknownTool: callsUnknownTool(tested),
      expect: async (observed) => {
        await options.onAnswer?.(tested, observed.reply, values);
        // Before it is judged, since a case that fails shows its answer.
        savedSecrets = joinSecrets(savedSecrets, secretsSavedBy(tested, observed.reply));
        const hidden = joinSecrets(known(), savedSecrets);
        const isLong = (observed.reply.text?.length ?? 0) > LONG_ANSWER;
        const compute = (isLong && options.compute) || computeAtOnce;
        return {
          judged: {
            ...(await compute(() => judgeCase(tested, observed.reply, known(), values, savedSecrets))),
            answered: observed.reply,
          },
          miss: await answerProblem(tested, observed, { values, known: hidden, validate: client.validate }),
        };
      },
    });
    if (!problem && (unanswered || !match))
      return { tested, status: 'not-run', reason: unanswered, diff: [] };
    const reason = problem ?? match?.miss;
    if (match && !reason) return match.judged;
    // With no `actual`, such an answer can be neither accepted nor masked.
    return {
      tested,
      status: 'failed',
      reason: redact(reason ?? '', known()),
      diff: match?.judged.diff ?? [],
    };
  };

  let asker: Promise<Asker> | undefined;
  const ask = async (tested: AskCase, values: Values): Promise<CaseResult> => {
    const { models = [] } = options;
    const { answerJson } = tested;
    const missing = secretsNamedBy({ answerJson }, secrets.known);
    const reason = models.length === 0 ? NO_MODEL : missing.length > 0 && missingSecretText(missing);
    if (reason) return { tested, status: 'not-run', reason, diff: [] };
    const hidden = (): KnownSecrets => joinSecrets(known(), savedSecrets);
    asker ??= import('./asker').then(
      ({ Asker }) => new Asker(client, runner, { ...options, models, atOnce: AT_ONCE, known: hidden }),
    );
    const answer = answerJson ? answerOf(new Filler(values, secrets.known).json(answerJson)) : undefined;
    return (await asker).run(tested, values, answer);
  };

  const withoutValue = (tested: Case, name: string): CaseResult => {
    const saver = savers.get(name);
    const outcome =
      saver?.status === 'failed' ? 'failed' : saver?.status === 'skipped' ? 'was skipped' : 'was not run';
    const reason = saver
      ? `It needs {{${name}}} from “${saver.tested.name}”, which ${outcome}.`
      : `It needs {{${name}}}, which no earlier case saves. Add it to the "save" of one, or write {{!${name}}} for the text itself.`;
    return { tested, status: saver?.status === 'skipped' ? 'skipped' : 'not-run', reason, diff: [] };
  };

  const run = async (tested: Case): Promise<CaseResult> => {
    if (needsHttp(tested) && !client.route.http)
      return { tested, status: 'skipped', reason: NEEDS_HTTP, diff: [] };
    if (isAskCase(tested) && options.skipsAsking)
      return { tested, status: 'skipped', reason: NOT_ASKED, diff: [] };
    const needed = neededBy(tested);
    const lacking = needed.find((name) => !saved.has(name));
    if (lacking !== undefined) return withoutValue(tested, lacking);
    const values = new Map([...saved].filter(([name]) => needed.includes(name)));
    if (isAskCase(tested)) return ask(tested, values);
    const others = Array.from({ length: (tested.parallel ?? 1) - 1 });
    const all = await Promise.all([sendOnce(tested, values), ...others.map(() => sendOnce(tested, values))]);
    const failures = all.filter(({ status }) => status === 'failed');
    const { answered, ...result } = failures[0] ?? all.find(({ status }) => status !== 'passed') ?? all[0];
    // Answers that differ from each other have no one change to accept.
    if (failures.length > 0 && new Set(all.map(({ actual }) => JSON.stringify(actual))).size > 1) {
      const reason = `${failures.length} of ${all.length} answers failed. ${result.reason ?? ''}`.trim();
      return { tested, status: 'failed', reason, diff: result.diff };
    }
    if (!answered || !(result.status === 'passed' || result.actual)) return result;
    const found = new Map<string, Json>();
    for (const [name, pointer] of Object.entries(tested.save ?? {})) {
      const value = valueIn(answered, pathOfPointer(pointer));
      const reason = `The result has nothing at ${pointer} to save as {{${name}}}.`;
      if (value === undefined) return { tested, status: 'failed', reason, diff: result.diff };
      found.set(name, value);
    }
    return { ...result, values, saved: result.status === 'passed' || options.isUpdating ? found : undefined };
  };

  const runAndReport = async (tested: Case): Promise<CaseResult> => {
    const started = performance.now();
    const result = {
      ...withoutSavedSecrets(await run(tested), savedSecrets),
      ms: performance.now() - started,
    };
    for (const name of Object.keys(tested.save ?? {})) {
      const value = result.saved?.get(name);
      if (value === undefined) saved.delete(name);
      else saved.set(name, value);
      savers.set(name, result);
    }
    options.onResult?.(result);
    return result;
  };
  const results: CaseResult[][] = [];
  for (const batch of batchesOf(cases))
    results.push(await pMap(batch, runAndReport, { concurrency: AT_ONCE }));
  return results.flat();
}
