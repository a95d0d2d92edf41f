import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { overHttp } from '#test-support/wire';

const found = (read, era) =>
  overHttp('unknown-resource', {
    eras: [era],
    methods: { 'resources/list': () => ({ resources: [] }), 'resources/read': read },
  });
const refusing = (code) => () => Promise.reject(new RpcError(code, 'Not found'));

test('finds empty contents, and the old code in 2026-07-28', async () => {
  expect(await found(() => ({ contents: [] }), 'modern')).toEqual([
    expect.stringMatching(/^warning: .*empty contents/),
  ]);
  expect(await found(refusing(-32002), 'modern')).toEqual([expect.stringMatching(/^warning: .*-32002/)]);
  expect(await found(refusing(-32603), 'legacy')).toEqual([expect.stringMatching(/^info: /)]);
});

test('passes the code of each era, and a server that has every URI', async () => {
  expect(await found(refusing(-32602), 'modern')).toEqual([]);
  expect(await found(refusing(-32002), 'legacy')).toEqual([]);
  expect(await found(({ uri }) => ({ contents: [{ uri, text: '' }] }), 'modern')).toEqual([]);
});
