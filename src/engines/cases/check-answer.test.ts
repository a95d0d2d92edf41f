import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { offering, tide, words } from '#test-support/servers/parts.mjs';
import { connectTo } from '#test-support/analysed';
import { readCasesFile } from './cases-file';
import { runCases } from './run-cases';

const read = (entry) =>
  readCasesFile(
    JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases: [{ name: 'a', tool: 'tide', ...entry }] }),
  );

async function statusOf(entry, answer) {
  const { client } = await connectTo({ methods: offering(tide(), answer) });
  return (await runCases(client, read(entry).cases))[0].status;
}

const TRACE = words('File "C:\\app.py"');
const FAILED = { ...TRACE, isError: true };

test.each([
  [{ content: { $lacks: 'File "' } }, TRACE, 'failed'],
  [{ content: { $lacks: 'C:\\app' } }, TRACE, 'failed'],
  [{ content: { $once: 'File "C:\\', $lacks: 'D:\\' } }, TRACE, 'passed'],
  [{ contnet: { $lacks: 'app.py' } }, TRACE, 'failed'],
  [{ structuredContent: { $maxLength: 3 } }, TRACE, 'failed'],
  [{ content: { $lacks: 'isError' } }, FAILED, 'failed'],
  [{ $anyOf: [{ isError: true }] }, FAILED, 'passed'],
])('the pattern %j on %j has %s', async (match, result, status) => {
  expect(await statusOf({ match }, () => result)).toBe(status);
});

test('progress is expected before an error too', async () => {
  const refuse = () => {
    throw new RpcError(-32602, 'No');
  };
  const entry = { expect: { error: -32602 } };
  expect(await statusOf(entry, refuse)).toBe('passed');
  expect(await statusOf({ ...entry, minProgress: 1 }, refuse)).toBe('failed');
});

test.each([
  [{ content: { $lacks: 'job-{{*}}' } }, /works only in "expect"/],
  [{ $not: { '{{n}}': 1 } }, /takes no saved value/],
])('the pattern %j is refused', (match, message) => {
  expect(read({ match }).problem).toMatch(message);
});
