import { expect, test } from 'vitest';
import { declareCommandLine } from '../declare';
import { misplacedOptionsNote, scanLine, splitLine } from './command-line';

function noteOn(line: string): string | undefined {
  const { program } = declareCommandLine();
  const { own, serverCommand } = splitLine(program, line.split(' '));
  return misplacedOptionsNote(scanLine(program, own), serverCommand);
}

test.each([
  ['check -- python server.py --call all', '--call'],
  ['test cases.json -- node server.js --junit=report.xml --update', '--update and --junit'],
  ['snapshot -- node server.js --output now.json', '--output'],
  ['snapshot -- node server.js -o now.json', '-o'],
])('%s is told that the server gets %s', (line, options) => {
  expect(noteOn(line)).toContain(`The server gets ${options}, like everything after --.`);
});

test.each([
  'check --call all -- python server.py',
  'check -- node server.js --config mine.json --verbose --port 0',
  'snapshot -o now.json -- node server.js --output logs',
  'list -- node server.js --update',
  'check --junit report.xml builtin:helpdesk',
])('%s gets no note', (line) => {
  expect(noteOn(line)).toBeUndefined();
});
