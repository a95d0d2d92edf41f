import { expect } from '@playwright/test';

/** A server's App on the page. */
export class App {
  constructor(lab) {
    this.lab = lab;
    this.panel = lab.page.getByRole('region', { name: 'App', exact: true });
    this.frame = this.panel.frameLocator('iframe').frameLocator('iframe');
    this.request = this.panel.getByRole('group', { name: 'The App’s request' });
    this.notes = this.panel.getByRole('group', { name: 'About the App' });
  }

  /** Calls a tool in the explorer, and shows its App. */
  async show(tool, args = {}) {
    await this.lab.pick(tool, 'Tools');
    for (const [name, value] of Object.entries(args)) await this.lab.field(name).fill(value);
    await this.lab.press('Call');
    await this.lab.press('Show the App');
    await expect(this.panel).toBeVisible();
  }

  /** Sends a request as the App, and returns its result or error. */
  ask(method, params) {
    return this.run((sent) => window.ask(...sent), [method, params]);
  }

  /** Runs a function as the App's own code. */
  async run(code, argument) {
    const root = await this.frame.locator('html').elementHandle();
    return (await root.ownerFrame()).evaluate(code, argument);
  }
}
