// Signing in from the terminal where a server or its issuer is unusual, and what a host's file adds.
import { expect, test } from 'vitest';
import { ownIssuer } from '../../test-support/servers/own-issuer.mjs';
import { object, offering, onMessage } from '../../test-support/servers/parts.mjs';
import { loginInProcess, pathTo, runInProcess, serve, write } from './support';

const env = () => ({ XDG_CONFIG_HOME: pathTo('config') });
const run = (...words) => runInProcess(words, { env: env() });
const login = (...words) => loginInProcess(words, env());
const sent = ({ steps }, wanted) => steps.filter(({ step }) => step === wanted).map(({ params }) => params);
const configWith = (entry) => [
  '--config',
  write('mcp.json', { mcpServers: { it: entry } }),
  '--server',
  'it',
];

const refusingResource = () =>
  ownIssuer({
    answer: (_, { resource }) => (resource?.endsWith('/mcp') ? { error: 'invalid_target' } : undefined),
  });

test('a refused resource is named, and can be left out or replaced', async () => {
  const issuer = refusingResource();
  const { url } = await serve(issuer);
  expect(await login(url)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/resource parameter.*--resource/s),
  });
  for (const resource of ['none', 'https://orders.example'])
    expect(await login(url, '--resource', resource)).toMatchObject({ code: 0 });
  expect(sent(issuer, 'token').map(({ resource }) => resource)).toEqual([
    undefined,
    'https://orders.example',
  ]);
});

test('a 503 from the token endpoint is an outage, and a later refresh works', async () => {
  let isDown = true;
  const issuer = ownIssuer({
    token({ grant_type: grant }, json) {
      if (grant === 'refresh_token') return isDown ? json('Down', 503) : undefined;
      return json({ access_token: 'expired', token_type: 'Bearer', refresh_token: 'again' });
    },
  });
  let isFresh = true;
  const { url } = await serve({
    ...issuer,
    intercept: (call) => !(isFresh && call.req.headers.authorization) && issuer.intercept(call),
  });
  expect(await login(url, '--resource', 'api://orders')).toMatchObject({ code: 0 });
  isFresh = false;
  const { code, stderr } = await run('list', url);
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining('authorization server is not available (HTTP 503)'),
  ]);
  expect(stderr).not.toMatch(/login|new authorization/);
  isDown = false;
  expect(await run('list', url)).toMatchObject({ code: 0 });
  expect(sent(issuer, 'token').at(-1)).toMatchObject({ refresh_token: 'again', resource: 'api://orders' });
});

test('login says that authorization_servers must be a list', async () => {
  const { url } = await serve(ownIssuer({ resource: (issuer) => ({ authorization_servers: issuer }) }));
  expect(await run('login', url, '--no-open')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('authorization_servers must be a list'),
  });
});

test('a refused answer ends the call, with its status', async () => {
  const params = { message: 'Which day?', requestedSchema: object({ day: { type: 'string' } }) };
  const question = JSON.stringify({ jsonrpc: '2.0', id: 'q', method: 'elicitation/create', params });
  const { url } = await serve({
    eras: ['legacy'],
    methods: offering(),
    intercept: onMessage(({ method }, { res }) => {
      if (!method) return res.writeHead(500).end('No route');
      if (method !== 'tools/call') return false;
      res.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${question}\n\n`);
      return true;
    }),
  });
  expect(await run('call', url, 'tide', '--args', '{"port":"a"}')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/refused the answer .*HTTP 500.*No route/s),
  });
});

test('a helper is said not to run, and a sandboxed server runs only when allowed', async () => {
  const { url } = await serve('plain');
  expect(await run('list', ...configWith({ url, headersHelper: './headers.sh' }))).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('headersHelper is not run'),
  });
  const confined = configWith({ command: 'node', args: ['-p', '"It " + "ran"'], sandboxEnabled: true });
  const { code, stderr } = await run('list', ...confined);
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/would run with all your permissions.*--unconfined/),
  ]);
  expect(stderr).not.toContain('It ran');
  expect((await run('list', ...confined, '--unconfined')).stderr).toContain('It ran');
});
