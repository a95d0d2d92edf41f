import { writeFileSync } from 'node:fs';
import { chmod, readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { caseOf, casesFile } from '../../test-support/prompt-cases.mjs';
import { RpcError } from '../../test-support/servers/host.mjs';
import { FAKE_KEY, serving, SOUND, template } from '../../test-support/servers/templates.mjs';
import { freePort } from '../support/processes.mjs';
import { runInProcess, serve, write } from './support';

const written = (contents) => write('cases.json', contents);

test('list and get: over HTTP with a header', async () => {
  const { url } = await serve('bearer');
  const header = ['--header', 'Authorization: Bearer letmein'];
  expect(await runInProcess(['list', url])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('with --header'),
  });
  expect(await runInProcess(['list', url, ...header])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('echo text [tone]'),
  });
  expect(await runInProcess(['get', url, 'echo', 'text=a=b c', ...header])).toMatchObject({
    code: 0,
    stdout: '[user · text]\necho got {"text":"a=b c"}\n',
  });
  const refused = await runInProcess(['get', url, 'echo', '--json', ...header]);
  expect([refused.code, JSON.parse(refused.stdout).error.code]).toEqual([1, -32602]);
});

test('check: --ignore leaves findings out, and a server that answers no Get is not clean', async () => {
  const codeOf = async (...words) => (await runInProcess(['check', ...words])).code;
  for (const [ignored, code] of [
    ['marker-breakout', 0],
    ['marker-breakout:triage_message_unsafe', 0],
    ['marker-breakout:summarize', 1],
    ['typo', 2],
  ])
    expect(await codeOf('builtin:helpdesk', '--ignore', ignored), ignored).toBe(code);

  const crash = () => JSON.parse('');
  for (const templates of [{ SOUND, bare: template([], crash) }, { only: template(['id'], crash) }])
    expect(await codeOf((await serve(serving(templates))).url)).toBe(1);
  const refuse = () => {
    throw new RpcError(-32602, 'No such id');
  };
  expect(await codeOf((await serve(serving({ only: template(['id'], refuse) }))).url)).toBe(2);
});

test('test: fails with a diff, and --update accepts it, keeping masks and comments', async () => {
  const { url } = await serve(serving({ note: template([], () => `At ${Date.now()}.\nBe warm.`) }));
  const gone = caseOf('gone', 'Kept');
  const path = written(`// Ours\n${casesFile(caseOf('note', ['At {{*}}.', 'Be brief.']), gone)}`);
  expect(await runInProcess(['test', path, url])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Be [-brief-]{+warm+}.'),
  });
  const updated = await runInProcess(['test', url, path, '--update', '--json']);
  expect([updated.code, ...JSON.parse(updated.stdout).cases.map(({ status }) => status)]).toEqual([
    1,
    'updated',
    'failed',
  ]);
  const accepted = caseOf('note', ['At {{*}}.', 'Be warm.']);
  expect(await readFile(path, 'utf8')).toBe(`// Ours\n${casesFile(accepted, gone)}`);
  expect(await runInProcess(['test', written(casesFile(accepted)), url])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 passed, 0 failed.'),
  });
});

test('--update keeps an edit made during the run, and leaves a read-only file alone', async () => {
  const path = written(casesFile(caseOf('note', 'Old'), caseOf('memo', 'Old')));
  const edited = (note) => `// Mine\n${casesFile(caseOf('memo', 'By hand'), caseOf('note', note))}`;
  let duringRun = () => writeFileSync(path, edited('Old'));
  const answer = template([], () => (duringRun(), 'New'));
  const { url } = await serve(serving({ note: answer, memo: answer }));
  const update = () => runInProcess(['test', path, url, '--update']);
  expect(await update()).toMatchObject({ code: 1, stdout: expect.stringContaining('edited during the run') });
  expect(await readFile(path, 'utf8')).toBe(edited('New'));

  duringRun = () => {};
  await chmod(path, 0o444);
  expect(await update()).toMatchObject({ code: 2, stderr: expect.stringContaining('read-only') });
  expect(await readFile(path, 'utf8')).toBe(edited('New'));
});

test('no report passes on control codes or a credential', async () => {
  const codes = '\u001b[2J\u0007\u009b31m\r\u202e';
  const { url } = await serve(
    serving({
      [`p${codes}`]: template([], () => `${codes} ${FAKE_KEY}`, { listed: { description: codes } }),
      SOUND,
    }),
  );
  const path = written(casesFile(caseOf(`p${codes}`, 'Other')));
  const commands = [
    ['list', url],
    ['check', url],
    ['test', path, url],
  ];
  for (const command of commands) {
    const [plain, json] = [await runInProcess(command), await runInProcess([...command, '--json'])];
    expect(plain.stdout).toContain('\\u001b[2J');
    expect(JSON.stringify(JSON.parse(json.stdout))).toContain('\u009b31m');
    const all = plain.stdout + plain.stderr + json.stdout + json.stderr;
    expect(all).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(all).not.toContain(FAKE_KEY);
    expect(/{{secret:KEY_\w{8}}}/.test(json.stdout)).toBe(command[0] !== 'list');
  }
});

test('test compares what looks like a password, and --update keeps a known secret out', async () => {
  const { url } = await serve(
    serving({
      hash: template([], () => 'the password is MD5-encrypted'),
      who: template([], () => 'You are tenant-7f3a'),
    }),
  );
  const path = written(casesFile(caseOf('hash', 'the password is SHA256-hashed'), caseOf('who', 'You are')));
  const command = ['test', path, url, '--header', 'X-Who-Key: tenant-7f3a'];
  const { code, stdout, stderr } = await runInProcess(command);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toMatch(/failed {2}hash.*SHA256.*MD5.*{{secret:X_WHO_KEY}}/s);
  await runInProcess([...command, '--update']);
  expect(await readFile(path, 'utf8')).toMatch(/MD5-encrypted.*You are {{secret:X_WHO_KEY}}/s);
});

test('what cannot run exits with 2 and names the cause', async () => {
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
      ['test', written(casesFile({ ...caseOf('show', ''), prompt: 5 })), url],
      'Line 7: "prompt" must be text',
    ],
  ];
  for (const [args, cause] of failures)
    expect(await runInProcess(args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
});

test('a redirect to another origin drops credentials, and keeps the session and mirrored arguments', async () => {
  const far = await serve('legacy-only');
  const near = await serve({
    intercept: ({ res }) => res.writeHead(307, { location: far.url }).end(),
    methods: {},
  });
  const headers = ['Authorization: Bearer abc', 'X-Key: abc', 'Mcp-Param-Region: eu'].flatMap((one) => [
    '-H',
    one,
  ]);
  expect(await runInProcess(['get', near.url, 'echo', 'text=hi', ...headers])).toMatchObject({ code: 0 });
  const [{ headers: seen }] = far.received('prompts/get');
  expect([seen.authorization, seen['x-key'], seen['mcp-param-region']]).toEqual([undefined, undefined, 'eu']);
});
