import { failing } from '../test-support/servers/failing.mjs';
import { range, say, showing } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

const SLOW = { type: 'string', pattern: '^([a-zA-Z0-9]+\\s?)*$' };
const SENTENCE = 'Please summarize the quarterly report for the finance team.';
const withTool = (tool, result = { content: [] }) => ({
  methods: { 'tools/list': () => ({ tools: [{ name: 'fill', ...tool }] }), 'tools/call': () => result },
});

test('a check or a rendering that takes too long is given up', async ({ lab, page, visit }) => {
  await test.step('an unsupported dialect and a slow output schema are said to be unchecked', async () => {
    const inputSchema = { $schema: 'http://json-schema.org/draft-03/schema#', type: 'object' };
    const outputSchema = { type: 'object', properties: { title: SLOW } };
    await visit(
      withTool({ inputSchema, outputSchema }, { content: [], structuredContent: { title: SENTENCE } }),
    );
    await lab.pick('fill', 'Tools');
    await expect(lab.form).toContainText(/dialect.*draft-03.*is not supported/);
    await lab.press('Call');
    await expect(lab.result).toContainText('not checked against outputSchema');
  });

  await test.step('slow-pattern: it is not checked, the call goes, and the next value is checked', async () => {
    await visit('slow-pattern');
    await lab.pick('fill', 'Tools');
    await lab.field('title').fill(SENTENCE);
    await page.reload();
    await lab.press('Call');
    await expect(lab.messages).toContainText(SENTENCE);
    await expect(lab.form).toContainText('Not checked: the schema took over 1 s');
    await lab.field('title').fill('!');
    await expect(lab.form).toContainText('does not match pattern');
  });

  await test.step('Markdown that is too slow or too deep is shown exactly, and the rest is drawn', async () => {
    const table = `${'|a'.repeat(2500)}\n${'|-'.repeat(2500)}\n${'b\n'.repeat(4000)}`;
    await visit({
      methods: showing(() => ({
        messages: [say('**bold** &copy;'), say(`${'>'.repeat(500)} deep`), say(table)],
      })),
    });
    await lab.get('show');
    await lab.result.getByRole('switch', { name: 'Markdown' }).click();
    await expect(lab.messages).toContainText([
      'bold ©',
      /Shown exactly.*too deeply/,
      /Shown exactly.*over 1 s/,
    ]);
  });
});

/** Whether each corner of an element is what a click there would reach. */
const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [left + 6, right - 6].every((x) =>
      [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint(x, y))),
    );
  });

