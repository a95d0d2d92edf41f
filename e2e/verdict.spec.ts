import { readFileSync } from 'node:fs';
import { failing } from '../test-support/servers/failing.mjs';
import { RpcError } from '../test-support/servers/host.mjs';
import { offering, say, showing, tide } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';

const CARELESS = ['--', process.execPath, pathOf('e2e/servers/careless.mjs')];
const outcome = (code, stdout, stderr) => ({
  code,
  stdout: expect.stringContaining(stdout),
  stderr: expect.stringMatching(stderr),
});

test('a command prints an answer that a host rejects, says why, and exits 1', async ({ serve }) => {
  const call = async (name) => runCommand(['call', (await serve(failing[name])).url, 'tide', 'port=a']);
  expect(await call('breaks-schema')).toEqual(outcome(1, '"height"', /height should be of type number/));
  expect(await call('unknown-result-type')).toEqual(outcome(1, 'Soon', /resultType is “pending”/));
  expect(await call('url-safe-image')).toEqual(outcome(1, 'image', /URL-safe base64/));
  const { url } = await serve({
    methods: {
      ...showing(() => ({ messages: [say('Hello', 'system')] })),
      'resources/read': () => ({ contents: [{ text: 'Notes' }] }),
    },
  });
  expect(await runCommand(['get', url, 'show'])).toEqual(outcome(1, 'Hello', /“system”[^]*rejects/));
  expect(await runCommand(['read', url, 'x:a'])).toEqual(outcome(1, 'Notes', /uri[^]*rejects/));
});

test('a print to stdout and a lost session are reported, though a host gets its answer', async ({
  serve,
}) => {
  expect(await runCommand(['call', 'search', 'port=a', ...CARELESS])).toEqual(
    outcome(0, '2', /stdout.*“searching”/),
  );
  const { url } = await serve({
    eras: ['legacy'],
    methods: { ...offering(), 'tools/list': (_, { state }) => (state.sessions.clear(), { tools: [tide()] }) },
  });
  expect(await runCommand(['call', url, 'tide', 'port=a'])).toEqual(outcome(0, 'noon', /lost the session/));
});

const BROKEN_LISTS = {
  'a number as its cursor': failing['number-cursor'].methods['tools/list'],
  'a cursor that repeats': () => ({ tools: [tide()], nextCursor: 'again' }),
  'null for its tools': () => ({ tools: null }),
};
test('a broken list is no snapshot, and the earlier file stays', async ({ serve }) => {
  const file = test.info().outputPath('snapshot.json');
  await runCommand(['snapshot', 'builtin:helpdesk', '-o', file]);
  const before = readFileSync(file, 'utf8');
  for (const [name, list] of Object.entries(BROKEN_LISTS))
    await test.step(`a list with ${name}`, async () => {
      const { url } = await serve({ methods: { 'tools/list': list } });
      const refused = outcome(2, '', /could not be read in full/);
      expect(await runCommand(['snapshot', url, '-o', file])).toEqual(refused);
      expect(await runCommand(['diff', file, url])).toEqual(refused);
      expect(readFileSync(file, 'utf8')).toBe(before);
    });
});

test('check exits 1 on a prompt that crashes on every value', async ({ serve }) => {
  const crashing = (error) => ({
    methods: {
      'prompts/list': () => ({
        prompts: [
          { name: 'sound', description: 'Works.' },
          {
            name: 'order',
            description: 'Fails.',
            arguments: [{ name: 'id', description: 'An id', required: true }],
          },
        ],
      }),
      'prompts/get'({ name, arguments: { id } }) {
        if (name === 'sound') return { messages: [say('Hello')] };
        throw id === undefined ? new RpcError(-32602, 'Invalid params') : error;
      },
    },
  });
  const check = async (error) => runCommand(['check', (await serve(crashing(error))).url]);
  for (const error of [new TypeError('orders is undefined'), new RpcError(0, "name 'orders' is not defined")])
    expect(await check(error)).toEqual(outcome(1, 'error prompt-crashes: order', /^$/));
  for (const code of [-32602, 0])
    expect(await check(new RpcError(code, 'No such order'))).toEqual(outcome(0, 'not checked: order', /^$/));
});

test('the page gives a host’s verdict', async ({ lab, page, visit }) => {
  await test.step('the Result and the Wire say what a host rejects', async () => {
    for (const [name, reason] of [
      ['url-safe-image', 'URL-safe base64'],
      ['unknown-result-type', 'resultType is “pending”'],
    ]) {
      await visit(failing[name]);
      await lab.pick('tide', 'Tools');
      await lab.press('Call', lab.form);
      await expect(lab.result).toContainText(reason);
      await expect(lab.result).toContainText('rejects this reply');
      await expect(lab.result).not.toContainText('browser');
    }
    await lab.wire.getByLabel('Show', { exact: true }).selectOption('Failures');
    await expect(lab.traffic).toHaveText([/tools\/call tide200 rejected/]);
  });

  await test.step('the page takes no snapshot of part of a list', async () => {
    await visit(failing['number-cursor']);
    await expect(page.getByText('gives a number as its cursor')).toBeVisible();
    await lab.press('Changes');
    await expect(page.getByText('A list is incomplete')).toBeVisible();
  });
});

test('the Failures of a recording include broken output, prints and errors with code 0', async ({
  lab,
  page,
  command,
}) => {
  const file = test.info().outputPath('host.jsonl');
  for (const tool of ['sound', 'stats', 'search', 'raises'])
    await runCommand(['call', tool, 'port=a', '--', process.execPath, COMMAND, 'record', file, ...CARELESS]);
  await page.goto((await command(['--recording', file])).link);
  await lab.wire.getByLabel('Show', { exact: true }).selectOption('Failures');
  await expect(lab.traffic).toHaveText([/stats.*rejected/, /search.*problem/, /raises.*error 0/]);
  await lab.traffic.first().click();
  await expect(lab.result).toContainText('open should be of type integer');
  await lab.traffic.nth(1).click();
  await expect(lab.result).toContainText('“searching”');
});
