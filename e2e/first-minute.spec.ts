import { range, say } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

const tryButton = (page) => page.getByRole('button', { name: /^Try/ });

test('Try gives a first result', async ({ lab, page, visit }) => {
  await test.step('the first screen says where to go, and gives a result in two clicks, on a phone too', async () => {
    await lab.open();
    const overview = page.getByRole('region', { name: 'Overview' });
    await expect(overview.getByText('Transport')).toBeVisible();
    await expect(overview.getByText(/listChanged/).first()).toBeHidden();
    await expect(overview.getByText('server/discover')).toBeHidden();
    await expect(overview.getByRole('link', { name: 'Open the lessons' })).toHaveAttribute('href', '#/learn');
    await lab.press('Enter its address');
    await expect(lab.address).toBeFocused();
    await tryButton(page).click();
    await lab.press('Get');
    await expect(lab.result).toContainText('Desk lamp');

    await lab.field('order_id').fill('mine');
    await page.setViewportSize({ width: 390, height: 720 });
    await lab.press('Back to the list');
    await tryButton(page).click();
    await expect(lab.field('order_id')).toHaveValue('A-1001');
    await lab.press('Undo');
    await expect(lab.field('order_id')).toHaveValue('mine');
    await page.setViewportSize({ width: 1440, height: 900 });
  });

  await test.step('Try fills in a prompt from its suggestions and descriptions, and keeps what was typed', async () => {
    const args = [
      { name: 'team', required: true },
      { name: 'ticket', required: true, description: 'Its number, such as T-7.' },
      { name: 'text', required: true },
      { name: 'tone' },
    ];
    await visit({
      capabilities: { prompts: {}, completions: {} },
      methods: {
        'prompts/list': () => ({ prompts: [{ name: 'ask', arguments: args }] }),
        'prompts/get': (params) => ({ messages: [say(JSON.stringify(params.arguments))] }),
        'completion/complete': ({ argument }) => ({
          completion: { values: argument.name === 'team' ? ['Sales'] : [] },
        }),
      },
    });
    await tryButton(page).click();
    await lab.press('Get');
    await expect(lab.messages).toContainText('{"team":"Sales","ticket":"T-7","text":"example"}');
    await lab.field('text').fill('mine');
    await lab.press('Overview');
    await tryButton(page).click();
    await expect(lab.field('text')).toHaveValue('mine');
  });

  await test.step('Try opens a read-only tool and calls nothing, and a long group says what is out of view', async () => {
    const inputSchema = {
      type: 'object',
      properties: { n: { type: 'integer', minimum: 5, maximum: 5 } },
      required: ['n'],
    };
    const tools = range(100, (at) => ({
      name: `t${at}`,
      inputSchema,
      annotations: { readOnlyHint: at === 2 },
    }));
    const { received } = await visit({ methods: { 'tools/list': () => ({ tools }) } });
    const catalog = page.getByRole('navigation', { name: 'Catalog' });
    await expect(catalog).toContainText(/\d+ more below/);
    await tryButton(page).click();
    await expect(page).toHaveURL(/tool=t2$/);
    await expect(lab.field('n')).toHaveValue('5');
    expect(received('tools/call')).toEqual([]);
    await lab.list('Tools').press('End');
    await expect(catalog).toContainText(/\d+ more above/);
    await page.getByRole('searchbox', { name: 'Filter' }).fill('t99');
    await expect(catalog).not.toContainText('more');
  });
});
