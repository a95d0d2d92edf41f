// What Copy as curl gives, run by a shell and the real curl.
import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { methods, prompt } from '../../test-support/servers/parts.mjs';
import { scenarios } from '../servers/scenarios.mjs';
import { expect, test } from '../support/fixtures';
import { startEverything } from '../support/processes.mjs';

const SWAP = { methods: methods({ 'prompts/list': () => ({ prompts: [prompt('swap', 'token')] }) }) };

const run = (command, env) => promisify(exec)(command, { env: { PATH: process.env.PATH, ...env } });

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
  const { stdout } = await run(curl, { TOKEN: 'letmein' });
  expect(JSON.parse(stdout).result.messages[0].content.text).toBe(`${name} got {}`);
  const [fromPage, fromCurl] = server.received('prompts/get');
  expect(fromCurl.raw).toBe(fromPage.raw);

  const log = (await lab.saved(await lab.reviewed('Export the log', { tickAll: true }))).bytes.toString();
  expect(JSON.parse(log).entries.map(({ method }) => method)).toContain('prompts/get');
  expect(curl + log).not.toMatch(/letmein|sk-abc/);
});

test('a guess changes nothing that is sent: by curl, or from another tab', async ({
  lab,
  context,
  page,
  visit,
}) => {
  const queries = [];
  const server = await visit({ ...SWAP, intercept: ({ url }) => void queries.push(url.search) }, '?code=US');
  await lab.get('swap', { token: 'ETH' });
  await lab.press('Show this exchange');
  await run(await lab.copied(await lab.reviewed('Copy as curl')));
  const masked = await lab.copied(await lab.reviewed('Copy as curl', { tickAll: true }));
  await expect(run(masked, { CODE: 'US' })).rejects.toThrow('TOKEN');
  expect(server.received('prompts/get').map(({ params }) => params.arguments.token)).toEqual(['ETH', 'ETH']);

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole('form', { name: 'Arguments' })).toBeVisible();
  expect(new Set(queries)).toEqual(new Set(['?code=US']));
});

test('for an SSE server, a comment says that the answer comes on the stream, and it does', async ({
  lab,
  own,
}) => {
  await lab.connect((await own(startEverything('sse'))).url);
  await lab.get('simple-prompt');
  await expect(lab.messages).toBeVisible();
  await lab.press('Show this exchange');
  const curl = await lab.copied(lab.button('Copy as curl'));
  expect(curl).toContain('# The answer comes on the event stream');
  expect((await run(curl)).stdout).toBe('Accepted');
  await expect(lab.traffic.filter({ hasText: 'A reply that nothing was waiting for' })).toHaveCount(1);
});
