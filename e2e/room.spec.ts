import { PNG, range } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

const WHOLE = { ratio: 0.99 };

const offering = (tools, result = { content: [] }) => ({
  methods: {
    'tools/list': () => ({ tools: tools.map((tool) => ({ inputSchema: { type: 'object' }, ...tool })) }),
    'tools/call': () => result,
  },
});

test('what is long or decorative leaves room for the work', async ({ lab, page, visit, serve }) => {
  await test.step('titles, icons and annotations show, a long description folds, and no icon is fetched', async () => {
    const remote = `${(await serve('plain')).origin}/icon.png`;
    const inline = `data:image/png;base64,${PNG}`;
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    const annotations = {
      audience: ['user', 'assistant'],
      priority: 0,
      lastModified: '2026-01-12T15:00:58Z',
    };
    await visit(
      offering(
        [
          {
            name: 'drop',
            title: 'Drop a table',
            description: range(80, (line) => `Line ${line} of the manual.`).join('\n'),
            icons: [{ src: remote }, { src: 'data:image/png;base64,', theme: 'dark' }, { src: inline }],
            annotations: { destructiveHint: true },
            inputSchema: { type: 'object', properties: { table: { type: 'string' } } },
          },
          {
            name: 'look',
            icons: [null, { src: 'javascript:alert(1)' }, { src: remote }],
            annotations: { title: 'Look around', readOnlyHint: true, destructiveHint: true },
          },
        ],
        { content: [{ type: 'text', text: 'Done', annotations }] },
      ),
    );
    const [drop, look] = ['drop', 'look'].map((name) => lab.option(name, 'Tools'));
    await expect(drop).toHaveAccessibleName('drop Drop a table Destructive');
    await expect(look).toHaveAccessibleName('look Look around Read-only');
    await expect(drop.locator('img')).toHaveAttribute('src', inline);
    await expect(look.locator('img')).toHaveCount(0);

    const header = page.getByRole('main').locator('header');
    await drop.click();
    await expect(header).toContainText(/Drop a table.*destructive/s);
    await expect(header.locator('img')).toHaveAttribute('src', inline);
    await expect(lab.field('table')).toBeInViewport(WHOLE);
    await lab.press('Show more');
    await expect(lab.field('table')).not.toBeInViewport();
    await lab.press('Show less');
    await lab.press('Call');
    await expect(lab.messages).toContainText(
      /audience: user, assistant.*priority: 0.*lastModified: 2026-01-12/,
    );
    await lab.expectAccessible();

    await look.click();
    await expect(header.getByRole('link')).toHaveAttribute('href', remote);
    await expect(lab.button('Show more')).toBeHidden();
    expect(fetched).not.toContain(remote);
  });

  await test.step('a result of structuredContent alone is shown as that, with its base64 folded', async () => {
    const data = Buffer.from(range(3072, (index) => index * 89)).toString('base64');
    await visit(offering([{ name: 'scan' }], { content: [], structuredContent: { data, pages: 2 } }));
    await lab.pick('scan', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText('The result has only structuredContent');
    await expect(lab.result).not.toContainText(/empty list|0 parts/);
    await expect(lab.result).not.toContainText(data.slice(0, 100));
    await lab.press('data: 3 KiB of base64');
    await expect(lab.result).toContainText(data);

    await lab.tab('Raw');
    await expect(lab.result).toContainText('{"data":"3 KiB of base64","pages":2}');
    expect(await lab.copied(lab.button('Copy all'))).toContain(data);
    await lab.press('3 KiB of base64');
    await expect(lab.result).toContainText(`{"data":"${data}","pages":2}`);
    await expect(lab.button('Collapse base64')).toBeFocused();
    const find = await lab.button('Find').boundingBox();
    const raw = await lab.result.getByRole('group', { name: 'Raw reply' }).boundingBox();
    expect(raw.y, 'a long reply starts below the header').toBeGreaterThanOrEqual(find.y + find.height);
    await lab.press('Collapse base64');
    await expect(lab.result).not.toContainText(data);
    await lab.press('Find');
    await lab.result.getByLabel('Text to find').fill(data.slice(0, 20));
    await expect(lab.result.locator('mark')).toHaveText(data.slice(0, 20));
  });
});
