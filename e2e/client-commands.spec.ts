import { once } from 'node:events';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { chmod, readdir, readFile, writeFile } from 'node:fs/promises';
import { FAKE_KEY, serving, SOUND, template } from '../test-support/servers/templates.mjs';
import { RpcError } from '../test-support/servers/host.mjs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, freePort, runCommand } from './support/processes.mjs';

const MIB = 1024 * 1024;
const casesFile = (...cases) => JSON.stringify({ format: 'mcp-lab-cases', version: 1, cases }, null, 2);
const caseOf = (prompt, text, args = {}) => ({
  name: prompt,
  prompt,
  arguments: args,
  expect: [{ role: 'user', text }],
});

async function written(contents) {
  const path = test.info().outputPath('cases.json');
  await writeFile(path, contents);
  return path;
}

test('list and get: over HTTP with a header', async ({ serve }) => {
  const { url } = await serve('bearer');
  const header = ['--header', 'Authorization: Bearer letmein'];
  expect(await runCommand(['list', url])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('with --header'),
  });
  expect(await runCommand(['list', url, ...header])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('echo text [tone]'),
  });
  expect(await runCommand(['get', url, 'echo', 'text=a=b c', ...header])).toMatchObject({
    code: 0,
    stdout: '[user · text]\necho got {"text":"a=b c"}\n',
  });
  const refused = await runCommand(['get', url, 'echo', '--json', ...header]);
  expect([refused.code, JSON.parse(refused.stdout).error.code]).toEqual([1, -32602]);
});

test('check: only the unsafe prompt of the help desk draws a warning', async () => {
  const helpdesk = await runCommand(['check', 'builtin:helpdesk', '--json']);
  const report = JSON.parse(helpdesk.stdout);
  expect([helpdesk.code, report.version, report.checked.length]).toEqual([1, 1, 6]);
  expect(report.findings.filter(({ severity }) => severity !== 'info')).toMatchObject([
    { rule: 'marker-breakout', severity: 'warning', prompt: 'triage_message_unsafe' },
  ]);
});

test('check: --ignore leaves findings out, and a server that answers no Get is not clean', async ({
  serve,
}) => {
  const codeOf = async (...words) => (await runCommand(['check', ...words])).code;
  const ignoring = [
    'marker-breakout',
    'marker-breakout:triage_message_unsafe',
    'marker-breakout:summarize',
    'typo',
  ];
  expect(await Promise.all(ignoring.map((what) => codeOf('builtin:helpdesk', '--ignore', what)))).toEqual([
    0, 0, 1, 2,
  ]);

  const crash = () => JSON.parse('');
  for (const templates of [{ SOUND, bare: template([], crash) }, { only: template(['id'], crash) }])
    expect(await codeOf((await serve(serving(templates))).url)).toBe(1);
  const refuse = () => {
    throw new RpcError(-32602, 'No such id');
  };
  expect(await codeOf((await serve(serving({ only: template(['id'], refuse) }))).url)).toBe(2);
});

test('test: fails with a diff, and --update accepts it, keeping masks and comments', async ({ serve }) => {
  const { url } = await serve(serving({ note: template([], () => `At ${Date.now()}.\nBe warm.`) }));
  const gone = caseOf('gone', 'Kept');
  const path = await written(`// Ours\n${casesFile(caseOf('note', ['At {{*}}.', 'Be brief.']), gone)}`);
  expect(await runCommand(['test', path, url])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Be [-brief-]{+warm+}.'),
  });
  const updated = await runCommand(['test', url, path, '--update', '--json']);
  expect([updated.code, ...JSON.parse(updated.stdout).cases.map(({ status }) => status)]).toEqual([
    1,
    'updated',
    'failed',
  ]);
  const accepted = caseOf('note', ['At {{*}}.', 'Be warm.']);
  expect(await readFile(path, 'utf8')).toBe(`// Ours\n${casesFile(accepted, gone)}`);
  expect(await runCommand(['test', await written(casesFile(accepted)), url])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 passed, 0 failed.'),
  });
});

test('--update keeps an edit made during the run, and leaves a read-only file alone', async ({ serve }) => {
  const path = await written(casesFile(caseOf('note', 'Old'), caseOf('memo', 'Old')));
  const edited = (note) => `// Mine\n${casesFile(caseOf('memo', 'By hand'), caseOf('note', note))}`;
  let duringRun = () => writeFileSync(path, edited('Old'));
  const answer = template([], () => (duringRun(), 'New'));
  const { url } = await serve(serving({ note: answer, memo: answer }));
  const update = () => runCommand(['test', path, url, '--update']);
  expect(await update()).toMatchObject({ code: 1, stdout: expect.stringContaining('edited during the run') });
  expect(await readFile(path, 'utf8')).toBe(edited('New'));

  duringRun = () => {};
  await chmod(path, 0o444);
  expect(await update()).toMatchObject({ code: 2, stderr: expect.stringContaining('read-only') });
  expect(await readFile(path, 'utf8')).toBe(edited('New'));
});

test('--update that is interrupted as it writes leaves one whole file', async ({ serve }) => {
  const { url } = await serve(serving({ note: template([], () => 'New') }));
  const path = await written(casesFile(caseOf('note', 'Old')));
  const env = { NODE_OPTIONS: `--import ${new URL('support/interrupt-on-write.mjs', import.meta.url)}` };
  expect((await runCommand(['test', path, url, '--update'], { env })).stderr).toContain('Interrupting');
  expect(await readdir(test.info().outputDir)).toEqual(['cases.json']);
  expect(await readFile(path, 'utf8')).toBe(casesFile(caseOf('note', 'New')));
});

