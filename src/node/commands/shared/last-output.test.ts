import { expect, test } from 'vitest';
import { lastOutputOf } from './last-output';

const START = 'Traceback (most recent call last):';
const OWN = [START, '  File "/home/ada/server.py", line 9, in plan', "KeyError: 'pie'"];
const WRAPPER = [
  '',
  'The above exception was the direct cause of the following exception:',
  '',
  START,
  ...Array.from({ length: 25 }, (_, at) => `  File "/venv/site-packages/mcp/runner.py", line ${at}, in run`),
  'ValueError: Error rendering prompt plan',
];

const shownFor = (lines: string[]): string[] =>
  lastOutputOf(
    'python server.py',
    lines.map((text) => ({ stream: 'stderr', text })),
    undefined,
  ).split('\n');

test('an exception that the SDK’s own tracebacks push out of the last lines is named below them', () => {
  expect(shownFor([...OWN, ...WRAPPER]).slice(-3)).toEqual([
    '  ValueError: Error rendering prompt plan',
    'The last exception that it logged, at line 9 of its code:',
    "  KeyError: 'pie'",
  ]);
});

test('an exception in the last lines is not repeated', () => {
  expect(shownFor(OWN)).toEqual([
    'python server.py: still running. Its last output:',
    ...OWN.map((line) => `  ${line}`),
  ]);
});

test('other output is only cut to its last lines', () => {
  const lines = Array.from({ length: 30 }, (_, at) => `line ${at}`);
  expect(shownFor(lines).slice(1)).toEqual(lines.slice(10).map((line) => `  ${line}`));
});
