import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { findOnPath } from './support/browser.mjs';
import { expect, test } from './support/fixtures';
import { Lab } from './support/lab';
import { pathOf } from '../test-support/paths.mjs';
import { startProgram } from './support/processes.mjs';
import { serveSite } from './support/site.mjs';

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

/** Packing runs the build, which must not touch the dist/ that other tests are using. */
async function copyOfCheckout(folder) {
  const files = await run(pathOf(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((name) => name && existsSync(pathOf(name))))
    cpSync(pathOf(file), join(folder, file));
}

/** In the place of `npm ci`. */
const lendPackages = (folder) =>
  symlinkSync(pathOf('node_modules'), join(folder, 'node_modules'), 'junction');

async function newFolder(own) {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-install-'));
  await own({ stop: () => rmSync(folder, { recursive: true }) });
  return folder;
}

const SOURCES = {
  async 'a tarball'(checkout) {
    lendPackages(checkout);
    await run(checkout, 'npm', 'pack');
    return join(
      checkout,
      readdirSync(checkout).find((name) => name.endsWith('.tgz')),
    );
  },
  async 'a git URL'(checkout) {
    await run(checkout, 'git', 'init');
    await run(checkout, 'git', 'add', '.');
    await run(
      checkout,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      'commit',
      '-m',
      'Copy',
    );
    return `git+${pathToFileURL(checkout)}`;
  },
};

for (const [name, prepare] of Object.entries(SOURCES)) {
  test(`installed from ${name}, it is small and does the main job`, async ({ lab, page, command, own }) => {
    test.setTimeout(420_000);
    const folder = await newFolder(own);
    const [checkout, home] = [join(folder, 'checkout'), join(folder, 'home')];
    await copyOfCheckout(checkout);
    mkdirSync(home);
    writeFileSync(join(home, 'package.json'), '{}');
    // `npm ci` has put every package in npm's cache.
    await run(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await prepare(checkout));

    const modules = join(home, 'node_modules');
    const bytes = readdirSync(modules, { recursive: true }).reduce(
      (sum, file) => sum + statSync(join(modules, file)).size,
      0,
    );
    expect(bytes).toBeLessThanOrEqual(50e6);
    await page.goto((await command([], { program: join(modules, '.bin/mcp-lab'), cwd: home })).link);
    await lab.pick('order_summary');
    await lab.field('order_id').fill('A-10');
    await lab.suggestions.first().click();
    await lab.press('Get');
    await expect(lab.messages.first()).toContainText('Desk lamp');

    await page.getByRole('link', { name: 'Playground', exact: true }).click();
    await lab.chooseLanguage('Python');
    await expect(page.locator('.view-lines')).toContainText('MCPServer');
    await expect(lab.option('explain')).toBeVisible({ timeout: 120_000 });
    await lab.get('explain', { topic: 'tides' });
    await expect(lab.messages).toContainText('Explain tides');
  });
}

test('with no pip, the build succeeds, and it and the page say that Python is left out', async ({
  page,
  own,
}) => {
  test.setTimeout(420_000);
  const folder = await newFolder(own);
  const [checkout, programs] = [join(folder, 'checkout'), join(folder, 'bin')];
  await copyOfCheckout(checkout);
  lendPackages(checkout);
  mkdirSync(programs);
  for (const name of ['node', 'npm', 'sh']) symlinkSync(findOnPath([name]), join(programs, name));
  const env = {
    PATH: programs,
    HOME: folder,
    MCP_LAB_PYTHON_CACHE: join(folder, 'cache'),
    npm_config_offline: 'true',
  };
  const { stderr } = await promisify(execFile)('npm', ['run', 'build'], { cwd: checkout, env });
  expect(stderr.match(/Python is left out.*/g)).toEqual([
    expect.stringMatching(/pip was not found.*npm run build/),
  ]);
  expect(existsSync(join(checkout, 'dist/web/python'))).toBe(false);

  const lab = new Lab(page, (await own(serveSite(join(checkout, 'dist/web')))).url);
  await lab.open('#/learn/tools/first-tool');
  await lab.chooseLanguage('Python');
  await expect(page.getByText('built without Python')).toBeVisible();
  await expect(lab.button('Check')).toBeHidden();
  await lab.press('Check my server');
  await expect(lab.dialog.getByRole('textbox').first()).toBeVisible();

  await lab.open('#/playground');
  await expect(page.getByText('built without Python')).toContainText('Download the project');
  await expect(lab.button('Run')).toBeDisabled();
  await lab.pasteInEditor('from mcp.server.fastmcp import FastMCP');
  await expect(page.locator('.view-lines')).toContainText('FastMCP');
  await expect(lab.button('Show the change to 2.x')).toBeHidden();
  expect((await lab.saved(lab.button('Download project'))).name).toBe('mcp-server-python.zip');
  await lab.chooseLanguage('TypeScript');
  await expect(lab.option('explain')).toBeVisible();

  // A pip that cannot download leaves Python out too, and `npm test` stops there.
  const noIndex = {
    ...process.env,
    MCP_LAB_PYTHON_CACHE: env.MCP_LAB_PYTHON_CACHE,
    PIP_NO_INDEX: '1',
    PIP_FIND_LINKS: folder,
  };
  await expect(promisify(execFile)('npm', ['test'], { cwd: checkout, env: noIndex })).rejects.toMatchObject({
    stderr: expect.stringMatching(
      /Python is left out.*pip could not download.*The tests need a build with Python/s,
    ),
  });
  expect(readdirSync(env.MCP_LAB_PYTHON_CACHE)).toEqual([]);
});

const README = readFileSync(pathOf('README.md'), 'utf8');

test('the README’s first command opens it, and its first steps do the main job', async ({
  lab,
  page,
  own,
}) => {
  const checkout = await newFolder(own);
  await copyOfCheckout(checkout);
  lendPackages(checkout);
  const [, start] = /^npm ci && (.+?) +#/m.exec(README);
  const { child, match, stop } = await startProgram(
    'sh',
    ['-c', `${start} -- --no-open --port 0`],
    /(http:\S+)\n/,
    {
      cwd: checkout,
      detached: true,
    },
  );
  // As Ctrl+C does, this reaches npm and all that it started.
  await own({ stop: () => process.kill(-child.pid, 'SIGINT') && stop() });

  const [, prompt, typed, chosen] = /Pick `(.+?)`, type `(.+?)`, choose `(.+?)`/.exec(README);
  await page.goto(match[1]);
  await lab.option(prompt).click();
  await lab.form.getByRole('textbox').first().fill(typed);
  await lab.suggestions.getByText(chosen).click();
  await lab.press('Get');
  await expect(lab.messages.first()).toContainText(`orders://${chosen}`);
});

test('the README’s install works, and the CI recipe passes until the server breaks', async ({ own }) => {
  test.setTimeout(420_000);
  const folder = await newFolder(own);
  const [checkout, project] = [join(folder, 'checkout'), join(folder, 'project')];
  await copyOfCheckout(checkout);
  cpSync(pathOf('docs/examples'), project, { recursive: true });
  for (const each of [checkout, project]) lendPackages(each);
  /** Each machine has global packages of its own. */
  const shellOn = (machine, cwd) => (line) => {
    const prefix = join(folder, machine);
    const PATH = join(prefix, 'bin') + delimiter + process.env.PATH;
    const env = { PATH, HOME: folder, npm_config_prefix: prefix, npm_config_offline: 'true' };
    return promisify(execFile)('sh', ['-c', line], { cwd, env });
  };

  await shellOn('laptop', checkout)(/^npm pack .*/m.exec(README)[0]);
  await shellOn(
    'laptop',
    project,
  )('cp ../checkout/*.tgz . && mcp-lab snapshot --output mcp-lab.snapshot.json -- node server.js');

  const [, recipe] = /```yaml\n([^]*?)```/.exec(readFileSync(pathOf('docs/guides/ci.md'), 'utf8'));
  const lines = parse(recipe)
    .jobs.mcp.steps.flatMap((step) => step.run ?? [])
    .filter((line) => line !== 'npm ci');
  const inCi = shellOn('runner', project);
  for (const line of lines) await inCi(line);

  const server = join(project, 'server.js');
  writeFileSync(server, readFileSync(server, 'utf8').replace("'add'", "'sum'"));
  await expect(inCi(lines.join(' && '))).rejects.toMatchObject({ code: 1 });
});
