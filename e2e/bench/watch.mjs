import { startCommand } from '../support/processes.mjs';
import { inProject, timeRoundTrips } from './in-project.mjs';

/** Milliseconds from a save until the fresh list is painted, less what the server takes to give its first reply. */
export const measure = (browser) =>
  inProject(async ({ folder, write }) => {
    const { start } = await timeRoundTrips(['server.mjs'], folder, 0);
    const command = await startCommand(['--watch', '.', '--', process.execPath, 'server.mjs'], {
      cwd: folder,
    });
    const page = await browser.newPage();
    try {
      await page.goto(command.link);
      await page.getByRole('region', { name: 'Process' }).getByText('Ready').waitFor();
      await page.getByRole('option', { name: 'new-Hello' }).waitFor();
      const watch = await page.evaluateHandle(() => ({
        paintedAt: new Promise((resolve) =>
          new MutationObserver(() => {
            const options = [...document.querySelectorAll('[role=option]')];
            if (options.some(({ textContent }) => textContent.includes('new-Edited')))
              requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
          }).observe(document.body, { subtree: true, childList: true, characterData: true }),
        ),
      }));
      const savedAt = Date.now();
      write('words.txt', 'Edited');
      return (await watch.evaluate(({ paintedAt }) => paintedAt)) - savedAt - start;
    } finally {
      await Promise.all([page.close(), command.stop()]);
    }
  });
