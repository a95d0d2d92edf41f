import { ownIssuer } from './servers/own-issuer.mjs';
import { methods } from './servers/parts.mjs';
import { startProtected } from './servers/protected.mjs';
import { expect, test } from './support/fixtures';
import { Lab } from './support/lab';

async function openPopup(lab) {
  const [popup] = await Promise.all([
    lab.page.context().waitForEvent('page'),
    lab.press('Sign in', lab.dialog),
  ]);
  await popup.getByRole('button', { name: 'Allow' }).waitFor();
  return popup;
}

async function signIn(lab) {
  const popup = await openPopup(lab);
  // The window closes itself, perhaps before the click has returned.
  await Promise.all([
    popup.waitForEvent('close'),
    popup.getByRole('button', { name: 'Allow' }).evaluate((button) => void setTimeout(() => button.click())),
  ]);
}

for (const how of ['on a static host', 'through the relay']) {
  test(`${how}: register, sign in, refresh, step up and sign out`, async ({ lab, page, own, command }) => {
    const isRelayed = how === 'through the relay';
    const server = await own(startProtected({ cors: !isRelayed }));
    if (isRelayed) await page.goto((await command([server.url])).link);
    else await lab.connect(server.url);
    await signIn(lab);
    await lab.get('review', { book: 'Emma' });
    await expect(lab.messages).toHaveCount(2);
    await expect(lab.header.getByText('via relay')).toHaveCount(isRelayed ? 1 : 0);

    await lab.field('book').blur();
    server.expireTokens();
    await lab.get('review', { book: 'Dune' });
    await expect(lab.messages.last()).toContainText('Review Dune.');
    expect(server.grants).toEqual(['authorization_code', 'refresh_token']);

    await lab.get('edit');
    await expect(lab.dialog).toContainText('read write');
    await signIn(lab);
    await expect(lab.result).toContainText('empty list');
    await lab.pick('review');
    await expect(lab.field('book')).toHaveValue('Dune');

    const log = (await lab.saved(await lab.reviewed('Export the log'))).bytes.toString();
    for (const step of [
      '/metadata',
      'openid-configuration',
      '/reg',
      'code_challenge=',
      'resource=',
      'code=••••••',
      'code_verifier=••••••',
      'refresh_token=••••••',
    ]) {
      expect(log).toContain(step);
    }
    const stored = await page.evaluate(() => JSON.stringify(localStorage));
    for (const token of server.seenTokens) expect(log + stored).not.toContain(token);

    await lab.press('Server settings');
    await lab.press('Sign out');
    await expect(page.getByText(/signed out.*have been revoked/)).toBeVisible();
    await lab.press('Connect');
    await expect(lab.button('Sign in', lab.dialog)).toBeVisible();
  });
}

/** A window that a page opens gets a copy of its session storage, as a duplicated tab does. */
async function duplicate({ page, siteUrl }) {
  const [copy] = await Promise.all([
    page.context().waitForEvent('page'),
    page.evaluate(() => void open(location.href)),
  ]);
  return new Lab(copy, siteUrl);
}

for (const kept of ['in each tab', 'remembered']) {
  test(`tokens ${kept}: two tabs refresh at once, and Sign out clears both`, async ({ lab, page, own }) => {
    const server = await own(startProtected());
    await lab.connect(server.url);
    await signIn(lab);
    await expect(lab.option('review')).toBeVisible();
    if (kept === 'remembered') {
      await lab.press('Server settings');
      await page.getByLabel('Remember').check();
      await lab.press('Save and connect');
    }
    const tabs = [lab, await duplicate(lab)];
    for (const tab of tabs) await tab.pick('edit');
    for (const tab of tabs) {
      await tab.get('review', { book: 'Emma' });
      await expect(tab.messages).toHaveCount(2);
      await tab.field('book').fill('Dune');
      await tab.field('book').blur();
    }
    server.expireTokens();
    await Promise.all(tabs.map((tab) => tab.button('Get').evaluate((button) => button.click())));
    for (const tab of tabs) await expect(tab.messages.last()).toContainText('Review Dune.');
    expect(server.grants).toEqual(['authorization_code', 'refresh_token']);

    const token = [...server.seenTokens].at(-1);
    await lab.press('Server settings');
    await lab.press('Sign out');
    for (const tab of tabs) {
      await expect(tab.page.getByText(/signed out of .*, in every tab/)).toBeVisible();
      expect(await tab.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
        token,
      );
      await expect(tab.list()).toBeHidden();
    }
    expect([server.goodbyes.includes(token), await server.isValid(token)]).toEqual([true, false]);
  });
}

