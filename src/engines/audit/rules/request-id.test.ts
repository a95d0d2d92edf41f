import { expect, test } from 'vitest';
import { replying } from '#test-support/servers/parts.mjs';
import { overHttp, overStdio } from '#test-support/wire';

test('finds an id of 0 that is taken for none', { timeout: 30_000 }, async () => {
  expect(await overStdio('request-id', 'drops-id-0')).toEqual([
    expect.stringMatching(/^error: .*no reply to a request with the id 0/),
  ]);
});

test('finds a string id that is lost on stdio', { timeout: 30_000 }, async () => {
  expect(await overStdio('request-id', 'number-ids')).toEqual([
    expect.stringMatching(/^error: .*id is a string/),
  ]);
});

test('finds an id that comes back changed', async () => {
  const intercept = replying(({ id }) => id === 0, { id: '0', result: { tools: [] } });
  expect(await overHttp('request-id', { intercept })).toEqual([
    expect.stringMatching(/^error: .*with the id "0"/),
  ]);
});
