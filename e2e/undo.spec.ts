import { readFileSync } from 'node:fs';
import { says } from '../test-support/servers/model.mjs';
import { deferred } from '../src/core/util/async';
import { expect, test } from './support/chat';
import { pathOf } from '../test-support/paths.mjs';

const editorOf = (page) => page.locator('.view-lines');

test('a double click is one press', async ({ lab, page, chat, endpoint }) => {
  await test.step('a double click deletes one case, and Undo brings back each, after a reload too', async () => {
    await lab.open('#/explore?server=builtin:helpdesk&page=cases');
    await page.getByLabel('Cases file').setInputFiles(pathOf('e2e/stored/cases-1.json'));
    const cards = page.getByRole('region', { name: 'Cases' }).getByRole('article');
    await expect(cards).toHaveCount(3);
    await lab.button('Delete').first().dblclick();
    await expect(lab.button('Undo')).toBeFocused();
    await expect(cards).toHaveCount(2);
    await lab.expectAccessible();
    await lab.button('Delete').first().click();
    await lab.button('Delete').click();
    await lab.button('Undo').dblclick();
    await expect(cards).toHaveCount(1);
    await lab.press('Undo');
    await expect(cards).toHaveCount(2);

    await lab.open('#/learn');
    await page.reload();
    await lab.press('Your work');
    await page.getByText('Removed or replaced (1)').click();
    await lab.expectAccessible();
    await lab.press('Undo');
    await page.keyboard.press('Escape');
    await page.goBack();
    await expect(cards).toHaveCount(3);
  });

  await test.step('a double click sends once and stops nothing, and removes one entry', async () => {
    const held = deferred();
    const model = await endpoint([async (...call) => (await held.promise, says('Hello back')(...call))]);
    await chat.open();
    await chat.useModel(model.url);
    await chat.message.fill('Hello');
    await lab.button('Send').dblclick();
    await expect(chat.log).toContainText('Waiting for the model');
    held.resolve();
    await expect(chat.parts).toHaveText([/Hello/, /Hello back/]);
    await lab.button('Remove this entry').first().dblclick();
    await expect(chat.parts).toHaveText([/Hello back/]);
    await lab.press('Undo');
    await expect(chat.parts).toHaveCount(2);
  });
});

const largeChanges = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('keyval-store'));
    const keys = await done(database.transaction('keyval').objectStore('keyval').getAllKeys());
    database.close();
    return keys.filter((key) => key.includes('undo')).length;
  });

test('a large conversation comes back after a reload and in a second tab, and is neither exported nor left by Erase', async ({
  lab,
  page,
  chat,
  endpoint,
}) => {
  // Just over the size from which a step moves to IndexedDB.
  const model = await endpoint([says(`Start ${'lorem '.repeat(42_000)}finish`)]);
  await chat.open();
  await chat.useModel(model.url);
  await chat.send('Hello');
  await expect(chat.parts).toHaveCount(2);
  const inLocalStorage = () => page.evaluate(() => JSON.stringify(localStorage).includes('lorem finish'));
  await expect.poll(inLocalStorage).toBe(true);
  const undoIn = async (tab) => {
    await tab.page.bringToFront();
    await tab.page.getByText('Removed or replaced (1)').click();
    await tab.press('Undo', tab.dialog);
    await expect(tab.page.getByText('Removed or replaced (0)')).toBeVisible();
    await tab.page.keyboard.press('Escape');
    await page.bringToFront();
    await expect(chat.parts).toHaveText([/Hello/, /Start lorem/]);
    expect(await inLocalStorage()).toBe(true);
    await expect.poll(() => largeChanges(page)).toBe(0);
  };

  // In one task, so that nothing can reach IndexedDB before the reload.
  await Promise.all([
    page.waitForEvent('load'),
    lab.button('New conversation').evaluate((button) => (button.click(), location.reload())),
  ]);
  await lab.press('Your work');
  await expect.poll(inLocalStorage).toBe(false);
  await page.reload();
  await lab.press('Your work');
  await undoIn(lab);

  const second = await lab.newTab();
  await second.press('Your work');
  await lab.press('New conversation');
  await expect.poll(inLocalStorage).toBe(false);
  await undoIn(second);
  await second.page.close();
  await expect(lab.button('Undo')).toBeHidden();

  await lab.press('New conversation');
  await expect.poll(() => largeChanges(page)).toBe(1);
  await lab.press('Your work');
  const [download] = await Promise.all([page.waitForEvent('download'), lab.press('Export')]);
  expect(readFileSync(await download.path(), 'utf8')).not.toMatch(/lorem|undo/);
  await lab.press('Erase everything');
  await Promise.all([page.waitForEvent('load'), lab.press('Erase it all')]);
  expect(await largeChanges(page)).toBe(0);
  await lab.press('Your work');
  await expect(page.getByText('Removed or replaced (0)')).toBeVisible();
});

