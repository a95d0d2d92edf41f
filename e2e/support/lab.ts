import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { pathOf } from '../../test-support/paths.mjs';

const AXE = readFileSync(pathOf('node_modules/axe-core/axe.min.js'), 'utf8');

/** Chromium draws a tab that is behind another once a second, and a click waits for two frames. */
async function toFront(page) {
  if (page.context().pages().length > 1) await page.bringToFront();
}

async function click(target) {
  await toFront(target.page());
  await target.click();
}

/** The page, driven through its public surface. */
export class Lab {
  constructor(page, siteUrl) {
    this.page = page;
    this.siteUrl = siteUrl;
    this.address = page.getByLabel('Server URL');
    this.header = page.getByRole('banner');
    this.form = page.getByRole('form', { name: 'Arguments' });
    this.suggestions = page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option');
    this.result = page.getByRole('region', { name: 'Result' });
    this.messages = this.result.getByRole('article');
    this.wire = page.getByRole('region', { name: 'Wire' });
    this.traffic = this.wire.getByRole('listbox').getByRole('option');
    this.alert = page.getByRole('alert');
    this.dialog = page.getByRole('dialog');
  }

  async open(hash = '') {
    await toFront(this.page);
    return this.page.goto(this.siteUrl + hash);
  }

  async newTab(address = this.page.url()) {
    const page = await this.page.context().newPage();
    await page.goto(address);
    return new Lab(page, this.siteUrl);
  }

  /** A window that a page opens gets a copy of its session storage, as a duplicated tab does. */
  async duplicate() {
    const [copy] = await Promise.all([
      this.page.context().waitForEvent('page'),
      this.page.evaluate(() => void open(location.href)),
    ]);
    return new Lab(copy, this.siteUrl);
  }

  /** Types the address and presses Enter, on the page that is open or else on the static site. */
  async connect(url) {
    if (this.page.url() === 'about:blank') await this.open(`#/explore?server=${encodeURIComponent(url)}`);
    await toFront(this.page);
    await this.address.fill(url);
    await this.address.press('Enter');
  }

  /** Picks a server from the menu at the end of the address field. */
  async chooseServer(name) {
    await this.press('Recent servers');
    await this.page.getByRole('menuitem', { name }).click();
  }

  list(group = 'Prompts') {
    return this.page.getByRole('listbox', { name: group });
  }

  option(name, group = 'Prompts') {
    return this.list(group)
      .getByRole('option')
      .filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** A long list draws only what is in view, so an item that is not drawn is found with the filter. */
  async pick(name, group = 'Prompts') {
    const option = this.option(name, group);
    const filter = this.page.getByRole('searchbox', { name: 'Filter' });
    await toFront(this.page);
    // On a narrow screen, an earlier pick may have left its text in the filter.
    await this.list(group)
      .or(this.page.getByText('No match', { exact: true }))
      .first()
      .waitFor();
    const isDrawn = await option.isVisible();
    if (!isDrawn) await filter.fill(name);
    await option.click();
    await this.form.waitFor();
    if (!isDrawn && (await filter.isVisible())) await filter.clear();
  }

  field(name) {
    const label = new RegExp(`^${name.replace(/[.[\]]/g, '\\$&')}( \\*)?$`);
    return this.page
      .getByRole('textbox', { name: label })
      .or(this.page.getByRole('combobox', { name: label }));
  }

  /** Picks an entry of a field's menu, by the words that it starts with. */
  async fieldMenu(name, entry) {
    const label = this.page.locator('[id$=-name]', { hasText: new RegExp(`^${name}( \\*)?$`) });
    await label.first().locator('..').getByLabel('Field menu').click();
    await this.page.getByRole('menuitem', { name: new RegExp(`^${entry}`) }).click();
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  press(name, within = this.page) {
    return click(this.button(name, within));
  }

  tab(name, within = this.page) {
    return click(within.getByRole('tab', { name, exact: true }));
  }

  /** A lesson may have the switch twice: above its title, and above its editor. */
  chooseLanguage(name) {
    return this.page.getByRole('tab', { name, exact: true }).first().click();
  }

  /** Fills in the arguments of a prompt and presses Get. */
  async get(name, args = {}) {
    await this.pick(name);
    for (const [argument, value] of Object.entries(args)) await this.field(argument).fill(value);
    await this.press('Get');
  }

  /** Replaces the text of a Monaco editor. By way of the clipboard, since Monaco closes typed quotes and brackets. */
  async pasteInEditor(text, within = this.page) {
    await within.locator('.monaco-editor .view-lines').first().click();
    // Monaco throws if the line under a resting pointer goes while its hover is pending.
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.evaluate((value) => navigator.clipboard.writeText(value), text);
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  /** No axe violation, and nothing that scrolls the page sideways. The only frames are hidden sandboxes. */
  async expectAccessible(where = 'the page') {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(AXE);
    const violations = await this.page.evaluate(async () => {
      // Describing each element that passes would take longer than the checks do.
      const found = await window.axe.run({ iframes: false, resultTypes: ['violations'] });
      return found.violations.map(({ id, nodes }) => [id, nodes[0].html]);
    });
    expect.soft(violations, where).toEqual([]);
    const overflows = await this.page
      .locator('html, main, main > *, dialog')
      .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    expect.soft(Math.max(...overflows), `sideways scroll in ${where}`).toBe(0);
  }

  /** Presses a way out that has places to list, and returns the button that lets it out. */
  async reviewed(name, { tickAll } = {}) {
    await this.press(name);
    const dialog = this.page.getByRole('dialog', { name: /^What to mask/ });
    if (tickAll) await this.press('Tick all', dialog);
    return dialog.getByRole('button', { name: /^(Copy|Save)$/ });
  }

  /** Gives a file input a file from the disk. Playwright takes seconds to pass a large buffer to the page. */
  async choose(label, name, contents) {
    const path = test.info().outputPath(name);
    writeFileSync(path, contents);
    await this.page.getByLabel(label).setInputFiles(path);
  }

  /** Clicks a button that copies, and returns what it copied. */
  async copied(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await button.click();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe('');
    return read();
  }

  /** Clicks a button that saves a file, and returns the file's name and bytes. */
  async saved(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    const chunks = await (await download.createReadStream()).toArray();
    return { name: download.suggestedFilename(), bytes: Buffer.concat(chunks) };
  }
}
