// The audit raises no false alarm: each error and warning on these servers is listed here, with why it is true.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { EVERYTHING, freePort, runCommand, startEverything, startProgram } from '../support/processes.mjs';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-lab-sound-')));
afterAll(() => rmSync(folder, { recursive: true }));

const env = {
  PATH: process.env.PATH,
  HOME: folder,
  MEMORY_FILE_PATH: join(folder, 'memory.jsonl'),
  FASTMCP_CHECK_FOR_UPDATES: 'off',
};
const { PYTHON = 'python3', PYTHON_2 = 'python3' } = process.env;
const typescript = (sdk) => [process.execPath, pathOf('e2e/real/plain/server.mjs'), sdk];
const python = (program, sdk) => [program, pathOf('e2e/real/plain/server.py'), sdk];
const official = (name, ...args) => [
  process.execPath,
  pathOf(`e2e/real/node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
  ...args,
];

async function startWithPort([program, ...args]) {
  const port = await freePort();
  const { stop } = await startProgram(program, [...args, String(port)], /running on/, { env });
  return { url: `http://127.0.0.1:${port}/mcp`, stop };
}

/** `stdio` and `http` are the true findings on each transport that the server has. */
const SERVERS = [
  { name: 'TypeScript 1.x', command: typescript('1'), stdio: [], http: [] },
  { name: 'TypeScript 2.x', command: typescript('2'), stdio: [], http: [] },
  { name: 'Python 1.x', command: python(PYTHON, 'mcp'), stdio: [], http: [] },
  { name: 'Python 2.x', command: python(PYTHON_2, 'mcp'), stdio: [], http: [] },
  // It checks neither Host nor Origin unless its author adds middleware.
  { name: 'fastmcp', command: python(PYTHON, 'fastmcp'), stdio: [], http: ['error foreign-origin'] },
  { name: 'memory', command: official('memory'), stdio: [] },
  { name: 'filesystem', command: official('filesystem', folder), stdio: [] },
  {
    name: 'everything',
    command: [process.execPath, EVERYTHING, 'stdio'],
    start: () => startEverything('streamableHttp'),
    // One of its tools fetches from the web.
    audits: [[]],
    stdio: [],
    // It allows every origin, and answers 400 for a session that has ended.
    http: ['error foreign-origin', 'warning session-id'],
  },
];

async function expectFindings(words, expected) {
  const { code, stdout, stderr } = await runCommand(['check', '--json', ...words], { env });
  expect(stdout, stderr).not.toBe('');
  const { findings, skipped, incomplete } = JSON.parse(stdout);
  const grave = findings.filter(({ severity }) => severity !== 'info');
  const said = grave.map(({ message }) => message).join('\n');
  expect(
    grave.map(({ severity, rule }) => `${severity} ${rule}`),
    said,
  ).toEqual(expected);
  // A pass means little if the probes did not run.
  expect({ incomplete, skipped: skipped.filter(({ what }) => !what.startsWith('tool ')) }).toEqual({
    skipped: [],
  });
  expect(code).toBe(expected.length > 0 ? 1 : 0);
}

describe.each(SERVERS)(
  '$name',
  ({ command, start = () => startWithPort(command), audits = [[], ['--call', 'all']], stdio, http }) => {
    for (const options of audits) {
      const name = ['check', ...options].join(' ');
      test(`${name} over stdio`, () => expectFindings([...options, '--', ...command], stdio));
      if (http)
        test(`${name} over HTTP`, async () => {
          const { url, stop } = await start();
          onTestFinished(stop);
          await expectFindings([...options, url], http);
        });
    }
  },
);
