// Each guide of the manual opens with an example, which is read from the page itself and run here.
import { join } from 'node:path';
import { MODELS, requests, serveModel } from '../../test-support/servers/model.mjs';
import { startProtected } from '../servers/protected.mjs';
import { App } from '../support/app';
import { expect, test } from '../support/fixtures';
import { openingOf, PAGES_WITH_EXAMPLE } from '../support/manual';
import { pathOf } from '../../test-support/paths.mjs';
import { terminalIn } from '../support/terminal';

const REPLACEMENTS = {
  // Tests listen on loopback only.
  '--host 0.0.0.0': '--host 127.0.0.1',
  'qwen3:4b-instruct': MODELS[0],
  // `npm run site` would first build again, under the other tests.
  '$ npm run site': `$ node "${pathOf('scripts/write-site.mjs')}"`,
  '$ npm run': `$ npm --prefix "${pathOf('.')}" run`,
};

/** What answers in the place of each address that an example names. */
const SERVERS = {
  'https://example.com/mcp': startProtected,
  'http://localhost:11434/v1': () =>
    serveModel(Array.from({ length: 5 }, () => requests(['look_up_order', '{"order_id": "A-1001"}']))),
};

/** The words in which a numbered step is written. CODE is `text`, and BOLD is **a label**. */
const PHRASES = {
  'open CODE': ({ lab }, route) => lab.open(route),
  'pick CODE': ({ page }, name) =>
    page
      .getByRole('option')
      .filter({ has: page.getByText(name, { exact: true }) })
      .click(),
  'type CODE in CODE': ({ lab }, text, argument) => lab.field(argument).fill(text),
  'type CODE in BOLD': ({ page }, text, label) => page.getByLabel(label, { exact: true }).fill(text),
  'choose CODE under BOLD': ({ page }, choice, name) =>
    page.getByRole('combobox', { name }).selectOption({ label: choice }),
  'press Enter': ({ page }) => page.keyboard.press('Enter'),
  'press BOLD': ({ page }, name) =>
    ['button', 'link', 'tab']
      .map((role) => page.getByRole(role, { name, exact: true }))
      .reduce((any, one) => any.or(one))
      .click(),
  'replace CODE with CODE': async ({ lab, page }, before, after) => {
    await page.locator('.monaco-editor .view-lines').first().click();
    await page.keyboard.press('ControlOrMeta+a');
    const code = await lab.copied({ click: () => page.keyboard.press('ControlOrMeta+c') });
    await lab.pasteInEditor(code.replace(before, after));
  },
  '(?:shows|says) CODE': ({ page }, text) => expect(page.locator('body')).toContainText(text),
  'the App asks CODE': ({ lab }, text) => expect(new App(lab).frame.locator('body')).toContainText(text),
  'saves CODE': async ({ downloads, folder }, name) => {
    await expect.poll(() => downloads.at(-1)?.suggestedFilename()).toBe(name);
    await downloads.at(-1).saveAs(join(folder, name));
  },
};

async function follow(step, reader) {
  const found = Object.entries(PHRASES).flatMap(([phrase, act]) => {
    const pattern = phrase.replaceAll('CODE', '`([^`]+)`').replaceAll('BOLD', '\\*\\*([^*]+)\\*\\*');
    return Array.from(step.matchAll(new RegExp(pattern, 'gi')), (match) => ({ match, act }));
  });
  const unread = found.reduce((rest, { match }) => rest.replace(match[0], ''), step);
  expect(unread, 'a step has only words that PHRASES knows').not.toMatch(/`|\*\*/);
  for (const { match, act } of found.toSorted((a, b) => a.match.index - b.match.index))
    await test.step(match[0], () => act(reader, ...match.slice(1)));
}

for (const name of PAGES_WITH_EXAMPLE) {
  const { steps, commands, files } = openingOf(name);

  if (steps.length > 0)
    test(`the steps that open ${name}`, async ({ lab, page, serve }, testInfo) => {
      const server = await serve('plain');
      const reader = { lab, page, downloads: [], folder: testInfo.outputPath() };
      page.on('download', (download) => reader.downloads.push(download));
      const run = terminalIn(reader.folder, files);
      for (const step of steps) await follow(step.replace('localhost:3000/mcp', server.url), reader);
      for (const command of commands) await run(command);
    });
  else
    test(`the commands that open ${name}`, async ({ own, request }, testInfo) => {
      const replacements = { ...REPLACEMENTS };
      for (const [address, start] of Object.entries(SERVERS))
        if (commands.some(({ line }) => line.includes(address)))
          replacements[address] = (await own(start())).url;
      const allow = async (address) => request.post((await request.get(address)).url());
      const run = terminalIn(testInfo.outputPath(), files);
      for (const command of openingOf(name, replacements).commands) await run(command, allow);
    });
}
