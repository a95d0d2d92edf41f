import { cpSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withApps } from './servers/apps.mjs';
import { App } from './support/app';
import { expect, test } from './support/fixtures';
import { Lab } from './support/lab';
import { addOwnCourse, openOwnLesson, OWN_LESSON, runScript } from './support/own-course';
import { pathOf } from '../test-support/paths.mjs';
import { serveSite } from './support/site.mjs';

/** A copy of the build, to which a teacher has added a course. */
function copyOfSite(folder) {
  cpSync(pathOf('dist/web'), folder, { recursive: true });
  return addOwnCourse(folder);
}

const typeCheckerIn = (folder) =>
  readdirSync(join(folder, 'assets')).find((name) => name.startsWith('ts.worker'));

/** Stands for another release: every script and each file of Python has a new name, and the old ones are gone. */
async function deploy(folder) {
  const scripts = readdirSync(join(folder, 'assets')).filter((name) => name.endsWith('.js'));
  const endings = new Set(scripts.map((name) => name.slice(-11)));
  const renamed = (text) =>
    text
      .replace(/[\w-]{8}\.js\b/g, (end) => (endings.has(end) ? `v2-${end}` : end))
      .replace(/[\da-f]{12}\.bin\b/g, 'v2-$&');
  for (const name of readdirSync(join(folder, 'python')))
    renameSync(join(folder, 'python', name), join(folder, 'python', renamed(name)));
  for (const path of ['index.html', ...scripts.map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(folder, path), 'utf8');
    rmSync(join(folder, path));
    writeFileSync(join(folder, renamed(path)), renamed(text));
  }
  await runScript('list-offline-files', folder);
}

const offline = (page) => page.getByRole('region', { name: 'Offline' });
const go = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const offer = (page) => page.getByRole('status').filter({ hasText: 'There is a new version' });
const isNewVersion = (page) => page.locator('script[src*="v2-"]');
const isOfPython = (url) => url.includes('/python/');
const savedFiles = (page) =>
  page.evaluate(async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().map(({ url }) => url);
  });

test('once saved, every screen works after a restart with the host gone', async ({
  playwright,
  launchOptions,
  permissions,
  own,
  serve,
}, testInfo) => {
  test.slow();
  const folder = copyOfSite(testInfo.outputPath('site'));
  const site = await own(serveSite(folder));
  const start = async () => {
    const profile = testInfo.outputPath('profile');
    const browser = await playwright.chromium.launchPersistentContext(profile, {
      ...launchOptions,
      permissions,
    });
    return new Lab((await own(browser)).pages()[0], site.url);
  };

  let lab = await start();
  await lab.open('#/learn');
  await expect(offline(lab.page)).toContainText(/\([\d.]+ MiB\)/);
  const worker = typeCheckerIn(folder);
  renameSync(join(folder, 'assets', worker), join(folder, 'away'));
  await lab.press('Save for offline');
  await expect(lab.alert).toContainText(`${worker} did not download completely`);
  renameSync(join(folder, 'away'), join(folder, 'assets', worker));
  await lab.button('Save for offline').dblclick();
  await expect(offline(lab.page)).toContainText('Ready offline');
  await lab.expectAccessible();

  const saved = await savedFiles(lab.page);
  expect(saved.filter(isOfPython)).toEqual([]);
  await go(lab.page, 'Explore');
  await lab.connect((await serve('plain')).url);
  await expect(lab.traffic.filter({ hasText: 'prompts/list' })).toBeVisible();
  expect(await savedFiles(lab.page)).toEqual(saved);
  await lab.page.context().close();
  await site.close();
  // Or the browser's ordinary cache could stand in for a file that was not saved.
  rmSync(testInfo.outputPath('profile/Default/Cache'), { recursive: true });

  lab = await start();
  const { page } = lab;
  const failed = [];
  page.on(
    'requestfailed',
    (request) => /^http(?!.*\/courses\/)/.test(request.url()) && failed.push(request.url()),
  );
  await lab.open('?from=portal#/learn');
  await expect(offline(page)).toContainText('Ready offline');
  await expect(lab.alert).toBeHidden();
  await openOwnLesson(page);
  await expect(page.getByRole('img', { name: 'The way' })).toBeVisible();
  await lab.pasteInEditor('self.origin === "null" ? 6 : 0');
  await lab.press('Check');
  await expect(page.getByText(/^Passed/)).toBeVisible();

  await go(page, 'Playground');
  await lab.get('explain', { topic: 'tides' });
  await expect(lab.messages).toContainText('Explain tides');
  await lab.pasteInEditor('export const count: number = new URL("a:b").href;');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);

  await lab.open('#/explore?server=builtin:helpdesk');
  await lab.get('order_summary', { order_id: 'A-1001' });
  await expect(lab.messages.first()).toContainText('Desk lamp');
  await go(page, 'Chat');
  await expect(page.getByLabel('Message')).toBeVisible();
  expect(failed).toEqual([]);

  await go(page, 'Explore');
  await lab.connect((await serve(withApps({ weather: {} }))).url);
  const app = new App(lab);
  await app.show('weather', { city: 'Oslo' });
  await expect(app.frame.getByRole('status')).toContainText('Oslo');

  await go(page, 'Learn');
  await lab.press('Remove the offline copy');
  await expect(lab.dialog).toBeVisible();
  await lab.expectAccessible();
  await lab.press('Remove', lab.dialog);
  await expect(lab.button('Save for offline')).toBeEnabled();
  expect(await savedFiles(page)).toEqual([]);
});

