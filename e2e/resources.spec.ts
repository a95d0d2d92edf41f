import { startAsking } from './servers/asking.mjs';
import { expect, test } from './support/fixtures';

test('a template has a field for each variable, completes, and shows its URI', async ({ lab, visit }) => {
  await lab.open();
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

test('a URI typed by hand is read', async ({ lab }) => {
  await lab.open();
  await lab.press('Type a URI');
  await lab.dialog.getByRole('textbox').fill('orders://A-1002');
  await lab.press('Open');
  await lab.press('Read');
  await expect(lab.messages).toContainText('Office chair');
});

test('a subscription in the 2026-07-28 era shows each update', async ({ lab, own }) => {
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
});
