import { startAsking } from '../test-support/servers/asking.mjs';
import { RawJson, RpcError } from '../test-support/servers/host.mjs';
import { expect, test } from './support/fixtures';

const withTool = (tool, call) => ({
  methods: {
    'tools/list': () => ({ tools: [{ name: 'it', inputSchema: { type: 'object' }, ...tool }] }),
    'tools/call': call,
  },
});

test('a tool’s form', async ({ lab, page, visit }) => {
  await test.step('tool-schemas: every field is editable, untouched ones are left out, and long integers survive', async () => {
    const server = await visit('tool-schemas');
    const call = async () => {
      const before = server.received('tools/call').length;
      await lab.press('Call');
      await expect(lab.result.getByRole('status')).toContainText('1 part');
      await expect.poll(() => server.received('tools/call').length).toBe(before + 1);
      return /"arguments":(.*),"_meta"/.exec(server.received('tools/call').at(-1).raw)[1];
    };
    await lab.pick('shapes', 'Tools');
    expect(await call()).toBe('{}');

    await lab.field('id').fill('9007199254740993');
    await lab.field('size').selectOption('M');
    await lab.fieldMenu('note', 'Send null');
    await lab.press('Add an item');
    await lab.field('tags[0]').fill('a');
    await lab.press('Fill in');
    await lab.field('anything').pressSequentially('[1, {"b": 2e400}]');
    expect(await call()).toBe(
      '{"id":9007199254740993,"size":"M","note":null,"tags":["a"],"chain":{"next":{}},"anything":[1,{"b":2e400}]}',
    );
    await expect(lab.result.getByRole('group', { name: 'JSON tree' })).toContainText('id: 9007199254740993');

    for (const name of ['id', 'size', 'note', 'tags', 'chain', 'anything'])
      await lab.fieldMenu(name, 'Unset');
    await lab.field('id').fill('seven');
    await expect(lab.form).toContainText('id should be of type integer');
    expect(await call()).toBe('{"id":"seven"}');
  });

  await test.step('a union of objects keeps its branch, and a schema’s long integers stay exact', async () => {
    const pet = (title, extra) => ({
      title,
      type: 'object',
      properties: { kind: { const: title.toLowerCase() }, [extra]: { type: 'integer', maximum: 9 } },
    });
    const inputSchema = {
      type: 'object',
      properties: { pet: { oneOf: [pet('Cat', 'lives'), pet('Dog', 'tricks')] }, id: { enum: ['LONG'] } },
    };
    const list = JSON.stringify({ tools: [{ name: 'it', inputSchema }] }).replace(
      '"LONG"',
      '1234567890123456789',
    );
    const server = await visit({
      methods: { 'tools/list': () => new RawJson(list), 'tools/call': () => ({ content: [] }) },
    });
    await lab.pick('it', 'Tools');
    await lab.form.getByLabel('Type').selectOption('Dog');
    await lab.field('tricks').fill('12');
    await lab.field('id').selectOption('1234567890123456789');
    await page.reload();
    await expect(lab.field('tricks')).toHaveValue('12');
    await expect(lab.form).toContainText('pet.tricks: 12 is greater than 9');
    await lab.press('Call');
    await expect
      .poll(() => server.received('tools/call')[0]?.raw)
      .toContain('{"pet":{"kind":"dog","tricks":12},"id":1234567890123456789}');
  });

  await test.step('unions, defaults and the JSON view’s schema', async () => {
    const properties = {
      amount: { type: ['string', 'number'] },
      loud: { type: 'boolean', default: true },
      colour: { enum: ['teal', 'plum'] },
    };
    const server = await visit(
      withTool({ inputSchema: { type: 'object', properties } }, () => ({ content: [] })),
    );
    await lab.pick('it', 'Tools');
    await expect(lab.field('loud')).toContainText('Default: true');
    await lab.form.getByLabel('Type').selectOption('number');
    await lab.field('amount').fill('5');
    await lab.field('loud').selectOption('false');
    await lab.press('Call');
    await expect
      .poll(() => server.received('tools/call')[0]?.params.arguments)
      .toEqual({ amount: 5, loud: false });

    await lab.tab('JSON');
    await lab.pasteInEditor('{"loud": 1, "colour": }');
    await expect(lab.form.locator('.squiggly-warning').first()).toBeVisible();
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('"plum"');
  });
});

test('a tool’s call and its result', async ({ lab, page, visit, own }) => {
  await test.step('isError differs from a protocol error, and structuredContent is checked', async () => {
    const replies = [
      () => ({ isError: true, content: [{ type: 'text', text: 'Out of stock' }] }),
      () => Promise.reject(new RpcError(-32602, 'No such tool')),
      () => ({ content: [], structuredContent: { count: 'many' } }),
    ];
    const outputSchema = { type: 'object', properties: { count: { type: 'integer' } } };
    await visit(withTool({ outputSchema, annotations: { destructiveHint: true } }, () => replies.shift()()));
    await lab.pick('it', 'Tools');
    await expect(lab.page.getByText('destructive', { exact: true })).toBeVisible();
    for (const words of [
      /tool reported an error.*Out of stock/s,
      /-32602.*This is a protocol error/s,
      /does not match outputSchema.*count should be of type integer/s,
    ]) {
      await lab.press('Call');
      await expect(lab.result).toContainText(words);
    }
  });

  await test.step('x-mcp-header reaches a server that checks it', async () => {
    await lab.connect((await own(startAsking())).url);
    await lab.pick('regional', 'Tools');
    await lab.field('region').fill(' Zürich');
    await lab.press('Call');
    await expect(lab.messages).toContainText('Ran in Zürich');
    await lab.press('Show this exchange');
    await lab.press('Edit and resend');
    await lab.press('Send');
    await expect(lab.traffic.filter({ hasText: /tools\/call regional\s*200/ })).toHaveCount(2);
  });

  await test.step('Find and Copy all reach the end of structuredContent', async () => {
    const rows = Array.from({ length: 5000 }, (_, index) => `row_${index}`);
    await visit({
      methods: {
        'tools/list': () => ({ tools: [{ name: 'table', inputSchema: { type: 'object' } }] }),
        'tools/call': () => ({ content: [{ type: 'text', text: 'Done' }], structuredContent: { rows } }),
      },
    });
    await lab.pick('table', 'Tools');
    await lab.press('Call');
    await expect(lab.messages).toContainText('Done');
    expect(await lab.copied(lab.button('Copy all'))).toBe(`Done\n\n${JSON.stringify({ rows })}`);
    await lab.press('Find');
    await page.getByLabel('Text to find').fill('row_4999');
    await expect(lab.result.locator('mark')).toBeInViewport();
  });
});