test('after invalid_scope the user chooses the scopes, and the other tab’s dialog closes', async ({
  lab,
  page,
  serve,
}) => {
  const { url } = await serve(ownIssuer({ scopes: ['read', 'admin'] }));
  await lab.connect(url);
  await lab.press('Sign in', lab.dialog);
  await expect(lab.alert).toContainText(/refused the scopes.*Asked for: read admin/s);
  await lab.press('Server settings');
  await page.getByLabel('Remember').check();
  await lab.press('Save and connect');
  await lab.dialog.getByRole('textbox', { name: 'Scopes' }).fill('read');
  await lab.expectAccessible();
  const other = await duplicate(lab);
  await other.press('Connect');
  await expect(other.button('Sign in', other.dialog)).toBeVisible();
  await lab.press('Sign in', lab.dialog);
  for (const tab of [lab, other]) await expect(tab.option('echo')).toBeVisible();
  await expect(other.dialog).toBeHidden();

  await lab.press('Server settings');
  await page.getByLabel('Scopes').fill('read write');
  await lab.press('Save and connect');
  await expect(lab.dialog).toContainText('Access asked for: read write.');
});

test('without registration the failure lists what was tried, and a typed client ID works', async ({
  lab,
  page,
  own,
}) => {
  const client = {
    client_id: 'typed-in',
    token_endpoint_auth_method: 'none',
    grant_types: ['authorization_code', 'refresh_token'],
    redirect_uris: [`${lab.siteUrl}oauth-callback.html`],
  };
  await lab.connect((await own(startProtected({ clients: [client] }))).url);
  await expect(lab.alert).toContainText(/Signing in failed.*Tried.*metadata → 200.*enter its ID/s);
  await lab.press('Add credentials');
  await page.getByText('OAuth client').click();
  await page.getByLabel('Client ID').fill('typed-in');
  await lab.press('Save and connect');
  await signIn(lab);
  await expect(lab.option('review')).toBeVisible();
});

test('an answer with the wrong state or issuer is refused', async ({ lab, own, context }) => {
  const server = await own(startProtected());
  let state;
  context.on('request', (request) => (state = new URL(request.url()).searchParams.get('state') ?? state));
  await lab.connect(server.url);
  for (const [query, words] of [
    [() => 'code=x&state=other', 'does not belong to this sign-in'],
    [() => `code=x&state=${state}&iss=http://other.test`, /issuer/i],
  ]) {
    const popup = await openPopup(lab);
    await popup.evaluate(
      (url) => void setTimeout(() => location.assign(url)),
      `${lab.siteUrl}oauth-callback.html?${query()}`,
    );
    await expect(lab.alert).toContainText(words);
    await lab.press('Try again');
  }
  expect(server.grants).toEqual([]);
});

/** A server that is its own authorization server, and says no more than this. */
const announcing = (metadata) => ({
  methods: methods(),
  intercept({ req, res, url }) {
    const base = `http://${req.headers.host}/custom`;
    if (req.method === 'OPTIONS') return false;
    if (url.pathname === '/custom/metadata')
      return res.end(JSON.stringify({ resource: `${base}/mcp`, authorization_servers: [base] }));
    if (req.method === 'POST')
      return res.writeHead(401, { 'www-authenticate': `Bearer resource_metadata="${base}/metadata"` }).end();
    const openId = { jwks_uri: base, subject_types_supported: [], id_token_signing_alg_values_supported: [] };
    const endpoints = { issuer: base, authorization_endpoint: `${base}/authorize`, token_endpoint: base };
    return res.end(
      JSON.stringify({
        ...openId,
        ...endpoints,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        client_id_metadata_document_supported: true,
        ...metadata,
      }),
    );
  },
});

test('a client ID metadata document is used, and only a web address is opened', async ({
  lab,
  page,
  serve,
  context,
}) => {
  const useDocument = async ({ url }) => {
    await lab.address.fill(url);
    await lab.press('Server settings');
    await page.getByText('OAuth client').click();
    await page.getByLabel('Client ID').fill('https://lab.example/client.json');
    await lab.press('Save and connect');
  };
  await lab.open();
  for (const address of ['javascript:alert(1)', 'my-app://open']) {
    await useDocument(await serve(announcing({ authorization_endpoint: address })));
    await expect(lab.alert).toContainText(/not a web address|Signing in failed/);
  }
  await useDocument(await serve(announcing({})));
  const [popup] = await Promise.all([context.waitForEvent('page'), lab.press('Sign in', lab.dialog)]);
  await expect(popup).toHaveURL(/client_id=https%3A%2F%2Flab.example%2Fclient.json/);
});
