import puppeteer from 'puppeteer-core';
import { findFirefox } from './support/browser.mjs';
import { expect, test } from './support/fixtures';

// Playwright drives only its own build of Firefox. Puppeteer drives a stock one, over WebDriver BiDi.
test('the main job in Firefox, on the built-in server and a remote one', async ({ site, serve, own }) => {
  test.skip(!findFirefox(), 'No Firefox is on PATH, and FIREFOX_PATH is not set.');
  // A proxy that nothing answers keeps Firefox's own background requests on this machine. Loopback bypasses it.
  const extraPrefsFirefox = {
    'network.proxy.type': 1,
    'network.proxy.socks': '127.0.0.1',
    'network.proxy.socks_port': 9,
    'network.proxy.failover_direct': false,
  };
  const browser = await own(
    puppeteer.launch({
      browser: 'firefox',
      executablePath: findFirefox(),
      extraPrefsFirefox,
      timeout: 60_000,
    }),
  );
  const page = await browser.newPage();
  await page.setViewport({ width: 1440, height: 900 });
  const inList = (list, text) => page.locator(`[role=listbox][aria-label=${list}] ::-p-text(${text})`);
  const getWith = async (prompt, typed, suggestion) => {
    await inList('Prompts', prompt).click();
    await page.locator('form[aria-label=Arguments] textarea').click();
    await page.keyboard.type(typed);
    await inList('Suggestions', suggestion).click();
    await page.locator('form[aria-label=Arguments] [type=submit]').click();
    return page
      .locator('article')
      .map((article) => article.textContent)
      .wait();
  };

  await page.goto(site.url);
  expect(await getWith('order_summary', 'A-10', 'A-1001')).toMatch(
    /orders:\/\/A-1001.*application\/json.*Desk lamp/,
  );

  await page.locator('[aria-label="Server URL"]').click({ count: 3 });
  await page.keyboard.type(`${(await serve('dependent-completion')).url}\n`);
  expect(await getWith('trip', 'P', 'Peru')).toContain('trip got {"country":"Peru"}');
});
