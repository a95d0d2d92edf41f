import { wrongChoices } from '@/engines/cases/ask-results';
import { callsTools, type Case, mapTexts } from '@/engines/cases/case';
import { redactCase, secretsNamedBy } from '@/engines/cases/case-secrets';
import { type CaseResult, tallyOf } from '@/engines/cases/judge-case';
import { runsTwice, runTwiceAndMask } from '@/engines/cases/mask-changes';
import { runCases } from '@/engines/cases/run-cases';
import { withNeeded } from '@/engines/cases/saved-values';
import { upgradesFile } from '@/engines/cases/write-cases';
import { cutDiff } from '@/engines/diff/cut-diff';
import type { Message } from '@/engines/diff/messages';
import { messageOf, plural } from '@/core/util/format';
import { findSecrets } from '@/core/secrets/outgoing';
import { placeholderOf } from '@/core/secrets/placeholders';
import type { Client } from '@/core/client/client';
import { onlyModelsFailed, scoreJson, scoresText, startAsking, summaryLines } from './shared/ask-report';
import { type GivenModels, type ModelOptions, readModelOptions } from './shared/model-options';
import { openCases, type OpenedCases, saveChanges } from './shared/cases-file';
import { EXIT, exitCodeFor } from '../exit-codes';
import { interruptible } from '../interruptible';
import type { JunitCase } from './shared/junit';
import { redacted, warnOfPossibleSecrets } from './shared/redaction';
import { announceBackoff, diffText, indent, oneLine, print, printJson, warn } from '../terminal';
import { type Invocation, isAddress } from './shared/client-command';

const EDITED = 'Not updated, because it was edited during the run. Run this again.';

interface Row {
  name: string;
  prompt: string | null;
  tool?: string;
  resource?: string;
  ask?: string;
  models?: object[];
  /** The text of `models`. */
  scores?: string;
  status: CaseResult['status'] | 'updated';
  reason?: string;
  diff?: string;
}

const JUNIT_STATUSES = {
  passed: 'passed',
  updated: 'passed',
  failed: 'failure',
  'not-run': 'error',
  skipped: 'skipped',
} as const;

function junitCaseOf({ name, prompt, tool, resource, ask, status, reason, scores, diff }: Row): JunitCase {
  return {
    name,
    group: prompt ?? tool ?? resource ?? (ask === undefined ? '' : 'ask'),
    status: JUNIT_STATUSES[status],
    message: reason ?? 'The answer is not the one expected.',
    details: [scores ?? reason, diff].filter(Boolean).join('\n'),
  };
}

type TestInvocation = Invocation<
  ModelOptions & { update?: boolean; mask?: boolean; grep?: string; ask?: boolean }
>;

interface Plan extends OpenedCases {
  models?: GivenModels;
}

function runPlan(
  client: Client,
  file: Plan,
  { update, mask, ask }: TestInvocation['options'],
  signal: AbortSignal,
): Promise<CaseResult[]> {
  if (mask)
    warn(
      `mcp-lab: --mask runs the cases twice${callsTools(file.cases) ? ', so tools will be called twice' : ''}.`,
    );
  const runAll = mask ? runTwiceAndMask : runCases;
  const asked = ask === false ? [] : [...file.cases, ...(mask ? file.cases.filter(runsTwice) : [])];
  const { stop, ...asking } = startAsking(asked, file.models);
  const options = {
    ...asking,
    skipsAsking: ask === false,
    compute: interruptible,
    onBackoff: announceBackoff,
    isUpdating: update,
    signal,
  };
  return runAll(client, file.cases, options).finally(stop);
}

function updateHint(results: CaseResult[], update?: boolean): string {
  if (!update) return results.some(({ actual }) => actual) ? ' To accept the changes, add --update.' : '';
  const left = results.filter(({ status, actual }) => status === 'failed' && !actual).length;
  return left > 0
    ? ` --update cannot accept ${plural(left, 'failure')}: fix the server, or edit the file.`
    : '';
}

