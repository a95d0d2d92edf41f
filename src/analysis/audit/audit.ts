import pMap from 'p-map';
import { plural } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { inspect, isMaskedUnasked, type Outgoing, type Screen } from '@/lib/outgoing';
import type { KnownSecrets } from '@/lib/secrets';
import type { Connection } from '@/mcp/session/connection';
import type { Prompt } from '@/mcp/primitives/items';
import { ERROR_CODES } from '@/mcp/protocol';
import { troubleOf } from '@/explain/failures';
import type { Case } from '../cases/case';
import { NeedsInput, Prober, type ProberOptions, Unanswered } from '../prober';
import { Subject, type Trial } from '../subject';
import { findBaseline } from '../values';
import { type Finding, findingOf, type ProvedFinding } from './finding';
import { listPrompts } from './list-prompts';
import { type Hit, type Hits, type PromptContext, type Rule, SEVERITIES } from './rule';
import { RULES } from './rules';

export const MOST_REQUESTS = LIMITS.auditRequests;
const AT_ONCE = 4;

export interface AuditProgress {
  done: number;
  total: number;
  requests: number;
}

export interface Ignored {
  rule: string;
  prompt?: string;
}

export interface AuditOptions extends ProberOptions {
  cases?: Case[];
  /** Findings to leave out: of a rule, or of a rule on one prompt. */
  ignored?: Ignored[];
  /** The connection's own, when left out. */
  known?: KnownSecrets;
  onProgress?: (progress: AuditProgress) => void;
}

interface Outcome {
  /** The gravest first. */
  findings: ProvedFinding[];
  /** The prompts on which every rule ran. */
  checked: string[];
  notChecked: { prompt: string; reason: string }[];
  requests: number;
  /** Why the audit did not get all its answers, if it did not. */
  incomplete?: string;
}

/** Known secrets and the shapes of keys are masked. `outgoing` writes it with any other choice. */
export interface Audit extends Outcome {
  outgoing: Outgoing<Outcome>;
}

interface Examined {
  prompt?: string;
  hits: [Rule, Hit][];
  reasons: Set<string>;
  failure?: string;
  /** The server accepted no Get of it. */
  isRefused?: boolean;
}

/** A request with no answer ends a step, and not the audit. */
async function attempt(examined: Examined, step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    examined.reasons.add(error.message);
    if (!(error instanceof NeedsInput)) examined.failure ??= error.message;
  }
}

async function applyRules(examined: Examined, hitsOf: (rule: Rule) => Hits | undefined): Promise<Examined> {
  for (const rule of RULES)
    await attempt(examined, async () => {
      for await (const hit of hitsOf(rule) ?? []) examined.hits.push([rule, hit]);
    });
  return examined;
}

/** With a required argument, the same error may only mean that no valid value was found. */
function isCrash({ reply }: Trial, { arguments: declared }: Prompt): boolean {
  const isInternal = reply.type === 'error' && reply.error.code === ERROR_CODES.internal;
  return isInternal && !declared.some(({ required }) => required);
}

async function examine(subject: Subject, listed: PromptContext['listed'], cases: Case[]): Promise<Examined> {
  const { id } = subject.prompt;
  const examined: Examined = { prompt: id, hits: [], reasons: new Set() };
  const context: PromptContext = { subject, listed, skip: (reason) => examined.reasons.add(reason) };
  await attempt(examined, async () => {
    const saved = cases.filter(({ prompt, error }) => prompt === id && error === undefined);
    const trial = await findBaseline(
      subject,
      saved.map((one) => one.arguments),
    );
    if (trial.reply.type === 'result') context.baseline = trial;
    else if (isCrash(trial, subject.prompt))
      throw new Unanswered(
        `The server failed on a Get that needs no argument. It said: ${troubleOf(trial.reply)}`,
      );
    else {
      examined.isRefused = true;
      const advice =
        subject.prompt.arguments.length > 0
          ? ' Save a case with valid values, or offer them through completion.'
          : '';
      context.skip(
        `The server refused every Get. It said: ${troubleOf(trial.reply)}${advice && `.${advice}`}`,
      );
    }
  });
  return applyRules(examined, (rule) => rule.onPrompt?.(context));
}

