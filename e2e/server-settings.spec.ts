// Where a server's settings are kept, and which of them are secret.
import { writeFileSync } from 'node:fs';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { importServer } from './support/import-server';
import { Lab } from './support/lab';

const KEY = 'q7Zk2Lm9Xw4Rt8Bn3Vc6';

/** A server that answers at any path, and notes the address and headers of its latest POST. */
async function watched(serve) {
  const last = {};
  const { url } = await serve({
    methods: methods(),
    intercept({ req, url: asked }) {
      if (req.method === 'POST') Object.assign(last, { url: req.url, headers: req.headers });
      asked.pathname = '/custom/mcp';
      return false;
    },
  });
  return { url, last };
}

async function pickShop(lab) {
  await lab.press('Recent servers');
  await lab.page.getByRole('menuitem', { name: 'shop' }).click();
  await expect(lab.option('echo')).toBeVisible();
}

const store = (page, area, records) =>
  page.evaluate(
    ([name, entries]) => {
      for (const [id, data] of entries)
        window[name].setItem(`mcp-lab:${id}`, JSON.stringify({ version: 1, data }));
    },
    [area, Object.entries(records)],
  );

test('a header’s Secret box follows the rule until it is touched, and a plain header is kept', async ({
  lab,
  page,
  serve,
}) => {
  const { url, last } = await watched(serve);
  await lab.connect(url);
  await lab.press('Server settings');
  const box = page.getByRole('checkbox', { name: 'Secret', exact: true }).last();
  for (const [name, value, isSecret] of [
    ['X-Tenant', 'acme', false],
    ['X-Api-Key', 'letmein', true],
    ['X-Build', KEY, true],
  ]) {
    await lab.press('Add a header');
    await page.getByLabel('Header name').last().fill(name);
    await page.getByLabel('Header value').last().fill(value);
    await expect(box).toBeChecked({ checked: isSecret });
  }
  await box.uncheck();
  await page.getByLabel('Header value').last().fill(`${KEY}2`);
  await lab.press('Save and connect');
  await expect(lab.option('echo')).toBeVisible();

  await lab.press('Your work');
  const { bytes } = await lab.saved(lab.button('Export'));
  const { records } = JSON.parse(bytes);
  expect(records[`server:${url}`].data.headers).toEqual([
    ['X-Tenant', 'acme'],
    ['X-Build', `${KEY}2`],
  ]);
  expect(String(bytes)).not.toContain('letmein');

  records[`server:${url}`].data.headers = [
    ['X-Tenant', 'other'],
    ['x-api-key', 'theirs'],
  ];
  await lab.choose('Import a workspace', 'work.json', JSON.stringify({ ...JSON.parse(bytes), records }));
  await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
  await lab.press('Connect');
  await expect.poll(() => last.headers).toMatchObject({ 'x-tenant': 'other', 'x-api-key': 'letmein' });
});

test('an import’s plain inputs and headers reach a new tab, and its secrets do not', async ({
  lab,
  serve,
}) => {
  const { url, last } = await watched(serve);
  await lab.open();
  const headers = { 'X-Size': '${PAGE_SIZE}', 'X-Door': '${API_KEY}' };
  await importServer(
    lab,
    { url: `${url}?region=\${REGION}&code=US`, headers },
    { REGION: 'eu', PAGE_SIZE: '5', API_KEY: 'letmein' },
  );
  const other = await lab.newTab();
  await pickShop(other);
  await expect(other.address).toHaveValue(`${url}?region=eu&code=US`);
  expect([last.url, last.headers['x-size'], last.headers['x-door']]).toEqual([
    '/custom/mcp?region=eu&code=US',
    '5',
    undefined,
  ]);
});

test('plain headers that were stored with the secrets move, and so does work under a masked input', async ({
  lab,
  page,
  serve,
}) => {
  const { url, last } = await watched(serve);
  const former = `${url}?region=******`;
  await lab.open('icon.svg');
  await store(page, 'localStorage', {
    [`server:${former}`]: { name: 'shop' },
    [`draft:${JSON.stringify([former, 'prompt', 'echo'])}`]: '{"text":"Mine"}',
  });
  await store(page, 'sessionStorage', {
    [`tab-secret:${former}`]: {
      url: `${url}?region=eu`,
      inputs: [['input REGION', 'eu']],
      headers: [
        ['X-Tenant', 'acme'],
        ['X-Team', 'hidden'],
      ],
      plainHeaders: ['X-Tenant'],
    },
  });
  await lab.open();
  await importServer(lab, { url: `${url}?region=\${REGION}` }, { REGION: 'eu' });
  await pickShop(lab);
  expect(last.headers).toMatchObject({ 'x-tenant': 'acme', 'x-team': 'hidden' });
  const other = await lab.newTab();
  await other.pick('echo');
  await expect(other.field('text')).toHaveValue('Mine');
  expect([last.headers['x-tenant'], last.headers['x-team']]).toEqual(['acme', undefined]);
});

