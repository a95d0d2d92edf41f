import { createHash } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { expect, test } from './support/fixtures';
import { COMMAND, freePort, runCommand, startNode } from './support/processes.mjs';
import { CONFIGURED, projectIn } from './support/project.mjs';

const NODE = process.execPath;
const project = (files) => projectIn(test.info().outputPath('project'), files);
const processOf = (page) => page.getByRole('region', { name: 'Process' });

test('a first word that is no command gets a hint, and is still taken as a host’s name', async ({ own }) => {
  const bothStreams = /^(?=.*is running)(?=.*token=\S+\n).*/s;
  const start = (word) => own(startNode([COMMAND, word, '--no-open', '--port', '0'], bothStreams));
  const [output] = (await start('cases')).match;
  expect(output).toContain('taken as a server’s address. Did you mean test?');
  expect(decodeURIComponent(output)).toContain('http://cases/');
  expect((await start('localhost')).match[0]).not.toContain('no command');
});

test('the servers of a configuration, in the page', async ({ lab, page, serve, command }) => {
  const { url } = await serve('bearer');
  const at = (token) => ({
    url: `${url}?tenant=\${input:tenant}`,
    headers: { Authorization: `Bearer ${token}`, 'User-Agent': 'tides-client' },
  });
  const { inputs, servers } = CONFIGURED['.vscode/mcp.json'];
  const { path, write, events } = project({
    ...CONFIGURED,
    'failing/words.txt': 'throw',
    '.vscode/mcp.json': {
      inputs: [...inputs, { id: 'tenant', password: true, default: 'none' }],
      servers: {
        ...servers,
        failing: { command: NODE, args: ['../server.mjs', 'failing'], cwd: 'failing' },
        unset: at('${NO_SUCH_VARIABLE}'),
        mine: at('${TOKEN}'),
        other: at('another'),
        plain: { command: NODE, args: ['server.mjs', 'plain'], env: { MARK: '${TOKEN}' } },
        local: { command: NODE, args: ['server.mjs', '--key=${API_KEY:-none}'] },
      },
    },
  });
  // With no other variable, Node has nothing of its own to warn about on stderr.
  const env = { TOKEN: 'letmein', TENANT: 'hushed-tenant', API_KEY: 'hushed-key' };
  await page.goto((await command(['--config', path('.vscode/mcp.json')], { env })).link);

  await test.step('each configured server starts when picked, and keeps its result and Wire', async () => {
    await expect(lab.option('summarize')).toBeVisible();
    expect(events()).toEqual([]);
    const hint = page.getByText('Pick a server of your configuration');
    await expect(hint).toBeVisible();
    await lab.chooseServer(/^first.*server\.mjs first/);
    await expect(hint).toBeHidden();
    await expect(lab.address).toHaveValue(/server\.mjs first$/);
    await lab.press('Connect');
    await lab.get('greet', { who: 'one' });
    await expect(lab.messages).toContainText('Hello, one by-default');
    await lab.chooseServer(/^second/);
    await lab.get('greet', { who: 'two' });
    await expect(lab.messages).toContainText('Hello, two from-file');
    await lab.chooseServer(/^lacking/);
    await expect(lab.alert).toContainText('NO_SUCH_VARIABLE');
    await lab.chooseServer(/^first · connected/);
    await lab.pick('greet');
    await expect(lab.messages).toContainText('Hello, one by-default');
    const log = (await lab.saved(lab.button('Export the log'))).bytes.toString();
    expect(log).toContain('Hello, one');
    expect(log).not.toContain('Hello, two');
    expect(JSON.parse(log).stderr).toEqual(['Ready: Hello']);
    expect(events()).toEqual(['start first', 'start second']);
  });

  await test.step('Try again restarts a process that has died', async () => {
    await lab.chooseServer(/^failing/);
    await expect(lab.alert).toContainText('process has ended');
    write('failing/words.txt', 'Fixed');
    await lab.press('Try again');
    await expect(lab.option('new-Fixed')).toBeVisible();
  });

  await test.step('a remote server keeps its secrets, and others at its address do not disturb it', async () => {
    await lab.chooseServer(/^unset/);
    await expect(lab.alert).toContainText('NO_SUCH_VARIABLE');
    await lab.chooseServer(/^other/);
    await expect(lab.alert).toContainText(/same address as mine.*--server other/);
    await lab.chooseServer(/^local/);
    await expect(processOf(page)).toContainText('--key=${API_KEY:-none}');
    await lab.chooseServer(/^Record a real host/);
    await expect(page.getByRole('main')).toContainText(`"${path('server.mjs')}"`);
    await expect(page.getByRole('main')).not.toContainText('hushed');
    await page.goBack();
    await lab.chooseServer(/^mine/);
    await expect(page.getByText(/^mine: .*their own User-Agent/)).toBeVisible();
    await lab.get('echo', { text: 'a' });
    await expect(lab.messages).toContainText('echo got');
    const saved = async (button) => (await lab.saved(button)).bytes.toString();
    const log = await saved(await lab.reviewed('Export the log'));
    await lab.press('Your work');
    for (const text of [
      page.url(),
      log,
      await saved(lab.button('Export')),
      await page.evaluate(() => JSON.stringify(localStorage)),
    ]) {
      expect(text).toContain('tenant');
      expect(text).not.toMatch(/letmein|hushed/);
    }
  });
});

