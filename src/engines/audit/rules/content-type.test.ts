import { expect, test } from 'vitest';
import { answering, onMessage, tide } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const onGet = (status) =>
  overHttp('content-type', { intercept: answering(({ req }) => req.method === 'GET', status) });

test('finds a reply that is labelled as text', async () => {
  const intercept = onMessage(
    ({ id, method }, { res }) =>
      method === 'tools/list' &&
      res
        .writeHead(200, { 'content-type': 'text/plain' })
        .end(JSON.stringify({ jsonrpc: '2.0', id, result: { tools: [tide()] } })),
  );
  expect(await overHttp('content-type', { eras: ['legacy'], intercept })).toEqual([
    expect.stringMatching(/^error: .*text\/plain/),
  ]);
});

test('finds a GET that gets 404, and passes 405', async () => {
  expect(await onGet(404)).toEqual([expect.stringMatching(/^warning: .*HTTP 404/)]);
  expect(await onGet(405)).toEqual([]);
});
