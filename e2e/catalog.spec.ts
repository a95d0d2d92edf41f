import { RpcError } from '../test-support/servers/host.mjs';
import { methods, range } from '../test-support/servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { expect, test } from './support/fixtures';

test('a selection holds', async ({ lab, page, visit }) => {
  for (const era of ['modern', 'legacy']) {
    await test.step(`list-changes in the ${era} era: new prompts appear, selection and arguments stay`, async () => {
      const server = await visit({ ...scenarios['list-changes'], eras: [era] });
      await expect.poll(() => server.state.streams.size).toBe(1);
      await lab.get('echo', { text: 'kept' });
      await expect(lab.option('added0')).toBeVisible();
      await lab.press('Get');
      await expect(lab.option('added1')).toBeVisible();
      await expect(lab.option('echo')).toHaveAttribute('aria-selected', 'true');
      await expect(lab.field('text')).toHaveValue('kept');
    });
  }

  await test.step('odd-names: each can be picked and linked to, and names arrive unchanged', async () => {
    await visit('odd-names');
    for (const [name, json] of [
      ['résumé 要約', '{"né le":"1"}'],
      ['a/b?c#d', '{"x.y":"2","__proto__":"3"}'],
      ['constructor', '{}'],
    ]) {
      await lab.get(name, JSON.parse(json));
      await expect(lab.messages).toContainText(`${name} got ${json}`);
      const link = await lab.copied(lab.button('Copy link'));
      await lab.press('Reset');
      await page.goto('about:blank');
      await page.goto(link);
      await lab.press('Get');
      await expect(lab.messages).toContainText(`${name} got ${json}`);
    }
  });
});

test('a list shows what it can of a server that is off the specification, or slow', async ({
  lab,
  page,
  visit,
}) => {
  await test.step('paged: an empty cursor and an empty page are not the end', async () => {
    await visit('paged');
    await expect(lab.list().getByRole('option')).toHaveCount(30);
  });

  await test.step('cursor-loop: lists echo once, and warns', async () => {
    await visit('cursor-loop');
    await expect(page.getByText(/repeats the cursor/)).toBeVisible();
    await expect(lab.list().getByRole('option')).toHaveCount(1);
  });

  await test.step('bad-items: the sound items work and the rest are flagged', async () => {
    await visit('bad-items');
    await expect(page.getByText(/“No name”.*has no name/)).toBeVisible();
    await expect(page.getByText(/resources is null/)).toBeVisible();
    await lab.get('echo', { text: 'x' });
    await expect(lab.messages).toContainText('echo got');
    await lab.get('nulls');
    await expect(lab.messages).toContainText('nulls got {}');
  });

  await test.step('prompts stay in view under many tools, and a failing list hides nothing else', async () => {
    const tools = range(500, (index) => ({ name: `tool_${index}`, inputSchema: { type: 'object' } }));
    const fail = () => Promise.reject(new RpcError(-32603, 'Disk on fire'));
    await visit({ methods: methods({ 'tools/list': () => ({ tools }), 'resources/list': fail }) });
    await expect(lab.option('tool_0', 'Tools')).toBeVisible();
    await expect(lab.option('echo')).toBeInViewport({ ratio: 0.9 });
    await expect(page.getByText(/resources\/list failed: Disk on fire/)).toBeVisible();
  });

  await test.step('a stalled page or list does not hide what has loaded', async () => {
    const never = () => new Promise(() => {});
    await visit({
      methods: {
        'prompts/list': ({ cursor }) =>
          cursor ? never() : { prompts: [{ name: 'early' }], nextCursor: 'more' },
        'resources/list': () => ({ resources: [{ name: 'note', uri: 'notes://a' }] }),
        'resources/templates/list': never,
      },
    });
    await expect(lab.option('early')).toBeVisible();
    await expect(lab.option('note', 'Resources')).toBeVisible();
  });
});

test('a prompt stays where it first appeared, whether the tools come just after it or long after', async ({
  lab,
  page,
  serve,
}) => {
  await page.addInitScript(() => {
    window.places = new Set();
    new MutationObserver(() => {
      const row = document.querySelector('[role=listbox][aria-label=Prompts] [role=option]');
      if (row) window.places.add(row.getBoundingClientRect().top);
    }).observe(document, { childList: true, subtree: true });
  });
  for (const toolsDue of [() => page.waitForTimeout(100), () => lab.option('echo').waitFor()]) {
    const tools = range(60, (index) => ({ name: `tool${index}`, inputSchema: { type: 'object' } }));
    const server = await serve({
      methods: methods({ 'tools/list': () => toolsDue().then(() => ({ tools })) }),
    });
    await page.goto('about:blank');
    await lab.connect(server.url);
    await expect(lab.option('tool0', 'Tools')).toBeVisible();
    await expect(lab.option('echo')).toBeInViewport({ ratio: 0.9 });
    expect(await page.evaluate(() => [...window.places])).toHaveLength(1);
  }
});

test('a list of 10,000 prompts', async ({ lab, page, visit }) => {
  const server = await visit('many');
  await expect(lab.option('prompt_0')).toHaveAttribute('aria-setsize', '10000');

  await test.step('a long list draws the rows in view, wherever it is scrolled', async () => {
    await lab.list().evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    await expect(lab.option('prompt_5000')).toBeInViewport();
    expect(await lab.list().getByRole('option').count()).toBeLessThan(60);
    await lab.list().press('End');
    await expect(lab.option('prompt_9999')).toBeInViewport({ ratio: 0.9 });
    await lab.list().press('Home');
    await expect(lab.option('prompt_0')).toBeInViewport({ ratio: 0.9 });
  });

  await test.step('a long list is virtualised, filters, and follows the keyboard without sending anything', async () => {
    expect(await lab.list().getByRole('option').count()).toBeLessThan(60);
    await lab.list().press('End');
    await expect(lab.option('prompt_9999')).toBeInViewport();
    await lab.list().press('ArrowUp');
    await expect(page.getByRole('heading', { name: '/prompt_9998' })).toBeVisible();

    await page.getByRole('searchbox', { name: 'Filter' }).fill('prompt_1');
    await page.keyboard.press('Enter');
    await expect(lab.option('prompt_1')).toHaveAttribute('aria-selected', 'true');

    await page.getByRole('button', { name: /^Prompts/ }).click();
    await expect(lab.list()).toBeHidden();
    await page.getByRole('searchbox', { name: 'Filter' }).fill('PROMPT_4321');
    await expect(lab.list().getByRole('option')).toHaveText(['prompt_4321']);
    expect(server.received('prompts/get')).toEqual([]);
  });
});
