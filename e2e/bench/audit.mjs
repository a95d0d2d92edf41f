import { host } from '../servers/host.mjs';
import { manyPrompts, serving, tagged, template } from '../servers/templates.mjs';

const PROMPTS = 100;
const TYPICAL = template(
  ['text', 'tone?'],
  ({ text, tone = 'brief' }) => `Be ${tone}. Summarize this.\n${tagged(text)}`,
  { values: { tone: ['brief', 'formal'] } },
);

/** From the click on Run the audit to its verdict on 100 prompts of two arguments each, in ms. */
export async function measure(browser, siteUrl) {
  const served = await host({ audited: serving(manyPrompts(PROMPTS, TYPICAL)) });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    await page.goto(`${siteUrl}#/explore?server=${encodeURIComponent(served.urlOf('audited'))}&page=audit`);
    await page.getByLabel('Server URL').press('Enter');
    const { ms, verdict } = await page.getByRole('button', { name: 'Run the audit' }).evaluate(
      (button) =>
        new Promise((resolve) => {
          const status = button.closest('[role=region]').querySelector('[role=status]');
          const start = performance.now();
          new MutationObserver(() =>
            requestAnimationFrame(() =>
              resolve({ ms: performance.now() - start, verdict: status.textContent }),
            ),
          ).observe(status, { childList: true });
          button.click();
        }),
    );
    if (!verdict.includes(`${PROMPTS} prompts checked`)) throw new Error(`The audit fell short: ${verdict}`);
    return ms;
  } finally {
    await page.close();
    served.close();
  }
}
