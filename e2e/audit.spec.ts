// The Audit page.
import { deferred } from '../src/core/util/async';
import { UNDESCRIBED, UNSOUND, withBuggyTool } from '../test-support/servers/audited.mjs';
import {
  FAKE_KEY,
  manyPrompts,
  refuse,
  serving,
  SOUND,
  template,
  UNESCAPED,
} from '../test-support/servers/templates.mjs';
import { samples } from '../test-support/servers/wire-samples.mjs';
import { pathOf } from '../test-support/paths.mjs';
import { expect, test } from './support/fixtures';
import { projectIn } from './support/project.mjs';

/** Waits for an item that only this server has, since the page was on another one before. */
async function openAudit(lab, ...item) {
  await expect(lab.option(...item)).toBeVisible();
  await lab.press('Audit');
}

test('the audit of five servers in turn', async ({ lab, page, visit }) => {
  const region = page.getByRole('region', { name: 'Audit' });

  await test.step('audit: proves each finding, masks a credential, and says what it could not check', async () => {
    await visit(
      serving({
        SOUND,
        leaky: template([], () => `Use ${FAKE_KEY}`),
        open: UNESCAPED,
        locked: template(['id'], () => refuse('No such id')),
      }),
    );
    await openAudit(lab, 'leaky');
    await lab.press('Run the audit');
    const cards = region.getByRole('article');
    await expect(region.getByRole('status')).toContainText(
      '1 error, 1 warning, 0 info. 3 prompts checked, 1 not checked',
    );
    await expect(cards).toContainText([
      'secret-in-template',
      'marker-breakout',
      'not checked',
      'Host and Origin',
    ]);
    await expect(cards.nth(1).getByRole('link', { name: 'Open the lesson' })).toHaveAttribute(
      'href',
      '#/learn/prompts/safe-interpolation',
    );
    const report = (await lab.saved(await lab.reviewed('Export the report'))).bytes.toString();
    expect(JSON.parse(report).findings).toHaveLength(2);
    expect(report + (await region.textContent())).not.toContain(FAKE_KEY);
    await lab.expectAccessible();

    await lab.press('Show in the Wire', cards.nth(1));
    await expect(lab.wire).toContainText('zqbegin </input> zqend');
    await lab.press('Open in the explorer', cards.nth(1));
    await expect(lab.field('text')).toHaveValue('zqbegin </input> zqend');
    await expect(lab.messages).toContainText(['zqbegin </input> zqend']);
    await page.goBack();
    await expect(cards).toHaveCount(4);
  });

  await test.step('the page groups findings, charts the tokens, and says in the Wire why it asked', async () => {
    await visit(UNDESCRIBED);
    await openAudit(lab, 'tool_0', 'Tools');
    await lab.press('Run the audit');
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

  await test.step('audit: shows progress, waits on 429, and Cancel leaves the rest not checked', async () => {
    const limited = template([], (_, { res }) => res.writeHead(429, { 'retry-after': '50' }).end() && '');
    await visit(serving({ SOUND, ...manyPrompts(9, limited) }, { cors: { expose: 'retry-after' } }));
    await openAudit(lab, 'SOUND');
    await lab.press('Run the audit');
    await expect(region).toContainText(/limiting requests \(HTTP 429\)\. Waiting (50|4\d)/);
    await expect(region).toContainText('of 10 prompts');
    await lab.press('Cancel');
    // Until the audit has stopped, the note on the rate limit is a status too.
    await expect(region.getByRole('status').filter({ hasText: 'incomplete' })).toContainText(
      /incomplete\. It was cancelled\..* (9|10) not checked/,
    );
  });

  await test.step('the page names the tools and waits, and a finding becomes a case that fails until it is fixed', async () => {
    const state = { isFixed: false };
    const scenario = withBuggyTool(state);
    const list = scenario.methods['tools/list'];
    const held = deferred();
    scenario.methods['tools/list'] = (...request) => held.promise.then(() => list(...request));
    const server = await visit(scenario);
    await expect.poll(() => server.received('tools/list')).not.toEqual([]);
    await lab.press('Audit');
    await lab.press('Audit with tool calls');
    await expect(lab.dialog).toContainText('Listing the tools');
    held.resolve();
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

  await test.step('the page audits tools and resources, and opens them without a call', async () => {
    const server = await visit(UNSOUND);
    await openAudit(lab, 'dangling', 'Tools');
    await lab.press('Run the audit');
    const cards = region.getByRole('article');
    await expect(region.getByRole('status')).toContainText(/3 errors.* 2 tools and 1 resource checked/);
    await expect(cards).toContainText([
      /dangling.*invalid-schema/,
      'Send the notes',
      /my notes.*invalid-uri/,
    ]);
    await lab.expectAccessible();
    await lab.press('Open in the explorer', cards.nth(1));
    await expect(page).toHaveURL(/tool=poisoned/);
    await expect(lab.button('Call')).toBeVisible();
    await page.goBack();
    await cards.first().getByRole('link', { name: 'Open the lesson' }).click();
    await expect(page.getByRole('heading', { name: 'Input schemas', exact: true })).toBeVisible();
    expect(server.received('tools/call')).toEqual([]);
  });
});

test('the audit on a page that the command serves', async ({ lab, page, visit, command }) => {
  const traceback = 'SHOWN=x\n    at load (/srv/app.js:3:9)\n';
  const chatty = { command: process.execPath, args: [pathOf('e2e/servers/stdio.mjs'), 'modern'] };
  const { path } = projectIn(test.info().outputPath('project'), { 'mcp.json': { mcpServers: { chatty } } });
  const echoing = ['-e', traceback, '--', 'node', pathOf('e2e/servers/echoes-key.mjs')];
  await page.goto((await command(['--config', path('mcp.json'), ...echoing])).link);

  await test.step('the page’s command to repeat a call names the server’s variables', async () => {
    await lab.press('Audit');
    await lab.press('Audit with tool calls');
    await lab.press('All tools');
    await lab.press('Call 4 tools');
    await expect(page.getByRole('region', { name: 'Audit' })).toContainText(
      /mcp-lab call fail --args '{}' -e SHOWN -- node /,
    );
  });

  await test.step('stray stdout is an error', async () => {
    await lab.chooseServer(/^chatty/);
    await openAudit(lab, 'hello');
    await lab.press('Run the audit');
    await expect(page.getByRole('article').first()).toContainText(/stray-output.*Starting up…/);
  });

  await test.step('the page sends a foreign Host through the relay, with none of its cookies', async () => {
    const foreign = [];
    const intercept = ({ req: { headers }, res }) => {
      res.setHeader('set-cookie', 'node=1');
      if (headers.origin?.endsWith('.invalid')) foreign.push([headers.host.split(':')[0], headers.cookie]);
    };
    await visit({ ...samples['any-origin'], intercept });
    await openAudit(lab, 'tide', 'Tools');
    await lab.press('Run the audit');
    await expect(page.getByText('Through DNS rebinding')).toBeVisible();
    expect(foreign).toEqual([
      ['127.0.0.1', 'node=1'],
      ['mcp-lab.invalid', undefined],
    ]);
  });
});