/** Lists, gets and completes the prompts of an open connection, and applies every rule. */
export async function audit(connection: Connection, options: AuditOptions = {}): Promise<Audit> {
  const { server, handshake, wire } = connection;
  if (!server) throw new Error('Connect to the server before auditing it.');
  const { cases = [], ignored = [], mostRequests = MOST_REQUESTS, onProgress } = options;
  const prober = new Prober(connection, { ...options, mostRequests });
  const listing = await listPrompts(prober);
  const whole = await applyRules({ hits: [], reasons: new Set(), failure: listing.trouble }, (rule) =>
    rule.onServer?.({ prober, server, handshake, listing }),
  );

  let done = 0;
  const report = (): void => onProgress?.({ done, total: listing.items.length, requests: prober.sent });
  const examineOne = async (prompt: Prompt): Promise<Examined> => {
    if (prober.halted)
      return { prompt: prompt.id, hits: [], reasons: new Set(['The audit stopped before it.']) };
    const examined = await examine(new Subject(prober, prompt), listing.pages.get(prompt.id), cases);
    done++;
    report();
    return examined;
  };
  report();
  const prompts = await pMap(listing.items, examineOne, { concurrency: AT_ONCE });

  const all = [whole, ...prompts];
  const secrets = all.flatMap(({ hits }) => hits.flatMap(([, { secret }]) => secret ?? []));
  const rank = ({ finding }: ProvedFinding): number => SEVERITIES.indexOf(finding.severity);
  const isAllRefused = prompts.length > 0 && prompts.every(({ isRefused }) => isRefused);
  const incomplete =
    prober.halted ??
    all.find(({ failure }) => failure)?.failure ??
    (isAllRefused ? 'The server accepted no Get of any prompt.' : undefined);
  const write = (screen: Screen): Outcome => ({
    findings: all
      .flatMap(({ prompt, hits }) =>
        hits
          .filter(([{ id }]) => !ignored.some((one) => one.rule === id && (one.prompt ?? prompt) === prompt))
          .map(([rule, hit]) => findingOf(rule, prompt, hit, screen)),
      )
      .sort((a, b) => rank(a) - rank(b)),
    checked: prompts.flatMap(({ prompt = '', reasons }) =>
      reasons.size === 0 ? [screen(prompt, { where: 'Prompts checked' })] : [],
    ),
    notChecked: prompts.flatMap(({ prompt = '', reasons }) =>
      reasons.size === 0
        ? []
        : [
            {
              prompt: screen(prompt, { where: 'Prompts not checked' }),
              reason: screen([...reasons].join(' '), {
                where: `Why ${prompt} was not checked`,
                longest: 1000,
              }),
            },
          ],
    ),
    requests: prober.sent,
    incomplete: incomplete && screen(incomplete, { where: 'Why the audit is incomplete' }),
  });
  const outgoing = inspect(write, options.known ?? wire.secrets.known, secrets);
  return { ...outgoing.write(outgoing.places.filter(isMaskedUnasked)), outgoing };
}

export function summaryOf({ findings, checked, notChecked, requests }: Audit): string {
  const [errors = 0, warnings = 0, notes = 0] = SEVERITIES.map(
    (severity) => findings.filter(({ finding }) => finding.severity === severity).length,
  );
  const found = `${plural(errors, 'error')}, ${plural(warnings, 'warning')}, ${plural(notes, 'piece')} of advice`;
  const rest = notChecked.length > 0 ? `, ${notChecked.length} not checked` : '';
  return `${found}. ${plural(checked.length, 'prompt')} checked${rest}, in ${plural(requests, 'request')}.`;
}

/** The report as the page exports it and the command prints it. */
export function reportOf(outcome: Outcome): Omit<Outcome, 'findings'> & { version: 1; findings: Finding[] } {
  const { findings, checked, notChecked, requests, incomplete } = outcome;
  return {
    version: 1,
    findings: findings.map(({ finding }) => finding),
    checked,
    notChecked,
    requests,
    incomplete,
  };
}
