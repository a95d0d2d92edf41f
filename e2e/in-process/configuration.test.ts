// How a command line names its server and model: a configuration, a command, roots, and the mistakes in each.
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CONFIGURED, projectIn } from '../support/project.mjs';
import { pathTo, runInProcess, serve } from './support';

const NODE = process.execPath;
const KEY = 'key-for-the-tests-0123456789';
const project = (files) => projectIn(pathTo('project'), files);

test('a terminal command starts from the configuration', async () => {
  const { path, write } = project(CONFIGURED);
  const config = ['--config', path('.vscode/mcp.json')];
  const greet = (server, env = {}) =>
    runInProcess(['get', ...config, '--server', server, 'greet', 'who=you'], { env });
  expect((await greet('first')).stdout).toContain('Hello, you by-default');
  expect((await greet('first', { mark: 'given' })).stdout).toContain('Hello, you given');
  expect((await greet('second')).stdout).toContain('Hello, you from-file');

  const { url } = await serve('bearer');
  write('codex.toml', `[mcp_servers.remote]\nurl = "${url}"\nbearer_token_env_var = "TOKEN"\n`);
  const remote = ['list', '--config', path('codex.toml'), '--server', 'remote'];
  expect(await runInProcess(remote, { env: { TOKEN: 'letmein' } })).toMatchObject({ code: 0 });

  write('empty.json', '\n');
  write('broken.json', '{"mcpServers": {');
  for (const [words, cause] of [
    [['list', ...config, '--server', 'third'], /no server named third.*first, second, lacking/],
    [['list', ...config, '--server', 'lacking'], /NO_SUCH_VARIABLE\. Set that/],
    [['list', ...config], /Choose a server with --server/],
    [['list', '--config', path('none.json'), '--server', 'a'], /no such file/],
    [['--config', path('broken.json')], /broken\.json.*line 1/is],
    [['--config', path('empty.json')], /file is empty/],
    [['list', '--', 'no-such-program'], /give its whole path.*was not found/s],
    [['list', '--', 'none.py'], /as in: python none\.py/],
    [['list', '--', 'node server.js'], /each of its words separately/],
    [['list', 'server.py'], /after two dashes: -- python server\.py/],
    [['list', 'python', 'server.py'], /after two dashes/],
    [['chek', '--', 'node', 'server.js'], /no command “chek”\. Did you mean check\?/],
    [['audit', '--', 'node', 'server.js'], /no command “audit”\. Did you mean check\?/],
    [['changes', 'mcp-lab.snapshot.json'], /no command “changes”.* Did you mean diff\?/],
    [['--watch', path('none'), '--', NODE, 'server.mjs'], /no such file or folder/],
    [['list', url, '--root', path('none')], /no such folder/],
  ])
    expect.soft(await runInProcess(words)).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});

test('a name is the current project’s server, which starts in its folder, and is refused elsewhere', async () => {
  // Claude Code's file lists servers by project.
  const [home, shop, shopTest] = ['home', 'shop', 'shop-test'].map((name) =>
    projectIn(pathTo(name), { 'words.txt': name, 'src/a.js': '' }),
  );
  const servers = { mcpServers: { db: { command: process.execPath, args: ['server.mjs'] } } };
  home.write('claude.json', { projects: { [shop.folder]: servers, [shopTest.folder]: servers } });
  const greet = (cwd, server = 'db') =>
    runInProcess(['get', '--config', home.path('claude.json'), '--server', server, 'greet', 'who=you'], {
      cwd,
    });

  const refused = await greet(home.folder);
  expect(refused.code).toBe(2);
  expect(refused.stderr).toMatch(/--server '?db@.*shop'?, --server '?db@.*shop-test/);
  expect([home, shop, shopTest].flatMap(({ events }) => events())).toEqual([]);

  expect((await greet(shopTest.folder)).stdout).toContain('shop-test, you');
  expect((await greet(shopTest.path('src'))).stdout).toContain('shop-test, you');
  expect((await greet(shop.folder)).stdout).toContain('shop, you');
  for (const cwd of [home.folder, shop.folder, shopTest.folder])
    expect((await greet(cwd, `db@${shopTest.folder}`)).stdout).toContain('shop-test, you');
});

test('roots are declared only when given', async () => {
  const { folder: cwd } = project();
  const call = async (...root) =>
    (await runInProcess(['call', 'roots', ...root, '--', NODE, 'server.mjs'], { cwd })).stdout;
  expect(await call()).toContain('No roots declared');
  expect(await call('--root', cwd)).toContain(pathToFileURL(cwd).href);
});

test('a mistake in the model’s options is named', async () => {
  const url = 'http://127.0.0.1:1/v1';
  for (const [words, said] of [
    [`--model ${url}`, 'needs the name of a model'],
    ['--model-name a', 'needs the endpoint’s address'],
    [`--model ${url}?key=${KEY} --model-name a`, 'A key belongs in MCP_LAB_MODEL_KEY'],
    [`--model ${url} --model-name a --model-name b --model-name c`, 'once, or twice'],
  ]) {
    const { code, stderr } = await runInProcess(['--no-open', '--port', '0', ...words.split(' ')]);
    expect([code, stderr]).toEqual([2, expect.stringContaining(said)]);
    expect(stderr).not.toContain(KEY);
  }
});
