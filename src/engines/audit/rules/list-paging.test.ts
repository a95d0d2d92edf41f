import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { tide } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const found = (list) => overHttp('list-paging', { eras: ['modern'], methods: { 'tools/list': list } });
const FIRST = { tools: [tide()], nextCursor: 'two' };
const strict =
  (second) =>
  ({ cursor }) =>
    cursor === undefined
      ? FIRST
      : cursor === 'two'
        ? second
        : Promise.reject(new RpcError(-32602, 'Bad cursor'));

test('finds pages whose cache scopes differ, and passes those that agree', async () => {
  expect(await found(strict({ tools: [], cacheScope: 'public' }))).toEqual([
    expect.stringMatching(/^warning: .*cacheScope/),
  ]);
  expect(await found(strict({ tools: [] }))).toEqual([]);
});

test('a cursor that is not checked is info', async () => {
  expect(await found(({ cursor }) => (cursor ? { tools: [] } : FIRST))).toEqual([
    expect.stringMatching(/^info: .*cursor/),
  ]);
});
