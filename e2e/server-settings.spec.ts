// Where a server's settings are kept, which of them are secret, and what becomes of its tokens.
import { writeFileSync } from 'node:fs';
import { ownIssuer } from '../test-support/servers/own-issuer.mjs';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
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

async function newTab(lab, address = lab.page.url()) {
  const other = new Lab(await lab.page.context().newPage(), lab.siteUrl);
  await other.page.goto(address);
  return other;
}

async function importServer(lab, entry, values = {}) {
  await lab.press('Recent servers');
  await lab.page.getByRole('menuitem', { name: 'Import from' }).click();
  await lab.page.getByLabel('Configuration').fill(JSON.stringify({ mcpServers: { shop: entry } }));
  for (const [label, value] of Object.entries(values)) await lab.page.getByLabel(label).fill(value);
  await lab.press('Add 1 server');
  await lab.press('Done');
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
  const other = await newTab(lab);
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
  const other = await newTab(lab);
  await other.pick('echo');
  await expect(other.field('text')).toHaveValue('Mine');
  expect([last.headers['x-tenant'], last.headers['x-team']]).toEqual(['acme', undefined]);
});

test('a random part of an address is hidden and left out of a link, until the user says otherwise', async ({
  lab,
  page,
  serve,
  browser,
}) => {
  const { url, last } = await watched(serve);
  const addressWith = (part) => url.replace(/mcp$/, `${part}/mcp`);
  await lab.connect(addressWith(KEY));
  await expect(lab.option('echo')).toBeVisible();
  await expect(lab.address).toHaveValue(addressWith('******'));
  await lab.press('Recent servers');
  await expect(page.locator('body')).not.toContainText(KEY);
  await page.keyboard.press('Escape');
  await lab.pick('echo');
  const link = await lab.copied(await lab.reviewed('Copy link'));
  expect(link).not.toContain(KEY);

  await expect((await newTab(lab, link)).form).toBeVisible();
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

test('a failure to connect hides the random part of the address', async ({ lab, visit }) => {
  await visit('bearer', `?door=${KEY}`);
  await expect(lab.alert).toContainText('door=••••••');
  await expect(lab.alert).not.toContainText(KEY);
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
  await expect((await newTab(lab)).option('echo')).toBeVisible();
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

test('an imported key is sent by a server that is open, in view or not', async ({ lab, serve }) => {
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

test('the key in an address outlasts Escape in the settings, and Remove with Undo', async ({
  lab,
  page,
  serve,
}) => {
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

/** Each sign-in gets a refresh token of its own. */
async function signedIn(lab, serve) {
  let count = 0;
  const issuer = ownIssuer({
    metadata: (base) => ({ revocation_endpoint: `${base}/revoke` }),
    token: (_, json) =>
      json({ access_token: 'letmein', token_type: 'Bearer', refresh_token: `refresh-${++count}` }),
  });
  const { url } = await serve(issuer);
  await lab.connect(url);
  await signIn(lab);
  const revoked = () =>
    issuer.steps
      .filter(({ params }) => params.token_type_hint === 'refresh_token')
      .map(({ params }) => params.token)
      .toSorted((a, b) => a.localeCompare(b));
  return { url, revoked };
}

async function signIn(lab) {
  await lab.press('Sign in', lab.dialog);
  await expect(lab.option('echo')).toBeVisible();
}

const changing = (label) => async (lab) => {
  await lab.press('Server settings');
  await lab.page.getByText('OAuth client').click();
  await lab.page.getByLabel(label).fill('other');
  await lab.press('Save and connect');
};

const ENDINGS = {
  'Erase everything': async (lab) => {
    for (const name of ['Your work', 'Erase everything', 'Erase it all']) await lab.press(name);
  },
  'Remove this server': async (lab) => {
    for (const name of ['Server settings', 'Remove this server']) await lab.press(name);
  },
  'changing Scopes': changing('Scopes'),
  'changing the client ID': changing('Client ID'),
};

for (const [name, end] of Object.entries(ENDINGS))
  test(`${name} revokes the tokens of every tab, also of one that returns later`, async ({ lab, serve }) => {
    const { revoked } = await signedIn(lab, serve);
    const other = await newTab(lab);
    await signIn(other);
    const away = await newTab(lab);
    await signIn(away);
    await away.open('icon.svg');
    await end(lab);
    await expect.poll(revoked).toEqual(['refresh-1', 'refresh-2']);
    await expect(other.option('echo')).toBeHidden();
    await away.open();
    await expect.poll(revoked).toEqual(['refresh-1', 'refresh-2', 'refresh-3']);
    expect(await away.page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('refresh-');
  });

test('after Sign out, undoing an import does not bring the tokens back', async ({ lab, page, serve }) => {
  const { url, revoked } = await signedIn(lab, serve);
  await importServer(lab, { url, headers: { 'X-Api-Key': 'imported' } });
  await lab.press('Server settings');
  await lab.press('Sign out');
  await expect.poll(revoked).toEqual(['refresh-1']);
  await lab.press('Undo');
  const stored = () => page.evaluate(() => JSON.stringify(sessionStorage));
  await expect.poll(stored).not.toContain('imported');
  expect(await stored()).not.toContain('refresh-1');
  await lab.press('Connect');
  await expect(lab.button('Sign in', lab.dialog)).toBeVisible();
});