async function report(
  client: Client,
  file: Plan,
  { options, junit }: TestInvocation,
  results: CaseResult[],
): Promise<number> {
  const { json, update } = options;
  const changes = new Map(
    results.flatMap(({ tested, actual }) => (update && actual ? [[tested, actual]] : [])),
  );
  let saved = new Set<Case>();
  let saveProblem: string | undefined;
  try {
    if (changes.size > 0) saved = await saveChanges(file.path, changes);
  } catch (error) {
    saveProblem = messageOf(error);
  }
  const isAccepted = ({ tested }: CaseResult): boolean => saved.has(tested);
  const wasEdited = ({ tested }: CaseResult): boolean =>
    !saveProblem && changes.has(tested) && !saved.has(tested);

  const rows: Row[] = await interruptible(() =>
    redacted(client, (redactor) =>
      results.map((result) => {
        const { name, prompt = null, tool, resource, ask } = result.tested;
        const pass = (text: string): string => redactor(text, { where: `Case “${name}”` });
        const passMessage = (message?: Message): Message | undefined => message && mapTexts(message, pass);
        const diff = result.diff
          .filter(({ status }) => status !== 'same')
          .map((row) => ({ ...row, before: passMessage(row.before), after: passMessage(row.after) }));
        return {
          name: pass(name),
          prompt,
          tool,
          resource: resource && pass(resource),
          ask: ask && pass(ask),
          models: json ? result.scores?.map((score) => scoreJson(score, pass)) : undefined,
          scores: result.scores && pass(scoresText(result.scores)),
          status: isAccepted(result) ? ('updated' as const) : result.status,
          reason: wasEdited(result) ? EDITED : result.reason && pass(result.reason),
          diff,
        };
      }),
    ).map((row) => ({
      ...row,
      diff: cutDiff(diffText(row.diff, row.prompt === null ? 'Part' : 'Message')) || undefined,
    })),
  );
  const written = [...saved].map((tested) => ({ ...tested, ...changes.get(tested) }));
  const names = secretsNamedBy({ written });
  if (names.length > 0)
    warn(
      `mcp-lab: ${file.path} has ${names.map((name) => placeholderOf({ name })).join(', ')} in the place of a secret.`,
    );
  if (upgradesFile(file.typed, written))
    warn(`mcp-lab: ${file.path} was upgraded to version 3, which an older MCP Lab cannot read.`);
  const { known } = client.wire.secrets;
  const { places } = findSecrets((redactor) => written.map((one) => redactCase(one, redactor)), known);
  warnOfPossibleSecrets(places, file.path);
  const choices = wrongChoices(
    results.map((result, at) => ({ ...result, tested: { ...result.tested, name: rows[at]?.name ?? '' } })),
  );
  if (json) {
    const cases = rows.map((row) => ({ ...row, scores: undefined }));
    printJson({ version: 1, cases, wrongChoices: choices.models.length > 0 ? choices : undefined });
  } else {
    const lines = rows.flatMap(({ name, status, reason, scores, diff }) => [
      `${status.replace('-', ' ').padEnd(8)}${oneLine(name)}`,
      ...[scores ?? (reason && oneLine(reason)), diff].flatMap((text) => (text ? [indent(text, 8)] : [])),
    ]);
    lines.push(
      ...summaryLines(
        choices,
        results.flatMap(({ scores = [] }) => scores),
      ),
    );
    const accepted = saved.size > 0 ? ` ${plural(saved.size, 'case')} updated in ${file.path}.` : '';
    const hint = updateHint(results, update);
    print(
      [...lines, '', tallyOf(results.filter((result) => !isAccepted(result))) + accepted + hint].join('\n'),
    );
  }
  junit?.(rows.map((row, index) => ({ ...junitCaseOf(row), ms: results[index]?.ms })));
  if (saveProblem) {
    warn(`mcp-lab: ${saveProblem}`);
    return EXIT.couldNotRun;
  }
  const has = (wanted: string): boolean => rows.some(({ status }) => status === wanted);
  return exitCodeFor(has('failed'), has('not-run'));
}

/** The other commands take the URL first, so this one understands that order too. */
export const serverAt = ([first = '']: string[]): number => (isAddress(first) ? 0 : 1);

export async function run(invocation: TestInvocation): Promise<number> {
  const [path] = invocation.words;
  if (path === undefined) throw new Error('Name the cases file, as in: mcp-lab test mcp-lab.cases.json URL');
  const { update, mask, grep = '' } = invocation.options;
  if (mask && !update) throw new Error('--mask writes to the file, so it needs --update too.');
  // A CI job with no key may pass --no-ask beside options whose variables are empty.
  const models = invocation.options.ask === false ? undefined : readModelOptions(invocation.options);
  const file = await openCases(path);
  if (file.cases.length === 0)
    throw new Error(`${path}: The file contains no cases, so there is nothing to test.`);
  const cases = withNeeded(file.cases, ({ name }) => name.toLowerCase().includes(grep.toLowerCase()));
  if (cases.length === 0)
    throw new Error(`${path}: No case has “${grep}” in its name. Check the text after --grep.`);
  const plan = { ...file, cases, models };
  let results: CaseResult[] | undefined;
  return invocation.connect(
    async (client, _, signal) => {
      results = await runPlan(client, plan, invocation.options, signal);
      return report(client, plan, invocation, results);
    },
    { isCauseElsewhere: () => results !== undefined && onlyModelsFailed(results, models !== undefined) },
  );
}