test('a key in the address', async ({ lab, page, serve, browser, visit }) => {
  await test.step('a random part of an address is hidden and left out of a link, until the user says otherwise', async () => {
    const { url, last } = await watched(serve);
    const addressWith = (part) => url.replace(/mcp$/, `${part}/mcp`);
    await lab.connect(addressWith(KEY));
    await expect(lab.option('echo')).toBeVisible();
    await expect(lab.address).toHaveValue(addressWith('******'));
    await lab.press('Recent servers');
    await expect(page.getByRole('menuitem').first()).toBeFocused();
    await expect(page.locator('body')).not.toContainText(KEY);
    await page.keyboard.press('Escape');
    await lab.pick('echo');
    const link = await lab.copied(await lab.reviewed('Copy link'));
    expect(link).not.toContain(KEY);

    await expect((await lab.newTab(link)).form).toBeVisible();
    const stranger = new Lab(await browser.newPage());
    await stranger.page.goto(link);
    await stranger.press('Connect');
    await expect(stranger.alert).toContainText('Type it in the place of ******');
    await stranger.connect(addressWith(KEY));
    await expect(stranger.form).toBeVisible();
    await stranger.page.close();

    await lab.connect(`${addressWith('******')}?page=2`);
    await expect.poll(() => last.url).toBe(`/custom/${KEY}/mcp?page=2`);
    await lab.press('Server settings');
    await expect(lab.dialog).toContainText(addressWith('******'));
    await lab.expectAccessible();
    await page.getByLabel('The random part of the address is a key').uncheck();
    await lab.press('Save and connect');
    await expect(lab.address).toHaveValue(`${addressWith(KEY)}?page=2`);
  });

  await test.step('a failure to connect hides the random part of the address', async () => {
    const key = 'h3Vd8Np5Ys1Gc7Fj4Qw9';
    await visit('bearer', `?door=${key}`);
    await expect(lab.alert).toContainText('door=••••••');
    await expect(lab.alert).not.toContainText(key);
  });
});

test('a changed header stays until the configuration’s own value changes', async ({
  lab,
  page,
  serve,
  command,
}) => {
  const { url, last } = await watched(serve);
  const file = test.info().outputPath('mcp.json');
  const start = (headers, ...more) => {
    writeFileSync(file, JSON.stringify({ mcpServers: { shop: { url, headers } } }));
    return command(['--config', file, '--server', 'shop', ...more]);
  };
  const first = await start({ 'X-Api-Key': 'one', 'X-Tenant': 'acme', 'X-Old': 'yes' });
  await page.goto(first.link);
  await expect(lab.option('echo')).toBeVisible();
  await lab.press('Server settings');
  await page.getByLabel('Header value').nth(0).fill('mine');
  await page.getByLabel('Header value').nth(1).fill('ours');
  await lab.press('Save and connect');
  await page.reload();
  await expect(lab.option('echo')).toBeVisible();
  expect(last.headers).toMatchObject({ 'x-api-key': 'mine', 'x-tenant': 'ours' });
  await expect((await lab.newTab()).option('echo')).toBeVisible();
  expect(last.headers).toMatchObject({ 'x-api-key': 'one', 'x-tenant': 'ours' });

  await page.goto('about:blank');
  await first.stop();
  const second = await start(
    { 'X-Api-Key': 'one', 'X-Tenant': 'globex' },
    '--port',
    new URL(first.link).port,
  );
  await page.goto(second.link);
  await expect(page.getByText('file replaced what you had set for the header x-tenant.')).toBeVisible();
  await expect.poll(() => last.headers).toMatchObject({ 'x-api-key': 'mine', 'x-tenant': 'globex' });
  expect(last.headers['x-old']).toBeUndefined();
});

test('a server’s key is replaced only on purpose', async ({ lab, page, serve }) => {
  await test.step('the key in an address outlasts Escape in the settings, and Remove with Undo', async () => {
    const { url, last } = await watched(serve);
    const expectSent = async (key, button) => {
      last.url = undefined;
      await lab.press(button);
      await expect.poll(() => last.url).toBe(`/custom/mcp?api_key=${key}`);
      await expect(lab.option('echo')).toBeVisible();
    };
    await lab.connect(`${url}?api_key=first`);
    await expect(lab.option('echo')).toBeVisible();
    for (const typed of [`${url}?api_key=second`, url]) {
      await lab.address.fill(typed);
      await lab.press('Server settings');
      await expect(lab.dialog).toBeVisible();
      await page.keyboard.press('Escape');
      await page.reload();
      await expectSent('first', 'Connect');
    }
    await lab.press('Server settings');
    await lab.press('Remove this server');
    await lab.press('Undo');
    await expectSent('first', 'Connect');

    await lab.address.fill(`${url}?api_key=second`);
    await lab.press('Server settings');
    await expectSent('second', 'Save and connect');
  });

  await test.step('an imported key is sent by a server that is open, in view or not', async () => {
    const { url, last } = await watched(serve);
    await lab.connect(url);
    await expect(lab.option('echo')).toBeVisible();
    await importServer(lab, { url, headers: { 'X-Api-Key': 'second' } });
    await expect.poll(() => last.headers['x-api-key']).toBe('second');
    await lab.connect('builtin:helpdesk');
    await importServer(lab, { url, headers: { 'X-Api-Key': 'third' } });
    await pickShop(lab);
    expect(last.headers['x-api-key']).toBe('third');
  });
});