test('a tall form on a small screen', async ({ lab, page, visit }) => {
  await test.step('a field’s long description folds, and a tall form says beside Call that it was not checked', async () => {
    await page.setViewportSize({ width: 1280, height: 720 });
    const properties = Object.fromEntries(
      range(6, (at) => [`p${at}`, { type: 'string', description: `${SENTENCE} `.repeat(30) }]),
    );
    await visit(withTool({ inputSchema: { $schema: 'urn:other', type: 'object', properties } }));
    await lab.pick('fill', 'Tools');
    await expect(lab.field('p0')).toBeInViewport();
    await lab.button('Show more').first().click();
    await expect(lab.field('p0')).not.toBeInViewport();
    await expect(lab.button('Not checked')).toBeInViewport();
    await lab.press('Not checked');
    await expect(lab.form.getByText('is not supported')).toBeInViewport();
  });

  await test.step('the buttons stay in view and cover no field, on a projector and on a phone', async () => {
    const properties = Object.fromEntries(range(12, (at) => [`p${at}`, { type: 'string' }]));
    await visit(withTool({ inputSchema: { type: 'object', properties } }));
    await lab.pick('fill', 'Tools');
    for (const [width, height] of [
      [1280, 720],
      [390, 720],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(lab.button('Back to the list')).toHaveCount(width < 600 ? 1 : 0);
      for (const name of Object.keys(properties)) {
        await lab.field(name).focus();
        expect([name, await isUncovered(lab.field(name)), await isUncovered(lab.button('Call'))]).toEqual([
          name,
          true,
          true,
        ]);
      }
    }
    await page.setViewportSize({ width: 1280, height: 720 });
    await lab.open('#/playground');
    await expect.poll(() => isUncovered(lab.field('topic'))).toBe(true);
    expect(await isUncovered(lab.button('Get'))).toBe(true);
  });
});

test('a form does not depend on a pause in the typing', async ({ lab, page, visit }) => {
  await test.step('an untouched form shows no warning until it is sent, nor after Reset', async () => {
    await page.clock.install();
    await lab.open('#/explore?server=builtin:helpdesk&prompt=order_summary');
    await expect(lab.form).toBeVisible();
    await page.clock.runFor(5000);
    expect(
      page
        .workers()
        .map((worker) => worker.url())
        .join(),
    ).not.toContain('check-worker');
    await expect(lab.form).not.toContainText('is required');
    await lab.press('Get');
    await expect(lab.form).toContainText('order_id is required');
    await lab.field('tone').fill('dry');
    await lab.press('Reset');
    await expect(lab.form).not.toContainText('is required');
  });

  await test.step('the last keystroke in a huge argument is sent, and outlives a reload', async () => {
    const server = await visit('plain');
    await lab.pick('echo');
    await lab.field('text').fill('word '.repeat(21_000));
    const endings = () => server.received('prompts/get').map(({ params }) => params.arguments.text.slice(-3));
    // With the clock stopped, no pause in the typing can be what saves it.
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.press('a');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect.poll(endings).toEqual(['d a']);
    await page.keyboard.press('b');
    await lab.press('Get');
    await expect.poll(endings).toEqual(['d a', ' ab']);
    await page.keyboard.press('c');
    await page.reload();
    await page.clock.resume();
    await expect(lab.field('text')).toHaveValue(/ abc$/);
  });
});

test('a form follows its schema', async ({ lab, page, visit }) => {
  await test.step('anchor: a reference to an $anchor gets a number field', async () => {
    const { received } = await visit(failing.anchor);
    await lab.pick('tide', 'Tools');
    await lab.field('hours').fill('05');
    await expect(lab.form).toContainText('integer');
    await lab.press('Call');
    await expect.poll(() => received('tools/call')[0]?.params.arguments).toEqual({ hours: 5 });
  });

  await test.step('free-form-items: an emptied box takes what is typed next', async () => {
    await visit('free-form-items');
    await lab.pick('fill', 'Tools');
    await lab.press('Add an item');
    await lab.field('rows[0]').fill('{}');
    await lab.field('rows[0]').clear();
    await lab.field('rows[0]').pressSequentially('{"k":1}');
    await lab.press('Call');
    await expect(lab.messages).toContainText('Got {"rows":[{"k":1}]}');
  });

  await test.step('editing or pasting a text keeps its CRLF line ends', async () => {
    const inputSchema = { type: 'object', properties: { text: { type: 'string' } } };
    const { received, url } = await visit(withTool({ inputSchema }));
    const args = JSON.stringify({ text: 'a\r\nb' });
    await lab.open(`#/explore?${new URLSearchParams({ server: url, tool: 'fill', args })}`);
    await expect(lab.field('text')).toHaveValue('a\nb');
    await lab.field('text').press('ControlOrMeta+Home');
    await page.keyboard.type('xy');
    await lab.press('Call');
    await expect.poll(() => received('tools/call')[0]?.params.arguments).toEqual({ text: 'xya\r\nb' });
    await lab.press('Use LF');
    await page.evaluate(() => navigator.clipboard.writeText('\r\nc'));
    await lab.field('text').press('ControlOrMeta+End');
    await page.keyboard.press('ControlOrMeta+v');
    await lab.press('Call');
    await expect.poll(() => received('tools/call')[1]?.params.arguments).toEqual({ text: 'xya\nb\r\nc' });
    // Windows puts CRLF on its clipboard whatever the source had.
    await page.evaluate(() => void Object.defineProperty(navigator, 'userAgent', { value: 'Windows' }));
    await lab.press('Use LF');
    await lab.field('text').press('ControlOrMeta+a');
    await page.keyboard.press('ControlOrMeta+v');
    await lab.press('Call');
    await expect.poll(() => received('tools/call')[2]?.params.arguments).toEqual({ text: '\nc' });
    await lab.press('Use CRLF');
    await lab.press('Call');
    await expect.poll(() => received('tools/call')[3]?.params.arguments).toEqual({ text: '\r\nc' });
  });

  await test.step('a base64 field takes a file, and the result shows its size and tokens', async () => {
    const properties = {
      title: { type: 'string' },
      data: { type: 'string', contentEncoding: 'base64' },
      content_base64url: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    };
    const result = { content: [{ type: 'text', text: 'word '.repeat(60_000) }] };
    await visit(withTool({ inputSchema: { type: 'object', properties } }, result));
    await lab.pick('fill', 'Tools');
    const choosers = lab.form.getByLabel('File to encode');
    await expect(choosers).toHaveCount(2);
    const file = (buffer) => ({ name: 'a.bin', mimeType: 'application/octet-stream', buffer });
    for (const chooser of await choosers.all())
      await chooser.setInputFiles(file(Buffer.from([0, 255, 254, 251])));
    await expect(lab.field('data')).toHaveValue('AP/++w==');
    await expect(lab.field('content_base64url')).toHaveValue('AP_--w==');
    await choosers.first().setInputFiles(file(Buffer.alloc(4 * 1024 * 1024 + 1)));
    await expect(lab.alert).toContainText('the limit for a field');
    await expect(lab.field('data')).toHaveValue('AP/++w==');
    await lab.press('Call');
    await expect(lab.result).toContainText(/ · (293|300)(\.\d)? \w+ · about 60,000 tokens/);
    await lab.expectAccessible();
  });

  await test.step('root-union: the branch’s tag is sent, and Undo brings a branch back', async () => {
    await visit('root-union');
    await lab.pick('fill', 'Tools');
    await lab.field('street').fill('High St');
    await lab.press('Call');
    await expect(lab.messages).toContainText('Got {"via":"post","street":"High St"}');
    await lab.form.getByLabel('Type').selectOption('locker');
    await lab.press('Call');
    await expect(lab.messages).toContainText('Got {"via":"locker"}');
    await lab.press('Undo');
    await expect(lab.field('street')).toHaveValue('High St');
    await lab.expectAccessible();
  });
});

test('the focus is never lost', async ({ lab, page, visit, serve }) => {
  await test.step('a branch outlives a reload until Reset, and a control that goes hands on the focus', async () => {
    const listOf = (type) => ({ type: 'array', items: { type } });
    const properties = {
      a: { anyOf: [listOf('string'), listOf('integer')] },
      b: { type: 'object', additionalProperties: { type: 'integer' } },
    };
    const { received } = await visit(withTool({ inputSchema: { type: 'object', properties } }));
    await lab.pick('fill', 'Tools');
    const picker = lab.form.getByLabel('Type');
    await picker.selectOption('list of integer');
    await page.reload();
    await lab.press('Add an item');
    await lab.field('a[0]').fill('2');
    await lab.press('Add an entry');
    await lab.field('b key 1').fill('__proto__');
    await lab.field('b value 1').fill('9007199254740993');
    await lab.press('Call');
    await expect
      .poll(() => received('tools/call')[0]?.raw)
      .toContain('{"a":[2],"b":{"__proto__":9007199254740993}}');
    await lab.form.getByLabel('Field menu').first().press('Enter');
    await expect(page.getByRole('menuitem').first()).toBeFocused();
    await lab.expectAccessible();
    await page.keyboard.press('Escape');

    await lab.button('Remove').first().press('Enter');
    await expect(lab.button('Add an item')).toBeFocused();
    await lab.button('Undo').press('Enter');
    await expect(lab.field('a[0]')).toHaveValue('2');
    await expect(lab.form.getByRole('group', { name: 'a', exact: true }).locator(':focus')).toBeVisible();
    await lab.press('Reset');
    await expect(picker).toHaveValue('0');
  });

  await test.step('by keyboard, the focus outlives Save and connect, and an import’s Done', async () => {
    const focused = page.locator(':focus:not(dialog *)');
    await visit('plain');
    await expect(lab.option('echo')).toBeVisible();
    await lab.button('Server settings').press('Enter');
    await lab.button('Save and connect').press('Enter');
    await expect(lab.button('Server settings')).toBeFocused();

    const config = JSON.stringify({ mcpServers: { other: { url: (await serve('plain')).url } } });
    await page.evaluate((text) => navigator.clipboard.writeText(text), config);
    await lab.address.press('ControlOrMeta+v');
    await lab.button('Add 1 server').press('Enter');
    await expect(lab.dialog.locator(':focus')).toBeVisible();
    await lab.button('Done').press('Enter');
    await expect(focused).toBeVisible();
  });
});
