import { expect, test } from 'vitest';
import { sample } from '#test-support/damage';
import { RecordingReader } from './read-recording';
import { WireLog } from '@/core/mcp/wire/wire-log';

const line = (process, type, message) =>
  `${JSON.stringify({ version: 1, process, at: 1, type, text: JSON.stringify({ jsonrpc: '2.0', ...message }) })}\n`;
const TWO_AT_ONCE = [
  line('a', 'client', { id: 1, method: 'tools/list' }),
  line('b', 'client', { id: 1, method: 'prompts/list' }),
  line('a', 'server', { id: 1, method: 'roots/list' }),
  line('b', 'server', { id: 1, result: { prompts: [] } }),
  line('a', 'client', { id: 1, result: { roots: [] } }),
  line('a', 'server', { id: 1, result: { tools: [] } }),
].join('');
const PAIRS = [
  ['tools/list', ['tools']],
  ['prompts/list', ['prompts']],
  ['roots/list', ['roots']],
];

function read(pieces, isTail) {
  const log = new WireLog();
  const reader = new RecordingReader(log, isTail);
  for (const piece of pieces) reader.push(piece);
  reader.end();
  const pairs = log
    .entries()
    .map(({ method, reply }) => [method, reply && Object.keys(JSON.parse(reply.text).result)]);
  return { pairs, damaged: reader.damaged, newer: reader.newer };
}

test.each([
  ['whole', [TWO_AT_ONCE]],
  ['a character at a time', TWO_AT_ONCE.split('')],
  ['with CRLF, blank lines and no last newline', [TWO_AT_ONCE.replaceAll('\n', '\r\n\r\n').trim()]],
  ['cut off in the middle of a line', [TWO_AT_ONCE, '{"version":1,"pro']],
])('ids pair within a process and a direction: %s', (_how, pieces) => {
  expect(read(pieces)).toEqual({ pairs: PAIRS, damaged: 0, newer: 0 });
});

test('the end of a large file starts in mid-line, and other unreadable lines are counted', () => {
  expect(read(['xt":"a"}\n', TWO_AT_ONCE, 'torn\n{"version":3}\n'], true)).toEqual({
    pairs: PAIRS,
    damaged: 1,
    newer: 1,
  });
});

test('the sample of version 2 opens whole, on both HTTP transports', () => {
  const log = new WireLog();
  const reader = new RecordingReader(log);
  reader.push(sample('recording-2.jsonl'));
  const calls = log.entries().filter(({ method }) => method === 'tools/call');
  expect(
    calls.map(({ http, reply }) => [http.status, JSON.parse(reply.text).result.content[0].text]),
  ).toEqual([
    [200, 'High at 06:10'],
    [202, 'High at 06:10'],
  ]);
  expect([reader.damaged, reader.newer, log.entries().filter(({ kind }) => kind === 'stray')]).toEqual([
    0,
    0,
    [],
  ]);
});

test.each([
  ['{"version":1,"process":"a","at":"noon","type":"gap","text":""}', 'Line 7: "at" is missing or wrong.'],
  ['[1,]', 'Line 7: this is not a line that mcp-lab record writes.'],
])('the first line that cannot be read is named, with its cause: %s', (text, cause) => {
  const reader = new RecordingReader(new WireLog());
  reader.push(`${TWO_AT_ONCE}${text}\nNaN\n`);
  expect([reader.damaged, reader.cause]).toEqual([2, cause]);
});
