// The shell, answers to questions, and the options that scripts use.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { startCheckout } from '../test-support/servers/checkout.mjs';
import { expect, test } from '@playwright/test';
import { startAsking } from '../test-support/servers/asking.mjs';
import { counter } from '../test-support/servers/counter.mjs';
import { host } from '../test-support/servers/host.mjs';
import { COMMAND, EVERYTHING, runCommand } from './support/processes.mjs';

const HELPDESK = 'builtin:helpdesk';
const STDIO = ['--', process.execPath, EVERYTHING, 'stdio'];
const ours = (words) => ({ error: { source: 'mcp-lab', message: expect.stringContaining(words) } });
const jsonLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const said = (text) => ({ content: [{ type: 'text', text }] });

let asking;
test.beforeAll(async () => (asking = await startAsking()));
test.afterAll(() => asking.stop());

function start(program, args) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, TERM: 'xterm' } });
  const run = { child, stdout: '', closed: once(child, 'close') };
  child.stdout.setEncoding('utf8').on('data', (text) => (run.stdout += text));
  child.stderr.resume();
  return run;
}

async function piped(input, ...args) {
  const run = start(process.execPath, [COMMAND, ...args]);
  run.child.stdin.end(input);
  const [code] = await run.closed;
  return { code, stdout: run.stdout };
}

/** Each step waits for its text, and then types its keys. util-linux's `script` is the terminal. */
async function atTerminal(words, steps) {
  test.skip(process.platform !== 'linux');
  const run = start('script', ['-qec', `exec "${process.execPath}" "${COMMAND}" ${words}`, '/dev/null']);
  try {
    for (const [text, keys] of steps) {
      await expect.poll(() => run.stdout).toContain(text);
      run.stdout = run.stdout.slice(run.stdout.indexOf(text) + text.length);
      if (keys) run.child.stdin.write(keys);
    }
    return (await run.closed)[0];
  } finally {
    run.child.kill();
  }
}

test('from a pipe, each line gives one line of JSON, and the worst exit code counts', async () => {
  const lines = ['\uFEFFlist', '', 'call add_numbers a=5 b=2', "call 'open", 'lsit', 'read notes://none'];
  lines.push('call add_numbers --args -', `get summarize text="a b"`, '# Done', 'exit', 'list');
  const { code, stdout } = await piped(lines.join('\r\n'), 'shell', HELPDESK, '--json');
  const alone = await runCommand(['call', HELPDESK, 'add_numbers', 'a=5', 'b=2', '--json']);
  expect(jsonLines(stdout)).toMatchObject([
    { version: 1 },
    JSON.parse(alone.stdout),
    ours('not closed'),
    ours('Did you mean list?'),
    { error: { code: expect.any(Number) } },
    ours('@FILE'),
    { messages: [{ content: { text: expect.stringContaining('a b') } }] },
  ]);
  expect(code).toBe(2);
  const plain = 'call add_numbers a=1 b=2\nread notes://none\ncall add_numbers a=2 b=2';
  expect(await piped(plain, 'shell', HELPDESK)).toEqual({ code: 1, stdout: '3\n4\n' });
});

test('the lines share one process, and each is answered before the next comes', async () => {
  const run = start(process.execPath, [COMMAND, 'shell', '--json', ...STDIO]);
  run.child.stdin.write('call toggle-subscriber-updates\n');
  await expect.poll(() => run.stdout).toMatch(/Started.*\n$/);
  run.child.stdin.end('call toggle-subscriber-updates\n');
  expect((await run.closed)[0]).toBe(0);
  expect(run.stdout).toContain('Stopped');
});

test('--answer and --decline answer forms, addresses and sampling, for that line alone', async () => {
  const lines = [
    `call form --answer '{"action": "accept", "content": {"count": 2}}'`,
    `call form --answer '{"count": 4}'`,
    'call form',
    'call url --answer {}',
    'call url --decline',
    `call sampling --answer '{"text": "Blue"}'`,
  ];
  const { stdout } = await piped(lines.join('\n'), 'shell', asking.url);
  expect(jsonLines(stdout)).toMatchObject([
    { action: 'accept', content: { count: 2 } },
    { action: 'accept', content: { count: 4 } },
    { action: 'decline' },
    { action: 'accept' },
    { action: 'decline' },
    { content: { text: 'Blue' } },
  ]);
  const older = await runCommand(
    ['call', 'trigger-elicitation-request', '--answer', '{"name": "Ada"}', ...STDIO],
    { env: {} },
  );
  expect(older.stdout).toContain('Name: Ada');
});