test('no report passes on control codes or a credential', async ({ serve }) => {
  const codes = '\u001b[2J\u0007\u009b31m\r\u202e';
  const { url } = await serve(
    serving({
      [`p${codes}`]: template([], () => `${codes} ${FAKE_KEY}`, { listed: { description: codes } }),
      SOUND,
    }),
  );
  const path = await written(casesFile(caseOf(`p${codes}`, 'Other')));
  const commands = [
    ['list', url],
    ['check', url],
    ['test', path, url],
  ];
  for (const command of commands) {
    const [plain, json] = await Promise.all([runCommand(command), runCommand([...command, '--json'])]);
    expect(plain.stdout).toContain('\\u001b[2J');
    expect(JSON.stringify(JSON.parse(json.stdout))).toContain('\u009b31m');
    const all = plain.stdout + plain.stderr + json.stdout + json.stderr;
    expect(all).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(all).not.toContain(FAKE_KEY);
    expect(/{{secret:KEY_\w{8}}}/.test(json.stdout)).toBe(command[0] !== 'list');
  }
});

test('test compares what looks like a password, and --update keeps a known secret out', async ({ serve }) => {
  const { url } = await serve(
    serving({
      hash: template([], () => 'the password is MD5-encrypted'),
      who: template([], () => 'You are tenant-7f3a'),
    }),
  );
  const path = await written(
    casesFile(caseOf('hash', 'the password is SHA256-hashed'), caseOf('who', 'You are')),
  );
  const command = ['test', path, url, '--header', 'X-Who-Key: tenant-7f3a'];
  const { code, stdout, stderr } = await runCommand(command);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/failed {2}hash.*SHA256.*MD5.*{{secret:X_WHO_KEY}}/s);
  await runCommand([...command, '--update']);
  expect(await readFile(path, 'utf8')).toMatch(/MD5-encrypted.*You are {{secret:X_WHO_KEY}}/s);
});

test('what cannot run exits with 2 and names the cause', async ({ serve }) => {
  const { url } = await serve('hangs');
  const failures = [
    [['check'], 'Name the server'],
    [['check', `http://127.0.0.1:${await freePort()}/mcp`], 'Nothing is listening'],
    [
      ['check', '--', process.execPath, '-e', 'console.error("No database"); process.exit(3)'],
      /code 3[^]*No database/,
    ],
    [['get', url, 'show', '--timeout', '0.5'], /Timed out[^]*with --timeout/],
    [['list', url, '--header', 'Bearer abc'], 'Write a header as'],
    [
      ['test', await written(casesFile({ ...caseOf('show', ''), prompt: 5 })), url],
      'Line 7: "prompt" must be text',
    ],
  ];
  for (const [args, cause] of failures)
    expect(await runCommand(args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
});

test('the limits hold: a reply past 64 MiB, and a cases file past 20 MiB', async ({ serve }) => {
  const { url } = await serve(
    serving({ huge: template([], () => 'x'.repeat(64 * MIB)), small: template([], () => 'Hello') }),
  );
  for (const args of [
    ['get', url, 'huge'],
    ['check', url],
  ])
    expect(await runCommand(args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('larger than 64 MiB'),
    });
  const overStdio = ['--', process.execPath, pathOf('e2e/servers/huge-line.mjs')];
  for (const args of [['get', 'huge'], ['check']])
    expect(await runCommand([...args, ...overStdio])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('exceeded 64 MiB'),
    });
  const atLimit = casesFile(caseOf('small', 'Hello')).padEnd(20 * MIB);
  expect(await runCommand(['test', await written(atLimit), url])).toMatchObject({ code: 0 });
  expect(await runCommand(['test', await written(`${atLimit} `), url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('larger than 20 MiB'),
  });
});

test('a reply of 50 MB over stdio takes less than 500 MB', async () => {
  const NODE_OPTIONS = `--import ${new URL('servers/peak-memory.mjs', import.meta.url).href}`;
  const server = ['--', process.execPath, pathOf('test-support/servers/spoiling.mjs')];
  const { stdout, stderr } = await runCommand(['get', '50-mb', ...server], { env: { NODE_OPTIONS } });
  expect(stdout.length).toBeGreaterThan(50e6);
  expect(Number(/Peak: (\d+) MB/.exec(stderr)[1])).toBeLessThan(500);
});

test('a redirect to another origin drops credentials, and keeps the session and mirrored arguments', async ({
  serve,
}) => {
  const far = await serve('legacy-only');
  const near = await serve({
    intercept: ({ res }) => res.writeHead(307, { location: far.url }).end(),
    methods: {},
  });
  const headers = ['Authorization: Bearer abc', 'X-Key: abc', 'Mcp-Param-Region: eu'].flatMap((one) => [
    '-H',
    one,
  ]);
  expect(await runCommand(['get', near.url, 'echo', 'text=hi', ...headers])).toMatchObject({ code: 0 });
  const [{ headers: seen }] = far.received('prompts/get');
  expect([seen.authorization, seen['x-key'], seen['mcp-param-region']]).toEqual([undefined, undefined, 'eu']);
});

test('Ctrl+C lets a process save before it ends', async ({ own }) => {
  const saved = test.info().outputPath('saved');
  const server = ['--', process.execPath, pathOf('test-support/servers/spoiling.mjs'), saved];
  const child = spawn(process.execPath, [COMMAND, 'get', 'stalls', ...server]);
  await own({ stop: () => child.kill() });
  await expect.poll(() => readFile(saved, 'utf8').catch(String)).toBe('started');
  child.kill('SIGINT');
  expect([(await once(child, 'close'))[0], await readFile(saved, 'utf8')]).toEqual([2, 'saved']);
});
