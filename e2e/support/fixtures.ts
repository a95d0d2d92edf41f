import { test as base, expect } from '@playwright/test';
import { Lab } from './lab';
import { startCommand } from './processes.mjs';
import { serveScenario } from './serve-scenario.mjs';
import { serveSite } from './site.mjs';

export { expect };

export const test = base.extend({
  site: [
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      await site.close();
    },
    { scope: 'worker' },
  ],

  /** The editor's type checker costs seconds of CPU on each page, so it runs only for the tests that ask. */
  checksTypes: [false, { option: true }],

  /** Every test fails if the page throws. */
  lab: async ({ page, site, checksTypes }, use) => {
    site.emptied = checksTypes ? undefined : /\/ts\.worker-/;
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await use(new Lab(page, site.url));
    expect(errors).toEqual([]);
  },

  /** `own(x)` stops or closes x when the test ends. */
  own: async ({}, use) => {
    const owned = [];
    await use(async (starting) => {
      const started = await starting;
      owned.push(started);
      return started;
    });
    for (const started of owned.reverse()) await (started.stop ?? started.close).call(started);
  },

  /** Serves a field scenario by name, or one given in place. */
  serve: async ({ own }, use) => {
    await use((scenario) => own(serveScenario(scenario)));
  },

  /** Serves a scenario and connects the page to it. */
  visit: async ({ lab, serve }, use) => {
    await use(async (scenario, query = '') => {
      const server = await serve(scenario);
      await lab.connect(server.url + query);
      return server;
    });
  },

  /** Starts the built `mcp-lab` command. */
  command: async ({ own }, use) => {
    await use((args, options) => own(startCommand(args, options)));
  },
});
