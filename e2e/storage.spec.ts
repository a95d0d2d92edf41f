import { expect, test } from './support/fixtures';

const SUMMARIZE = '#/explore?server=builtin:helpdesk&prompt=summarize';
const draftKey = (prompt) => `mcp-lab:draft:["builtin:helpdesk","prompt","${prompt}"]`;
const stored = (page) =>
  page.evaluate(() =>
    Object.fromEntries([...Object.entries(localStorage), ...Object.entries(sessionStorage)]),
  );

test('a draft survives a reload straight after a keystroke, and two tabs keep each other’s work', async ({
  lab,
  page,
  context,
}) => {
  const other = await context.newPage();
  await other.goto(`${lab.siteUrl}#/explore?server=builtin:helpdesk&prompt=reply_to_customer`);
  await lab.open(SUMMARIZE);
  await lab.field('text').fill('first ta');
  await other.getByLabel(/^question/).fill('second tab');
  await lab.field('text').press('b');
  await page.reload();
  await expect(lab.field('text')).toHaveValue('first tab');
  await lab.pick('reply_to_customer');
  await expect(lab.field('question')).toHaveValue('second tab');
});

for (const [state, breakStorage] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException('', 'SecurityError');
    };
    for (const area of ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, area, { get });
  },
})) {
  test(`${state} storage gives a warning and a working page`, async ({ lab, page }) => {
    await page.addInitScript(breakStorage);
    await lab.open();
    await lab.get('summarize', { text: 'still works' });
    await expect(lab.messages).toContainText('still works');
    await expect(page.getByText('storage is full or blocked')).toBeVisible();
    await lab.open('#/learn');
    await page.getByRole('link', { name: 'Basics', exact: true }).click();
    await expect(lab.button('Verify course')).toBeVisible();
    await lab.press('Your work');
    expect((await lab.saved(lab.button('Export'))).bytes.toString()).toContain('still works');
    await lab.press('Erase everything');
    await Promise.all([page.waitForEvent('load'), lab.press('Erase it all')]);
  });
}

test('stored work that is damaged, or comes from a newer version, is reported and kept aside', async ({
  lab,
  page,
}) => {
  const drafts = [
    ['summarize', 'text', '{"version":1,"da', 'is damaged'],
    ['reply_to_customer', 'question', '{"version":99,"data":{"later":true}}', 'comes from a newer version'],
  ];
  await lab.open('icon.svg');
  for (const [prompt, , text] of drafts)
    await page.evaluate((pair) => localStorage.setItem(...pair), [draftKey(prompt), text]);
  for (const [prompt, field, text, words] of drafts) {
    await lab.open(`#/explore?server=builtin:helpdesk&prompt=${prompt}`);
    await expect(page.getByText(words)).toBeVisible();
    await lab.field(field).fill('new work');
    expect(await stored(page)).toMatchObject({
      [`mcp-lab-kept:${draftKey(prompt)}`]: text,
      [draftKey(prompt)]: expect.stringContaining('new work'),
    });
  }
});

test('export holds no secret, erase empties every tab, and import brings the work back', async ({
  lab,
  page,
  context,
  visit,
}) => {
  const server = await visit('plain');
  await lab.press('Server settings');
  await page.getByLabel('Bearer token').fill('hunter-token');
  await lab.press('Add a header');
  await page.getByLabel('Header name').fill('X-Api-Version');
  await page.getByLabel('Header value').fill('2026-01-15');
  await page.getByRole('checkbox', { name: 'Secret', exact: true }).uncheck();
  await page.getByLabel('Remember').check();
  await lab.press('Save and connect');
  await lab.get('echo', { text: 'my work 2026-01-15', tone: 'hunter-token' });
  await lab.press('Your work');
  const { bytes } = await lab.saved(await lab.reviewed('Export'));
  expect(bytes.toString()).not.toContain('hunter-token');

  const other = await context.newPage();
  await other.goto(lab.siteUrl);
  await other.getByLabel('Server URL').waitFor();
  await other.evaluate(() => sessionStorage.setItem('mcp-lab:tab-secret:x', 'hunter-token'));
  const away = await context.newPage();
  await away.goto(`${lab.siteUrl}icon.svg`);
  await away.evaluate(() => sessionStorage.setItem('mcp-lab:tab-secret:x', 'hunter-token'));
  await lab.press('Erase everything');
  await Promise.all([page.waitForEvent('load'), other.waitForEvent('load'), lab.press('Erase it all')]);
  await away.goto(lab.siteUrl);
  await away.getByLabel('Server URL').waitFor();
  expect(JSON.stringify(await Promise.all([page, other, away].map(stored)))).not.toMatch(
    /hunter-token|my work|127\.0/,
  );

  await lab.press('Your work');
  let copies = 0;
  const choose = (buffer) => lab.choose('Import a workspace', `workspace-${++copies}.json`, buffer);
  for (const [buffer, words] of [
    [Buffer.from('{\n"format" 1}'), 'Line 2'],
    [Buffer.from(bytes.toString().replace('"version": 1', '"version": 2')), 'newer version'],
    [Buffer.alloc(20 * 2 ** 20 + 1, ' '), '20 MiB'],
  ]) {
    await choose(buffer);
    await expect(lab.alert).toContainText(words);
  }
  await choose(Buffer.from(`\uFEFF${bytes.toString().replaceAll('\n', '\r\n')}`));
  await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
  await lab.connect(server.url);
  await lab.pick('echo');
  await expect(lab.field('text')).toHaveValue('my work 2026-01-15');
});
