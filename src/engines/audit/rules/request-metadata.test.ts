import { expect, test } from 'vitest';
import { replying } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const accepting = (when) =>
  overHttp('request-metadata', { eras: ['modern'], intercept: replying(when, { result: {} }) });

test('finds a header that is missing or differs, and is accepted', async () => {
  expect(
    await accepting(({ method }, { req }) => method === 'tools/list' && req.headers['mcp-method'] !== method),
  ).toEqual([
    expect.stringMatching(/^warning: .*no Mcp-Method/),
    expect.stringMatching(/^warning: .*Mcp-Method header that differs/),
  ]);
});

test('finds a request that is accepted with no capabilities', async () => {
  const lacksThem = ({ params }) =>
    params._meta && !params._meta['io.modelcontextprotocol/clientCapabilities'];
  expect(await accepting(lacksThem)).toEqual([expect.stringMatching(/^warning: .*no clientCapabilities/)]);
});
