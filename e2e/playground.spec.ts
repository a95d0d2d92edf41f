import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expectOnlyChosenAccepted, openEmpty } from './support/editor';
import { expect, test } from './support/fixtures';
import { holdTypeChecker } from './support/held-files';
import { pathOf } from '../test-support/paths.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';

const HEAD = `import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
const server = new McpServer({ name: 'mine', version: '1' });
const say = (text) => ({ messages: [{ role: 'user', content: { type: 'text', text } }] });`;

/** A server whose own code starts on line 5. */
const serverWith = (body) => `${HEAD}\n${body}\nawait server.connect(new StdioServerTransport());`;

const status = (lab) => lab.page.getByRole('status', { name: 'Server' });
const output = (lab) => lab.page.getByRole('log', { name: 'Output' });
const problem = (lab) => lab.page.getByRole('main').getByRole('alert');
const editor = (lab) => lab.page.locator('.monaco-editor .view-lines');

async function openWith(lab, code) {
  await lab.open('#/playground');
  await expect(lab.option('explain')).toBeVisible();
  if (code) await lab.pasteInEditor(code);
}

test('code is edited, downloaded and shared', async ({ lab, page }) => {
  test.slow();

  await test.step('an edit reloads the server, keeps the arguments, marks the result stale and is saved', async () => {
    await openWith(lab);
    await lab.get('explain', { topic: 'tides' });
    await expect(lab.messages).toContainText('Explain tides to a beginner.');

    const starter = readFileSync(pathOf('src/web/features/playground/starters/prompt.txt'), 'utf8');
    await lab.pasteInEditor(starter.replace('a beginner.`', 'a sailor.`'));
    await expect(lab.result.getByText('stale')).toBeVisible();
    await expect(lab.field('topic')).toHaveValue('tides');
    await lab.press('Get');
    await expect(lab.messages).toContainText('Explain tides to a sailor.');
    await expect(lab.result.getByText('stale')).toBeHidden();
    await expect(lab.traffic.last()).toContainText('prompts/get');
    await lab.expectAccessible();

    await page.getByLabel('Starter').selectOption('Completion and a resource');
    await expect(page.getByLabel('Starter')).toBeFocused();
    await lab.field('dish').fill('pa');
    await expect(lab.suggestions).toHaveText(['pancakes', 'pasta']);
    await page.getByLabel('Starter').selectOption('In the style of SDK 1.x');
    await expect(lab.option('translate')).toBeVisible();
    await page.getByLabel('Starter').selectOption('One prompt');
    await lab.press('Reset the code');
    await expect(editor(lab)).not.toContainText('sailor');
    await page.reload();
    await lab.press('Undo');
    await expect(editor(lab)).toContainText('sailor');
  });

  await test.step('the console prints as under Node, and Download says what Node would not run', async () => {
    const printing = `console.table([{ a: 1 }]); console.group('g'); console.count(); console.assert(false, 'no');
server.registerTool('t', { argsSchema: {} }, () => ({ content: [] }));`;
    await lab.pasteInEditor(serverWith(`const { z } = require('zod');\n${printing}`));
    await expect(output(lab)).toContainText(/│ 0 +│ 1 │.*g {2}default: 1 {2}Assertion failed: no/s);
    await expect(output(lab)).toContainText('Line 7: registerTool ignores argsSchema');
    await lab.press('Download project');
    await expect(problem(lab)).toContainText('Not downloaded. Line 5: The project is an ES module');
    await lab.expectAccessible();
    await lab.saved(lab.button('Download anyway'));
    await expect(problem(lab)).toBeHidden();
    await lab.press('Download project');
    await expect(problem(lab)).toBeVisible();
    await lab.pasteInEditor(serverWith("import { z } from 'zod';"));
    await expect(problem(lab)).toBeHidden();
  });

  await test.step('a link shows its code and waits for Run, and replaces no other work', async () => {
    await lab.pasteInEditor(
      serverWith('console.error("ran ✓"); server.registerPrompt("gift", {}, () => say("hi"));'),
    );
    await expect(lab.option('gift')).toBeVisible();
    const link = await lab.copied(lab.button('Copy link'));
    await lab.pasteInEditor(serverWith('server.registerPrompt("my_own", {}, () => say("hi"));'));
    await expect(lab.option('my_own')).toBeVisible();

    await page.goto(link);
    await expect(editor(lab)).toContainText('gift');
    await editor(lab).click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type(' ');
    await expect(status(lab)).toHaveText('Not running');
    await expect(output(lab)).not.toContainText('ran');
    await lab.press('Run');
    await expect(output(lab)).toHaveText('ran ✓');
    await page.getByLabel('Starter').selectOption('One prompt');
    await expect(lab.option('my_own')).toBeVisible();

    await page.goto(link.slice(0, -8));
    await expect(page.getByText('The code in this link cannot be read')).toBeVisible();
  });
});

