// All output of the commands passes through here, so that a server's text cannot drive the terminal.
import { diffWords, fold, isChange, type MessageDiff } from '@/analysis/diff/diff';
import { headingOf } from '@/analysis/diff/messages';
import { formatCount, formatDuration } from '@/lib/format';

/** Control characters other than tab and line feed, and those that reorder or break a line. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069]/gu;
const CONTEXT = 120;

/** The escape is JSON's, so that inside a JSON string it reads back as the same character. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const oneLine = (text: string): string => text.replace(/\r?\n\s*/g, ' ');
export const indent = (text: string, by = 2): string => text.replace(/(?<=^|\n)(?=[^\n])/g, ' '.repeat(by));

export function print(...lines: string[]): void {
  process.stdout.write(`${printable(lines.join('\n').replaceAll('\r\n', '\n'))}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export const announceRest = (ms: number): void =>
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