test('at a terminal, a sampling request names its media, and error -32042 offers its page', async () => {
  const { url, state, stop } = await startCheckout();
  try {
    const caption = [['user: [image image/png]'], ['Your reply', 'A dot\r'], ['Caption: A dot']];
    expect(await atTerminal(`call ${url} caption`, caption)).toBe(0);
    const order = [['http://pay.test/checkout'], ['send the request again? [y/n]', 'y\r'], ['(-32042)']];
    expect([await atTerminal(`call ${url} order`, order), state.calls]).toEqual([1, 2]);
  } finally {
    await stop();
  }
});

test('--args reads a file or stdin', async () => {
  const file = test.info().outputPath('arguments.json');
  writeFileSync(file, '\uFEFF{"a": 5,\r\n"b": 2}');
  const call = ['call', HELPDESK, 'add_numbers', '--args'];
  expect(await piped('', ...call, `@${file}`)).toEqual({ code: 0, stdout: '7' });
  expect(await piped('{"a": 1, "b": 2}', ...call, '-')).toEqual({ code: 0, stdout: '3' });
});

test('with --json, a failure before any answer is JSON too', async () => {
  for (const [words, ...args] of [
    ['unknown option', 'list', '--json', '--nothing'],
    ['no such file', 'call', '--json', HELPDESK, 'add_numbers', '--args', '@missing.json'],
    ['accept, decline or cancel', 'call', '--json', asking.url, 'form', '--answer', '{"action": "yes"}'],
    ['beside "action"', 'call', '--json', asking.url, 'form', '--answer', '{"action": "decline", "a": 1}'],
    ['ended before it answered', 'shell', '--json', '--', process.execPath, '--eval', '0'],
    ['no such file', 'test', '--json', 'missing.json', HELPDESK],
  ]) {
    const { code, stdout } = await piped('', ...args);
    expect([code, JSON.parse(stdout)]).toEqual([2, ours(words)]);
  }
});

test('--verbose prints the wire on stderr, without its secrets', async () => {
  const token = 'tok-4f9a81c2d7e6b305';
  const args = ['regional', `region=${token}`, '-H', `Authorization: Bearer ${token}`, '--verbose', '--json'];
  const { stdout, stderr } = await runCommand(['call', asking.url, ...args]);
  expect(JSON.parse(stdout)).toMatchObject(said(`Ran in ${token}`));
  expect(stderr).toMatch(/^> .*tools\/call[^]*^< HTTP 200[^]*^< .*Ran in \{\{secret:TOKEN\}\}/m);
  expect(stderr).not.toContain(token);
});

test('at a terminal, call asks the user', async () => {
  const steps = [
    ['How many?'],
    ['[y/n]', 'y\r'],
    ['default 3', 'many\r'],
    ['default 3', '5\r'],
    ['{"count":5}'],
  ];
  expect(await atTerminal(`call ${asking.url} form`, steps)).toBe(0);
});

test('at a terminal, the shell asks too, and keeps answers out of its history', async () => {
  const steps = [['mcp> ', 'call form\r'], ['[y/n]', 'y\r'], ['default 3', '\r'], ['{"count":3}']];
  steps.push(['mcp> ', '\x1b[A'], ['call form', '\r'], ['[y/n]', 'n\r'], ['decline'], ['mcp> ', '\x04']);
  expect(await atTerminal(`shell ${asking.url}`, steps)).toBe(0);
});

test('at a terminal, Tab completes, and Ctrl+C cancels only the request', async () => {
  const { methods } = counter();
  const calls = [];
  const call = (params, ...rest) => (calls.push(params.name), methods['tools/call'](params, ...rest));
  const slow = (params, context) => {
    if (params.name === 'hang') context.notify('notifications/progress', { ...params._meta, progress: 1 });
    return call(params, context);
  };
  const servers = await host({ counter: { methods: { ...methods, 'tools/call': slow } } });
  const steps = [
    ['mcp> ', 'ca'],
    ['ca', '\t'],
    ['ll ', 'ad'],
    ['ad', '\t'],
    ['d ', 'b'],
    ['b', '\t'],
  ];
  steps.push(['y=', '41\r'], ['mcp> ', 'call hang\r'], ['Progress', '\x03'], ['cancelled']);
  steps.push(['mcp> ', 'read count://now\r'], ['41'], ['mcp> ', 'exit\r']);
  try {
    expect(await atTerminal(`shell ${servers.urlOf('counter')}`, steps)).toBe(0);
    expect(calls).toEqual(['add', 'hang']);
  } finally {
    servers.close();
  }
});
