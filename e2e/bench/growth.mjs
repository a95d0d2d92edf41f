// Jobs that could grow with the square of their input. Each is timed at one size, and at ten times that.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { offering, tool } from '../../test-support/servers/definitions.mjs';
import { host } from '../../test-support/servers/host.mjs';
import { object, range, words } from '../../test-support/servers/parts.mjs';
import { runCommand } from '../support/processes.mjs';
import { installStopwatch } from './in-page.mjs';

const casesFile = (cases) => JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases }, null, 2);
const serving = (tools, call) => host({ grown: offering({ tools }, { methods: { 'tools/call': call } }) });

/** From the start of the process to its exit, with the file and the server as its arguments. */
async function timeCommand(command, text, served, expected) {
  const folder = mkdtempSync(join(tmpdir(), 'bench-growth-'));
  try {
    const path = join(folder, 'input.json');
    writeFileSync(path, text);
    const start = performance.now();
    const { stdout, stderr } = await runCommand([command, path, served.urlOf('grown')]);
    const time = performance.now() - start;
    if (!stdout.includes(expected)) throw new Error(`It never printed "${expected}": ${stderr}`);
    return time;
  } finally {
    served.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function diffWideTool(count) {
  const [before, after] = [100, 50].map((maxLength) => {
    const fields = range(count, (index) => [`field_${index}`, { type: 'string', maxLength }]);
    return tool('wide', { inputSchema: object(Object.fromEntries(fields)) });
  });
  const lists = { tools: [before], resources: [], resourceTemplates: [], prompts: [] };
  const snapshot = JSON.stringify({ format: 'mcp-lab-snapshot', version: 1, server: {}, ...lists });
  return timeCommand('diff', snapshot, await serving([after]), `: ${count.toLocaleString('en')} breaking.`);
}

async function testMaskedLines(count) {
  const lines = (length, time) => range(length, (index) => `Order ${index} was placed at ${time}`);
  const cases = [{ name: 'Lists', tool: 'orders', expect: [{ text: lines(count, '{{*}}') }] }];
  const served = await serving([tool('orders')], () => words(lines(count + 1, 'noon').join('\n')));
  return timeCommand('test', casesFile(cases), served, '0 passed, 1 failed.');
}

/** From choosing the file until the page has painted what it imported. */
async function importCases(count, onNewPage, product) {
  const cases = range(count, (index) => ({
    name: `Finds order ${index}`,
    tool: 'orders',
    arguments: { id: `A-${index}` },
    expect: [{ text: `Order A-${index} has shipped.` }],
  }));
  const served = await serving([tool('orders')]);
  return onNewPage(async (page) => {
    await page.addInitScript(installStopwatch);
    await product.prepare(page, served.urlOf('grown'));
    await page.goto(product.link(served.urlOf('grown')));
    await page.getByRole('button', { name: 'Cases', exact: true }).click();
    await page.evaluate(() =>
      addEventListener('change', ({ timeStamp }) => (window.stopwatch.lastInput = timeStamp), true),
    );
    const buffer = Buffer.from(casesFile(cases));
    const painted = page.evaluate(
      (text) => window.stopwatch.until('[aria-label=Cases]', text),
      `Imported ${count.toLocaleString('en')} cases.`,
    );
    await page
      .getByLabel('Cases file')
      .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
    return painted;
  }).finally(() => served.close());
}

export const GROWTH = [
  ['Import 800 cases, then 8,000', 800, importCases],
  ['Diff one tool with 400 changed fields, then 4,000', 400, diffWideTool],
  ['A failing case with 1,000 masked lines, then 10,000', 1000, testMaskedLines],
];
