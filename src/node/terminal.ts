// All output of the commands passes through here, so that a server's text cannot drive the terminal.
import { fstatSync } from 'node:fs';
import { diffWords, fold, isChange, type MessageDiff } from '@/engines/diff/diff';
import { headingOf } from '@/engines/diff/messages';
import { formatCount, formatDuration } from '@/core/util/format';
import { redact } from '@/core/secrets/placeholders';
import { joinSecrets, type KnownSecrets } from '@/core/secrets/secrets';

/** Control characters other than tab and line feed, and those that reorder or break a line. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu;
const CONTEXT = 120;
const KEPT_WARNINGS = 20;

const warnings: string[] = [];
const secretSources: (() => KnownSecrets)[] = [];
/** Whether stdout stopped in the middle of a line, in a pipe or file that stderr goes to as well. */
let isMidLine = false;
let hasStatus = false;
let hasPrinted = false;
let lacksLineBreak = false;

/** The escape is JSON's, so that inside a JSON string it reads back as the same character. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const oneLine = (text: string): string => text.replace(/\r?\n\s*/g, ' ');
export const indent = (text: string, by = 2): string => text.replace(/(?<=^|\n)(?=[^\n])/g, ' '.repeat(by));

export function print(...lines: string[]): void {
  hasPrinted = true;
  process.stdout.write(`${printable(lines.join('\n').replaceAll('\r\n', '\n'))}\n`);
}

function sharesStderr(): boolean {
  const [out, error] = [fstatSync(1), fstatSync(2)];
  return out.ino !== 0 && out.ino === error.ino && out.dev === error.dev;
}

/** A server's answer. A pipe or a file gets it exactly, with no line break added. A terminal gets it escaped. */
export function printExact(text: string): void {
  const isOpenEnded = !text.endsWith('\n');
  hasPrinted = true;
  if (process.stdout.isTTY) {
    process.stdout.write(printable(text.replaceAll('\r\n', '\n')) + (isOpenEnded ? '\n' : ''));
    return;
  }
  process.stdout.write(text);
  isMidLine = text !== '' && isOpenEnded && sharesStderr();
  lacksLineBreak = isOpenEnded;
}

/** Keeps one answer apart from the next. */
export function endLine(): void {
  if (lacksLineBreak) process.stdout.write('\n');
  lacksLineBreak = isMidLine = false;
}

/** Forgets what was printed, for the next command of a shell. */
export function beginOutput(): void {
  hasPrinted = false;
  warnings.length = 0;
}

/** Also forgets the secrets, so that nothing is left of an earlier command line. */
export function beginCommand(): void {
  beginOutput();
  secretSources.length = 0;
  lacksLineBreak = isMidLine = false;
}

export const markPrinted = (): void => void (hasPrinted = true);

/** For --json: where a failure has left stdout empty, what stderr said of it goes there too. */
export function printJsonFailure(): void {
  const message = recentWarnings().replace(/^(mcp-lab|error): /gm, '') || 'It was stopped before it ended.';
  if (!hasPrinted) print(JSON.stringify({ error: { source: 'mcp-lab', message } }));
}

/** From now on, these are kept out of stderr. They are asked for each time, since a sign-in adds some. */
export const keepOutOfWarnings = (secrets: () => KnownSecrets): void => void secretSources.push(secrets);

/** For a terminal: a line on stderr that the next one, or a warning, replaces. An empty text takes it away. */
export function showStatus(text: string): void {
  if (hasStatus || text) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  hasStatus = text !== '';
}

function toStderr(text: string): string {
  showStatus('');
  const shown = printable(redact(text, joinSecrets(...secretSources.map((secrets) => secrets()))));
  process.stderr.write(`${isMidLine ? '\n' : ''}${shown}\n`);
  isMidLine = false;
  return shown;
}

export function warn(text: string): void {
  if (warnings.push(toStderr(text)) > KEPT_WARNINGS) warnings.shift();
}

/** As `warn`, for detail that no report repeats. */
export const trace = (text: string): void => void toStderr(text);

/** The last of what went to stderr, as it was shown. */
export const recentWarnings = (): string => warnings.join('\n');

export const announceBackoff = (ms: number): void =>
  warn(`mcp-lab: The server is limiting requests (HTTP 429). Waiting ${formatDuration(ms)}.`);

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** In the notation of `git diff --word-diff`. */
export function wordDiff(before: string, after: string): string {
  const pieces = diffWords(before, after).map((hunk) => {
    if (isChange(hunk)) return (hunk.before && `[-${hunk.before}-]`) + (hunk.after && `{+${hunk.after}+}`);
    const folded = fold(hunk.after, CONTEXT);
    return folded ? `${folded.head} … ${formatCount(folded.hidden)} characters … ${folded.tail}` : hunk.after;
  });
  return pieces.join('');
}

/** `noun` is what the rows are counted as. */
export function diffText(diff: MessageDiff[], noun: 'Message' | 'Part'): string {
  return diff
    .filter(({ status }) => status !== 'same')
    .map(({ status, number, before, after }) => {
      const heading = wordDiff(before ? headingOf(before) : '', after ? headingOf(after) : '');
      const title =
        noun === 'Part' && (before ?? after)?.type === 'structuredContent'
          ? `structuredContent ${status}:`
          : `${noun} ${number} ${status}: ${oneLine(heading)}`;
      return `${title}\n${indent(wordDiff(before?.text ?? '', after?.text ?? ''))}`;
    })
    .join('\n');
}
