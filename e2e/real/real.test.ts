// The built command against servers that others' SDKs run. docs/architecture.md says what to install.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { EVERYTHING, runCommand } from '../support/processes.mjs';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-lab-real-')));
const note = join(folder, 'note.txt');
writeFileSync(note, 'Water the plants.');
afterAll(() => rmSync(folder, { recursive: true }));

// The reference server has a tool that prints its environment, so each gets a bare one.
const env = {
  PATH: process.env.PATH,
  HOME: folder,
  MEMORY_FILE_PATH: join(folder, 'memory.jsonl'),
  FASTMCP_CHECK_FOR_UPDATES: 'off',
};
const node = (name, ...args) => [
  process.execPath,
  pathOf(`e2e/real/node_modules/${name}/dist/index.js`),
  ...args,
];
const python = (file, ...args) => [process.env.PYTHON ?? 'python3', pathOf(`e2e/real/${file}`), ...args];

async function outputOf(words, server, code = 0) {
  const outcome = await runCommand([...words, '--', ...server], { env });
  expect(outcome, outcome.stderr + outcome.stdout).toMatchObject({ code });
  return outcome.stdout;
}
const jsonOf = async (words, ...rest) => JSON.parse(await outputOf([...words, '--json'], ...rest));
const faultsIn = ({ findings }) => findings.filter(({ severity }) => severity !== 'info');

const SERVERS = [
  {
    name: 'memory',
    server: node('@modelcontextprotocol/server-memory'),
    call: ['create_entities', 'entities=[{"name":"Fern","entityType":"plant","observations":[]}]'],
    answer: 'Fern',
  },
  {
    name: 'filesystem',
    server: node('@modelcontextprotocol/server-filesystem', folder),
    call: ['read_text_file', `path=${note}`],
    answer: 'Water the plants.',
  },
  {
    name: 'everything',
    server: [process.execPath, EVERYTHING, 'stdio'],
    call: ['get-sum', 'a=500', 'b=234'],
    answer: '734',
  },
  {
    name: 'mcp',
    // Pydantic writes a tuple as an array with no `items`.
    advice: ['provider-refuses'],
    server: python('sdk_server.py'),
    call: ['add', 'a=500', 'b=234'],
    answer: '734',
  },
  {
    name: 'fastmcp',
    server: python('fastmcp_server.py'),
    call: ['add', 'a=500', 'b=234'],
    answer: '734',
  },
];

describe.each(SERVERS)('$name', ({ name, server, call, answer, advice = [] }) => {
  test('check reads all that list shows, and only advises', async () => {
    const { tools, resources, resourceTemplates, prompts } = await jsonOf(['list'], server);
    const report = await jsonOf(['check'], server);
    expect(report).toMatchObject({
      checkedTools: tools.map((tool) => tool.name),
      checkedResources: [...resources, ...resourceTemplates].map((one) => one.uri ?? one.uriTemplate),
      checked: prompts.map((prompt) => prompt.name),
    });
    expect(report.checkedTools).toContain(call[0]);
    expect(faultsIn(report)).toEqual([]);
    const onItems = report.findings.filter(({ tool, resource }) => tool ?? resource).map(({ rule }) => rule);
    expect(new Set(onItems)).toEqual(new Set(['missing-description', ...advice]));
  });

  test('a snapshot matches the next run of the server', async () => {
    const snapshot = await outputOf(['snapshot'], server);
    const file = join(folder, `${name}.json`);
    writeFileSync(file, snapshot);
    expect(snapshot).toContain(`"${call[0]}"`);
    expect(await jsonOf(['diff', file], server)).toMatchObject({ changes: [] });
  });

  test('call gets the answer', async () => {
    expect(await outputOf(['call', ...call], server)).toContain(answer);
  });
});

test('filesystem 2025.8.21 fails on 13 of its 14 input schemas, and passes on prompts alone', async () => {
  const server = node('filesystem-2025.8.21', folder);
  const report = await jsonOf(['check'], server, 1);
  const unsound = report.checkedTools.filter((tool) => tool !== 'list_allowed_directories');
  expect(unsound).toHaveLength(13);
  expect(faultsIn(report)).toMatchObject(
    unsound.map((tool) => ({ rule: 'invalid-schema', tool, prompt: null })),
  );
  await outputOf(['check', '--only', 'prompts'], server);
});

test('a print() and a recursive result in a Python server fail the check', async () => {
  expect(faultsIn(await jsonOf(['check'], python('sdk_server.py', '--faulty'), 1))).toMatchObject([
    { rule: 'invalid-schema', tool: 'copy_tree' },
    { rule: 'stray-output', message: expect.stringContaining('Starting the orchard') },
  ]);
});

test('a failed call to a Python server shows its own output and cause, and not the log of our probe', async () => {
  const { code, stderr } = await runCommand(['call', 'fell', '--', ...python('sdk_server.py', '--asking')], {
    env,
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(/asked “Fell it\?”, and MCP Lab declined.*About to ask/s);
  expect(stderr).not.toContain('server/discover');
});
