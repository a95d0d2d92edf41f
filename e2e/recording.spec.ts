import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';
import { projectIn } from './support/project.mjs';

const NODE = process.execPath;
const recorded = (file, ...server) => [COMMAND, 'record', file, '--', NODE, ...server];
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const ECHO = 'process.stderr.write("log"); process.stdin.pipe(process.stdout); process.exitCode = 5';
const BYTES = Buffer.concat([
  Buffer.from('\uFEFF{"a": 1}\r\n'),
  Buffer.from([0xff, 0x0a]),
  Buffer.from('no newline'),
]);

async function echoThrough(file) {
  const child = spawn(NODE, recorded(file, '--eval', ECHO));
  child.stdin.end(BYTES);
  const [stdout, stderr, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  expect(Buffer.concat(stdout)).toEqual(BYTES);
  expect(code).toBe(5);
  return Buffer.concat(stderr).toString();
}

test('bytes and exit code pass unchanged, into a file for its owner alone', async () => {
  const file = test.info().outputPath('host.jsonl');
  expect(await Promise.all([echoThrough(file), echoThrough(file)])).toEqual(['log', 'log']);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const lines = linesOf(file);
  expect(lines[0]).toMatchObject({ version: 2, note: expect.stringContaining('secrets included') });
  const names = new Set(lines.map((line) => line.process));
  expect(names.size).toBe(2);
  for (const name of names) {
    const sent = lines.filter((line) => line.process === name && line.type === 'client');
    expect(sent.map(({ text, base64 }) => base64 ?? text)).toEqual([
      '\uFEFF{"a": 1}\r',
      '/w==',
      'no newline',
    ]);
  }
});

test('a file that cannot be written does not disturb the host', async () => {
  const other = test.info().outputPath('notes.txt');
  writeFileSync(other, 'mine');
  for (const file of ['/dev/full', test.info().outputPath('no/such/folder'), other])
    expect(await echoThrough(file)).toContain('continues to run, but is not recorded');
  expect(readFileSync(other, 'utf8')).toBe('mine');
});

test('signals pass both ways', async () => {
  const file = test.info().outputPath('host.jsonl');
  for (const [handler, ending] of [
    ['process.on("SIGTERM", () => process.exit(9));', [9, null]],
    ['', [null, 'SIGTERM']],
  ]) {
    const child = spawn(NODE, recorded(file, '--eval', `${handler} console.log(1); process.stdin.resume()`));
    await once(child.stdout, 'data');
    child.kill('SIGTERM');
    expect(await once(child, 'close')).toEqual(ending);
  }
});

test('a recording is followed, and its request opens in the form and becomes a case', async ({
  lab,
  page,
  command,
}) => {
  const { folder: cwd, path } = projectIn(test.info().outputPath('project'));
  const file = path('host.jsonl');
  await page.goto((await command(['--recording', file, '--', NODE, 'server.mjs'], { cwd })).link);
  await expect(page.getByRole('heading', { name: 'Nothing has been recorded yet' })).toBeVisible();
  await lab.press('How to record');
  await expect(lab.dialog).toContainText(path('server.mjs'));
  await lab.expectAccessible();
  await page.keyboard.press('Escape');
  await runCommand(['get', 'greet', 'who=host', '--', NODE, ...recorded(file, 'server.mjs')], { cwd });
  await lab.traffic.filter({ hasText: 'prompts/get' }).click();
  await expect(lab.messages).toContainText('Hello, host');
  await lab.expectAccessible();
  await lab.press('Open in the form of edited');
  await expect(lab.field('who')).toHaveValue('host');

  await page.goBack();
  await lab.press('Save as a case');
  await lab.press('Save', lab.dialog);
  await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
  await lab.press('Run all cases');
  await expect(page.getByText(/^1 passed/)).toBeVisible();
});

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

test('a recording of version 1, cut off, and its export open when dropped', async ({ lab, page }) => {
  await lab.open();
  await expect(lab.option('summarize')).toBeVisible();
  await drop(
    page,
    'host.jsonl',
    `${readFileSync(pathOf('e2e/stored/recording-1.jsonl'), 'utf8')}{"version":1,"proc`,
  );
  await expect(page.getByText('cut off in the middle of a line')).toBeVisible();
  await lab.traffic.filter({ hasText: 'prompts/get' }).click();
  await expect(lab.messages).toContainText('Hello, host');

  await drop(page, 'wire.json', (await lab.saved(lab.button('Export the log'))).bytes.toString());
  await expect(page.getByRole('heading', { name: 'wire.json' })).toBeVisible();
  await lab.traffic.filter({ hasText: 'prompts/get' }).click();
  await expect(lab.messages).toContainText('Hello, host');
  await page.getByLabel('Open a recording').setInputFiles(pathOf('README.md'));
  await expect(lab.alert).toContainText('neither a recording nor an export');
});

test('a recording of an HTTP server opens, with its replies', async ({ lab, page }) => {
  await lab.open();
  await expect(lab.option('summarize')).toBeVisible();
  await drop(page, 'host.jsonl', readFileSync(pathOf('e2e/stored/recording-2.jsonl'), 'utf8'));
  const calls = lab.traffic.filter({ hasText: 'tools/call' });
  await expect(calls).toHaveCount(2);
  await calls.last().click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('High at 06:10');
});
