// The command's children end even when it gets no chance to end them.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathOf } from '../test-support/paths.mjs';
import { expect, test as base } from './support/fixtures';
import { COMMAND } from './support/processes.mjs';

const HUNG = [process.execPath, pathOf('e2e/servers/hung.mjs')];
const path = (name) => base.info().outputPath(name);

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

const test = base.extend({
  /** Starts the command in a folder of its own. `servers` gives the ids of the hung processes so far. */
  start: async ({ own }, use) => {
    let count = 0;
    await use((args) => {
      const cwd = path(`run-${++count}`);
      mkdirSync(cwd);
      const PIDS = `${cwd}/pids`;
      const env = { ...process.env, PIDS, TMPDIR: cwd };
      const command = spawn(process.execPath, [COMMAND, ...args], { cwd, env, detached: true });
      const servers = () => (existsSync(PIDS) ? readFileSync(PIDS, 'utf8').trim().split('\n') : []);
      return own({ command, servers, stop: () => command.kill('SIGKILL') });
    });
  },
});

const WAYS = {
  list: () => ['list', '--', ...HUNG],
  'the page’s command': () => ['--no-open', '--port', '0', '--', ...HUNG],
  record: () => ['record', 'host.jsonl', '--', ...HUNG],
  'course verify --python': () => [
    'course',
    'verify',
    course(
      // Only the given Python runs code for mcp 1.x.
      ...['exercise', 'solution'].map((kind) => `python ${kind}\nfrom mcp.server.fastmcp import FastMCP`),
      'yaml check\nsteps: [{ should: List, send: tools/list, text: knock, hint: Add a tool. }]',
    ),
    '--python',
    write('python', `#!/bin/sh\nexec "${HUNG.join('" "')}"`, { mode: 0o755 }),
    '-e',
    'PIDS',
  ],
};

for (const signal of ['SIGQUIT', 'SIGKILL']) {
  test(`${signal} ends a hung server and its child`, async ({ start }) => {
    // Side by side, since each server is first given time to end by itself.
    const lines = Object.entries(WAYS).map(([name, args]) => [name, args()]);
    await Promise.all(
      lines.map(([name, args]) =>
        test.step(`to ${name}`, async () => {
          const { command, servers } = await start(args);
          await expect.poll(() => stillRunning(servers()).length).toBeGreaterThanOrEqual(2);
          const children = childrenOf(command).map(({ pid }) => pid);
          command.kill(signal);
          await expect.poll(() => stillRunning([...children, ...servers()])).toEqual([]);
        }),
      ),
    );
  });

  test(`${signal} to course verify ends an example that loops`, async ({ start }) => {
    // Its size shows from outside that the loop is next.
    const code = 'globalThis.held = new Uint8Array(300e6).fill(1);\nwhile (true);';
    const { command } = await start(['course', 'verify', course(`js runnable\n${code}`)]);
    await expect.poll(() => childrenOf(command).some(({ kilobytes }) => kilobytes > 300_000)).toBe(true);
    const children = childrenOf(command).map(({ pid }) => pid);
    command.kill(signal);
    await expect.poll(() => stillRunning(children)).toEqual([]);
  });
}

test('SIGKILL to the recorder’s whole group ends its server', async ({ start }) => {
  const { command, servers } = await start(WAYS.record());
  await expect.poll(() => stillRunning(servers())).toHaveLength(2);
  process.kill(-command.pid, 'SIGKILL');
  await expect.poll(() => stillRunning(servers())).toEqual([]);
});
