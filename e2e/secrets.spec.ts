import { callChunks, ending, says, streams, words } from '../test-support/servers/model.mjs';
import { methods, prompt, say } from '../test-support/servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { FAKE_KEY } from '../test-support/servers/templates.mjs';
import { expect, test } from './support/chat';

const TOKEN = 'open-sesame';
const UUID = '7c9e6679-7425-40de-944b-e07fc1f90ae7';
const SWAP = { methods: methods({ 'prompts/list': () => ({ prompts: [prompt('swap', 'token')] }) }) };

const textSaved = async (lab, button) => (await lab.saved(button)).bytes.toString();

test('what a server sends back is never stored, so no tab can export it', async ({
  lab,
  page,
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
  await expect(chat.log).toContainText('You sent Bearer {{secret:TOKEN_2}} and');

  const exported = async (tab) => {
    await tab.press('Your work');
    const file = await textSaved(tab, tab.button('Export'));
    await tab.page.keyboard.press('Escape');
    expect(file).toContain('You sent Bearer {{secret:TOKEN_2}} and\\n{{secret:X_AUTH_KEY}}.');
    for (const secret of [TOKEN, UUID, 'hunter2']) expect(file).not.toContain(secret);
  };
  await exported(lab);
  await exported(await lab.newTab(`${lab.siteUrl}#/learn`));
  await lab.press('Server settings');
  await lab.press('Remove this server');
  await exported(lab);
});

const ECHOING = {
  methods: {
    'tools/list': () => ({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] }),
    'tools/call': (params) => ({ content: [{ type: 'text', text: JSON.stringify(params.arguments) }] }),
  },
};
const asksForEcho = (args, text = '') =>
  streams(words(text), callChunks(['echo', JSON.stringify(args)]), ending('tool_calls'));

test('secrets in Chat', async ({ lab, page, chat, serve, endpoint }) => {
  await test.step('a model gets no secret, and an approval gives a server only its own', async () => {
    const key = 'model-key-1';
    const server = await serve(ECHOING);
    const args = { own: '{{secret:API_KEY}}', other: key };
    const model = await endpoint([asksForEcho(args, `Your key is ${key}.`), says('Done.')], { key });
    await lab.connect(`${server.url}?api_key=${TOKEN}`);
    await expect(lab.list('Tools')).toBeVisible();
    await lab.header.getByRole('link', { name: 'Chat' }).click();
    await chat.useModel(model.url, key);
    await chat.send(`Use ${TOKEN}`);
    await expect(chat.log).toContainText('Your key is {{secret:MODEL_KEY}}.');
    await page.reload();
    await expect(lab.button('Approve')).toBeDisabled();
    await page.getByLabel('Value of MODEL_KEY').fill('typed "by" hand');
    await lab.press('Approve');
    await expect(chat.log).toContainText('Done.');
    expect(server.received('tools/call')[0].params.arguments).toEqual({
      own: TOKEN,
      other: 'typed "by" hand',
    });
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(key);
    await expect(chat.log).toContainText(`Use ${TOKEN}`);
    expect(JSON.stringify(model.received)).toContain('Use {{secret:API_KEY}}');
    expect(JSON.stringify(model.received)).not.toMatch(/open-sesame|hand/);
  });

  await test.step('an ordinary word stays, though it is the model’s key', async () => {
    const key = 'ollama';
    const server = await serve(ECHOING);
    const model = await endpoint([asksForEcho({ name: key }, 'Start ollama.'), says('Done.')], { key });
    await chat.open(server.url);
    await chat.useModel(model.url, key);
    await chat.send('Hello');
    await expect(lab.button('Approve')).toBeVisible();
    await page.reload();
    await lab.press('Approve');
    await expect(chat.log).toContainText(/Start ollama\..*"name": ?"ollama".*Done\./s);
    expect(server.received('tools/call')[0].params.arguments).toEqual({ name: key });
  });
});

const importWorkspace = (page, buffer) =>
  page
    .getByLabel('Import a workspace')
    .setInputFiles({ name: 'w.json', mimeType: 'application/json', buffer });

test('after an erasing, an import brings back ordinary words as they were, and asks for a secret', async ({
  lab,
  page,
  serve,
}) => {
  const { url } = await serve({ methods: methods() });
  const headers = { 'X-Readonly': 'true', 'X-Toolsets': 'issues', 'X-Api-Key': TOKEN };
  const text = `isError: true, in issues, with ${TOKEN}`;
  await lab.open();
  await expect(lab.list()).toBeVisible();
  await page.evaluate(
    (config) => navigator.clipboard.writeText(config),
    JSON.stringify({ mcpServers: { issues: { url, headers } } }),
  );
  await lab.address.press('ControlOrMeta+v');
  await lab.press('Add 1 server');
  await lab.press('Done');
  await lab.connect(url);
  await lab.get('echo', { text });
  for (const name of ['Save as a case', 'Save', 'Done']) await lab.press(name);
  await lab.press('Your work');
  const { bytes } = await lab.saved(await lab.reviewed('Export'));
  expect(bytes.toString()).toContain('isError: true, in issues, with {{secret:X_API_KEY_2}}');
  await lab.press('Erase everything');
  await Promise.all([page.waitForEvent('load'), lab.press('Erase it all')]);

  await lab.press('Your work');
  await importWorkspace(page, bytes);
  await page.getByLabel('Value of X_API_KEY').fill(TOKEN);
  await lab.expectAccessible();
  await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
  await lab.connect(url);
  await lab.pick('echo');
  await expect(lab.field('text')).toHaveValue(text);
  await lab.press('Your work');
  expect(await textSaved(lab, await lab.reviewed('Export'))).not.toContain(TOKEN);
});

test('the work of a removed server is exported without the keys of its address', async ({
  lab,
  page,
  serve,
}) => {
  const { origin } = await serve({ methods: methods() });
  await lab.connect(`${origin}/custom/${UUID}/mcp?api_key=${TOKEN}`);
  await lab.get('echo', { text: TOKEN });
  for (const name of ['Server settings', 'Remove this server', 'Your work']) await lab.press(name);
  expect(await textSaved(lab, await lab.reviewed('Export'))).not.toMatch(new RegExp(`${UUID}|${TOKEN}`));
  await page.reload();
  await lab.press('Your work');
  expect(await textSaved(lab, await lab.reviewed('Export'))).not.toContain(UUID);
});

test('what looks like a secret is listed before an export', async ({ lab, page, visit }) => {
  await test.step('a guess is listed and stays, and importing it masked leaves the real draft', async () => {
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
    await importWorkspace(page, bytes);
    await Promise.all([page.waitForEvent('load'), lab.press('Import')]);
    await lab.press('Connect');
    await expect(lab.field('token')).toHaveValue('ethereum');
  });

  await test.step('a vendor’s key that the audit found is replaced in its report by default', async () => {
    await visit({
      methods: methods({ 'prompts/list': () => ({ prompts: [{ name: 'a', description: FAKE_KEY }] }) }),
    });
    await lab.press('Audit');
    await lab.press('Run the audit');
    const report = await textSaved(lab, await lab.reviewed('Export the report'));
    expect(report).toContain('{{secret:KEY_');
    expect(report).not.toContain(FAKE_KEY);
  });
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
  expect(log).toContain('stream={{secret:SESSION_ID}}');
  expect(log).not.toContain([...server.state.oldSse.keys()].at(-1));
  await lab.traffic.filter({ hasText: 'GET' }).first().click();
  const curl = await lab.copied(await lab.reviewed('Copy as curl'));
  expect(curl).toContain('"${KEY:?}"');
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
