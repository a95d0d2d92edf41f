import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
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

test('across a deployment a saved tab goes on, and any other is offered a reload', async ({
  browser,
  context,
  page,
  permissions,
  own,
}, testInfo) => {
  test.slow();
  const folder = copyOfSite(testInfo.outputPath('site'));
  // The type checker is a quarter of the site, and has no part in this.
  writeFileSync(join(folder, 'assets', typeCheckerIn(folder)), '');
  await runScript('list-offline-files', folder);
  const { url } = await own(serveSite(folder));
  const saved = new Lab(page, url);
  await saved.open('#/learn');
  await saved.press('Save for offline');
  await expect(offline(page)).toContainText('Ready offline');
  const unsaved = new Lab(await (await own(browser.newContext({ permissions }))).newPage(), url);
  await unsaved.open('#/learn');
  await openOwnLesson(unsaved.page);
  await unsaved.pasteInEditor('// half done');
  await expect(unsaved.page.locator('.view-lines')).toContainText('half done');

  await deploy(folder);
  writeFileSync(join(folder, 'courses/own.md'), OWN_LESSON.replace('Our lesson', 'Our better lesson'));

  await go(unsaved.page, 'Chat');
  await expect(offer(unsaved.page)).toBeVisible();
  await unsaved.page.goBack();
  await unsaved.press('Reload');
  await expect(isNewVersion(unsaved.page)).toBeAttached();
  await expect(unsaved.page.locator('.view-lines')).toContainText('half done');

  const second = new Lab(await context.newPage(), url);
  await second.open('#/learn');
  await expect(second.page.getByRole('link', { name: 'Our better lesson' }).first()).toBeVisible();
  await expect(offer(second.page)).toBeVisible();
  await expect(isNewVersion(second.page)).not.toBeAttached();
  await second.expectAccessible();
  await second.press('Reload');
  await expect(isNewVersion(second.page)).toBeAttached();
  await expect(offline(second.page)).toContainText('Ready offline');
  await expect(offer(second.page)).toBeHidden();

  // The first tab has not loaded the playground yet, and the host no longer has its version.
  await go(page, 'Playground');
  await expect(saved.option('explain')).toBeVisible();
  await expect(offer(page)).toBeVisible();
  await expect(isNewVersion(page)).not.toBeAttached();

  await Promise.all([page.close(), second.page.close()]);
  const last = await context.newPage();
  await last.goto(url);
  const oldScripts = async () => (await savedFiles(last)).filter((file) => /^(?!.*v2-).*\.js$/.test(file));
  await expect.poll(oldScripts).toEqual([]);

  // A network that takes each request, and never answers.
  const unanswered = [];
  await last.route('**/courses/**', (route) => void unanswered.push(route));
  await go(last, 'Learn');
  await expect(last.getByRole('link', { name: 'Our better lesson' }).first()).toBeVisible();
  expect(unanswered).not.toEqual([]);
});

/** The site without the type checker, which is large and has no part in Python. */
async function siteForPython(testInfo, own) {
  const folder = copyOfSite(testInfo.outputPath('site'));
  writeFileSync(join(folder, 'assets', typeCheckerIn(folder)), '');
  await runScript('list-offline-files', folder);
  return { folder, site: await own(serveSite(folder)) };
}

test('Python is saved for a learner who chose it, and passes offline after an update', async ({
  context,
  page,
  own,
}, testInfo) => {
  test.slow();
  const { folder, site } = await siteForPython(testInfo, own);
  const lab = new Lab(page, site.url);
  await lab.open('#/learn/tools/first-tool');
  await lab.chooseLanguage('Python');
  await lab.open('#/learn');
  await page.reload();
  await expect(offline(page)).toContainText('its courses and Python');
  await lab.press('Save for offline');
  await expect(offline(page)).toContainText(/Ready offline.*Python included/, { timeout: 60_000 });

  await deploy(folder);
  await page.reload();
  await expect(offer(page)).toBeVisible({ timeout: 60_000 });
  await site.close();
  await lab.press('Reload');
  await expect(isNewVersion(page)).toBeAttached();
  await expect(offline(page)).toContainText('Python included');
  await page.close();

  const again = new Lab(await context.newPage(), site.url);
  await (await context.newCDPSession(again.page)).send('Network.clearBrowserCache');
  await again.open('#/learn/tools/first-tool');
  await expect(again.page.locator('.view-lines').first()).toContainText('MCPServer');
  await again.press('Show solution');
  await again.press('Check');
  await expect(again.page.getByText(/^Passed/)).toBeVisible({ timeout: 120_000 });
  const python = async () => (await savedFiles(again.page)).filter(isOfPython);
  await expect.poll(python).toEqual(Array(4).fill(expect.stringContaining('v2-')));

  await again.open('#/learn');
  await again.press('Remove the offline copy');
  await again.press('Remove', again.dialog);
  await expect.poll(python).toEqual([]);
});

for (const way of ['asks for it', 'chooses it'])
  test(`Python is added to a saved copy when the learner ${way}`, async ({ page, own }, testInfo) => {
    test.slow();
    const { folder, site } = await siteForPython(testInfo, own);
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