test.describe('with the type checker', () => {
  test.use({ checksTypes: true });

  test('code for either SDK runs as it is, keeps its state, and is checked against real typings', async ({
    lab,
    page,
  }) => {
    test.slow();
    await openWith(
      lab,
      `#!/usr/bin/env node
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { completable } from "@modelcontextprotocol/sdk/server/completable.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod/v4";
const server = new McpServer({ name: "old", version: "1" });
let count: number = await Promise.resolve(crypto.randomUUID().length - 36);
server.registerPrompt("count", { argsSchema: { unit: completable(z.string(), () => ["sheep"]) } },
  ({ unit }) => ({ messages: [{ role: "user", content: { type: "text", text: ++count + " " + unit } }] }));
export const mistyped = () => server.registerTool("t", { inputSchema: { n: z.number() } }, ({ n }) => ({ content: [{ type: "text", text: n.toUpperCase() }] }));
async function main() {
  await new Promise((resolve) => setTimeout(resolve, 20));
  await server.connect(new StdioServerTransport());
  console.error("ready", { count });
}
main().catch((error) => { console.error(error); process.exit(1); });`,
    );
    await expect(output(lab)).toHaveText('ready { count: 0 }');
    await lab.pick('count');
    await lab.field('unit').fill('s');
    await lab.suggestions.getByText('sheep').click();
    for (const text of ['1 sheep', '2 sheep']) {
      await lab.press('Get');
      await expect(lab.messages).toContainText(text);
    }
    await expect(page.locator('.squiggly-error')).toHaveCount(1);
    await editor(lab).getByText('toUpperCase').hover();
    await expect(page.getByText("Property 'toUpperCase' does not exist on type 'number'")).toBeVisible();

    await lab.pasteInEditor(`import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ListPromptsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
const server = new Server({ name: 'low', version: '1' }, { capabilities: { prompts: {} } });
server.setRequestHandler(ListPromptsRequestSchema, async () => ({ prompts: [{ name: 'low_level' }] }));
await server.connect(new StdioServerTransport());`);
    await expect(lab.option('low_level')).toBeVisible();

    const wrapped =
      'import { z } from "zod"; server.registerPrompt("a", { argsSchema: z.object({}) }, () => say("a"));';
    await lab.pasteInEditor(serverWith(wrapped).replace("server';", "sdk/server/mcp.js';"));
    await expect(output(lab)).toContainText('SDK 1.x cannot read this argsSchema');

    await test.step('Enter accepts only a suggestion that was chosen, and Tab any', async () => {
      await openEmpty(lab, 'typescript');
      await expectOnlyChosenAccepted(lab, 'typescript', 'let mcp, mcq;');
    });
  });
});

