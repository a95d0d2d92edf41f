// The documented lines in PowerShell, through the script that npm installs on Windows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test as base } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, startProgram } from './support/processes.mjs';

const PWSH = process.env.PWSH ?? 'pwsh';
const npm = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'npm'))
  .find(existsSync);
const writeShims = createRequire(realpathSync(npm))('cmd-shim');

const test = base.extend({
  /** What starts PowerShell on a line, in a folder with the manual's examples. */
  powershell: async ({}, use) => {
    const cwd = test.info().outputPath();
    cpSync(pathOf('docs/examples'), cwd, { recursive: true });
    symlinkSync(pathOf('node_modules'), join(cwd, 'node_modules'));
    await writeShims(COMMAND, join(cwd, 'bin/mcp-lab'));
    // On Windows PowerShell prefers the .ps1. Elsewhere it would take the one for sh.
    rmSync(join(cwd, 'bin/mcp-lab'));
    const env = {
      PATH: [join(cwd, 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: cwd,
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
    };
    await use((line) => [
      ['-NoProfile', '-NonInteractive', '-Command', `${line}; exit $LASTEXITCODE`],
      { cwd, env },
    ]);
  },
  run: async ({ powershell }, use) => {
    await use(async (line) => {
      const child = spawn(PWSH, ...powershell(line));
      const [[code], stdout, stderr] = await Promise.all([
        once(child, 'close'),
        text(child.stdout),
        text(child.stderr),
      ]);
      return { code, stdout, stderr };
    });
  },
});

test('PowerShell picks npm’s script', async ({ run }) => {
  expect((await run('(Get-Command mcp-lab).Name')).stdout.trim()).toBe('mcp-lab.ps1');
});

test('the lines of the CI page', async ({ run }) => {
  const lines = new Set(
    readFileSync(pathOf('docs/guides/ci.md'), 'utf8').match(/mcp-lab \w+ .*-- node server\.js$/gm),
  );
  expect(lines.size).toBeGreaterThanOrEqual(6);
  for (const line of lines) expect(await run(line), line).toMatchObject({ code: 0, stderr: '' });
});

test('call, with or without quotes on the dashes, and through record', async ({ run }) => {
  for (const server of [
    '-- node server.js',
    "'--' node server.js",
    '--timeout 30 -- node --no-warnings server.js --json',
    `-- node "${COMMAND}" record host.jsonl -- node server.js`,
  ])
    expect(await run(`mcp-lab call add a=5 b=2 ${server}`), server).toEqual({
      code: 0,
      stdout: '7',
      stderr: '',
    });
});

test('read, record and course check', async ({ run }) => {
  expect((await run('mcp-lab read https://files.test/a -- node server.js')).code).toBe(1);
  expect((await run('mcp-lab record host.jsonl -- node --version')).stdout).toBe(`${process.version}\n`);
  expect((await run('mcp-lab course check tools/first-tool -- node server.js')).stdout).toMatch(
    /Passed|Not yet/,
  );
});

test('serving the page', async ({ powershell, own }) => {
  const [words, options] = powershell('mcp-lab --no-open --port 0 --watch server.js -- node server.js');
  const { child, match, stop } = await startProgram(PWSH, words, /(http:\S+)\n/, {
    ...options,
    detached: true,
  });
  // As Ctrl+C does, this reaches PowerShell and all that it started.
  await own({ stop: () => process.kill(-child.pid, 'SIGINT') && stop() });
  expect(decodeURIComponent(match[1])).toMatch(/server=stdio:/);
});

test('a line that names its server in another way starts no program', async ({ run, serve }) => {
  const { url } = await serve('plain');
  const marker = test.info().outputPath('started');
  writeFileSync(test.info().outputPath('bin/echo'), `#!/bin/sh\ntouch "${marker}"\n`, { mode: 0o755 });
  expect((await run(`mcp-lab get ${url} echo text=a`)).stdout).toContain('echo got');
  for (const line of [`list ${url} echo a`, `get ${url} echo a`, 'get server.js echo a'])
    expect((await run(`mcp-lab ${line}`)).code, line).toBe(2);
  expect(existsSync(marker)).toBe(false);
});

test('where the command cannot be found, the hint has the quotes', async ({ run }) => {
  expect(await run('mcp-lab list -- no-such-program server.js')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'--' node server.js"),
  });
});
