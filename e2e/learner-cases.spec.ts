import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { runCommand } from './support/processes.mjs';

const COURSE = pathOf('test-support/fixtures/learner-cases.md');
const fileOf = (...cases) => JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases });
const caseOf = (tool, args, text) => ({
  name: `Gives ${text}`,
  tool,
  arguments: args,
  expect: { content: [{ text }] },
});
const LIGHT = caseOf('quote', { kg: 1 }, 'Price: 7');
const HEAVY = { name: 'Refuses', tool: 'quote', arguments: { kg: 99 }, expect: { isError: true } };
const COUNTS = caseOf('count', { text: 'ab' }, 'Letters: 2');

function written(name, text) {
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(test.info().outputPath(name), text);
  return test.info().outputPath(name);
}

const check = (cases, ...rest) =>
  runCommand([
    'course',
    'check',
    'learner-cases',
    '--course',
    COURSE,
    '--cases',
    written('c.json', cases),
    ...rest,
  ]);

test('Verify tries the cases of each kind of exercise, in both languages', async () => {
  test.slow();
  expect(await runCommand(['course', 'verify', '--strict', COURSE])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Verified: 17 of 17 checks passed.'),
  });
});

test('in the terminal, cases must catch each bug, and a failing case catches none', async () => {
  const missed = await check(fileOf(LIGHT));
  expect(missed.code).toBe(1);
  expect(missed.stdout).toMatch(/✓ Catch bug 1: a wrong price\n {2}✗ Catch bug 2[^]*Hint: Try a heavy/);
  const failing = await check(fileOf(caseOf('quote', { kg: 1 }, 'Free')));
  expect(failing.stdout).toMatch(/Expected “Free”, and got “Price: 7”[^]*– Catch bug 1/);
  expect((await check(fileOf(LIGHT, HEAVY))).code).toBe(0);
});

test('in the terminal, a project’s tools are called only with --call', async () => {
  const [, code] = /```ts solution\n([^]*?)```/.exec(readFileSync(COURSE, 'utf8'));
  const server = ['--', process.execPath, written('server.mjs', code)];
  expect(await check(fileOf(COUNTS), ...server)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('add --call'),
  });
  expect(await check(fileOf(COUNTS), '--call', ...server)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Passed. Your server met 4 checks.'),
  });
});

test('in the page, cases are checked, stored, reported, checked again and downloaded', async ({
  lab,
  page,
}) => {
  test.slow();
  await lab.open('#/learn');
  await page.getByLabel('Import course').setInputFiles(COURSE);
  await expect(page).toHaveURL(/learner-cases$/);
  await lab.open('#/learn/learner-cases/learner-cases');
  const given = page.getByRole('group', { name: 'Exercise: Catch the bugs' });
  const project = page.getByRole('group', { name: 'Exercise: Your project' });
  const checkWith = async (cases, exercise) => {
    await lab.pasteInEditor(cases, exercise.locator('.monaco-editor:visible').locator('..'));
    await lab.press('Check', exercise);
  };
  const verdictOf = (exercise) => exercise.getByRole('status').first();

  await checkWith(fileOf(caseOf('quote', { kg: 1 }, 'Price: 8')), given);
  await expect(verdictOf(given)).toContainText('The case “Gives Price: 8” fails.');
  await expect(given.getByRole('article')).toContainText('7');
  await lab.expectAccessible();
  await checkWith(fileOf(LIGHT, HEAVY), given);
  await expect(verdictOf(given)).toHaveText('Passed. Your cases met 4 checks.');
  await lab.tab('server.ts', given);
  await expect(given.getByRole('group', { name: 'server.ts' })).toContainText('Too heavy');

  await lab.press('Show solution', project);
  await lab.tab('Your cases', project);
  await checkWith(fileOf(COUNTS), project);
  await expect(verdictOf(project)).toHaveText('Passed. Your server met 4 checks.');
  await lab.pasteInEditor(fileOf(), project.locator('.monaco-editor:visible').locator('..'));
  await expect(verdictOf(project)).toContainText('The code has changed since.');

  await lab.tab('My server', project);
  await lab.press('Check my server', project);
  await expect(lab.dialog).toContainText('The check will call every tool of this server');

  await page.reload();
  await page.getByLabel('Code for the project').selectOption({ label: 'Your code: Catch the bugs' });
  const files = unzipSync((await lab.saved(lab.button('Download project'))).bytes);
  expect(JSON.parse(strFromU8(files['mcp-server/mcp-lab.cases.json'])).cases).toEqual([LIGHT, HEAVY]);

  await lab.press('Progress report');
  await lab.dialog.getByRole('textbox').fill('Ada');
  const report = await lab.saved(lab.dialog.getByRole('button', { name: /^Save/ }));
  const [first, second] = JSON.parse(report.bytes).courses[0].exercises;
  expect(JSON.parse(first.cases).cases).toHaveLength(2);
  expect([second.cases, second.passedCases].map((text) => JSON.parse(text).cases)).toEqual([[], [COUNTS]]);

  await lab.open('#/learn?page=roster');
  await page.locator('input[type=file]').first().setInputFiles(written('report.json', report.bytes));
  await lab.press('Check again');
  await expect(page.getByRole('button', { name: /Passed, checked again/ })).toHaveCount(2);
});
