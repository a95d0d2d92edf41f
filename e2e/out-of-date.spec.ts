import { offering, tide, words } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { projectIn } from './support/project.mjs';

const OUT_OF_DATE = /^Out of date/;

async function importCase(lab, entry) {
  await lab.press('Cases');
  const file = { format: 'mcp-lab-cases', version: 3, cases: [{ name: 'One', ...entry }] };
  const buffer = Buffer.from(JSON.stringify(file));
  await lab.page
    .getByLabel('Cases file')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
}

test('a watched server is saved', async ({ lab, page, command }) => {
  const { folder, write } = projectIn(test.info().outputPath('project'));
  await page.goto(
    (await command(['--watch', '.', '--', process.execPath, 'server.mjs'], { cwd: folder })).link,
  );
  await expect(lab.option('new-Hello')).toBeVisible();

  await test.step('a save while the user is on another screen outdates the cases and the audit', async () => {
    await lab.press('Audit');
    await lab.press('Run the audit');
    await expect(lab.button('Export the report')).toBeVisible();
    await expect(page.getByText(OUT_OF_DATE)).toBeHidden();
    await importCase(lab, { prompt: 'greet', expect: [{ role: 'user', text: 'Hello, {{*}}' }] });
    await lab.press('Run all cases');
    await expect(page.getByText('1 passed, 0 failed.', { exact: true })).toBeVisible();

    await lab.header.getByRole('link', { name: 'Learn' }).click();
    write('words.txt', 'Howdy');
    await page.goBack();
    await expect(page.getByText(OUT_OF_DATE)).toBeVisible();
    await expect(page.getByRole('article', { name: 'One' })).toContainText('passed, out of date');
    await lab.press('Audit');
    await expect(page.getByText(OUT_OF_DATE)).toBeVisible();
    await lab.press('Cases');
    await expect(lab.option('new-Howdy')).toBeVisible();
    await lab.press('Run all cases');
    await expect(page.getByText('0 passed, 1 failed.', { exact: true })).toBeVisible();
  });

  await test.step('a save outdates a lesson’s check of the learner’s own server', async () => {
    await page.evaluate(() => (location.hash = '#/learn/tools/first-tool'));
    const exercise = page.getByRole('region', { name: 'Exercise' });
    await lab.tab('My server', exercise);
    await lab.press('Check my server', exercise);
    await lab.press('Run the check');
    const verdict = exercise.getByRole('status').filter({ hasText: 'Not yet' });
    await expect(verdict).toHaveText(/^(?!.*Out of date)/);
    write('words.txt', 'Welcome');
    await expect(verdict).toContainText('Out of date');
  });
});

test('the verdict on a case follows the server', async ({ lab, page, serve }) => {
  await test.step('lists that differ after a refresh outdate the cases', async () => {
    const methods = offering(tide(), () => words('High'));
    await lab.connect((await serve({ methods })).url);
    await expect(lab.option('tide', 'Tools')).toBeVisible();
    await importCase(lab, { tool: 'tide', expect: [{ text: 'High' }] });
    await lab.press('Run all cases');
    await lab.press('Call and run');
    await expect(page.getByText('1 passed, 0 failed.', { exact: true })).toBeVisible();
    methods['tools/list'] = () => ({ tools: [tide({ description: 'Another.' })] });
    await lab.press('Refresh the lists');
    await expect(page.getByText(OUT_OF_DATE)).toBeVisible();
  });

  await test.step('a refusal that is gone offers neither Accept nor Mask', async () => {
    await lab.connect((await serve({ methods: offering(tide(), () => words('root:x:0')) })).url);
    await importCase(lab, { tool: 'tide', expect: { isError: true, content: [{ text: 'Denied' }] } });
    await lab.press('Run all cases');
    await lab.press('Call and run');
    await expect(page.getByRole('article', { name: 'One' })).toContainText('Expected a result with isError');
    await expect(
      page.getByRole('button', { name: /^(Accept the change|Mask the differences)$/ }),
    ).toHaveCount(0);
  });
});
