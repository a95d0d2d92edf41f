import { callChunks, ending, says, streams, words } from './servers/model.mjs';
import { methods, prompt, say } from './servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { expect, test } from './support/chat';
import { Lab } from './support/lab';

const TOKEN = 'open-sesame';
const UUID = '7c9e6679-7425-40de-944b-e07fc1f90ae7';
const SWAP = { methods: methods({ 'prompts/list': () => ({ prompts: [prompt('swap', 'token')] }) }) };

const textSaved = async (lab, button) => (await lab.saved(button)).bytes.toString();

test('what a server sends back is never stored, so no tab can export it', async ({
  lab,
  page,
  context,
  chat,
  visit,
}) => {
  const echo = (_, { req: { headers, url } }) => ({
    messages: [say(`You sent ${headers.authorization} and\n${headers['x-auth-key']}. See ${url}`)],
  });
  await visit(
    {
      methods: methods({ 'prompts/list': () => ({ prompts: [prompt('who')] }), 'prompts/get': echo }),
    },
    '?api_key=hunter2',
  );
  await lab.press('Server settings');
  await page.getByLabel('Bearer token').fill(TOKEN);
  await lab.press('Add a header');
  await page.getByLabel('Header name').fill('X-Auth-Key');
  await page.getByLabel('Header value').fill(UUID);
  await lab.press('Save and connect');
  await lab.get('who');
  await expect(lab.messages).toContainText(UUID);
  // The result stays on screen, with a token that the settings no longer have.
  await lab.press('Server settings');
  await page.getByLabel('Bearer token').fill('its-successor');
  await lab.press('Save and connect');
  await lab.press('Save as a case');
  await lab.press('Save');
  await lab.press('Done');
  await lab.press('Use in chat');
  await expect(chat.log).toContainText('You sent Bearer •••••• and');

  const exported = async (tab) => {
    await tab.press('Your work');
    const file = await textSaved(tab, tab.button('Export'));
    await tab.page.keyboard.press('Escape');
    expect(file).toContain('You sent Bearer {{*}} and\\n{{*}}.');
    for (const secret of [TOKEN, UUID, 'hunter2']) expect(file).not.toContain(secret);
  };
  await exported(lab);
  const other = new Lab(await context.newPage(), lab.siteUrl);
  await other.open('#/learn');
  await exported(other);
  await lab.press('Server settings');
  await lab.press('Remove this server');
  await exported(lab);
});

test('what a model sends back is not stored either, and its tool still gets the value', async ({
  lab,
  page,
  chat,
  endpoint,
}) => {
  // The key is also an order's id, so that the tool's answer shows what it was sent.
  const key = 'A-1001';
  const call = callChunks(['look_up_order', JSON.stringify({ order_id: key })]);
  const model = await endpoint(
    [streams(words(`Your key is ${key}.`), call, ending('tool_calls')), says('Done.')],
    { key },
  );
  await chat.open();
  await chat.useModel(model.url, key);
  await chat.send('Hello');
  await lab.press('Approve');
  await expect(chat.log).toContainText(/Your key is ••••••.*Desk lamp/s);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(key);
});

test('a guess is listed and stays, and importing it masked leaves the real draft', async ({
  lab,
  page,
  visit,
}) => {
  await visit(SWAP);
  await lab.get('swap', { token: 'ethereum' });
  await lab.press('Your work');
  const save = await lab.reviewed('Export');
  await expect(
    page.getByRole('checkbox', { name: /“token”.*Arguments of swap.*ethereum/ }),
  ).not.toBeChecked();
  await lab.expectAccessible();
  expect(await textSaved(lab, save)).toContain('ethereum');

  const { bytes } = await lab.saved(await lab.reviewed('Export', { tickAll: true }));
  expect(bytes.toString()).not.toContain('ethereum');
  await page
    .getByLabel('Import a workspace')
    .setInputFiles({ name: 'w.json', mimeType: 'application/json', buffer: bytes });
  await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
  await lab.press('Connect');
  await expect(lab.field('token')).toHaveValue('ethereum');
});

test('a masked input in an address, and an HTTP+SSE session id, stay in the tab', async ({
  lab,
  page,
  serve,
}) => {
  const paths = [];
  const server = await serve({
    ...scenarios['old-sse'],
    intercept: ({ url }) => void paths.push(url.pathname),
  });
  const addressWith = (key) => `${server.origin}/custom/${key}/mcp`;
  const config = {
    inputs: [{ id: 'key', description: 'Your key', password: true }],
    servers: { keyed: { url: addressWith('${input:key}') } },
  };
  await lab.open();
  await expect(lab.list()).toBeVisible();
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(config));
  await lab.address.press('ControlOrMeta+v');
  await page.getByLabel('Your key').fill(TOKEN);
  await lab.press('Add 1 server');
  await lab.press('Done');
  await lab.connect(addressWith(TOKEN));
  await lab.get('echo', { text: 'Hello' });
  await expect(lab.address).toHaveValue(addressWith('******'));
  expect(paths).toContain(`/custom/${TOKEN}/mcp`);

  const link = await lab.copied(await lab.reviewed('Copy link'));
  await lab.press('Show this exchange');
  const log = await textSaved(lab, await lab.reviewed('Export the log'));
  expect(log).toContain('stream=••••••');
  expect(log).not.toContain([...server.state.oldSse.keys()].at(-1));
  await lab.traffic.filter({ hasText: 'GET' }).first().click();
  const curl = await lab.copied(await lab.reviewed('Copy as curl'));
  expect(curl).toContain('"${INPUT_KEY:?}"');
  await lab.press('Your work');
  const work = await textSaved(lab, lab.button('Export'));
  expect(link + log + curl + work + page.url()).not.toContain(TOKEN);

  await page.goto('about:blank');
  await lab.open(`#/explore?server=${encodeURIComponent(addressWith('key-of-a-link'))}`);
  await expect(page.getByText('another key for the server than yours')).toBeVisible();
  await expect(lab.option('echo')).toBeVisible();
  expect(paths.join()).not.toContain('key-of-a-link');

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(lab.alert).toContainText('Part of this address is secret');
  await lab.connect(addressWith(TOKEN));
  await lab.pick('echo');
  await expect(lab.field('text')).toHaveValue('Hello');
});
