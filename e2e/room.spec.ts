import { PNG, range } from './servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { EVERYTHING } from './support/processes.mjs';

const WHOLE = { ratio: 0.99 };
const REFERENCE = ['--', process.execPath, EVERYTHING, 'stdio'];

const offering = (tools, result = { content: [] }) => ({
  methods: {
    'tools/list': () => ({ tools: tools.map((tool) => ({ inputSchema: { type: 'object' }, ...tool })) }),
    'tools/call': () => result,
  },
});

test('the reference server has 18 items in view, and its view outlasts Learn and Restart', async ({
  lab,
  page,
  command,
}) => {
  await page.goto((await command(REFERENCE, { env: {} })).link);
  await lab.get('simple-prompt');
  await expect(lab.option('echo', 'Tools')).toBeVisible();
  await expect(lab.list('Resources')).toBeVisible();
  const wholeRows = await page
    .getByRole('navigation', { name: 'Catalog' })
    .getByRole('option')
    .evaluateAll(
      (rows) =>
        new Promise((resolve) => {
          const observer = new IntersectionObserver((seen) =>
            resolve(seen.filter(({ intersectionRatio }) => intersectionRatio > 0.99).length),
          );
          for (const row of rows) observer.observe(row);
        }),
    );
  expect(wholeRows).toBeGreaterThanOrEqual(18);
  const [first, last] = await Promise.all(
    ['Overview', 'Changes'].map((name) => lab.button(name).boundingBox()),
  );
  expect(last.y, 'the pages share one row').toBe(first.y);
  await expect(lab.list().getByRole('option').last()).toBeInViewport(WHOLE);

  await lab.tab('Raw');
  const raw = lab.result.getByRole('group', { name: 'Raw reply' });
  await page.getByRole('link', { name: 'Learn' }).click();
  await expect(lab.result).toBeHidden();
  await page.getByRole('link', { name: 'Explore', exact: true }).click();
  await expect(lab.option('simple-prompt')).toHaveAttribute('aria-selected', 'true');
  await expect(raw).toContainText('simple prompt');

  await lab.press('Clear the log');
  await lab.press('Restart');
  await lab.wire.getByRole('searchbox').fill('prompts/list');
  await expect(lab.traffic.first()).toBeVisible();
  await expect(raw).toContainText('simple prompt');
  await lab.get('args-prompt', { city: 'Oslo' });
  await expect(lab.messages).toContainText('Oslo');
});

test('on a phone with the Wire open, neither Get nor the result is cut off', async ({
  lab,
  page,
  command,
}) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto((await command(REFERENCE, { env: {} })).link);
  await lab.press('Wire');
  await lab.pick('simple-prompt');
  await expect(lab.button('Get')).toBeInViewport(WHOLE);
  await lab.press('Get');
  await expect(lab.messages).toBeInViewport(WHOLE);
  await lab.press('Wire');
  await expect(lab.button('Get')).toBeInViewport(WHOLE);
  await expect(lab.messages).toBeInViewport(WHOLE);
});

test('titles, icons and annotations show, a long description folds, and no icon is fetched', async ({
  lab,
  page,
  visit,
  serve,
}) => {
  const remote = `${(await serve('plain')).origin}/icon.png`;
  const inline = `data:image/png;base64,${PNG}`;
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  const annotations = { audience: ['user', 'assistant'], priority: 0, lastModified: '2026-01-12T15:00:58Z' };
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

test('a result of structuredContent alone is shown as that, with its base64 folded', async ({
  lab,
  visit,
}) => {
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
  await expect(lab.button('Fold base64')).toBeFocused();
  const find = await lab.button('Find').boundingBox();
  const raw = await lab.result.getByRole('group', { name: 'Raw reply' }).boundingBox();
  expect(raw.y, 'a long reply starts below the header').toBeGreaterThanOrEqual(find.y + find.height);
  await lab.press('Fold base64');
  await expect(lab.result).not.toContainText(data);
  await lab.press('Find');
  await lab.result.getByLabel('Text to find').fill(data.slice(0, 20));
  await expect(lab.result.locator('mark')).toHaveText(data.slice(0, 20));
});