test('a saved copy and its Python follow a deployment', async ({
  browser,
  context,
  page,
  permissions,
  own,
}, testInfo) => {
  test.slow();
  const folder = copyOfSite(testInfo.outputPath('site'));
  // The type checker, the diagram and most courses are costly, and have no part in this.
  const lesson = OWN_LESSON.replace(/```mermaid.*?```/s, '');
  writeFileSync(join(folder, 'courses/own.md'), lesson);
  writeFileSync(join(folder, 'courses/index.yaml'), 'courses: [tools, own.md]');
  writeFileSync(join(folder, 'assets', typeCheckerIn(folder)), '');
  await runScript('list-offline-files', folder);
  const site = await own(serveSite(folder));
  const tabIn = async (owner) => new Lab(await owner.newPage(), site.url);
  const betterLesson = (tab) => tab.page.getByRole('link', { name: 'Our better lesson' }).first();
  const saved = new Lab(page, site.url);

  await test.step('Python is saved for a learner who chose it', async () => {
    await saved.open('icon.svg');
    await page.evaluate(() => {
      for (const [name, data] of Object.entries({ language: 'python', starter: 'prompt' }))
        localStorage[`mcp-lab:preference:${name}`] = JSON.stringify({ version: 1, data });
    });
    await saved.open('#/learn');
    await expect(offline(page)).toContainText('its courses and Python');
    await saved.press('Save for offline');
    await expect(offline(page)).toContainText(/Ready offline.*Python included/, { timeout: 60_000 });
  });

  await test.step('a tab with no saved copy is offered a reload, and keeps its work', async () => {
    const unsaved = await tabIn(await own(browser.newContext({ permissions })));
    await unsaved.open('#/learn');
    await openOwnLesson(unsaved.page);
    await unsaved.pasteInEditor('// half done');
    await expect(unsaved.page.locator('.view-lines')).toContainText('half done');

    await deploy(folder);
    writeFileSync(join(folder, 'courses/own.md'), lesson.replace('Our lesson', 'Our better lesson'));

    await go(unsaved.page, 'Chat');
    await expect(offer(unsaved.page)).toBeVisible();
    await unsaved.page.goBack();
    await unsaved.press('Reload');
    await expect(isNewVersion(unsaved.page)).toBeAttached();
    await expect(unsaved.page.locator('.view-lines')).toContainText('half done');
    await unsaved.page.close();
  });

  await test.step('a new tab is offered the version once it is saved, and the first tab goes on', async () => {
    const second = await tabIn(context);
    await second.open('#/learn');
    await expect(betterLesson(second)).toBeVisible();
    await expect(offer(second.page)).toBeVisible({ timeout: 60_000 });
    await expect(isNewVersion(second.page)).not.toBeAttached();
    await second.expectAccessible();

    // The first tab has not loaded Chat yet, and the host no longer has its version.
    await page.bringToFront();
    await go(page, 'Chat');
    await expect(page.getByRole('textbox', { name: 'Message', exact: true })).toBeVisible();

    await site.close();
    await second.press('Reload');
    await expect(isNewVersion(second.page)).toBeAttached();
    await expect(offline(second.page)).toContainText(/Ready offline.*Python included/);
    await expect(offer(second.page)).toBeHidden();

    // The first tab has not loaded the playground yet.
    await page.bringToFront();
    await go(page, 'Playground');
    await expect(saved.option('explain')).toBeVisible();
    await expect(offer(page)).toBeVisible();
    await expect(isNewVersion(page)).not.toBeAttached();
    await Promise.all([page.close(), second.page.close()]);
  });

  const last = await tabIn(context);
  const python = async () => (await savedFiles(last.page)).filter(isOfPython);
  await test.step('the old version goes with its last tab, and courses open on a silent network', async () => {
    await (await context.newCDPSession(last.page)).send('Network.clearBrowserCache');
    await last.open();
    const oldScripts = async () =>
      (await savedFiles(last.page)).filter((file) => /^(?!.*v2-).*\.js$/.test(file));
    await expect.poll(oldScripts).toEqual([]);
    await expect.poll(python).toEqual(Array(4).fill(expect.stringContaining('v2-')));

    const unanswered = [];
    await last.page.route('**/courses/**', (route) => void unanswered.push(route));
    await go(last.page, 'Learn');
    await expect(betterLesson(last)).toBeVisible();
    expect(unanswered).not.toEqual([]);
    await last.page.unroute('**/courses/**');
  });

  await test.step('Python passes offline after the update, and is removed with the copy', async () => {
    await last.open('#/learn/tools/first-tool');
    await expect(last.page.locator('.view-lines').first()).toContainText('MCPServer');
    await last.press('Show solution');
    await last.press('Check');
    await expect(last.page.getByText(/^Passed/)).toBeVisible({ timeout: 120_000 });

    await last.open('#/learn');
    await last.press('Remove the offline copy');
    await last.press('Remove', last.dialog);
    await expect.poll(python).toEqual([]);
  });
});

