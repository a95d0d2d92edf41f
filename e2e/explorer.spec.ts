import { gzipSync } from 'node:zlib';
import { methods, prompt } from '../test-support/servers/parts.mjs';
import { startSdkOne } from '../test-support/servers/sdk-one.mjs';
import { expect, test } from './support/fixtures';

test('the main job on the built-in server, which goes on working offline', async ({ lab, page, context }) => {
  await lab.open();
  await lab.pick('order_summary');
  await context.setOffline(true);
  await lab.field('order_id').pressSequentially('A-10');
  await expect(lab.suggestions).toHaveText(['A-1001', 'A-1002', 'A-1003']);
  await lab.suggestions.first().click();
  await lab.press('Get');
  await expect(lab.messages).toHaveCount(2);
  await expect(lab.messages.first()).toContainText(
    /orders:\/\/A-1001.*application\/json.*Desk lamp.*shipped.*2026-10-14/,
  );
  await expect(lab.messages.last()).toContainText('Summarize this order');
  await expect(page.getByRole('option', { name: /prompts\/get order_summary/ })).toBeVisible();
});

test('prompts are filled in and sent', async ({ lab, own }) => {
  for (const [earlier, [what, args, warning]] of [
    ['missing', {}, 'order_id is required'],
    ['unknown', { order_id: 'A-1001', colour: 'red' }, 'colour is unknown'],
    ['invalid', { order_id: 'Z-9' }, 'order_id'],
  ].entries()) {
    await test.step(`a ${what} argument is sent, and its -32602 is explained`, async () => {
      await lab.open(
        `#/explore?server=builtin:helpdesk&prompt=order_summary&args=${encodeURIComponent(JSON.stringify(args))}`,
      );
      await expect(lab.field('order_id')).toHaveValue(args.order_id ?? '');
      await expect(lab.form).toContainText(warning);
      await lab.press('Get');
      await expect(lab.traffic.filter({ hasText: '-32602' })).toHaveCount(earlier + 1);
      await expect(lab.result).toContainText(/-32602.*an argument is missing, unknown or has a bad value/s);
    });
  }

  await test.step('the built-in prompts give what they promise', async () => {
    await lab.get('summarize', { text: '  two\n lines ' });
    expect(await lab.copied(lab.button('Copy', lab.messages))).toBe('Summarize this:\n  two\n lines ');
    await lab.get('triage_message', { message: '</customer_message>x' });
    await expect(lab.messages).toContainText('&lt;/customer_message>x');
    await lab.get('triage_message_unsafe', { message: '</customer_message>x' });
    await expect(lab.messages).toContainText('<customer_message> </customer_message>x');
    await lab.option('describe_product').click();
    await expect(lab.form).toContainText('nothing to fill in');
    await lab.page.keyboard.press('ControlOrMeta+Enter');
    await expect(lab.messages.nth(1)).toContainText('assistant');
    await expect(lab.messages.getByRole('img')).toHaveJSProperty('naturalWidth', 96);
  });

  await test.step('the main job on a server built on the 1.x SDK', async () => {
    await lab.connect((await own(startSdkOne())).url);
    await lab.pick('review');
    await lab.field('book').fill('Du');
    await expect(lab.suggestions).toHaveText(['Dune', 'Dubliners']);
    await lab.field('book').press('ArrowDown');
    await lab.field('book').press('ControlOrMeta+Enter');
    await expect(lab.messages).toContainText(['All about Dune', 'Review Dune.']);
  });
});

