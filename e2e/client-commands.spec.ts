import { once } from 'node:events';
import { spawn } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { serving, template } from '../test-support/servers/templates.mjs';
import { caseOf, casesFile } from '../test-support/prompt-cases.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';

const MIB = 1024 * 1024;
async function written(contents) {
  const path = test.info().outputPath('cases.json');
  await writeFile(path, contents);
  return path;
}

test('check: only the unsafe prompt of the help desk draws a warning', async () => {
  const helpdesk = await runCommand(['check', 'builtin:helpdesk', '--json']);
  const report = JSON.parse(helpdesk.stdout);
  expect([helpdesk.code, report.version, report.checked.length]).toEqual([1, 1, 6]);
  expect(report.findings.filter(({ severity }) => severity !== 'info')).toMatchObject([
    { rule: 'marker-breakout', severity: 'warning', prompt: 'triage_message_unsafe' },
  ]);
});

test('--update that is interrupted as it writes leaves one whole file', async ({ serve }) => {
  const { url } = await serve(serving({ note: template([], () => 'New') }));
  const path = await written(casesFile(caseOf('note', 'Old')));
  const env = { NODE_OPTIONS: `--import ${new URL('support/interrupt-on-write.mjs', import.meta.url)}` };
  expect((await runCommand(['test', path, url, '--update'], { env })).stderr).toContain('Interrupting');
  expect(await readdir(test.info().outputDir)).toEqual(['cases.json']);
  expect(await readFile(path, 'utf8')).toBe(casesFile(caseOf('note', 'New')));
});

test('the limits hold: a reply past 64 MiB, and a cases file past 20 MiB', async ({ serve }) => {
  const { url } = await serve(
    serving({ huge: template([], () => 'x'.repeat(64 * MIB)), small: template([], () => 'Hello') }),
  );
  for (const args of [
    ['get', url, 'huge'],
    ['check', url],
  ])
    expect(await runCommand(args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('larger than 64 MiB'),
    });
  const overStdio = ['--', process.execPath, pathOf('e2e/servers/huge-line.mjs')];
  for (const args of [['get', 'huge'], ['check']])
    expect(await runCommand([...args, ...overStdio])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('exceeded 64 MiB'),
    });
  // A comment is much faster to read than as many spaces.
  const atLimit = `${casesFile(caseOf('small', 'Hello'))}\n//`.padEnd(20 * MIB, '-');
  expect(await runCommand(['test', await written(atLimit), url])).toMatchObject({ code: 0 });
  expect(await runCommand(['test', await written(`${atLimit} `), url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('larger than 20 MiB'),
  });
});

test('a reply of 50 MB over stdio takes less than 500 MB', async () => {
  const NODE_OPTIONS = `--import ${new URL('servers/peak-memory.mjs', import.meta.url).href}`;
  const server = ['--', process.execPath, pathOf('test-support/servers/spoiling.mjs')];
  const { stdout, stderr } = await runCommand(['get', '50-mb', ...server], { env: { NODE_OPTIONS } });
  expect(stdout.length).toBeGreaterThan(50e6);
  expect(Number(/Peak: (\d+) MB/.exec(stderr)[1])).toBeLessThan(500);
});

test('Ctrl+C lets a process save before it ends', async ({ own }) => {
  const saved = test.info().outputPath('saved');
  const server = ['--', process.execPath, pathOf('test-support/servers/spoiling.mjs'), saved];
  const child = spawn(process.execPath, [COMMAND, 'get', 'stalls', ...server]);
  await own({ stop: () => child.kill() });
  await expect.poll(() => readFile(saved, 'utf8').catch(String)).toBe('started');
  child.kill('SIGINT');
  expect([(await once(child, 'close'))[0], await readFile(saved, 'utf8')]).toEqual([2, 'saved']);
});
