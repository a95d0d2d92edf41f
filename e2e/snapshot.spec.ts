import { readFileSync } from 'node:fs';
import { failing } from '../test-support/servers/failing.mjs';
import { FIRST, release, SECOND } from '../test-support/servers/releases.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';

const storedVisits = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if ((await indexedDB.databases()).length === 0) return [];
    const database = await done(indexedDB.open('keyval-store'));
    const records = await done(database.transaction('keyval').objectStore('keyval').getAll());
    database.close();
    const unpack = ({ packed }) =>
      new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).text();
    return Promise.all(
      records.map(async (record) => ({ size: record.packed.size, text: await unpack(record) })),
    );
  });

test('the page tells of changes since the last visit until they are seen, and compares with a file', async ({
  lab,
  page,
  visit,
}) => {
  const { offered, scenario } = release(FIRST);
  await visit(scenario);
  await lab.press('Changes');
  const changes = page.getByRole('region', { name: 'Changes' });
  await expect(changes).toContainText('There is no earlier visit');
  const { bytes } = await lab.saved(lab.button('Save a snapshot'));
  await lab.press('Overview');

  offered.tools = SECOND;
  const notice = page.getByText('definitions have changed since your last visit');
  for (let visits = 0; visits < 2; visits++) {
    await page.reload();
    await expect(notice).toContainText('3 changes: 2 breaking.');
  }
  await page.getByRole('link', { name: 'See what changed' }).click();
  await expect(changes.getByRole('insertion')).toHaveText('Send your notes too.');
  await lab.expectAccessible();
  await lab.press('Mark as seen');
  await expect(changes).toContainText('No changes.');
  await page.reload();
  await expect(changes).toContainText('No changes.');

  const choose = (buffer) =>
    page
      .getByLabel('Snapshot file')
      .setInputFiles({ name: 'old.json', mimeType: 'application/json', buffer });
  await choose(Buffer.from('{}'));
  await expect(changes.getByRole('alert')).toContainText('old.json: This is not a snapshot');
  await choose(bytes);
  await expect(changes).toContainText('Compared with old.json. 3 changes: 2 breaking.');
});

test('a visit to 10,000 tools is kept small and without the secret, until Erase', async ({
  lab,
  page,
  serve,
}) => {
  const tools = Array.from({ length: 10_000 }, (_, at) => ({ ...FIRST[0], name: `add_${at}` }));
  tools[0].description = 'Billed to hunter2hunter2.';
  const { url } = await serve(release(tools).scenario);
  await lab.open('icon.svg');
  await page.evaluate(
    (key) => sessionStorage.setItem(key, '{"version":1,"data":{"token":"hunter2hunter2"}}'),
    `mcp-lab:tab-secret:${url}`,
  );
  await lab.open(`#/explore?server=${encodeURIComponent(url)}`);
  await lab.connect(url);
  await expect.poll(async () => (await storedVisits(page)).length).toBe(1);
  const [{ size, text }] = await storedVisits(page);
  expect(size).toBeLessThan(100_000);
  expect([text.includes('Billed to {{secret:TOKEN}}.'), text.includes('hunter2')]).toEqual([true, false]);

  await lab.press('Your work');
  await lab.press('Erase everything');
  await Promise.all([page.waitForEvent('load'), lab.press('Erase it all')]);
  expect(await storedVisits(page)).toEqual([]);
});

test('long-ids: the page sends, saves and compares both values exactly', async ({ lab, page, visit }) => {
  const { received } = await visit(failing['long-ids']);
  await lab.pick('tide', 'Tools');
  await lab.field('gauge').selectOption('9007199254740993');
  await lab.press('Call');
  await expect.poll(() => received('tools/call')[0]?.raw).toContain('{"gauge":9007199254740993}');

  await lab.press('Changes');
  const changes = page.getByRole('region', { name: 'Changes' });
  const choose = (text) =>
    page
      .getByLabel('Snapshot file')
      .setInputFiles({ name: 'old.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  const saved = String((await lab.saved(lab.button('Save a snapshot'))).bytes);
  expect(saved).toMatch(/9007199254740992,\s+9007199254740993/);
  await choose(saved.replace('9007199254740993', '9007199254740995'));
  await expect(changes).toContainText('gauge no longer accepts 9007199254740995.');
  await choose(readFileSync(pathOf('e2e/stored/snapshot-1-rounded.json')));
  await expect(changes).toContainText('No changes.');
});
