import { expect } from '@playwright/test';

/** Milliseconds from pressing Check on a lesson's solution until its verdict is painted. */
export async function measure(browser, siteUrl, lesson) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  try {
    const page = await context.newPage();
    await page.goto(`${siteUrl}#/learn/${lesson}`);
    const exercise = page.getByRole('region', { name: 'Exercise' });
    // A hover shows that the type checker has loaded. The word stands alone only once it is coloured.
    await expect(async () => {
      // A hover that began before then stays empty.
      await page.mouse.move(0, 0);
      await exercise.locator('.view-lines').getByText('McpServer', { exact: true }).first().hover();
      await page.locator('.monaco-hover').getByText('(alias)').first().waitFor({ timeout: 5000 });
    }).toPass({ timeout: 60_000 });
    await exercise.getByRole('button', { name: 'Show solution' }).click();

    const watch = await exercise.getByRole('status').evaluateHandle((status) => ({
      ended: new Promise((resolve) => {
        let pressedAt;
        addEventListener('click', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
        new MutationObserver(() => {
          const verdict = status.textContent;
          if (/^(Passed|Not yet)/.test(verdict))
            requestAnimationFrame(() =>
              setTimeout(() => resolve({ verdict, ms: performance.now() - pressedAt })),
            );
        }).observe(status, { subtree: true, childList: true, characterData: true });
      }),
    }));
    await exercise.getByRole('button', { name: 'Check', exact: true }).click();
    await exercise.getByText(/^(Passed|Not yet)/).waitFor();
    const { verdict, ms } = await watch.evaluate(({ ended }) => ended);
    if (!verdict.startsWith('Passed')) throw new Error(`The solution did not pass: ${verdict}`);
    return ms;
  } finally {
    await context.close();
  }
}
