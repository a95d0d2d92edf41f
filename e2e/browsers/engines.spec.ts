// Run by `npm run test:firefox-webkit`. A browser that is missing fails its tests.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { startProtected } from '../servers/protected.mjs';
import { expect, test as base } from '../support/fixtures';
import { pathOf } from '../../test-support/paths.mjs';
import { serveSite } from '../support/site.mjs';
import { storeInBrowser } from '../support/stored.mjs';
import { startFirefox, startWebKit } from './drivers.mjs';
import { tabOf } from './tab.mjs';

const FORM = 'form[aria-label=Arguments]';
const FIELD = `${FORM} textarea`;
const GET = `${FORM} [type=submit]`;
const ADDRESS = '[aria-label="Server URL"]';
const CODE = '.monaco-editor .view-lines';
const PYTHON_START_MS = 120_000;
const SAVING_MS = 60_000;

/** Each test has a browser of its own, with nothing stored. */
const testIn = (start) => base.extend({ tab: async ({ own }, use) => use(tabOf(await own(start()))) });

async function get(tab, text) {
  await tab.fill(FIELD, text);
  await tab.click(GET);
}

for (const [browser, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  const test = testIn(start);

  test.describe(browser, () => {
    test('the main job, on the built-in server and a remote one', async ({ tab, site, serve }) => {
      const getWith = async (prompt, typed, suggestion) => {
        await tab.pick('Prompts', prompt);
        await tab.fill(FIELD, typed);
        await tab.pick('Suggestions', suggestion);
        await tab.click(GET);
      };
      await tab.goto(site.url);
      await getWith('order_summary', 'A-10', 'A-1001');
      await tab.shows('article', /orders:\/\/A-1001.*application\/json.*Desk lamp/);

      await tab.fill(ADDRESS, `${(await serve('dependent-completion')).url}\n`);
      await getWith('trip', 'P', 'Peru');
      await tab.shows('article', 'trip got {"country":"Peru"}');

      await tab.click('[aria-label="Recent servers"]');
      await tab.click('[role=menuitem]', 'Built-in');
      await tab.shows('[aria-label=Prompts]', 'order_summary');
    });

    test('the playground runs its server, and runs it again after an edit', async ({ tab, site }) => {
      await tab.goto(`${site.url}#/playground`);
      await tab.shows(CODE, 'McpServer');
      await get(tab, 'tides');
      await tab.shows('article', 'Explain tides to a beginner.');
      await tab.fill(CODE, 'throw 6 * 7 ');
      await tab.shows('main [role=alert]', '42');
    });

    test('a lesson: its prompt, and its exercise failed and passed', async ({ tab, site }) => {
      await tab.goto(`${site.url}#/learn/prompts/what-a-prompt-is`);
      await tab.click(GET);
      await tab.shows('article', 'desk lamp');
      await tab.shows(CODE, 'function thankYou');
      await tab.press('Check');
      await tab.shows('[role=status]', /^Not yet/m);
      await tab.press('Show solution');
      await tab.shows(CODE, 'const text = `Thank');
      await tab.press('Check');
      await tab.shows('[role=status]', /^Passed/m);
      await tab.reload();
      await tab.shows('main', 'You have done 1 of 3');
    });

    test('saved for offline, the playground runs with the host gone', async ({ tab, own }) => {
      const site = await own(serveSite());
      await tab.goto(`${site.url}#/learn`);
      await tab.press('Save for offline');
      await tab.shows('[aria-label=Offline]', 'Ready offline', SAVING_MS);
      await site.close();
      await tab.reload();
      await tab.shows('main', 'What a prompt is');
      await tab.click('nav a', 'Playground');
      await get(tab, 'tides');
      await tab.shows('article', 'Explain tides to a beginner.');
    });

    test('saved for offline, Python fails and passes an exercise with the host gone', async ({
      tab,
      own,
    }) => {
      test.slow();
      const site = await own(serveSite());
      await tab.goto(`${site.url}#/learn`);
      await tab.press('Save for offline');
      await tab.shows('[aria-label=Offline]', 'Ready offline', PYTHON_START_MS);
      await tab.press('Add Python');
      await tab.shows('[aria-label=Offline]', 'Python included');
      await site.close();
      await tab.reload();
      await tab.click('a[href="#/learn/tools/first-tool"]');
      await tab.click('[role=tab]', 'Python');
      await tab.shows(CODE, 'MCPServer');
      await tab.press('Check', '[aria-label=Exercise]');
      await tab.shows('[role=status]', /^Not yet/m, PYTHON_START_MS);
      await tab.press('Show solution');
      await tab.press('Check', '[aria-label=Exercise]');
      await tab.shows('[role=status]', /^Passed/m);
    });

    test('saved for offline, a practice service, a Python client and SQLite work', async ({
      tab,
      own,
    }, info) => {
      test.slow();
      const folder = info.outputPath('site');
      cpSync(pathOf('dist/web'), folder, { recursive: true });
      cpSync(pathOf('test-support/fixtures/services.md'), `${folder}/courses/services.md`);
      writeFileSync(`${folder}/courses/index.yaml`, 'courses:\n  - services.md\n');
      const site = await own(serveSite(folder));
      await tab.goto(`${site.url}#/learn`);
      await tab.press('Save for offline');
      await tab.shows('[aria-label=Offline]', 'Ready offline', PYTHON_START_MS);
      if (!(await tab.evaluate(() => document.body.textContent.includes('Python included'))))
        await tab.press('Add Python');
      await tab.shows('[aria-label=Offline]', 'Python included');
      await site.close();
      await tab.reload();
      await tab.evaluate(() => void (location.hash = '#/learn/services'));
      await tab.press('Verify course');
      await tab.shows('main', /(Not v|V)erified: /, 2 * PYTHON_START_MS);
      await tab.shows('main', /Verified: \d+ of/);
    });

    test('Python in the playground has SQLite, and runs again after an endless loop', async ({
      tab,
      site,
    }) => {
      test.slow();
      const run = async (code) => {
        await tab.fill(CODE, code);
        await tab.press('Run');
      };
      await tab.goto(`${site.url}#/playground`);
      await tab.click('[role=tab]', 'Python');
      await tab.shows(CODE, 'MCPServer');
      await tab.shows('[aria-label=Prompts]', 'explain', PYTHON_START_MS);
      await get(tab, 'tides');
      await tab.shows('article', 'Explain tides to a beginner.');
      await run('while True: pass ');
      await tab.shows('main [role=alert]', 'stopped', PYTHON_START_MS);
      await run('import sqlite3; assert 0, sqlite3.connect("").execute("select 6 * 7").fetchone() ');
      await tab.shows('main [role=alert]', /Line 1.*\(42,\)/s, PYTHON_START_MS);
    });

    test('stored work opens, and new work outlasts a reload', async ({ tab, site }) => {
      await tab.goto(`${site.url}icon.svg`);
      await tab.evaluate(
        storeInBrowser,
        JSON.parse(readFileSync(pathOf('e2e/stored/browser-1.json'), 'utf8')),
      );
      await tab.goto(`${site.url}#/explore`);
      await tab.pick('Prompts', 'summarize');
      await tab.shows(FIELD, 'Café\nsecond line');
      await get(tab, 'new work');
      await tab.shows('article', 'new work');
      await tab.reload();
      await tab.shows(FIELD, 'new work');

      await tab.click('nav a', 'Chat');
      await tab.shows('[role=log]', /order_summary.*Desk lamp.*It has shipped/s);
      await tab.click('nav a', 'Playground');
      await tab.shows(CODE, 'My café server');
    });
  });
}

testIn(startFirefox)('Firefox signs in through a window', async ({ tab, site, own }) => {
  const server = await own(startProtected());
  await tab.goto(site.url);
  await tab.fill(ADDRESS, `${server.url}\n`);
  const [popup] = await Promise.all([tab.nextPopup(), tab.press('Sign in', 'dialog')]);
  await expect(() => tabOf(popup).shows('button', 'Allow')).toPass();
  // The window closes itself, perhaps before a click has returned.
  await popup.evaluate(() => void setTimeout(() => document.querySelector('button').click(), 50));
  await tab.pick('Prompts', 'review');
  await get(tab, 'Emma');
  await tab.shows('article', 'Review Emma.');
  expect(server.grants).toEqual(['authorization_code']);
});
