// What users have stored must open in every later version. The samples in e2e/stored are never edited:
// a new format gets a new sample beside them.
import { readFileSync } from 'node:fs';
import { startExtensionTasks } from '../test-support/servers/tasks.mjs';
import { expect, test } from './support/chat';
import { pathOf } from '../test-support/paths.mjs';
import { runCommand } from './support/processes.mjs';
import { storeInBrowser } from './support/stored.mjs';

const sample = (name) => pathOf(`e2e/stored/${name}`);

async function expectTheWork({ lab, page, chat }) {
  await lab.open('#/explore');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await lab.pick('summarize');
  await expect(lab.field('text')).toHaveValue('Café\nsecond line');
  await lab.press('Cases');
  await lab.press('Run all cases');
  await expect(page.getByText('3 passed, 0 failed.')).toBeVisible();

  await chat.open();
  await expect(chat.log).toContainText(
    /order_summary.*notes:\/\/welcome.*look it up.*Desk lamp.*refused.*It has shipped/s,
  );
  await expect(chat.message).toHaveValue('Not sent yet');
  await expect(page.getByRole('switch', { name: 'Offer tools' })).not.toBeChecked();
  await page.getByRole('button', { name: /^(Set up a model|Model settings)$/ }).click();
  await expect(page.getByLabel('Model name')).toHaveValue('sample-model');
  await page.keyboard.press('Escape');

  await lab.open('#/learn/prompts/what-a-prompt-is');
  await expect(page.getByText('You have done 1 of 3')).toBeVisible();
  await lab.open('#/learn/course-1/course-1');
  await expect(page.getByRole('radio', { name: 'The user' })).toBeChecked();
  const exercise = page.getByRole('group', { name: /Double/ });
  await expect(exercise).toContainText(/Done.*4\s\/\s2/s);
  await lab.press('Undo');
  await expect(exercise).toContainText(/first\stry/);
  await lab.open('#/playground');
  await expect(page.locator('.view-lines')).toContainText('My café server');
  await page.getByLabel('Starter').selectOption('primitives');
  await lab.press('Undo');
  await expect(page.locator('.view-lines')).toContainText('Before the reset');
  await expect(page.getByText('could not be opened')).toBeHidden();
}

async function settingsOf(lab, name) {
  await lab.open('#/explore');
  await lab.address.fill(`http://127.0.0.1:9/${name}/mcp`);
  await lab.press('Server settings');
  const values = await Promise.all(
    ['Bearer token', 'Time-out'].map((label) => lab.page.getByLabel(label).inputValue()),
  );
  await lab.page.keyboard.press('Escape');
  return values;
}

test('browser storage, version 1', async ({ lab, page, chat }) => {
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, JSON.parse(readFileSync(sample('browser-1.json'), 'utf8')));

  await expectTheWork({ lab, page, chat });
  for (const name of ['kept', 'tab'])
    expect(await settingsOf(lab, name)).toEqual([`sample-${name}-token-1`, '45']);
});

test('a conversation with a second server, a provider’s fields and a tool left out', async ({
  lab,
  page,
  chat,
}) => {
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, JSON.parse(readFileSync(sample('browser-chat-2.json'), 'utf8')));
  await chat.open();
  await expect(chat.log).toContainText(/plan_day of Playground.*add_task\s*on Playground.*Added task 1/s);
  await expect(chat.sees).toContainText(/Left out by you\s*refund_order.*Tool definitions Playground/s);
  expect(JSON.parse(await chat.shownRequest()).messages.at(-2)).toMatchObject({
    reasoning_content: 'A list would help.',
    reasoning_details: [{ data: 'c2VhbGVk' }],
    tool_calls: [{ extra_content: { google: { thought_signature: 'c2lnbmVk' } } }],
  });
});

test('a learner’s id and verdicts, and a task under way', async ({ lab, page, own }) => {
  const { url } = await own(startExtensionTasks());
  const text = readFileSync(sample('browser-learner-2.json'), 'utf8');
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, JSON.parse(text.replaceAll('http://127.0.0.1:34505/mcp', url)));
  await lab.open('#/learn');
  await lab.press('Progress report');
  await expect(page.getByLabel('Your name')).toHaveValue('Sample learner');
  const report = (await lab.saved(lab.button('Save report'))).bytes.toString();
  expect(report).toContain('53962bfb19c7faf685dd443dbe62dacb');
  expect(JSON.parse(report).courses.flatMap(({ exercises }) => exercises)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ lesson: 'first-tool', state: 'passed', onOwnServer: true }),
      expect.objectContaining({ state: 'failing', missed: 'List `quantity` as a whole number from 1 to 20' }),
    ]),
  );
  await page.keyboard.press('Escape');

  await lab.open('#/explore');
  await lab.connect(url);
  await lab.pick('count', 'Tools');
  // It was asked for by its id, which this new server has never had.
  await expect(lab.alert).toContainText(/The task expired|no longer has the task/);
});

