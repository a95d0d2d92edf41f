import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { methods, say, showing } from './servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { expect, test } from './support/fixtures';

test('entries pair, explain, filter, pause, and jump to and from their result', async ({ lab, visit }) => {
  await visit('plain');
  await lab.get('echo');
  const gets = lab.traffic.filter({ hasText: 'prompts/get' });
  await expect(gets).toContainText(
    /echo.*200 -32602.*\d+ ms.*\d+ B.*The client asks for the filled-in messages/,
  );
  await lab.press('Pause');
  await lab.get('echo', { text: 'needle' });
  await expect(lab.messages).toContainText('needle');
  await expect(gets).toHaveCount(1);
  await lab.press('Resume');
  await expect(gets).toHaveCount(2);

  await lab.wire.getByRole('searchbox').fill('NEEDLE');
  await expect(lab.traffic).toHaveCount(1);
  await lab.wire.getByRole('searchbox').clear();
  await lab.wire.getByLabel('Show', { exact: true }).selectOption('Failures');
  await expect(lab.traffic).toHaveCount(1);
  await lab.traffic.click();
  await expect(lab.wire).toContainText('-32602 Invalid params. The server refused');
  await lab.press('Show its result');
  await expect(lab.result).toContainText('Missing required argument');
  await lab.press('Close the entry');
  await lab.press('Show this exchange');
  await expect(lab.wire.getByRole('group', { name: 'Entry' })).toContainText('"code":-32602');
});

test('the diagram steps through the same traffic', async ({ lab }) => {
  await lab.open();
  await lab.get('describe_product');
  await lab.wire.getByRole('searchbox').fill('prompts/get');
  await lab.tab('Diagram');
  const caption = lab.wire.locator('figcaption');
  await expect(caption).toContainText('1 of 4The user picks a prompt');
  await lab.press('Next');
  await expect(lab.wire.locator('[aria-current=step]')).toHaveText('host to server: prompts/get');
  await lab.press('Previous');
  await lab.press('Previous');
  await expect(caption).toContainText('4 of 4The host shows the messages');
});

test('a request can be edited and resent, or written raw', async ({ lab, visit }) => {
  const server = await visit('legacy-only');
  await lab.get('echo', { text: 'first' });
  await lab.press('Show this exchange');
  await lab.press('Edit and resend');
  await expect(lab.dialog).toContainText('"text": "first"');
  await lab.press('Send');
  await expect.poll(() => server.received('prompts/get').length).toBe(2);

  const raw = '{"jsonrpc":"2.0","id":"mine","method":"made/up","params":{"n":12345678901234567890}}';
  await lab.press('Send a raw request');
  await lab.pasteInEditor(raw, lab.dialog);
  await lab.press('Send');
  await expect(lab.wire).toContainText('-32601 Method not found');
  expect(server.received('made/up')[0].raw).toBe(raw);
});

test('a copied curl command runs, and neither it nor the export holds a secret', async ({
  lab,
  page,
  visit,
}) => {
  const name = "it's $(echo run) `echo run`";
  const key = 'sk-abcdefghij0123456789abcd';
  const server = await visit({
    ...scenarios.bearer,
    instructions: `Use ${key} or letmein`,
    methods: methods({ 'prompts/list': () => ({ prompts: [{ name }] }) }),
  });
  await lab.press('Add credentials');
  await page.getByLabel('Bearer token').fill('letmein');
  await lab.press('Save and connect');
  await lab.get(name);
  await lab.press('Show this exchange');
  const curl = await lab.copied(await lab.reviewed('Copy as curl'));
  const { stdout } = await promisify(exec)(curl, { env: { PATH: process.env.PATH, TOKEN: 'letmein' } });
  expect(JSON.parse(stdout).result.messages[0].content.text).toBe(`${name} got {}`);
  const [fromPage, fromCurl] = server.received('prompts/get');
  expect(fromCurl.raw).toBe(fromPage.raw);

  const log = (await lab.saved(await lab.reviewed('Export the log', { tickAll: true }))).bytes.toString();
  expect(JSON.parse(log).entries.map(({ method }) => method)).toContain('prompts/get');
  expect(curl + log).not.toMatch(/letmein|sk-abc/);
});

for (const era of ['modern', 'legacy']) {
  test(`log messages are asked for in the ${era} era, and filter by level`, async ({ lab, visit }) => {
    let level;
    const get = ({ _meta }, { notify }) => {
      if (level ?? _meta['io.modelcontextprotocol/logLevel'])
        for (const sent of ['debug', 'error'])
          notify('notifications/message', { level: sent, data: `a ${sent} line` });
      return { messages: [say('Done.')] };
    };
    await visit({
      eras: [era],
      capabilities: { logging: {} },
      methods: { ...showing(get), 'logging/setLevel': (params) => ({ level: (level = params.level) }) },
    });
    await lab.get('show');
    await lab.tab('Server log');
    await expect(lab.traffic).toContainText(['a debug line', 'a error line']);
    await lab.wire.getByLabel('Lowest level').selectOption('warning');
    await expect(lab.traffic).toHaveCount(1);
    await expect(lab.wire).toContainText('Logging is deprecated');
  });
}
