import puppeteer from 'puppeteer-core';
import { launchOptions } from '../support/browser.mjs';
import { host } from '../../test-support/servers/host.mjs';
import { manyPrompts, serving, tagged, template } from '../../test-support/servers/templates.mjs';

const PROMPTS = 100;
const TYPICAL = template(
  ['text', 'tone?'],
  ({ text, tone = 'brief' }) => `Be ${tone}. Summarize this.\n${tagged(text)}`,
  { values: { tone: ['brief', 'formal'] } },
);

/** From the click on Run the audit to its verdict on 100 prompts of two arguments each, in ms. */
export async function measure(_, siteUrl) {
  const served = await host({ audited: serving(manyPrompts(PROMPTS, TYPICAL)) });
  // Playwright has the browser report every request to it, which costs more than the audit's own 800 do.
  const { executablePath, args } = launchOptions();
  const browser = await puppeteer.launch({
    executablePath,
    args: [...args, '--no-sandbox'],
    networkEnabled: false,
    defaultViewport: { width: 1440, height: 900 },
  });
  try {
    const page = await browser.newPage();
    await page.goto(`${siteUrl}#/explore?server=${encodeURIComponent(served.urlOf('audited'))}&page=audit`);
    await page.locator('button::-p-text(Connect)').click();
    const start = await page.waitForSelector('button::-p-text(Run the audit)');
    const { ms, verdict } = await start.evaluate(
      (button) =>
        new Promise((resolve) => {
          const status = button.closest('[role=region]').querySelector('[role=status]');
          const clickedAt = performance.now();
          new MutationObserver(() =>
            requestAnimationFrame(() =>
              resolve({ ms: performance.now() - clickedAt, verdict: status.textContent }),
            ),
          ).observe(status, { childList: true });
          button.click();
        }),
    );
    if (!verdict.includes(`${PROMPTS} prompts checked`)) throw new Error(`The audit fell short: ${verdict}`);
    return ms;
  } finally {
    await browser.close();
    served.close();
  }
}