test('a learner’s tries and hints, and a report from a portal', async ({ lab, page }) => {
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, JSON.parse(readFileSync(sample('browser-learner-3.json'), 'utf8')));
  await lab.open('#/learn');
  await lab.press('Progress report');
  await page.getByLabel('Your name').fill('Learner');
  const { courses } = JSON.parse((await lab.saved(lab.button('Save report'))).bytes);
  expect(courses[0].exercises.find(({ state }) => state === 'failing')).toMatchObject({
    language: 'python',
    tries: 4,
    hints: 2,
    sawSolution: true,
    stuckSince: '2027-01-02T09:20:00.000Z',
  });
  await page.keyboard.press('Escape');
  await lab.open('#/learn?page=roster');
  await page.getByRole('rowheader').getByRole('button').click();
  await expect(lab.dialog).toContainText('Handed in by obiada, late.');
});

test('a merged roster, a step to undo, work that moved, and a last visit', async ({ lab, page, serve }) => {
  const { url } = await serve('plain');
  const stored = JSON.parse(readFileSync(sample('browser-teacher-2.json'), 'utf8'));
  // The visit was to a stdio server. Here it is compared with one that needs no command.
  stored.indexedDB[`mcp-lab:visit:${url}`] = stored.indexedDB['mcp-lab:visit:stdio:6b2587f80003'];
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, stored);
  await lab.open('#/learn?page=roster');
  await page.getByRole('rowheader').getByRole('button').click();
  await expect(lab.dialog).toContainText('Merged from 2 reports');
  await page.keyboard.press('Escape');

  await lab.open('#/explore');
  await lab.connect(url);
  await page.getByRole('link', { name: 'See what changed' }).click();
  await expect(page.getByRole('region', { name: 'Changes' })).toContainText('new-Hello');
  await lab.open('#/explore?server=builtin:helpdesk&page=cases');
  const cards = page.getByRole('region', { name: 'Cases' }).getByRole('article');
  await expect(cards).toHaveCount(2);
  await lab.press('Your work');
  await page.getByText('Removed or replaced (2)').click();
  await lab.press('Undo', lab.dialog.getByRole('listitem').filter({ hasText: 'Embeds' }));
  await page.keyboard.press('Escape');
  await expect(cards).toHaveCount(3);

  await lab.open('#/explore?server=stdio:00000000');
  await expect(lab.address).toHaveValue(/edited|6b2587f80003/);
  await expect(page.getByText('could not be opened')).toBeHidden();
});

test('a workspace file, version 1', async ({ lab, page, chat }) => {
  await lab.open();
  await lab.press('Your work');
  await page.getByLabel('Import a workspace').setInputFiles(sample('workspace-1.json'));
  await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
  await expectTheWork({ lab, page, chat });
  expect(await settingsOf(lab, 'kept')).toEqual(['', '45']);
  // An import switches the model off, which shows the reply that was being written in its place.
  await lab.open('#/chat?server=builtin:helpdesk');
  await chat.send('And now?');
  await expect(page.getByLabel('The assistant’s reply')).toHaveValue('Half a reply');
});

test('a cases file, version 1', async () => {
  expect(await runCommand(['test', sample('cases-1.json'), 'builtin:helpdesk'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('3 passed, 0 failed.'),
  });
});

test('a cases file, version 2', async () => {
  expect(await runCommand(['test', sample('cases-2.json'), 'builtin:helpdesk'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('7 passed, 0 failed.'),
  });
});

test('a course, format 1, and a playground link, version 1', async ({ lab, page }) => {
  await lab.open('#/learn');
  await page.getByLabel('Import course').setInputFiles(sample('course-1.md'));
  await expect(page).toHaveURL(/course-1\/course-1$/);
  await page.getByRole('link', { name: 'Course page' }).click();
  await lab.press('Verify course');
  await expect(page.getByText('Verified: 8 of 8 checks passed.')).toBeVisible();
  await lab.open('#/playground?code=1.24.Ly8gTXkgY2Fmw6kgc2VydmVy');
  await expect(page.locator('.view-lines')).toContainText('My café server');
});
