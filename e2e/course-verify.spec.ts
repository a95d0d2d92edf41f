import { readFile } from 'node:fs/promises';
import { pathOf } from '../test-support/paths.mjs';
import { CHECK, exercise, fence, serverSaying, written } from './support/door-course';
import { expect, test } from './support/fixtures';
import { runCommand } from './support/processes.mjs';

test('course verify names each problem by file and line, and keeps code from files', async () => {
  const sound = await written('sound.md', `# Door\n\n${exercise(serverSaying('Come in'))}`);
  expect(await runCommand(['course', 'verify', '--no-mutations', sound])).toMatchObject({
    code: 0,
    stdout: 'Verified: 2 of 2 checks passed.\n',
  });

  const own = await written('own.txt', 'kept');
  const writing = `(await (0, eval)("import('node:fs')")).writeFileSync(${JSON.stringify(own)}, 'changed');`;
  // It blocks its thread as a loop does, and leaves the processor free.
  const endless = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);';
  const examples = fence('js runnable', endless) + fence('js runnable', writing);
  const faulty = await written('faulty.md', `# Door\n\n${examples}${exercise(serverSaying('No'))}`);
  const { code, stdout } = await runCommand(['course', 'verify', '--no-mutations', faulty]);
  expect([code, stdout.trim().split('\n')]).toEqual([
    1,
    [
      expect.stringMatching(/^faulty.md, line 3: .*5 s/),
      expect.stringMatching(/^faulty.md, line 7: .*dynamic import/),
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
    fence('python solution', 'from mcp.server.fastmcp import FastMCP'),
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

const pythonDoing = (body) => `from mcp.server import MCPServer
mcp = MCPServer("door")
@mcp.tool()
def knock() -> str:
    ${body}
mcp.run()`;

test('course verify runs Python with no Python installed, and names the usual mistakes in the learner’s terms', async () => {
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
    fence('python runnable', 'print(1 + 1)') + fence('text', '2'),
    fence('python exercise', 'print([1])') +
      fence('python solution', '[1]') +
      fence('yaml check', 'value: [1]'),
    fence('python exercise', pythonDoing('return "Go away"')),
    fence('python solution', pythonDoing('return "Come in"')),
    fence('python right', pythonDoing('return {}["key"]')),
    fence('yaml check', CHECK),
  ];
  const course = await written('a.md', blocks.join(''));
  const verified = await runCommand(['course', 'verify', '--no-mutations', course], { env: { PATH: '' } });
  expect([verified.code, ...verified.stdout.trim().split('\n')]).toEqual([
    1,
    ...mistakes.map((one) => expect.stringContaining(one[3])),
    expect.stringMatching(/Right answer 1 .*“knock” raised an exception on line 5. KeyError: 'key'/),
    'Not verified: 13 of 22 checks failed.',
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
