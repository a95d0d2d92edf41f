import { expect, test } from 'vitest';
import { replying } from '#test-support/servers/parts.mjs';
import { overHttp, overStdio } from '#test-support/wire';

test('finds tools that are not declared', async () => {
  expect(await overStdio('capability-mismatch', 'no-capability')).toEqual([
    expect.stringMatching(/^error: .*lists tools/),
  ]);
});

test('finds logging and list changes that are only declared', async () => {
  expect(await overHttp('capability-mismatch', { capabilities: { logging: {} } })).toEqual([
    expect.stringMatching(/^warning: .*logging\/setLevel/),
  ]);
  const capabilities = { tools: { listChanged: true } };
  const intercept = replying(
    ({ method }) => method === 'subscriptions/listen',
    { error: { code: -32601, message: 'No' } },
    404,
  );
  expect(await overHttp('capability-mismatch', { capabilities, intercept })).toEqual([
    expect.stringMatching(/^warning: .*subscriptions\/listen/),
  ]);
  expect(await overHttp('capability-mismatch', { capabilities })).toEqual([]);
});

test('passes an empty list that is not declared', async () => {
  const methods = { 'tools/list': () => ({ tools: [] }) };
  expect(await overHttp('capability-mismatch', { methods, capabilities: { tools: undefined } })).toEqual([]);
});
