import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from './support/fixtures';
import { pathOf } from './support/processes.mjs';

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

/** Packing runs the build, which must not touch the dist/ that other tests are using. */
async function copyOfCheckout(folder) {
  const files = await run(pathOf(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((name) => name && existsSync(pathOf(name))))
    cpSync(pathOf(file), join(folder, file));
}

const SOURCES = {
  async 'a tarball'(checkout) {
    symlinkSync(pathOf('node_modules'), join(checkout, 'node_modules'), 'junction');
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
    const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-install-'));
    await own({ stop: () => rmSync(folder, { recursive: true }) });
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
    expect(bytes).toBeLessThanOrEqual(30e6);
    await page.goto((await command([], { program: join(modules, '.bin/mcp-lab'), cwd: home })).link);
    await lab.pick('order_summary');
    await lab.field('order_id').fill('A-10');
    await lab.suggestions.first().click();
    await lab.press('Get');
    await expect(lab.messages.first()).toContainText('Desk lamp');
  });
}
