import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand, startNode } from './support/processes.mjs';

const fence = (words, code) => `\`\`\`${words}\n${code}\n\`\`\`\n\n`;
const serverSaying = (text) => `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
serveStdio(() => {
  const server = new McpServer({ name: 'door', version: '1' });
  server.registerTool('knock', {}, () => ({ content: [{ type: 'text', text: '${text}' }] }));
  return server;
});`;
const CHECK = `steps:
  - { should: Answer a knock, send: tools/call, params: { name: knock }, text: Come in, hint: Be kind. }`;
const exercise = (solution) =>
  fence('ts exercise title="Open up"', serverSaying('Go away')) +
  fence('ts solution', solution) +
  fence('yaml check', CHECK);

/** Inside the project, where a server finds the SDK. */
async function written(name, text) {
  await mkdir(test.info().outputDir, { recursive: true });
  await writeFile(test.info().outputPath(name), text);
  return test.info().outputPath(name);
}

test('course verify names each problem by file and line, and keeps code from files', async () => {
  const sound = await written('sound.md', `# Door\n\n${exercise(serverSaying('Come in'))}`);
  expect(await runCommand(['course', 'verify', '--no-mutations', sound])).toMatchObject({
    code: 0,
    stdout: 'Verified: 2 of 2 checks passed.\n',
  });

  const own = await written('own.txt', 'kept');
  const writing = `(await (0, eval)("import('node:fs')")).writeFileSync(${JSON.stringify(own)}, 'changed');`;
  const examples = fence('js runnable', 'while (true);') + fence('js runnable', writing);
  const faulty = await written('faulty.md', `# Door\n\n${examples}${exercise(serverSaying('No'))}`);
  const { code, stdout } = await runCommand(['course', 'verify', '--no-mutations', faulty]);
  expect([code, stdout.trim().split('\n')]).toEqual([
    1,
    [
      expect.stringMatching(/^faulty.md, line 3: .*5 s/),
      expect.stringMatching(/^faulty.md, line 7: .*(restricted|cannot be imported)/),
      expect.stringMatching(/^faulty.md, line 11: .*solution.*Come in/),
      'Not verified: 3 of 4 checks failed.',
    ],
  ]);
  expect(await readFile(own, 'utf8')).toBe('kept');
  expect((await runCommand(['course', 'verify', pathOf('no-such-course')])).code).toBe(2);
});

test('course verify advises on a mutation that passes and on a second check, and --strict fails on them', async () => {
  const solution = `let knocks = 0;\nconst isLate = knocks > 8;\n${serverSaying('Come in').replace("'Come in'", "['Come in'][knocks++]")}`;
  const marks = `
harmless:
  - { line: isLate, change: 8 to 9, why: It is not used. }
  - { line: isEarly, why: It is gone. }`;
  const course = await written(
    'weak.md',
    `# Door\n\n${fence('ts exercise title="Open up"', solution.replace(/.*\n.*\n/, ''))}${fence('ts solution', solution)}${fence('yaml check', CHECK + marks)}`,
  );
  const line = (await readFile(course, 'utf8')).split('\n').indexOf('const isLate = knocks > 8;') + 1;
  const { code, stdout } = await runCommand(['course', 'verify', course]);
  expect([code, stdout.trim().split('\n')]).toEqual([
    0,
    [
      expect.stringMatching(/Advice: The solution of “Open up” fails a second check on the same server/),
      `weak.md, line ${line}: Advice: The solution of “Open up” still passes with a change (> to >=) in: const isLate = knocks > 8;`,
      expect.stringMatching(/Advice: .*“isEarly” fits no mutation/),
      expect.stringMatching(/^Tried 2 mutations of the solutions: 1 passed\. 1 more marked harmless\./),
      'Verified: 2 of 2 checks passed.',
    ],
  ]);
  expect(await runCommand(['course', 'verify', course, '--strict', '--no-mutations'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^.*second check.*\nNot verified: --strict.*\n$/),
  });
});

test('course verify ends when one check cannot run while another is still running', async () => {
  const wait = (ms) => `await new Promise((resolve) => setTimeout(resolve, ${ms}));\n`;
  // Python's turn comes as the example ends. The solution is then running, and with a step for an older
  // client it starts a spare sandbox when it is done.
  const blocks = [
    fence('js runnable', wait(1500)),
    exercise(wait(1500) + serverSaying('Come in')).replace('send:', 'era: legacy, send:'),
    fence('python exercise', 'pass'),
    fence('python solution', 'pass'),
  ];
  const course = await written('slow.md', `# Door\n\n${blocks.join('')}`);
  const env = { ...process.env, TMPDIR: test.info().outputPath('no-such-folder') };
  expect(await runCommand(['course', 'verify', course, '--python', 'python3'], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no-such-folder'),
  });
});

test('course verify says once that the Python it was given does not start', async () => {
  const code = 'from mcp.server.fastmcp import FastMCP';
  const check = fence('yaml check', 'steps: [{ should: List, send: tools/list, text: knock }]');
  for (const blocks of [
    fence('python runnable', code),
    fence('python exercise', code) + fence('python solution', code) + check,
  ]) {
    const course = await written('door.md', `# Door\n\n${blocks}`);
    expect(await runCommand(['course', 'verify', course, '--python', 'no/python'])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('no/python could not be started. Give --python'),
    });
  }
});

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

