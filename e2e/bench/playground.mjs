const TITLE = 'Explain a topic';

/** Milliseconds from a reload starting until the playground's explorer has painted the edit. */
export async function measure(browser, siteUrl) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  try {
    const page = await context.newPage();
    await page.goto(`${siteUrl}#/playground`);
    await page.getByRole('form', { name: 'Arguments' }).waitFor();
    // A hover shows that the type checker has finished loading.
    const editor = page.locator('.monaco-editor .view-lines');
    await editor.getByText('registerPrompt').hover();
    await page.locator('.monaco-hover').getByText('McpServer.registerPrompt').first().waitFor();
    // The hover covers the title, and a click that had to get round it would land on another line.
    await page.mouse.move(0, 0);
    await page.locator('.monaco-hover:visible').waitFor({ state: 'detached' });
    await editor.getByText(TITLE).click();

    const watch = await page.evaluateHandle(() => ({
      ms: new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          const heading = document.querySelector('main header');
          if (!heading?.textContent.includes('EDITED')) return;
          observer.disconnect();
          const { startTime } = performance.getEntriesByName('playground-reload').at(-1);
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - startTime)));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    }));
    await page.keyboard.insertText('EDITED');
    // Unlike the wait below, this one has a time limit.
    await page.locator('main header').getByText('EDITED').waitFor();
    return await watch.evaluate(({ ms }) => ms);
  } finally {
    await context.close();
  }
}
