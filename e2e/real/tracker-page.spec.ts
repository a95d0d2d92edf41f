// Makes tracker.cases.json in the page, as its author would. tracker-cases.test.ts runs that file.
import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures';
import { pathOf } from '../../test-support/paths.mjs';

const [python, tracker] = [process.env.PYTHON ?? 'python3', pathOf('e2e/real/tracker.py')];

/** For each run in order: the name of its case, and what is typed into the editor beside what the page made. */
const EDITS = [
  ['Creates an issue with no labels'],
  ['Gets it, and changes nothing'],
  ['Finds it in any status', { match: { structuredContent: { items: { $some: { id: '{{id}}' } } } } }],
  [
    'Reads it as a resource',
    { expect: undefined, match: { contents: [{ text: { $json: { title: 'Lamp flickers' } } }] } },
  ],
  ['Counts it', { match: { structuredContent: { open: { $atLeast: 1 } } } }],
  ['Keeps the export small', { expect: undefined, maxBytes: 100_000 }],
  ['Stores a file'],
  ['Stays in the folder of attachments'],
  ['Fails with no stack trace'],
  ['Deletes it after asking'],
  ['No longer has it'],
  ['Needs a token', { match: undefined, headers: { Authorization: null }, status: 401 }],
  [
    'Refuses another site',
    { match: undefined, headers: { Origin: 'https://other.example.invalid' }, status: 403 },
  ],
  ['Reindexes twice at once', { expect: undefined, parallel: 2, maxMs: 8000, minProgress: 2 }],
];

test('the cases of the tracker are made in the page', async ({ lab, page, command }) => {
  await page.goto((await command(['-e', 'BUGS=none', '--', python, tracker])).link);
  async function call(tool, fields, shown) {
    await lab.pick(tool, 'Tools');
    for (const [name, value] of Object.entries(fields)) await lab.field(name).fill(value);
    await lab.press('Call');
    if (shown) await expect(lab.result).toContainText(shown);
  }
  await call('create_issue', { title: 'Lamp flickers' }, 'ISS-');
  const [id] = /ISS-[0-9a-f]{8}/.exec(await lab.result.textContent());
  await call('get_issue', { id }, 'views');
  await lab.pick('search_issues', 'Tools');
  await lab.field('query').fill('Lamp');
  await lab.fieldMenu('status', 'Send null');
  await lab.press('Call');
  await expect(lab.result).toContainText('total');
  await lab.pick('issue_res', 'Resources');
  await lab.field('id').fill(id);
  await lab.press('Read');
  await expect(lab.result).toContainText('Lamp flickers');
  await call('stats', {}, 'oldest');
  await call('export_issues', {}, 'changed');
  await call('upload_attachment', { name: 'note.txt', content_base64: 'aGk=' }, '2 bytes');
  await call('download_attachment', { name: '../note.txt' }, 'tracker://files');
  await call('sync_upstream', { repo: 'lamps' }, 'unreachable');
  await call('delete_issue', { id });
  await lab.field('confirm').selectOption('true');
  await lab.press('Accept', lab.dialog);
  await expect(lab.result).toContainText('deleted');
  await call('get_issue', { id }, 'No issue');
  await call('stats', {}, 'oldest');
  await lab.press('Call');
  await expect(lab.traffic.filter({ hasText: /stats.*\d\s?m?s/ })).toHaveCount(3);
  await call('reindex', { steps: '2' }, 'reindexed');

  await lab.press('Save runs as cases');
  const runs = lab.dialog.getByRole('list', { name: 'Runs' }).locator('> li');
  for (const [at, field] of [
    [0, 'status'],
    [1, 'views'],
  ]) {
    await lab.press('Expect fields', runs.nth(at));
    await lab.press(field, runs.nth(at));
  }
  await lab.press('Save 14 cases');
  await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
  for (const [at, [name, typed]] of EDITS.entries()) {
    await lab.press('Edit', page.getByRole('article').nth(at));
    await lab.dialog.locator('.monaco-editor .view-lines').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.press('ControlOrMeta+c');
    const made = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
    await lab.pasteInEditor(JSON.stringify({ ...made, name, ...typed }), lab.dialog);
    await lab.press('Save', lab.dialog);
    await expect(page.getByRole('article').nth(at)).toContainText(name);
  }
  const { bytes } = await lab.saved(lab.button('Export cases'));
  expect(String(bytes)).toBe(readFileSync(pathOf('e2e/real/tracker.cases.json'), 'utf8'));
});
