// A key that a server is given reaches no file, report or export, and other settings stay as they are.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { methods, prompt, say } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';

const KEY = 'tide-7Hq2/mZ+9=';
const SERVER = [process.execPath, pathOf('e2e/servers/echoes-key.mjs')];
const SHELL = { PATH: process.env.PATH };

function write(name, contents) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const path = test.info().outputPath(name);
  writeFileSync(path, typeof contents === 'string' ? contents : JSON.stringify(contents));
  return path;
}
const read = (path) => readFileSync(path, 'utf8');
const casesFile = (...cases) =>
  write('cases.json', {
    format: 'mcp-lab-cases',
    version: 2,
    cases: cases.map((one, at) => ({ name: `Case ${at + 1}`, expect: [], ...one })),
  });
const configured = (entry) => [
  '--config',
  write('mcp.json', { mcpServers: { tides: { command: SERVER[0], args: [SERVER[1]], ...entry } } }),
  '--server',
  'tides',
];

/** Each gives the words that name the server, and what the shell has. */
const WAYS = {
  env: (key) => [configured({ env: { API_KEY: key } })],
  envFile: (key) => [configured({ envFile: write('.env', `API_KEY=${key}\n`) })],
  'the shell': (key) => [['--', ...SERVER], { API_KEY: key }],
  '--api-key': (key) => [['--', ...SERVER, '--api-key', key]],
};

for (const [way, give] of Object.entries(WAYS)) {
  test(`a key in ${way} reaches no snapshot, cases file, report or stderr`, async () => {
    const run = (args, key = KEY) => {
      const [server, env] = give(key);
      return runCommand([...args, ...server], { env: { ...SHELL, ...env } });
    };
    const cases = casesFile({ tool: 'tide' });
    const [snapshot, junit] = [write('snapshot.json', ''), write('report.xml', '')];
    const failed = await run(['test', cases, '--junit', junit]);
    const report = read(junit);
    const updated = await run(['test', cases, '--update']);
    const others = [];
    for (const args of [['snapshot', '-o', snapshot], ['check', '--json'], ['list'], ['list', '--json']])
      others.push(await run(args));
    const refused = await run(['call', 'fail']);

    expect(JSON.stringify([failed, updated, others, refused]) + report).not.toContain(KEY);
    expect(report).toContain('/v1/{{secret:API_KEY}}/tides');
    expect(refused.stderr).toMatch(
      /The key {{secret:API_KEY}} was refused.*Started with {{secret:API_KEY}}/s,
    );
    expect(updated.stderr).toContain('upgraded to version 3');
    expect(JSON.parse(read(cases))).toMatchObject({
      version: 3,
      cases: [{ expect: [{ text: 'GET /v1/{{secret:API_KEY}}/tides gave 3 rows' }] }],
    });
    expect(JSON.parse(read(snapshot)).tools[0].description).toBe('Uses the key {{secret:API_KEY}}.');
    expect((await run(['call', 'tide'])).stdout).toContain(KEY);
    for (const args of [
      ['test', cases],
      ['diff', snapshot],
    ])
      expect((await run(args, 'the-next-key-2')).code).toBe(0);
  });

  test(`a key in ${way} reaches neither the top bar nor an export`, async ({ lab, page, command }) => {
    const [server, env] = give(KEY);
    const { link, origin, token } = await command(server, {
      env: { ...SHELL, ...env, OTHER_TOKEN: 'not-for-the-page' },
    });
    await page.goto(link);
    await lab.pick('tide', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText(KEY);
    await expect(lab.address).toHaveValue(/echoes-key/);
    const texts = [await lab.address.inputValue()];
    const keep = async (button) => texts.push((await lab.saved(button)).bytes.toString());

    await lab.press('Save as a case');
    await lab.press('Save');
    await lab.press('Done');
    await lab.press('Show this exchange');
    await keep(await lab.reviewed('Export the log'));
    await lab.press('Cases');
    await lab.press('Run all cases');
    await lab.press('Call and run');
    await expect(page.getByText('1 passed, 0 failed.')).toBeVisible();
    await keep(lab.button('Export cases'));
    await lab.press('Changes');
    await keep(await lab.reviewed('Save a snapshot'));
    await lab.press('Your work');
    await keep(lab.button('Export', lab.dialog));

    expect(texts.slice(1).filter((text) => !text.includes('{{secret:API_KEY}}'))).toEqual([]);
    expect(texts.join() + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain(KEY);
    const told = await fetch(`${origin}/launch`, { headers: { 'Mcp-Lab-Token': token } });
    expect(await told.text()).not.toContain('not-for-the-page');
  });
}

for (const way of ['the shell', '--api-key'])
  test(`a key in ${way} is left out of a recording’s export`, async ({ lab, page }) => {
    const [server, env] = WAYS[way](KEY);
    const file = write('host.jsonl', '');
    await runCommand(['call', 'tide', '--', process.execPath, COMMAND, 'record', file, ...server], {
      env: { ...SHELL, ...env, OTHER_TOKEN: 'not-for-the-file' },
    });
    expect(read(file)).not.toContain('not-for-the-file');
    await lab.open('#/recording');
    await page.getByLabel('Open a recording').setInputFiles(file);
    const log = (await lab.saved(await lab.reviewed('Export the log'))).bytes.toString();
    expect(log).toContain('/v1/{{secret:API_KEY}}/tides');
    expect(log).not.toContain(KEY);
  });

test('a case of version 3 passes on the secret’s current value, and on no other', async () => {
  const run = (env) =>
    runCommand(['test', pathOf('e2e/stored/cases-3.json'), '--', ...SERVER], { env: { ...SHELL, ...env } });
  expect(await run({ API_KEY: KEY })).toMatchObject({ code: 0, stdout: expect.stringContaining('3 passed') });
  for (const SHOWN of ['another-key-9', '{{secret:API_KEY}}'])
    expect(await run({ API_KEY: KEY, SHOWN })).toMatchObject({ code: 1 });
  expect(await run({})).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('needs the secret API_KEY'),
  });
});