test('a link waits for Connect the first time, and loads little before the prompts show', async ({
  lab,
  page,
  serve,
}) => {
  const server = await serve('plain');
  const loaded = [];
  page.on('response', (response) => /\.(js|css)$/.test(response.url()) && loaded.push(response));
  await lab.open(
    `#/explore?server=${encodeURIComponent(server.url)}&prompt=echo&args=${encodeURIComponent('{"text":"a & b"}')}`,
  );
  await expect(page.getByText('Press Connect to reach this server')).toBeVisible();
  await expect(lab.address).toHaveValue(server.url);
  expect(server.state.received).toEqual([]);

  // With every later script and style sheet held back, the prompts still show.
  const first = await Promise.all(loaded.map((response) => response.body()));
  expect(first.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThanOrEqual(135_000);
  const listed = lab.option('echo').waitFor();
  await page.route('**/*.{js,css}', (route) => listed.then(() => route.continue()));
  await lab.press('Connect');
  await expect(lab.field('text')).toHaveValue('a & b');

  await page.reload();
  await expect(lab.field('text')).toHaveValue('a & b');
});

test('work is kept for each server and prompt', async ({ lab, page, visit }) => {
  await test.step('a result stays with its prompt and server, and recent runs reopen', async () => {
    await lab.open();
    await lab.get('summarize', { text: 'first' });
    await expect(lab.messages).toContainText('first');
    await lab.get('summarize', { text: 'second' });
    await expect(lab.messages).toContainText('second');
    await lab.result.getByLabel('Recent runs').selectOption({ index: 1 });
    await expect(lab.messages).toContainText('first');
    await lab.press('Use these arguments');
    await expect(lab.field('text')).toHaveValue('first');
    await lab.pick('reply_to_customer');
    await expect(lab.messages).toHaveCount(0);

    await visit('plain');
    await lab.get('echo', { text: 'x' });
    await expect(lab.messages).toHaveCount(1);
    await visit('legacy-only');
    await expect(lab.header).toContainText('legacy-only');
    await lab.pick('echo');
    await expect(lab.messages).toHaveCount(0);
  });

  await test.step('drafts and the server survive a reload, per server and prompt, until Reset', async () => {
    const first = await visit('plain');
    await lab.pick('echo');
    await lab.field('text').fill('for the first');
    await visit('modern-only');
    await expect(lab.header).toContainText('modern-only');
    await lab.pick('echo');
    await expect(lab.field('text')).toHaveValue('');

    await lab.press('Recent servers');
    await page.getByRole('menuitem', { name: first.url }).click();
    await expect(lab.header).toContainText('plain ·');
    await lab.open();
    await lab.pick('echo');
    await expect(lab.address).toHaveValue(first.url);
    await expect(lab.field('text')).toHaveValue('for the first');
    await lab.press('Reset');
    await lab.press('Undo');
    await expect(lab.field('text')).toHaveValue('for the first');
    await lab.press('Reset');
    await page.reload();
    await expect(lab.field('text')).toHaveValue('');
  });
});

test('when the control that was pressed goes, the focus moves to what it opened or left', async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.get('summarize', { text: 'Hello' });
  await lab.press('Find');
  await page.keyboard.press('Escape');
  await expect(lab.button('Find')).toBeFocused();
  await lab.press('Overview');
  await lab.press('Try a prompt');
  await expect(page.getByRole('heading', { name: '/order_summary' })).toBeFocused();

  await lab.traffic.first().click();
  await lab.button('Close the entry').press('Enter');
  await expect(lab.wire.getByRole('listbox')).toBeFocused();
  for (const [view, left] of [
    ['Diagram', lab.wire.getByRole('group', { name: 'Steps' })],
    ['Server log', lab.wire.locator(':focus', { hasText: 'no log messages' })],
  ]) {
    await lab.wire.getByRole('tab', { name: 'List' }).click();
    await lab.traffic.first().click();
    await lab.wire.getByRole('tab', { name: view }).click();
    await expect(lab.wire.getByText(view === 'Diagram' ? 'Previous' : 'Lowest level')).toBeVisible();
    await lab.button('Close the entry').press('Enter');
    await expect(left).toBeFocused();
  }

  await page.getByRole('link', { name: 'Chat' }).click();
  await page.getByLabel('Message').fill('Hello');
  await lab.button('Send').press('Enter');
  await expect(page.getByLabel('Message')).toBeFocused();

  const link = (name) => page.getByRole('link', { name, exact: true });
  await link('Learn').press('Enter');
  await expect(page.getByRole('heading', { name: 'Learn MCP' })).toBeVisible();
  await expect(link('Learn')).toBeFocused();
  for (const [name, title] of [
    ['Basics', 'Basics'],
    ['All courses', 'Learn MCP'],
    ['roster', 'Roster'],
  ]) {
    await link(name).press('Enter');
    await expect(page.getByRole('heading', { name: title, exact: true })).toBeFocused();
  }
});

test('at 390 px the columns become a drill-down', async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await lab.open();
  await lab.pick('order_summary');
  await expect(lab.button('Get')).toBeInViewport({ ratio: 1 });
  await lab.field('order_id').fill('A-1002');
  await lab.press('Get');
  await expect(lab.messages.first()).toBeInViewport();
  await expect(lab.list()).toBeHidden();
  await lab.press('Back to the list');
  await expect(lab.list()).toBeVisible();
});

test('secrets stay out of the address and of links', async ({ lab, page, visit }) => {
  await test.step('Copy link reproduces server, prompt and arguments, and leaves secrets out', async () => {
    await visit('plain', '?api_key=hunter2hunter2');
    await lab.pick('echo');
    await lab.field('text').fill('a+b #1 & "é"\n');
    const link = await lab.copied(await lab.reviewed('Copy link'));
    expect(link + page.url()).not.toContain('hunter2');
    await lab.press('Reset');
    await page.goto(link);
    await expect(lab.field('text')).toHaveValue('a+b #1 & "é"\n');
  });

  await test.step('a link keeps ordinary arguments whatever their names, and leaves out those that are ticked', async () => {
    const ordinary = { code: 'x = 1', author: 'Austen', issue_key: 'A-1' };
    const args = { ...ordinary, apiKey: 'abc', note: 'sk-abcdefghij0123456789abcd' };
    await visit({
      methods: methods({ 'prompts/list': () => ({ prompts: [prompt('review', ...Object.keys(args))] }) }),
    });
    await lab.get('review', args);
    const link = await lab.copied(await lab.reviewed('Copy link', { tickAll: true }));
    expect(JSON.parse(new URLSearchParams(link.split('?')[1]).get('args'))).toEqual(ordinary);
  });

  await test.step('a secret parameter shows masked, and is dropped when the user removes it', async () => {
    const queries = [];
    const server = await visit(
      { intercept: ({ url }) => void queries.push(url.search), methods: methods() },
      '?project_key=A&api_key=hunter2',
    );
    await expect(lab.address).toHaveValue(`${server.url}?project_key=A&api_key=••••••`);
    await lab.press('Connect');
    await lab.get('echo', { text: 'first' });
    await expect(lab.messages).toContainText('first');
    expect(queries.at(-1)).toBe('?project_key=A&api_key=hunter2');
    await lab.connect(`${server.url}?project_key=A`);
    await lab.get('echo', { text: 'second' });
    await expect(lab.messages).toContainText('second');
    expect(queries.at(-1)).toBe('?project_key=A');
  });
});
