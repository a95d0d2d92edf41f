import type { JsonObject } from '@/lib/json';
import type { Screen } from '@/lib/outgoing';
import { MASK } from '@/lib/secrets';
import type { Exchange } from '@/mcp/wire/exchange';
import type { Hit, Rule, Severity } from './rule';

/** As `mcp-lab check --json` prints it. docs/command-line.md promises these fields. */
export interface Finding {
  rule: string;
  severity: Severity;
  /** Null for a finding about the whole server. */
  prompt: string | null;
  argument?: string;
  message: string;
  fix: string;
  lesson: string;
  /** The start of each text, with credentials masked. */
  exchange?: { request: string; reply: string };
}

/** A finding with what the page needs to open its proof. Unlike the finding, these are exact. */
export interface ProvedFinding {
  finding: Finding;
  entry?: Exchange;
  args?: JsonObject;
}

const EXCERPT = 2000;
/** Read past the excerpt's end, so that a credential is never cut before it is recognised. */
const READ_AHEAD = 10;

export function findingOf(
  rule: Rule,
  prompt: string | undefined,
  { message, severity = rule.severity, fix = rule.fix, argument, entry, args }: Hit,
  screen: Screen,
): ProvedFinding {
  const pass = (part: string, text: string): string =>
    screen(text.slice(0, EXCERPT * READ_AHEAD), {
      where: `Finding ${rule.id} on ${prompt ?? 'the server'}, ${part}`,
      longest: EXCERPT,
    });
  // Base64 could carry a credential past the masks.
  const excerpt = (part: string, text = ''): string =>
    pass(part, text.slice(0, EXCERPT * READ_AHEAD).replace(/("blob"\s*:\s*")[^"]*/g, `$1${MASK}`));
  const finding = {
    rule: rule.id,
    severity,
    prompt: prompt === undefined ? null : pass('prompt', prompt),
    argument: argument && pass('argument', argument),
    message: pass('message', message),
    fix,
    lesson: `#/learn/prompts/${rule.lesson}`,
    exchange: entry && {
      request: excerpt('request', entry.text),
      reply: excerpt('reply', entry.reply?.text),
    },
  };
  return { finding, entry, args };
}
