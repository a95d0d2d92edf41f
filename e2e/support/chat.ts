import { MODELS, serveModel } from '../../test-support/servers/model.mjs';
import { test as base, expect } from './fixtures';

/** The Chat screen, driven through its labels. */
class Chat {
  constructor(lab) {
    this.lab = lab;
    this.page = lab.page;
    this.message = this.page.getByRole('textbox', { name: 'Message', exact: true });
    this.log = this.page.getByRole('log', { name: 'Conversation' });
    this.parts = this.log.getByRole('article');
    this.sees = this.page.getByRole('region', { name: 'What the model sees' });
  }

  /** Opens the built-in server, or one that the test serves. */
  async open(url) {
    await this.lab.open(`#/chat${url ? `?server=${encodeURIComponent(url)}` : ''}`);
    if (url) {
      // The page may be open already, on another server.
      await expect(this.lab.address).toHaveValue(url);
      await this.lab.press('Connect');
    }
    await expect(this.message).toBeVisible();
  }

  async clear() {
    await this.lab.press('New conversation');
    await expect(this.parts).toHaveCount(0);
  }

  request(tool) {
    return this.log.getByRole('group', { name: `Tool request ${tool}`, exact: true });
  }

  async send(text) {
    await this.message.fill(text);
    await this.lab.press('Send');
  }

  async pick(command) {
    await this.message.fill(command);
    await expect(this.page.getByRole('option', { selected: true })).toContainText(command.slice(1));
    await this.message.press('Enter');
  }

  /** Adds a server to the conversation, or takes it out. */
  async setServer(name, isIn) {
    await this.page.getByRole('button', { name: /^(Servers|\d+ servers)$/ }).click();
    await this.lab.dialog.getByRole('checkbox', { name }).setChecked(isIn);
    await this.lab.press('Done');
  }

  async useModel(url, key) {
    await this.page.getByRole('button', { name: /^(Set up a model|Model settings)$/ }).click();
    await this.page.getByLabel('Base URL').fill(url);
    if (key) await this.page.getByLabel('API key').fill(key);
    await this.page.getByLabel('Model name').fill(MODELS[0]);
    await this.lab.press('Use this model');
  }

  async shownRequest(tab = 'JSON') {
    await this.lab.tab(tab, this.sees.getByRole('tablist', { name: 'Request view' }));
    const json = await this.lab.copied(this.lab.button('Copy the request'));
    await this.lab.tab('Parts');
    return json;
  }
}

export { expect };

export const test = base.extend({
  chat: ({ lab }, use) => use(new Chat(lab)),
  /** Starts a scripted model endpoint. */
  endpoint: ({ own }, use) => use((script, options) => own(serveModel(script, options))),
});
