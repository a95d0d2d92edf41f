import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { object, offering, tool } from '../test-support/servers/definitions.mjs';
import { RpcError } from '../test-support/servers/host.mjs';
import { serving, template } from '../test-support/servers/templates.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';

const UNDESCRIBED = offering({
  tools: [
    ...Array.from({ length: 12 }, (_, n) => tool(`tool_${n}`, { description: '' })),
    tool('older', { description: 'Does many things. '.repeat(20), inputSchema: object({ a: true }) }),
  ],
});

test('check prints one entry for one fix, after the errors, and keeps each finding in JSON and JUnit', async ({
  serve,
}, testInfo) => {
  const { url } = await serve(UNDESCRIBED);
  const junit = testInfo.outputPath('report.xml');
  const { stdout, code } = await runCommand(['check', url, '--junit', junit]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^error incompatible-hosts: tool older/);
  expect(stdout.match(/^info missing-description.*/gm)).toEqual(['info missing-description: 13 findings']);
  expect(stdout).toMatch(/tool tool_0, .*tool tool_11: The tool has no description/);
  expect(stdout).toMatch(/No tool was called\. To call tools, add --call read-only.*\n$/);
  const xml = readFileSync(junit, 'utf8');
  expect(xml.match(/<testcase name="missing-description.* time="[\d.]+"/g)).toHaveLength(13);
  expect(Number(/<testsuite .* time="([\d.]+)"/.exec(xml)[1])).toBeGreaterThan(0);
  const { findings } = JSON.parse((await runCommand(['check', url, '--json'])).stdout);
  expect(findings.filter(({ rule }) => rule === 'missing-description')).toHaveLength(13);
});

test('Ctrl+C ends a check that waits on the server, with no report', async ({ serve }) => {
  let isWaiting = false;
  const hangs = template([], () => new Promise(() => (isWaiting = true)));
  const { url } = await serve(serving({ hangs }));
  const child = spawn(process.execPath, [COMMAND, 'check', url, '--timeout', '3600']);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await expect.poll(() => isWaiting).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([2, null]);
  expect(output).toMatch(/The audit was interrupted, and has no report\.\n$/);
});

test('the page groups findings, charts the tokens, and says in the Wire why it asked', async ({
  lab,
  page,
  visit,
}) => {
  await visit(UNDESCRIBED);
  await lab.press('Audit');
  await lab.press('Run the audit');
  const region = page.getByRole('region', { name: 'Audit' });
  await expect(region.getByRole('status')).toContainText('No tool was called. To call some');
  await expect(region.getByRole('article').first()).toContainText('incompatible-hosts');
  const grouped = region.getByRole('article').filter({ hasText: 'missing-description' });
  await expect(grouped.getByRole('heading')).toContainText('13 findings');
  const chart = region.getByRole('table', { name: 'Estimated tokens for each tool' });
  await chart.scrollIntoViewIfNeeded();
  await expect(chart.getByRole('rowheader')).toContainText(['older', '3 more tools']);
  const widths = await chart
    .locator('td span span')
    .evaluateAll((bars) => bars.map((bar) => bar.clientWidth));
  expect(widths[0]).toBeGreaterThan(widths[1] * 2);
  await lab.expectAccessible();
  await lab.press('Show 10 more');
  await expect(grouped.getByRole('listitem')).toHaveCount(13);
  await grouped.getByRole('button', { name: 'Show in the Wire' }).first().click();
  await expect(lab.wire).toContainText('The audit reads this list');
});

/** `find` fails on a quote until `state.isFixed`. */
function withBuggyTool(state = { isFixed: false }) {
  const inputSchema = object(
    { text: { type: 'string', description: 'What to find' } },
    { required: ['text'] },
  );
  const tools = [
    tool('find', { inputSchema, annotations: { readOnlyHint: true } }),
    tool('erase'),
    tool('delete_all', { annotations: { destructiveHint: true } }),
  ];
  const call = ({ arguments: { text = '' } }) => {
    if (text.includes("'") && !state.isFixed) throw new RpcError(-32603, 'near "s": syntax error');
    return { content: [{ type: 'text', text: 'Nothing found.' }] };
  };
  return offering({ tools }, { methods: { 'tools/call': call } });
}

test('the command of a finding repeats its call in a shell, and holds no secret', async ({ serve }) => {
  const secret = 'Bearer q8Zr2LmX9vTb41KpWn7c';
  const { url, received } = await serve(withBuggyTool());
  const { stdout } = await runCommand([
    'check',
    url,
    '--call',
    'read-only',
    '-H',
    `Authorization: ${secret}`,
  ]);
  expect(stdout).toContain('1 tool called.');
  expect(stdout).not.toContain(secret.slice(7));
  const [, sent, line] = /Sent: (.*)\n\s*Repeat: mcp-lab (.*)/.exec(stdout);
  const before = received('tools/call').length;
  const shell = spawn('sh', ['-c', `"$0" "$1" ${line}`, process.execPath, COMMAND], {
    env: { ...process.env, AUTHORIZATION: secret },
  });
  expect(await once(shell, 'close')).toEqual([1, null]);
  expect(received('tools/call').slice(before)).toMatchObject([
    { params: { name: 'find', arguments: JSON.parse(sent) } },
  ]);
});

test('the page names the tools and waits, and a finding becomes a case that fails until it is fixed', async ({
  lab,
  page,
  visit,
}) => {
  const state = { isFixed: false };
  const scenario = withBuggyTool(state);
  const list = scenario.methods['tools/list'];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  scenario.methods['tools/list'] = (...request) => released.then(() => list(...request));
  const server = await visit(scenario);
  await lab.press('Audit');
  await lab.press('Audit with tool calls');
  await expect(lab.dialog).toContainText('Listing the tools');
  release();
  await expect(lab.dialog.getByRole('checkbox', { checked: true })).toHaveAccessibleName(/find/);
  await lab.press('All tools');
  await expect(lab.dialog.getByRole('status')).toContainText('only if this server is a test instance');
  await lab.expectAccessible();
  await lab.dialog.getByRole('checkbox', { name: 'erase' }).uncheck();
  expect(server.received('tools/call')).toEqual([]);
  await lab.press('Call 2 tools');
  const card = page.getByRole('region', { name: 'Audit' }).getByRole('article').first();
  await expect(card).toContainText(/Smallest arguments.*mcp-lab call http\S+ find --args/);
  expect([...new Set(server.received('tools/call').map(({ params }) => params.name))]).toEqual(['find']);
  await expect(page.getByRole('article').filter({ hasText: /not checked.*tool/ })).toContainText(
    /delete_all.*may delete or overwrite data/,
  );
  await lab.press('Save as a case', card);
  await lab.press('Save');
  await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
  const cases = page.getByRole('region', { name: 'Cases' });
  await lab.press('Run all cases');
  await lab.press('Call and run');
  await expect(cases).toContainText('0 passed, 1 failed.');
  state.isFixed = true;
  await lab.press('Run all cases');
  await lab.press('Call and run');
  await expect(cases).toContainText('1 passed, 0 failed.');
});

test('the page’s command to repeat a call names the server’s variables', async ({ lab, page, command }) => {
  const traceback = 'SHOWN=x\n    at load (/srv/app.js:3:9)\n';
  const { link } = await command(['-e', traceback, '--', 'node', pathOf('e2e/servers/echoes-key.mjs')]);
  await page.goto(link);
  await lab.press('Audit');
  await lab.press('Audit with tool calls');
  await lab.press('All tools');
  await lab.press('Call 4 tools');
  await expect(page.getByRole('region', { name: 'Audit' })).toContainText(
    /mcp-lab call fail --args '{}' -e SHOWN -- node /,
  );
});