test('Undo in the explorer', async ({ lab, page, visit }) => {
  await test.step('what a workspace file replaced comes back', async () => {
    await lab.open('#/explore?server=builtin:helpdesk&prompt=summarize');
    await lab.field('text').fill('Mine');
    await lab.press('Your work');
    await page.getByLabel('Import a workspace').setInputFiles(pathOf('e2e/stored/workspace-1.json'));
    await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
    await expect(lab.field('text')).toHaveValue(/Café/);
    await lab.press('Your work');
    await page.getByText('Removed or replaced (3)').click();
    await lab.press('Undo', page.getByRole('listitem').filter({ hasText: 'A workspace file replaced' }));
    await page.keyboard.press('Escape');
    await expect(lab.field('text')).toHaveValue('Mine');
  });

  await test.step('a removed server comes back with its token, which Undo does not store', async () => {
    await visit('bearer');
    await lab.press('Add credentials');
    await page.getByLabel('Bearer token').fill('letmein');
    await lab.press('Save and connect');
    await expect(lab.option('echo')).toBeVisible();
    await lab.press('Server settings');
    await lab.press('Remove this server');
    await expect(lab.button('Undo')).toBeVisible();
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
      'letmein',
    );
    await lab.press('Undo');
    await lab.press('Connect');
    await expect(lab.option('echo')).toBeVisible();
  });
});

test('Undo in courses and in the playground', async ({ lab, page }) => {
  await test.step('a course that was replaced or removed comes back', async () => {
    const lesson = readFileSync(pathOf('test-support/fixtures/tides.md'), 'utf8');
    const pick = (text) =>
      page
        .getByLabel('Import course')
        .setInputFiles({ name: 'tides.md', mimeType: 'text/markdown', buffer: Buffer.from(text) });
    await lab.open('#/learn');
    await pick(`${lesson}\nFirst edition`);
    await expect(page).toHaveURL(/tides$/);
    await page.getByRole('link', { name: 'Course page' }).click();
    await pick(`${lesson}\nSecond edition`);
    await expect(page.getByText('Second edition')).toBeVisible();
    await lab.press('Undo');
    await expect(lab.button('Undo')).toBeHidden();
    await page.getByRole('link', { name: 'Course page' }).click();
    await lab.press('Remove');
    await expect(page.getByText('Imported course')).toBeHidden();
    await lab.press('Undo');
    await page
      .getByRole('group')
      .filter({ hasText: 'Imported course' })
      .getByRole('listitem')
      .getByRole('link')
      .click();
    await expect(page.getByText('First edition')).toBeVisible();
  });

  await test.step('what was typed in a lesson’s form before Refill comes back', async () => {
    await lab.open('#/learn/prompts/what-a-prompt-is');
    await lab.field('question').fill('Mine');
    await lab.press('Refill');
    await expect(lab.field('question')).toHaveValue(/desk lamp/);
    await lab.press('Undo');
    await expect(lab.field('question')).toHaveValue('Mine');
  });

  await test.step('Undo outlives typing, keeps what it replaces, and is spent once used', async () => {
    await lab.open('#/playground?code=1.24.Ly8gTXkgY2Fmw6kgc2VydmVy');
    await expect(editorOf(page)).toContainText('café');
    await lab.pasteInEditor('// first');
    await lab.press('Reset the code');
    await expect(editorOf(page)).toContainText('café');
    await lab.press('Undo');
    await expect(editorOf(page)).toContainText('first');
    await lab.pasteInEditor('// second');
    await expect(editorOf(page)).toContainText('second');
    await expect(lab.button('Undo')).toBeHidden();

    await lab.press('Reset the code');
    await lab.pasteInEditor('// third');
    await expect(editorOf(page)).toContainText('third');
    await lab.open('#/playground');
    await page.reload();
    for (const shown of ['second', 'third', 'second']) {
      await lab.press('Undo');
      await expect(editorOf(page)).toContainText(shown);
    }
  });
});
