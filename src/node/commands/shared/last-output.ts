// What a stdio server printed, to show below a failure.
import type { OutputLine } from '@/core/command/process';
import { loggedExceptionIn } from '@/core/command/traceback';
import { indent } from '../../terminal';

const LAST_LINES = 20;

/** Python's SDK wraps an exception in others, whose tracebacks push the real one out of the last lines. */
function cutException(all: string[], shown: string[]): string[] {
  const found = loggedExceptionIn(all);
  if (!found || loggedExceptionIn(shown)) return [];
  return [
    `The last exception that it logged${found.line ? `, at line ${found.line} of its code` : ''}:`,
    ...found.message.split('\n', LAST_LINES).map((line) => indent(line)),
  ];
}

/** `ending` is how it ended by itself, if it did. */
export function lastOutputOf(command: string, output: OutputLine[], ending: string | undefined): string {
  const all = output.map(({ text }) => text);
  const shown = all.slice(-LAST_LINES);
  return [
    `${command}: ${ending ?? 'still running'}.${shown.length > 0 ? ' Its last output:' : ''}`,
    ...shown.map((line) => indent(line)),
    ...cutException(all, shown),
  ].join('\n');
}
