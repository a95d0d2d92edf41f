// The pages of `mcp-lab class`, over plain HTTP under a host name, as in a room.
import { readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { pathOf } from '../../test-support/paths.mjs';
import { test as base, expect as expectSoon } from './chat';
import { Lab } from './lab';
import { startClass } from './processes.mjs';

export const ARRIVED = /^Your teacher has your report/;
// Several browsers read every course at once, and starting Python takes seconds of CPU.
export const expect = expectSoon.configure({ timeout: 90_000 });

class Visitor extends Lab {
  bar = this.page.getByRole('region', { name: 'Your class' });
  delivery = this.bar.getByRole('status');
  exercise = this.page.getByRole('region', { name: 'Exercise', exact: true });
  verdict = this.exercise.getByRole('status').filter({ hasText: /^(Passed|Not yet)/ });

  region(name) {
    return this.page.getByRole('region', { name });
  }

  async join(address, name) {
    await this.page.goto(address);
    await this.page.getByLabel('Your name').fill(name);
    await this.press('Join');
    await expect(this.delivery).toHaveText(ARRIVED);
  }

  /** Plain HTTP has no clipboard to paste from. */
  async check(code, verdict) {
    await this.exercise.locator('.monaco-editor .view-lines').first().click();
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.press('Delete');
    await this.page.keyboard.insertText(code);
    await this.press('Check', this.exercise);
    await expect(this.verdict).toHaveText(verdict);
  }
}

/** It costs seconds of CPU on each page. Playwright's own route would hold up every request, and turn off the cache. */
async function withoutTypeChecker(page) {
  const session = await page.context().newCDPSession(page);
  const empty = {
    responseCode: 200,
    responseHeaders: [{ name: 'content-type', value: 'text/javascript' }],
    body: '',
  };
  session.on('Fetch.requestPaused', ({ requestId }) => {
    // The page may have closed meanwhile.
    session.send('Fetch.fulfillRequest', { requestId, ...empty }).catch(() => {});
  });
  await session.send('Fetch.enable', { patterns: [{ urlPattern: '*/ts.worker-*' }] });
}

export const test = base.extend({
  /** Starts a class. Its addresses have a host name that the browser maps to loopback. */
  room: async ({ own }, use, info) => {
    const folder = info.outputPath('reports');
    await use(async (args = [], options = {}) => {
      const course = ['--course', pathOf('e2e/fixtures/live-class/fees.md')];
      const start = (port) =>
        own(startClass(folder, [...course, '--host', '127.0.0.1', '--port', port, ...args], options));
      const server = await start('0');
      const named = (address) => address.replace('127.0.0.1', 'room.test');
      return {
        ...server,
        folder,
        site: named(server.site),
        learners: named(server.learners),
        teacher: named(server.teacher),
        startAgain: () => start(new URL(server.site).port),
        reports: () =>
          readdirSync(folder)
            .filter((name) => /^[^.].*\.json$/.test(name))
            .map((name) => readFileSync(joinPath(folder, name), 'utf8'))
            .join(),
      };
    });
  },

  /** Opens a browser of its own, or another tab of someone's. The test fails if a page throws. */
  visitor: async ({ browser, own }, use) => {
    const errors = [];
    await use(async ({ site }, other) => {
      const context = other?.page.context() ?? (await own(browser.newContext({ permissions: [] })));
      const page = await context.newPage();
      await withoutTypeChecker(page);
      page.setDefaultTimeout(90_000);
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
      return new Visitor(page, site);
    });
    expect(errors).toEqual([]);
  },
});