test('work is found again under another spelling, and under the first release’s address', async ({
  lab,
  page,
  command,
}) => {
  const { folder, path } = project();
  const line = [NODE, './server.mjs'];
  const former = `stdio:${createHash('sha256')
    .update(JSON.stringify([folder, line]))
    .digest('hex')
    .slice(0, 8)}`;
  const port = ['--port', String(await freePort())];
  const run = async (words) => {
    const started = await command(['--', ...words], { cwd: folder, port });
    // On the page's origin, but not the page.
    await page.goto(`${started.origin}/icon.svg`);
    return started;
  };
  const first = await run(line);
  await page.evaluate(
    (keys) => {
      for (const key of keys) {
        localStorage.setItem(
          `mcp-lab:server:${key}`,
          JSON.stringify({ version: 1, data: { name: `old ${key}`, connectedAt: 1 } }),
        );
        const id = JSON.stringify([key, 'prompt', key.endsWith('0000') ? 'new-Hello' : 'greet']);
        localStorage.setItem(`mcp-lab:draft:${id}`, JSON.stringify({ version: 1, data: '{"who":"kept"}' }));
      }
    },
    [former, 'stdio:00000000'],
  );
  await page.goto(first.link);
  await lab.pick('greet');
  await expect(lab.field('who')).toHaveValue('kept');
  await first.stop();

  const second = await run([NODE, path('server.mjs')]);
  await page.goto(second.link);
  await expect(lab.option('greet')).toBeVisible();
  await page.goto(`${second.origin}/#/explore?server=${encodeURIComponent(former)}&prompt=greet`);
  await expect(lab.field('who')).toHaveValue('kept');
  await lab.chooseServer(/^old stdio:00000000/);
  await page.getByRole('button', { name: /^Attach its work to/ }).click();
  await lab.get('new-Hello');
  await expect(lab.messages).toContainText('Hello, kept');
});

test('a server that is being edited', async ({ lab, page, command }) => {
  const { folder, write, events } = project({ 'node_modules/a.js': '', 'env/pyvenv.cfg': '' });
  await page.goto(
    (await command(['--watch', '.', '--root', folder, '--', NODE, 'server.mjs'], { cwd: folder })).link,
  );

  await test.step('a save restarts the process once, and the page keeps its place', async () => {
    await expect(processOf(page)).toContainText('Ready: Hello');
    await lab.pick('count', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText('Counted');
    for (const ignored of ['node_modules/a.js', '.git/HEAD', 'env/lib.py']) write(ignored, 'changed');
    await lab.get('greet', { who: 'you' });
    await expect(lab.messages).toContainText('Hello, you');

    for (const words of ['G', 'Good', 'Goodbye']) write('words.txt', words);
    await expect(lab.option('new-Goodbye')).toBeVisible();
    await expect(lab.field('who')).toHaveValue('you');
    await lab.press('Get');
    await expect(lab.messages).toContainText('Goodbye, you');
    await lab.tab('Diff');
    await expect(lab.result).toContainText(/Hello.*Goodbye/s);
    expect(events()).toEqual(['start', 'count', 'start']);

    write('words.txt', 'throw');
    await expect(processOf(page).getByText('SyntaxError: Unexpected token')).toBeInViewport();
    await page.getByRole('searchbox', { name: 'Search the output' }).fill('frame39');
    await expect(processOf(page).getByRole('paragraph')).toHaveCount(1);
    await lab.expectAccessible();
    write('words.txt', 'throw again');
    await expect(processOf(page).getByText('SyntaxError: Unexpected token')).toBeInViewport();
    write('words.txt', 'Again');
    await expect(lab.option('new-Again')).toBeVisible();
    await expect(page.getByRole('searchbox', { name: 'Search the output' })).toBeHidden();
    expect((await lab.saved(lab.button('Export the log'))).bytes.toString()).toContain('Hello, you');
  });

  await test.step('it gets the roots that were given', async () => {
    await lab.pick('roots', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText(pathToFileURL(folder).href);
  });
});

test('a command that exits with 1 prints the server’s stderr', async () => {
  expect(
    await runCommand(['call', 'fail', '--', NODE, 'server.mjs'], { cwd: project().folder }),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('KeyError: city'),
  });
});