test('bad code harms neither the page nor the last good code', async ({ lab, own }) => {
  test.slow();
  await openWith(lab);

  await test.step('a mistake names its line and what to write, while the last good code goes on serving', async () => {
    // src/node/course/javascript-sandbox.test.ts has the other mistakes.
    const mistakes = [
      [serverWith('const a = ;'), /^Line 5: SyntaxError/],
      [serverWith('\nserver.prompt("a", () => say("a"));'), /^Line 6: .*Write: server\.registerPrompt\(/],
    ];
    for (const [code, message] of mistakes) {
      await lab.pasteInEditor(code);
      await expect(problem(lab)).toHaveText(message);
      await expect(lab.option('explain')).toBeVisible();
    }
    await lab.pasteInEditor(serverWith('server.registerPrompt("boom", {}, async () =>\n  null.length);'));
    await lab.get('boom');
    await expect(output(lab)).toHaveText(/^Line 6: TypeError/);
    await expect(lab.result).toContainText('-32603');
  });

  await test.step('the code reaches neither the network, nor storage, nor the page', async () => {
    let connections = 0;
    const witness = createServer((_, response) =>
      response.setHeader('access-control-allow-origin', '*').end(),
    );
    await once(witness.on('connection', () => connections++).listen(0, '127.0.0.1'), 'listening');
    await own({ close: () => closeServer(witness) });
    const url = `http://127.0.0.1:${witness.address().port}/`;

    await lab.pasteInEditor(
      serverWith(`const url = '${url}';
const opened = (source) => new Promise((resolve, reject) => Object.assign(source, { onopen: resolve, onmessage: resolve, onerror: reject }));
const tries = {
  fetch: () => WorkerGlobalScope.prototype.fetch.call(self, url, { mode: 'no-cors' }),
  xhr: () => { const request = new XMLHttpRequest(); request.open('GET', url, false); request.send(); },
  socket: () => opened(new WebSocket(url.replace('http', 'ws'))),
  events: () => opened(new EventSource(url)),
  script: () => importScripts(url),
  module: () => (0, eval)('import("' + url + '")'),
  worker: () => opened(new Worker(URL.createObjectURL(new Blob(['fetch("' + url + '").then(() => postMessage(1), () => postMessage(0))'])))).then(({ data }) => data || Promise.reject()),
  local: () => localStorage.length,
  database: () => indexedDB.open('keyval-store'),
  caches: () => caches.keys(),
  files: () => navigator.storage.getDirectory(),
  page: () => parent.document.title,
  document: () => document.cookie,
  arithmetic: () => 1 + 1,
};
const reached = [];
for (const [name, attempt] of Object.entries(tries)) try { await attempt(); reached.push(name); } catch {}
console.error('origin', self.origin, 'reached', reached);`),
    );
    await expect(output(lab)).toContainText("origin null reached [ 'arithmetic' ]");
    expect(connections).toBe(0);
    // The page itself can reach the witness, so it would have noticed.
    await lab.page.evaluate((address) => fetch(address), url);
    expect(connections).toBeGreaterThan(0);
  });

  await test.step('an endless loop is stopped, at the start or in a request, and the page stays alive', async () => {
    await lab.press('Reset the code');
    await expect(lab.option('explain')).toBeVisible();
    await expect(status(lab)).toHaveText('Running');
    await lab.pasteInEditor(serverWith('for (;;) console.error("again");'));
    await expect(status(lab)).toHaveText('Starting');
    await lab.get('explain', { topic: 'loops' });
    await expect(lab.messages).toContainText('Explain loops');
    await expect(problem(lab)).toContainText('stopped after 5 s');

    await lab.pasteInEditor(serverWith('server.registerPrompt("spin", {}, () => { for (;;); });'));
    await lab.get('spin');
    await expect(lab.result).toContainText('stopped after 5 s');
    await expect(status(lab)).toHaveText('Stopped');
    await lab.press('Run');
    await expect(status(lab)).toHaveText('Running');
  });
});

test('the downloaded project builds, and runs under Node', async ({ lab, page, command }, info) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await lab.open('#/playground');
  await page.getByLabel('Starter').selectOption('Tool, resource and prompt');
  const { bytes } = await lab.saved(lab.button('Download project'));
  await lab.tab('Explorer');
  await lab.press('Get');
  await expect(lab.messages).toContainText('Plan my day');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  for (const [path, contents] of Object.entries(unzipSync(bytes))) {
    if (path.endsWith('/')) continue;
    mkdirSync(dirname(info.outputPath(path)), { recursive: true });
    writeFileSync(info.outputPath(path), contents);
  }
  const project = info.outputPath('mcp-server');
  const { dependencies } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
  expect(Object.keys(dependencies)).toEqual(['@modelcontextprotocol/server', 'zod']);
  symlinkSync(pathOf('node_modules'), join(project, 'node_modules'), 'junction');

  const { link } = await command(['--', process.execPath, join(project, 'server.js')]);
  await page.setViewportSize({ width: 1440, height: 900 });
  await holdTypeChecker(page);
  await page.goto(link);
  await lab.get('plan_day');
  await expect(lab.messages).toContainText('Plan my day around: []');
  execFileSync(process.execPath, [pathOf('node_modules/typescript/bin/tsc')], { cwd: project });

  // The command serves the playground too.
  await page.getByRole('link', { name: 'Playground' }).click();
  await expect(status(lab)).toHaveText('Running');
});
