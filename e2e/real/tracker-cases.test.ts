// One cases file guards the planted bugs of tracker.py, on both transports.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { freePort, runCommand, startProgram } from '../support/processes.mjs';

const CASES = pathOf('e2e/real/tracker.cases.json');
const [python, tracker] = [process.env.PYTHON ?? 'python3', pathOf('e2e/real/tracker.py')];
const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-tracker-'));
afterAll(() => rmSync(folder, { recursive: true }));
const token = randomUUID();
const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, TRACKER_TOKEN: token };

function overStdio(BUGS) {
  const database = join(folder, `${BUGS}.db`);
  return ['-e', `BUGS=${BUGS}`, '-e', `TRACKER_DB=${database}`, '--', python, tracker];
}

async function overHttp(BUGS) {
  const port = await freePort();
  const { child } = await startProgram(python, [tracker, String(port)], /running on/, {
    env: { ...env, BUGS },
  });
  // A deadlocked server does not end when it is asked to.
  onTestFinished(() => void child.kill('SIGKILL'));
  return [`http://127.0.0.1:${port}/mcp`, '-H', `Authorization: Bearer ${token}`];
}

async function run(target) {
  const { code, stdout, stderr } = await runCommand(['test', CASES, '--json', ...target], { env });
  expect(stdout, stderr).not.toBe('');
  return { code, others: JSON.parse(stdout).cases.filter(({ status }) => status !== 'passed') };
}

/** The first failure, and the one transport on which the bug shows. Bug 10 is in the metadata of sign-in. */
const BUGS = [
  [1, /^Creates.*NoneType/],
  [2, /^Finds.*NoneType/],
  [3, /^Counts.*outputSchema/],
  [4, /^Keeps the export.*maxBytes/],
  [5, /^Stays.*isError/],
  [6, /^Gets.*views should be 0/],
  [7, /^Finds.*stdout/, 'stdio'],
  [8, /^Refuses.*403, and got 200/, 'HTTP'],
  [9, /lost the session/, 'HTTP'],
  [11, /^Reindexes.*no answer within/],
  [12, /^Fails with no stack trace/],
];

describe.each([
  ['HTTP', overHttp, []],
  ['stdio', overStdio, ['skipped', 'skipped']],
])('over %s', (transport, start, notPassed) => {
  test('it passes twice in a row with no bug', async () => {
    const target = await start('none');
    for (const { code, others } of [await run(target), await run(target)])
      expect([code, others.map(({ status }) => status)], JSON.stringify(others)).toEqual([0, notPassed]);
  });

  test.each(BUGS.filter((bug) => (bug[2] ?? transport) === transport))(
    'bug %i fails it',
    async (bug, first) => {
      const { code, others } = await run(await start(String(bug)));
      const { name, reason } = others.find(({ status }) => status === 'failed') ?? {};
      expect([code, `${name}: ${reason}`]).toEqual([1, expect.stringMatching(first)]);
    },
  );
});

test('the file is short, and the manual’s example is a part of it', () => {
  const typed = readFileSync(CASES, 'utf8');
  expect(typed.split('\n').length).toBeLessThan(120);
  const [, example] = /```json\n([^]*?)```/.exec(
    readFileSync(pathOf('docs/reference/cases-format.md'), 'utf8'),
  );
  expect(JSON.parse(typed).cases).toEqual(expect.arrayContaining(JSON.parse(example).cases));
});