test('a check names the usual mistakes in the learner’s terms, with the line', async () => {
  test.slow();
  const typescript = `import { McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
const HOURS = {};
const server = new McpServer({ name: 'shop', version: '1' });
server.registerTool('hours', { inputSchema: z.object({ day: z.string() }) }, ({ day }) => {
  const text = HOURS[day] ?? 'Closed';
  return { content: [{ type: 'text', text }] };
});
server.registerResource('part', new ResourceTemplate('shop://{name}', { list: undefined }), {}, () => {
  throw new Error('No such part');
});
serveStdio(() => server);`;
  const python = `from mcp.server import MCPServer
HOURS = {}
mcp = MCPServer("shop")
@mcp.tool()
def hours(day: str) -> str:
    return HOURS.get(day, "Closed")
@mcp.resource("shop://{name}")
def part(name: str) -> str:
    raise ValueError("No such part")
mcp.run()`;
  const check = `steps:
  - { should: List, send: tools/list, result: { tools: [{ name: hours }] } }
  - { should: Answer, send: tools/call, params: { name: hours, arguments: { day: Sunday } }, text: Closed }
  - { should: Offer, send: resources/templates/list, result: { resourceTemplates: [{ uriTemplate: 'shop://{name}' }] } }
  - { should: Refuse, send: resources/read, params: { uri: 'shop://a' }, error: any }`;
  const mistakes = [
    ['ts', " ?? 'Closed'", '', 'Line 7: HOURS[day] is undefined when there is no such entry'],
    ['ts', 'z.string()', 'z.string', 'Line 6: z.string is a function'],
    ['ts', 'z.string()', "z.string.describe('A day')", 'Line 6: z.string is a function'],
    ['ts', ', { list: undefined }', '', 'Line 10: ResourceTemplate needs a second argument'],
    ['ts', "'shop://{name}'", "'shop://$\u007bname}'", 'Line 10: A URI template marks a variable as {name}'],
    ['ts', "'shop://{name}'", '`shop://$\u007bname}`', 'Line 10: A URI template marks a variable as {name}'],
    ['ts', /new ResourceTemplate\((.*?), .*?\)/, '$1', 'Line 10: A URI with a variable needs a template'],
    ['python', '.get(day, "Closed")', '[day]', 'Line 6: HOURS[day] raises a KeyError'],
    ['python', ', "Closed"', '', 'Line 6: HOURS.get(day) is None'],
    ['python', '("shop://', '(f"shop://', 'Line 7: A URI template is a plain string'],
    ['python', '//{', '//$\u007b', 'Line 7: A URI template marks a variable as {name}'],
    ['python', 'raise', 'return', 'Line 9: An exception that is returned counts as a result'],
  ];
  const code = { ts: typescript, python };
  const blocks = [
    ...['ts', 'python'].map(
      (language) => fence(`${language} exercise`, '1') + fence(`${language} solution`, code[language]),
    ),
    ...mistakes.map(([language, right, wrong]) =>
      fence(`${language} right`, code[language].replace(right, wrong)),
    ),
    fence('yaml check', check),
  ];
  const { stdout } = await runCommand([
    'course',
    'verify',
    '--no-mutations',
    await written('a.md', blocks.join('')),
  ]);
  expect(stdout.trim().split('\n').slice(0, -1)).toEqual(
    mistakes.map((one) => expect.stringContaining(one[3])),
  );
});

const pythonDoing = (body) => `from mcp.server import MCPServer
mcp = MCPServer("door")
@mcp.tool()
def knock() -> str:
    ${body}
mcp.run()`;

test('course verify runs Python with no Python installed, and says what it raised', async () => {
  test.slow();
  const blocks = [
    fence('python runnable', 'print(1 + 1)') + fence('text', '2'),
    fence('python exercise', 'print([1])') +
      fence('python solution', '[1]') +
      fence('yaml check', 'value: [1]'),
    fence('python exercise', pythonDoing('return "Go away"')),
    fence('python solution', pythonDoing('return "Come in"')),
    fence('python right', pythonDoing('return {}["key"]')),
    fence('yaml check', CHECK),
  ];
  const course = await written('door.md', blocks.join(''));
  const { code, stdout } = await runCommand(['course', 'verify', '--no-mutations', course], {
    env: { PATH: '' },
  });
  expect([code, stdout.trim().split('\n')]).toEqual([
    1,
    [
      expect.stringMatching(/Right answer 1 .*“knock” raised an exception on line 5. KeyError: 'key'/),
      'Not verified: 1 of 6 checks failed.',
    ],
  ]);
});

test('course verify exits 2 when it runs none of a course, or not its Python for mcp 1.x', async () => {
  const verify = async (body) =>
    runCommand(['course', 'verify', '--no-mutations', await written('door.md', body)]);
  expect(await verify('Only words.')).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/^Not verified/),
  });
  const older =
    fence('python exercise', 'pass') + fence('python solution', 'from mcp.server.fastmcp import FastMCP');
  expect(await verify(exercise(serverSaying('Come in')) + older)).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(
      /^Not verified: 2 of 2 checks passed, but .*\nNot run: .*1 exercise.*1\.x.*--python/,
    ),
  });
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

test('course verify finds a question whose tool is missing, or is not known by its answer', async () => {
  const questions = `
questions: [{ ask: Hello?, calls: [{ tool: knock }, { tool: ring }] }]
renamed: { knock: { text: Come in } }`;
  const course = exercise(serverSaying('Come in')).replace(CHECK, CHECK + questions);
  const { code, stdout } = await runCommand([
    'course',
    'verify',
    '--no-mutations',
    await written('a.md', course),
  ]);
  expect([code, stdout.trim().split('\n')]).toEqual([
    1,
    [
      expect.stringMatching(/^a.md, line 1: .*List ring, which the question “Hello\?” expects/),
      expect.stringMatching(/^a.md, line 1: .*In the starter: No tool answers as the solution’s knock/),
      'Not verified: 2 of 4 checks failed.',
    ],
  ]);
});
