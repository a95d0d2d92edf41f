// What the command writes: files, reports and its output.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { startExtensionTasks } from '../test-support/servers/tasks.mjs';
import { expect, test } from './support/fixtures';
import { COMMAND, freePort, runCommand, startNode } from './support/processes.mjs';

const pathTo = (name = '') => test.info().outputPath(name);
const read = (name) => readFileSync(pathTo(name), 'utf8');
const write = (name, contents) => writeFileSync(pathTo(name), contents);
const files = () => readdirSync(pathTo()).sort();
const run = (...words) => runCommand(words, { cwd: pathTo() });

/** Runs a line in `sh`, where `$LAB` is the command. */
async function shell(line) {
  const env = { PATH: process.env.PATH, NODE: process.execPath, COMMAND };
  const child = spawn('sh', ['-c', line.replaceAll('$LAB', '"$NODE" "$COMMAND"')], { cwd: pathTo(), env });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}

/** Its tool, prompt and resource all answer with these texts. */
function answering(...texts) {
  const content = texts.map((one) => ({ type: 'text', text: one }));
  return {
    methods: {
      'tools/list': () => ({
        tools: [{ name: 'say', description: texts[0], inputSchema: { type: 'object' } }],
      }),
      'tools/call': () => ({ content }),
      'prompts/list': () => ({ prompts: [{ name: 'say' }] }),
      'prompts/get': () => ({ messages: content.map((one) => ({ role: 'user', content: one })) }),
      'resources/list': () => ({ resources: [] }),
      'resources/read': ({ uri }) => ({ contents: texts.map((one) => ({ uri, text: one })) }),
    },
  };
}

const CASES = JSON.stringify({
  format: 'mcp-lab-cases',
  version: 1,
  cases: [{ name: 'Says', prompt: 'say', arguments: {}, expect: [{ role: 'user', text: 'Old' }] }],
});

test('a write that fails halfway leaves the old file, and no other', async ({ serve }) => {
  const { url } = await serve(answering('long '.repeat(2000)));
  write('good', 'Good');
  write('cases.json', CASES);
  // A limit on the size of a file fails a write as a full disk does, and needs no privilege.
  for (const words of [
    `snapshot ${url} -o good`,
    `read ${url} a://b -o good`,
    `call ${url} say -o new`,
    `test cases.json ${url} --update`,
  ])
    expect(await shell(`ulimit -f 2; $LAB ${words}`), words).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/was not (written|updated)\. EFBIG/),
    });
  expect([files(), read('good'), read('cases.json')]).toEqual([['cases.json', 'good'], 'Good', CASES]);
});

test('--output keeps a file’s mode and the links to it, and refuses a read-only file', async ({ serve }) => {
  const { url, received } = await serve(answering('New'));
  write('shared', 'Old');
  chmodSync(pathTo('shared'), 0o660);
  symlinkSync('shared', pathTo('link'));
  symlinkSync('later', pathTo('dangling'));
  for (const link of ['link', 'dangling']) {
    await run('call', url, 'say', '-o', link);
    expect([read(link), lstatSync(pathTo(link)).isSymbolicLink()]).toEqual(['New', true]);
  }
  expect(statSync(pathTo('shared')).mode & 0o777).toBe(0o660);

  chmodSync(pathTo('shared'), 0o444);
  expect((await run('call', url, 'say', '-o', 'link')).stderr).toContain('read-only');
  expect(received('tools/call')).toHaveLength(2);
});

test('--output and --junit write once to /dev/stdout or a FIFO', async ({ serve }) => {
  const { url } = await serve(answering('One', 'Two'));
  expect((await run('call', url, 'say', '-o', '/dev/stdout')).stdout).toBe('OneTwo');
  write('log', 'Before ');
  await shell(`$LAB call ${url} say -o /dev/stdout >> log`);
  expect(read('log')).toBe('Before OneTwo');

  execFileSync('mkfifo', [pathTo('fifo')]);
  const [report] = await Promise.all([
    readFile(pathTo('fifo'), 'utf8'),
    run('check', url, '--junit', 'fifo'),
  ]);
  expect(report).toContain('The audit is complete');
  expect([files(), statSync(pathTo('fifo')).isFIFO()]).toEqual([['fifo', 'log'], true]);
});

