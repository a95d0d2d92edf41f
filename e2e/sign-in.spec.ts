import { ownIssuer } from '../test-support/servers/own-issuer.mjs';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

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
  const other = await lab.duplicate();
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