/** A site of one course, whose offline copy leaves the scripts on the host, so that saving it is quick. */
async function siteForPython(folder) {
  const assets = pathOf('dist/web/assets');
  cpSync(pathOf('dist/web'), folder, { recursive: true, filter: (path) => path !== assets });
  writeFileSync(join(folder, 'courses/index.yaml'), 'courses:\n');
  await runScript('list-offline-files', addOwnCourse(folder));
  symlinkSync(assets, join(folder, 'assets'), 'junction');
  return folder;
}

for (const way of ['asks for it', 'chooses it'])
  test(`Python is added to a saved copy when the learner ${way}`, async ({ page, own }, testInfo) => {
    test.slow();
    const folder = await siteForPython(testInfo.outputPath('site'));
    const site = await own(serveSite(folder));
    site.emptied = /\/ts\.worker-/;
    const lab = new Lab(page, site.url);
    await lab.open('#/learn');
    await lab.press('Save for offline');
    await expect(offline(page)).toContainText(/Ready offline.*Python is not saved/, { timeout: 60_000 });

    if (way === 'asks for it') {
      const add = page.getByRole('button', { name: /^Add Python \([\d.]+ MiB\)$/ });
      renameSync(join(folder, 'python'), join(folder, 'away'));
      await add.click();
      await expect(lab.alert).toContainText(/Python did not download.*HTTP 404/);
      await lab.expectAccessible();
      renameSync(join(folder, 'away'), join(folder, 'python'));
      await add.click();
      await expect(lab.button('Remove the offline copy')).toBeFocused();
      await expect(lab.alert).toBeHidden();
    } else {
      await go(page, 'Playground');
      await lab.chooseLanguage('Python');
      await expect.poll(async () => (await savedFiles(page)).filter(isOfPython)).toHaveLength(4);
      await go(page, 'Learn');
    }
    await expect(offline(page)).toContainText('Python included');
  });

test('plain HTTP says why it cannot save, and the command serves no worker', async ({
  lab,
  page,
  site,
  command,
}) => {
  await page.goto(`${site.url.replace('127.0.0.1', 'room.test')}#/learn`);
  await expect(offline(page)).toContainText('only from an https address');
  await expect(lab.button('Save for offline')).toBeDisabled();

  const { origin } = await command();
  await page.goto(`${origin}/#/learn`);
  await expect(offline(page)).toContainText('needs no network');
  await expect(lab.button('Save for offline')).toBeHidden();
  expect((await fetch(`${origin}/service-worker.js`)).status).toBe(404);
});