test('a further part never overwrites a file that nobody named', async ({ serve }) => {
  const { url } = await serve(answering('One', 'Two', 'Three'));
  write('chapter.md', 'Old');
  write('chapter-2.md', 'Mine');
  const { code, stderr } = await run('call', url, 'say', '-o', 'chapter.md');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/chapter\.md.*chapter-3\.md.*chapter-4\.md/s)]);
  expect(files().map(read)).toEqual(['Mine', 'Two', 'Three', 'One']);
});

test('the JUnit report holds the error, however early it comes', async () => {
  // It is slow to load, and no other test needs it.
  const { JSDOM } = await import('jsdom');
  write('cases.json', CASES);
  write(
    'mcp.json',
    JSON.stringify({ mcpServers: { a: { command: 'node', args: ['${NO_SUCH_VARIABLE}'] } } }),
  );
  const failures = [
    [['check', '--config', 'mcp.json', '--server', 'a'], 'NO_SUCH_VARIABLE'],
    [['test', 'cases.json', '--config', 'mcp.json', '--server', 'a'], 'NO_SUCH_VARIABLE'],
    [['check', ''], 'Type the address'],
    [['test'], 'missing required argument'],
    [['test', 'none.json', 'builtin:helpdesk'], 'none.json'],
    [['check', '--timeout', 'soon'], 'Give a number of seconds'],
    [['check', '--no-such-option'], 'unknown option'],
    [['check', `http://127.0.0.1:${await freePort()}/mcp`], 'Nothing is listening'],
  ];
  for (const [words, cause] of failures) {
    write('r.xml', '<testsuites errors="0"/>');
    expect((await run(...words, '--junit', 'r.xml')).code).toBe(2);
    const { document } = new JSDOM(read('r.xml'), { contentType: 'text/xml' }).window;
    expect(document.querySelector('testsuites[errors="1"] error').getAttribute('message')).toContain(cause);
  }
  const last = read('r.xml');
  await run('check', '--junit', 'r.xml', '--help');
  expect(read('r.xml')).toBe(last);
});

const RAW = 'a,b\r\n\u202bשלום\u202c,\u001b[2J\u009b\r';

test('get, call and read are exact in a pipe or a file', async ({ serve }) => {
  for (const sent of [RAW, `${RAW}\n\r\n`]) {
    const { url } = await serve(answering(sent));
    await shell(`$LAB call ${url} say > out.csv`);
    expect(read('out.csv')).toBe(sent);
    expect((await run('read', url, 'a://b')).stdout).toBe(sent);
    expect((await run('get', url, 'say')).stdout).toBe(`[user · text]\n${sent}\n`);
    expect((await run('call', url, 'say', '--json')).stdout).toContain(JSON.stringify(sent));
  }
});

test('a terminal gets the same answers escaped', async ({ serve }) => {
  const { url } = await serve(answering(`${RAW}.`));
  for (const words of ['call URL say', 'get URL say', 'read URL a://b']) {
    const { stdout } = await shell(`script -qec '$LAB ${words.replace('URL', url)}' /dev/null`);
    expect(stdout).toContain('a,b\r\n\\u202bשלום\\u202c,\\u001b[2J\\u009b\\u000d.\r\n');
  }
});

test('a note begins a line of its own where stderr shares the pipe', async () => {
  const { stdout } = await shell('$LAB call builtin:helpdesk add_numbers a=1 2>&1');
  expect(stdout).toMatch(/.\nmcp-lab: The tool reported an error/);
});

test('a task is finished and saved after the reader of the output has left', async ({ own }) => {
  const server = await own(startExtensionTasks());
  const words = [COMMAND, 'call', server.url, 'count', '-o', pathTo('out.txt')];
  const { child } = await own(startNode(words, /Task working: Counting/));
  const exited = once(child, 'exit');
  // As `2>&1 | head -1` does.
  await Promise.all([child.stdout, child.stderr].map((stream) => once(stream.destroy(), 'close')));
  server.release();
  expect(await exited).toEqual([0, null]);
  expect([read('out.txt'), await server.statuses()]).toEqual(['12 lamps', ['completed']]);
});
