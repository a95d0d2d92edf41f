import { expect, test } from 'vitest';
import { onMessage, replying } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const found = (outcome, eras = ['legacy']) =>
  overHttp('unknown-method', {
    eras,
    intercept: replying(({ method }) => method.startsWith('mcp-lab/'), outcome),
  });

test('finds a result, another code, and a status other than 404 in 2026-07-28', async () => {
  expect(await found({ result: {} })).toEqual([expect.stringMatching(/^warning: .*a result/)]);
  expect(await found({ error: { code: -32603, message: 'Oops' } })).toEqual([
    expect.stringMatching(/^warning: .*-32603/),
  ]);
  expect(await found({ error: { code: -32601, message: 'No' } }, ['modern'])).toEqual([
    expect.stringMatching(/^warning: .*HTTP 404/),
  ]);
});

test('silence is an error', { timeout: 30_000 }, async () => {
  const intercept = onMessage(({ method }) => method.startsWith('mcp-lab/'));
  expect(await overHttp('unknown-method', { intercept })).toEqual([
    expect.stringMatching(/^error: .*no reply/),
  ]);
});

test('what Python’s SDK forces is info', async () => {
  const error = { code: -32602, message: 'Invalid request parameters' };
  expect(await found({ error })).toEqual([expect.stringMatching(/^info: .*Python’s mcp 1.x/)]);
});
