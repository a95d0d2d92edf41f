// The command's children end even when it gets no chance to end them.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND } from './support/processes.mjs';

const HUNG = [process.execPath, pathOf('e2e/servers/hung.mjs')];
const path = (name) => test.info().outputPath(name);
const linesOf = (name) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8').trim().split('\n') : []);

/** Without those that have ended and only wait to be collected. */
function processes() {
  const { stdout } = spawnSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,rss='], { encoding: 'utf8' });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(\d+)/gm)].map(([, pid, parent, kilobytes]) => ({
    pid,
    parent,
    kilobytes: Number(kilobytes),
  }));
}
const childrenOf = ({ pid }) => processes().filter(({ parent }) => parent === String(pid));
const stillRunning = (pids) => processes().filter(({ pid }) => pids.includes(pid));

function write(name, text, options) {
  writeFileSync(path(name), text, options);
  return path(name);
}

function course(...blocks) {
  return write('course.md', ['# Door', ...blocks.map((text) => `~~~${text}\n~~~`)].join('\n\n'));
}

let command;
function start(args) {
  const env = { ...process.env, PIDS: path('pids'), TMPDIR: path('.') };
  command = spawn(process.execPath, [COMMAND, ...args], { cwd: path('.'), env, detached: true });
}

test.beforeEach(() => void mkdirSync(test.info().outputDir, { recursive: true }));
test.afterEach(() => void command.kill('SIGKILL'));

const WAYS = {
  list: () => ['list', '--', ...HUNG],
  'the page’s command': () => ['--no-open', '--port', '0', '--', ...HUNG],
  record: () => ['record', 'host.jsonl', '--', ...HUNG],
  'course verify --python': () => [
    'course',
    'verify',
    course(
      ...['ts exercise', 'ts solution', 'python exercise', 'python solution'].map((kind) => `${kind}\n1`),
      'yaml check\nsteps: [{ should: List, send: tools/list, text: knock, hint: Add a tool. }]',
    ),
    '--python',
    write('python', `#!/bin/sh\nexec "${HUNG.join('" "')}"`, { mode: 0o755 }),
    '-e',
    'PIDS',
  ],
};

for (const signal of ['SIGQUIT', 'SIGKILL']) {
  for (const [name, args] of Object.entries(WAYS))
    test(`${signal} to ${name} ends a hung server and its child`, async () => {
      start(args());
      await expect.poll(() => stillRunning(linesOf('pids')).length).toBeGreaterThanOrEqual(2);
      const children = childrenOf(command).map(({ pid }) => pid);
      command.kill(signal);
      await expect.poll(() => stillRunning([...children, ...linesOf('pids')])).toEqual([]);
    });

  test(`${signal} to course verify ends an example that loops`, async () => {
    // Its size shows from outside that the loop is next.
    const code = 'globalThis.held = new Uint8Array(300e6).fill(1);\nwhile (true);';
    start(['course', 'verify', course(`js runnable\n${code}`)]);
    await expect.poll(() => childrenOf(command).some(({ kilobytes }) => kilobytes > 300_000)).toBe(true);
    const children = childrenOf(command).map(({ pid }) => pid);
    command.kill(signal);
    await expect.poll(() => stillRunning(children)).toEqual([]);
  });
}

test('SIGKILL to the recorder’s whole group ends its server', async () => {
  start(WAYS.record());
  await expect.poll(() => stillRunning(linesOf('pids'))).toHaveLength(2);
  process.kill(-command.pid, 'SIGKILL');
  await expect.poll(() => stillRunning(linesOf('pids'))).toEqual([]);
});
