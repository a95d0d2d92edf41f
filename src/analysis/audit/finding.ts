import { clip } from '@/lib/format';
import { escapeJson, type JsonObject } from '@/lib/json';
import { MASK, redact } from '@/lib/secrets';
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

/** Masks what looks like a credential, and the known ones both as they are and as JSON writes them. */
export function maskerFor(secrets: Iterable<string>): (text: string) => string {
  const known = [...new Set(secrets)].flatMap((secret) => [secret, escapeJson(secret)]);
  // A line break written as \n would hide where the next word begins.
  return (text) =>
    redact(text, known)
      .split(/(\\[nrt])/)
      .map((piece) => redact(piece))
      .join('');
}

export function findingOf(
  rule: Rule,
  prompt: string | undefined,
  { message, severity = rule.severity, fix = rule.fix, argument, entry, args }: Hit,
  mask: (text: string) => string,
): ProvedFinding {
  // Base64 could carry a credential past the masks.
  const excerpt = (text = ''): string =>
    clip(mask(text.slice(0, EXCERPT * READ_AHEAD).replace(/("blob"\s*:\s*")[^"]*/g, `$1${MASK}`)), EXCERPT);
  const finding = {
    rule: rule.id,
    severity,
    prompt: prompt === undefined ? null : mask(prompt),
    argument: argument && mask(argument),
    message: clip(mask(message), EXCERPT),
    fix,
    lesson: `#/learn/prompts/${rule.lesson}`,
    exchange: entry && { request: excerpt(entry.text), reply: excerpt(entry.reply?.text) },
  };
  return { finding, entry, args };
}
