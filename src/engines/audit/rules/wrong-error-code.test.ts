import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { SOUND, template } from '#test-support/servers/templates.mjs';
import { findingsOf, flagged } from '#test-support/analysed';

const RULE = 'wrong-error-code';

test('finds another code, or a bare HTTP error, for a missing argument', async () => {
  const findings = await findingsOf(RULE, {
    throws: template(['a'], ({ a }) => a.trim(), { isLax: true }),
    crashes: template(['a'], ({ a }, { res }) => a ?? (res.writeHead(500).end('Oops') && ''), {
      isLax: true,
    }),
  });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('without a got error -32603'),
    expect.stringContaining('without a got HTTP 500'),
  ]);
});

test.each([
  ['error -32601', () => Promise.reject(new RpcError(-32601, 'Not found'))],
  ['a result', () => ({ messages: [] })],
])('finds %s for an unknown prompt', async (answer, get) => {
  const methods = { 'prompts/get': ({ name }) => (name === 'plain' ? { messages: [] } : get()) };
  expect(await findingsOf(RULE, { plain: template([], () => '') }, { methods })).toMatchObject([
    { prompt: null, message: expect.stringContaining(answer) },
  ]);
});

test('passes -32602 under any HTTP status', async () => {
  const strict = template(['a'], ({ a }) => a ?? Promise.reject(new RpcError(-32602, 'No a', 400)), {
    isLax: true,
  });
  expect(await flagged(RULE, { SOUND, strict })).toEqual([]);
});

test('code 0, which Python’s SDK forces, is one piece of advice for the server', async () => {
  const methods = {
    'prompts/get': ({ arguments: { a } }) =>
      a ? { messages: [] } : Promise.reject(new RpcError(0, 'Missing required arguments')),
  };
  expect(await findingsOf(RULE, { one: template(['a']), two: template(['a']) }, { methods })).toMatchObject([
    { severity: 'info', prompt: null, message: expect.stringContaining('Python') },
  ]);
});

test('the -32603 of Python’s mcp 2.3 is one info, but not where the server can answer otherwise', async () => {
  const hidden = () => Promise.reject(new RpcError(-32603, 'Internal server error'));
  const methods = { 'prompts/get': ({ arguments: { a } }) => (a ? { messages: [] } : hidden()) };
  expect(await findingsOf(RULE, { one: template(['a']), two: template(['a']) }, { methods })).toMatchObject([
    { severity: 'info', prompt: null, message: expect.stringContaining('Python’s mcp 2.3') },
  ]);
  const own = template(['a'], ({ a }) => a ?? hidden(), { isLax: true });
  expect(await findingsOf(RULE, { own })).toMatchObject([{ severity: 'warning', prompt: 'own' }]);
});
