// A key that a server is given reaches no file or report, and other settings stay as they are.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { methods, prompt, say } from '../../test-support/servers/parts.mjs';
import { runInProcess, serve, write } from './support';

const KEY = 'tide-7Hq2/mZ+9=';
const SERVER = [process.execPath, pathOf('e2e/servers/echoes-key.mjs')];
const SHELL = { PATH: process.env.PATH };

const configured = (entry) => [
  '--config',
  write('mcp.json', { mcpServers: { tides: { command: SERVER[0], args: [SERVER[1]], ...entry } } }),
  '--server',
  'tides',
];

/** Each gives the words that name the server, and what the shell has. */
const WAYS = {
  env: (key) => [configured({ env: { API_KEY: key } })],
  envFile: (key) => [configured({ envFile: write('.env', `API_KEY=${key}\n`) })],
  'the shell': (key) => [['--', ...SERVER], { API_KEY: key }],
  '--api-key': (key) => [['--', ...SERVER, '--api-key', key]],
};
const read = (path) => readFileSync(path, 'utf8');
const casesFile = (...cases) =>
  write('cases.json', {
    format: 'mcp-lab-cases',
    version: 2,
    cases: cases.map((one, at) => ({ name: `Case ${at + 1}`, expect: [], ...one })),
  });

for (const [way, give] of Object.entries(WAYS))
  test(`a key in ${way} reaches no snapshot, cases file, report or stderr`, async () => {
    const run = (args, key = KEY) => {
      const [server, env] = give(key);
      return runInProcess([...args, ...server], { env: { ...SHELL, ...env } });
    };
    const cases = casesFile({ tool: 'tide' });
    const [snapshot, junit] = [write('snapshot.json', ''), write('report.xml', '')];
    const failed = await run(['test', cases, '--junit', junit]);
    const report = read(junit);
    const updated = await run(['test', cases, '--update']);
    const others = [];
    for (const args of [['snapshot', '-o', snapshot], ['check', '--json'], ['list'], ['list', '--json']])
      others.push(await run(args));
    const refused = await run(['call', 'fail']);

    expect(JSON.stringify([failed, updated, others, refused]) + report).not.toContain(KEY);
    expect(report).toContain('/v1/{{secret:API_KEY}}/tides');
    expect(refused.stderr).toMatch(
      /The key {{secret:API_KEY}} was refused.*Started with {{secret:API_KEY}}/s,
    );
    expect(updated.stderr).toContain('upgraded to version 3');
    expect(JSON.parse(read(cases))).toMatchObject({
      version: 3,
      cases: [{ expect: [{ text: 'GET /v1/{{secret:API_KEY}}/tides gave 3 rows' }] }],
    });
    expect(JSON.parse(read(snapshot)).tools[0].description).toBe('Uses the key {{secret:API_KEY}}.');
    expect((await run(['call', 'tide'])).stdout).toContain(KEY);
    for (const args of [
      ['test', cases],
      ['diff', snapshot],
    ])
      expect((await run(args, 'the-next-key-2')).code).toBe(0);
  });

test('a case of version 3 passes on the secret’s current value, and on no other', async () => {
  const run = (env) =>
    runInProcess(['test', pathOf('e2e/stored/cases-3.json'), '--', ...SERVER], { env: { ...SHELL, ...env } });
  expect(await run({ API_KEY: KEY })).toMatchObject({ code: 0, stdout: expect.stringContaining('3 passed') });
  for (const SHOWN of ['another-key-9', '{{secret:API_KEY}}'])
    expect(await run({ API_KEY: KEY, SHOWN })).toMatchObject({ code: 1 });
  expect(await run({})).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('needs the secret API_KEY'),
  });
});

test('in version 2 such braces are text, and stay text when the file is upgraded', async () => {
  const braces = { tool: 'unlock', arguments: { key: '{{secret:API_KEY}}' }, expect: [{ text: 'Shut' }] };
  const cases = casesFile(braces, { tool: 'tide' });
  const run = (...args) =>
    runInProcess(['test', cases, ...args, '--', ...SERVER], { env: { ...SHELL, API_KEY: KEY } });
  expect((await run('--update')).stdout).toMatch(/^passed +Case 1\nupdated +Case 2/);
  expect((await run()).stdout).toContain('2 passed');
});

test('a variable that is no secret is recorded as it is', async () => {
  const cases = casesFile({ tool: 'total' });
  const server = configured({ env: { PAGE_SIZE: '${PAGE_SIZE}', TOTAL: '${TOTAL:-1000}' } });
  const run = (args, env) =>
    runInProcess([...args, ...server], { env: { ...SHELL, PAGE_SIZE: '1000', ...env } });
  await run(['test', cases, '--update']);
  expect(JSON.parse(read(cases))).toMatchObject({
    version: 2,
    cases: [{ expect: [{ text: 'Total: 1000' }] }],
  });
  expect((await run(['test', cases], { TOTAL: '-5' })).code).toBe(1);
});

test('a header that is no secret is recorded as it is, and a short secret gets a warning', async () => {
  let tenant = 'acme';
  const { url } = await serve({
    methods: methods({
      'prompts/list': () => ({ prompts: [prompt('who')] }),
      'prompts/get': () => ({ messages: [say(`Tenant ${tenant}`)] }),
      'resources/list': () => ({ resources: [{ uri: 'acme://all', name: 'all' }] }),
    }),
  });
  const cases = casesFile({ prompt: 'who' });
  const run = (...args) => runInProcess([...args, url, '-H', 'X-Tenant: acme']);
  expect((await run('test', cases, '--update')).stderr).toBe('');
  expect(await run('snapshot')).toMatchObject({ stdout: expect.stringContaining('acme://all'), stderr: '' });
  expect(await run('snapshot', '-H', 'X-Api-Key: acme')).toMatchObject({
    stdout: expect.stringContaining('acme://all'),
    stderr: expect.stringContaining('what may be the secret X_API_KEY'),
  });
  tenant = 'globex';
  expect((await run('test', cases)).code).toBe(1);
});