test('in version 2 such braces are text, and stay text when the file is upgraded', async () => {
  const braces = { tool: 'unlock', arguments: { key: '{{secret:API_KEY}}' }, expect: [{ text: 'Shut' }] };
  const cases = casesFile(braces, { tool: 'tide' });
  const run = (...args) =>
    runCommand(['test', cases, ...args, '--', ...SERVER], { env: { ...SHELL, API_KEY: KEY } });
  expect((await run('--update')).stdout).toMatch(/^passed +Case 1\nupdated +Case 2/);
  expect((await run()).stdout).toContain('2 passed');
});

test('a variable that is no secret is recorded as it is', async () => {
  const cases = casesFile({ tool: 'total' });
  const server = configured({ env: { PAGE_SIZE: '${PAGE_SIZE}', TOTAL: '${TOTAL:-1000}' } });
  const run = (args, env) =>
    runCommand([...args, ...server], { env: { ...SHELL, PAGE_SIZE: '1000', ...env } });
  await run(['test', cases, '--update']);
  expect(JSON.parse(read(cases))).toMatchObject({
    version: 2,
    cases: [{ expect: [{ text: 'Total: 1000' }] }],
  });
  expect((await run(['test', cases], { TOTAL: '-5' })).code).toBe(1);
});

test('a header that is no secret is recorded as it is, and a short secret gets a warning', async ({
  serve,
}) => {
  let tenant = 'acme';
  const { url } = await serve({
    methods: methods({
      'prompts/list': () => ({ prompts: [prompt('who')] }),
      'prompts/get': () => ({ messages: [say(`Tenant ${tenant}`)] }),
      'resources/list': () => ({ resources: [{ uri: 'acme://all', name: 'all' }] }),
    }),
  });
  const cases = casesFile({ prompt: 'who' });
  const run = (...args) => runCommand([...args, url, '-H', 'X-Tenant: acme']);
  expect((await run('test', cases, '--update')).stderr).toBe('');
  expect(await run('snapshot')).toMatchObject({ stdout: expect.stringContaining('acme://all'), stderr: '' });
  expect(await run('snapshot', '-H', 'X-Api-Key: acme')).toMatchObject({
    stdout: expect.stringContaining('acme://all'),
    stderr: expect.stringContaining('what may be the secret X_API_KEY'),
  });
  tenant = 'globex';
  expect((await run('test', cases)).code).toBe(1);
});
