import { startAsking } from '../test-support/servers/asking.mjs';
import { expect, test } from './support/fixtures';

test('resources are read', async ({ lab, page, visit, own }) => {
  await test.step('a URI typed by hand is read', async () => {
    await lab.open();
    await lab.press('Type a URI');
    await lab.dialog.getByRole('textbox').fill('orders://A-1002');
    await lab.expectAccessible();
    await lab.press('Open');
    await lab.press('Read');
    await expect(lab.messages).toContainText('Office chair');
  });

  await test.step('a template has a field for each variable, completes, and shows its URI', async () => {
    await lab.pick('order', 'Resources');
    await lab.field('id').fill('A');
    await lab.suggestions.last().click();
    await expect(lab.form).toContainText('orders://A-1003');
    await lab.press('Read');
    await expect(lab.messages).toContainText('Notebook set');

    await visit({
      methods: {
        'resources/list': () => ({ resources: [] }),
        'resources/templates/list': () => ({
          resourceTemplates: [{ name: 'search', uriTemplate: 'docs://{+path}/x{?q,page}' }],
        }),
        'resources/read': ({ uri }) => ({ contents: [{ uri, text: `Read ${uri}` }] }),
      },
    });
    await lab.pick('search', 'Resources');
    await lab.field('path').fill('a/b');
    await lab.field('q').fill('é &');
    await lab.press('Read');
    await expect(lab.messages).toContainText('Read docs://a/b/x?q=%C3%A9%20%26');
  });

  await test.step('a subscription in the 2026-07-28 era shows each update, a missed one too, and leaves an earlier run open', async () => {
    const server = await own(startAsking());
    await lab.connect(server.url);
    await lab.pick('clock', 'Resources');
    await lab.form.getByRole('switch', { name: 'Subscribe' }).click();
    await lab.wire.getByRole('searchbox').fill('notes://clock');
    await expect(lab.traffic.filter({ hasText: 'acknowledged' })).toBeVisible();
    for (const tick of [1, 2]) {
      server.tick();
      await expect(lab.messages).toContainText(`Tick ${tick}`);
    }

    const setHidden = (value) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await setHidden(true);
    server.tick();
    await setHidden(false);
    await expect(lab.messages).toContainText('Tick 3');

    const recent = lab.result.getByLabel('Recent runs');
    await recent.selectOption({ index: 2 });
    server.tick();
    await expect(recent.getByRole('option')).toHaveCount(4);
    await expect(lab.form).toContainText('has been read again since');
    await expect(lab.messages).toContainText('Tick 1');
    await lab.press('Show the latest');
    await expect(lab.messages).toContainText('Tick 4');
  });
});
