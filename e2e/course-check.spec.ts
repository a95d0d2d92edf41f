import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { CHECK, exercise, serverSaying, written } from './support/door-course';
import { expect, test } from './support/fixtures';
import { COMMAND, runCommand, startNode } from './support/processes.mjs';

test('course check judges a server of one’s own, and again at each save', async ({ own }) => {
  const course = await written('door.md', `# Door\n\n${exercise(serverSaying('Come in'))}`);
  const server = await written('server.mjs', serverSaying('Go away'));
  const check = ['course', 'check', 'door', '--course', course];
  const stdio = ['--', process.execPath, server];
  expect(await runCommand([...check, ...stdio])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ Answer a knock.*Go away.*Hint: Be kind.\nNot yet/s),
    stderr: expect.stringContaining('calls these tools of your server: knock'),
  });

  const { child } = await own(
    startNode([COMMAND, ...check, '--watch', server, ...stdio], /Save to check again/),
  );
  await writeFile(server, serverSaying('Come in'));
  expect(String(await once(child.stdout, 'data'))).toMatch(/✓ Answer a knock\nPassed/);

  expect(await runCommand(['course', 'check', 'tools/first', ...stdio])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('It has: first-tool, '),
  });
});

test('course check ends with its verdict, and leaves out the log that it caused', async () => {
  const check =
    CHECK.replace('Answer a knock', '"Answer knock {{n}} of {{random}}"') + '\nvariables: { n: 2 }';
  const course = await written('door.md', exercise(serverSaying('Come in')).replace(CHECK, check));
  const server = await written('server.mjs', `console.error('Logged');\n${serverSaying('Go away')}`);
  const { code, stdout, stderr } = await runCommand([
    'course',
    'check',
    'door',
    '--course',
    course,
    '--',
    process.execPath,
    server,
  ]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/✗ Answer knock 2 of w\w+\n.*\nNot yet.*\n$/s)]);
  expect(stderr).not.toContain('Logged');
});

test('course check skips a step for mcp 1.x only when it is told the version', async () => {
  const lesson = exercise(serverSaying('Come in')).replace('send:', 'notInPython1: It cannot., send:');
  const course = await written('door.md', `# Door\n\n${lesson}`);
  const server = await written('server.mjs', serverSaying('Go away'));
  const check = (...words) =>
    runCommand(['course', 'check', 'door', '--course', course, ...words, '--', process.execPath, server]);
  expect(await check('--language', 'python')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('add --python-sdk 1'),
  });
  expect((await check('--python-sdk', '1')).stdout).toMatch(/Skipped: It cannot.\n.*1 skipped for mcp 1.x/);
});

test('course check skips a step for Python only when it is told the language', async () => {
  const lesson = exercise(serverSaying('Come in')).replace('send:', 'notInPython: It cannot., send:');
  const course = await written('door.md', `# Door\n\n${lesson}`);
  const likePython = serverSaying('Go away').replace(
    "'1' }",
    "'1' }, { capabilities: { experimental: {} } }",
  );
  const server = await written('server.mjs', likePython);
  const check = (...words) =>
    runCommand(['course', 'check', 'door', '--course', course, ...words, '--', process.execPath, server]);
  expect(await check()).toMatchObject({ code: 1, stdout: expect.stringContaining('✗ Answer a knock') });
  expect((await check('--language', 'python')).stdout).toContain('Skipped: It cannot.');
});

test('a print to stdout fails a lesson step and a case, and --update leaves the case alone', async () => {
  const course = await written('door.md', `# Door\n\n${exercise(serverSaying('Come in'))}`);
  const printing = serverSaying('Come in').replace(
    '() => ({ content',
    "() => (console.log('Knocked'), { content",
  );
  const stdio = ['--', process.execPath, await written('server.mjs', printing)];
  const failure = { code: 1, stdout: expect.stringMatching(/stdout.*Knocked/) };
  expect(await runCommand(['course', 'check', 'door', '--course', course, ...stdio])).toMatchObject(failure);

  const cases = [[{ text: 'Come in' }], []].map((expected, at) => ({
    name: `${at}`,
    tool: 'knock',
    expect: expected,
  }));
  const typed = JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases });
  const path = await written('cases.json', typed);
  const updating = await runCommand(['test', path, '--update', ...stdio]);
  expect(updating).toMatchObject(failure);
  expect([updating.stdout, await readFile(path, 'utf8')]).toEqual([
    expect.stringContaining('0 passed, 2 failed'),
    typed,
  ]);
});
