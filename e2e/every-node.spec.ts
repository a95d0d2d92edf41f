// What differs between versions of Node. `npm run test:command` runs this on whichever Node runs it.
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { failing } from '../test-support/servers/failing.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { runCommand, startCommand } from './support/processes.mjs';

/** Warnings are printed for what is only about to be deprecated, too. */
const env = { ...process.env, FORCE_COLOR: undefined, NODE_OPTIONS: '--pending-deprecation' };
const SERVER = fileURLToPath(new URL('../docs/examples/server.js', import.meta.url));

test('the terminal reaches a server over HTTP and stdio, with no warning', async ({ serve }) => {
  const { url } = await serve('plain');
  for (const words of [
    ['get', url, 'echo', 'text=a'],
    ['snapshot', url, '-o', test.info().outputPath('snapshot.json')],
    ['check', '--junit', test.info().outputPath('report.xml'), '--', process.execPath, SERVER],
    ['read', 'builtin:helpdesk', 'notes://welcome'],
  ])
    expect(await runCommand(words, { env }), words[0]).toMatchObject({ code: 0, stderr: '' });
});

test('the compile cache needs no home or temporary folder, and avoids one that others can write to', async ({
  serve,
}) => {
  const { url } = await serve('plain');
  const [own, open, missing] = ['own', 'open', 'missing'].map((name) => test.info().outputPath(name));
  const cacheIn = (folder) => `${folder}/mcp-lab-compile-cache-${process.getuid()}`;
  mkdirSync(own);
  mkdirSync(cacheIn(open), { recursive: true });
  chmodSync(cacheIn(open), 0o777);
  for (const TMPDIR of [own, own, open, missing])
    expect(
      await runCommand(['get', url, 'echo', 'text=a'], { env: { PATH: env.PATH, HOME: missing, TMPDIR } }),
    ).toMatchObject({ code: 0, stderr: '' });
  const hasCache = 'enableCompileCache' in process.getBuiltinModule('node:module');
  expect(existsSync(cacheIn(own)) && readdirSync(cacheIn(own)).length > 0).toBe(hasCache);
  expect([readdirSync(cacheIn(open)), existsSync(missing)]).toEqual([[], false]);
});

test('a proxy, a cookie and an unusual status raise no warning', async ({ serve }) => {
  const { url, origin } = await serve({
    intercept: ({ res }) => res.writeHead(999, { 'set-cookie': 'a=b' }).end(),
    methods: {},
  });
  const { stderr } = await runCommand(['list', url], {
    env: { ...env, HTTP_PROXY: origin, http_proxy: origin, NO_PROXY: '', no_proxy: '' },
  });
  expect(stderr).toContain('999');
  expect(stderr).not.toContain('Warning');
});

test('the relay reaches a server, with no warning', async ({ serve, own }) => {
  const { url } = await serve({ intercept: ({ res }) => res.end('Reached'), methods: {} });
  const { child, origin, token, match, stop } = await own(startCommand([], { env }));
  let printed = match.input;
  child.stderr.on('data', (text) => (printed += text));
  const response = await fetch(`${origin}/relay?url=${encodeURIComponent(url)}`, {
    method: 'POST',
    body: '{}',
    headers: { 'Mcp-Lab-Token': token },
  });
  expect(await response.text()).toBe('Reached');
  await stop();
  expect(printed).not.toContain('Warning');
});

test('long integers stay exact in call, list, snapshot and diff', async ({ serve }) => {
  const { url, received } = await serve(failing['long-ids']);
  const run = (...words) => runCommand(words, { env });
  expect(await run('call', url, 'tide', 'gauge=9007199254740993')).toMatchObject({ code: 0, stderr: '' });
  expect(received('tools/call')[0].raw).toContain('"arguments":{"gauge":9007199254740993}');
  expect((await run('list', url)).stdout).toContain('gauge:9007199254740992|9007199254740993');
  expect((await run('list', url, '--json')).stdout).toMatch(/9007199254740992,\s+9007199254740993/);

  const [whole, narrowed] = ['whole.json', 'narrowed.json'].map((name) => test.info().outputPath(name));
  await run('snapshot', url, '-o', whole);
  expect(await run('diff', whole, url)).toMatchObject({ code: 0, stdout: 'No changes.\n' });
  writeFileSync(narrowed, readFileSync(whole, 'utf8').replace(/,\s+9007199254740993/, ''));
  expect(await run('diff', whole, narrowed)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('gauge no longer accepts 9007199254740993.'),
  });
  const rounded = pathOf('e2e/stored/snapshot-1-rounded.json');
  expect(await run('diff', rounded, url)).toMatchObject({ code: 0, stdout: 'No changes.\n' });
});

test('an argument behind an $anchor is sent with its type', async ({ serve }) => {
  const { url, received } = await serve(failing.anchor);
  expect(await runCommand(['call', url, 'tide', 'hours=5'], { env })).toMatchObject({ code: 0, stderr: '' });
  expect(received('tools/call')[0].params.arguments).toEqual({ hours: 5 });
});
