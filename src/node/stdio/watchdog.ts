// Ends our children if we are killed with no chance to clean up, as by SIGKILL. A separate shell waits for the
// pipe from us to close. It starts in a millisecond or two, where a second Node would take forty.
import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';

/** Each line lists all that is running. A server's stdin closes with us, so it first gets time to end by itself. */
const SCRIPT = `
while read -r line; do running=$line; done
for signal in TERM KILL; do
  [ -n "$running" ] || exit 0
  sleep 0.7
  left=
  for id in $running; do kill -s $signal -- "$id" && left="$left $id"; done
  running=$left
done`;

const running = new Set<number>();
let pipe: Writable | undefined;

function startWatchdog(): Writable {
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'mcp-lab-watchdog'], {
    // Out of our process group, which a signal may end as a whole.
    detached: true,
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // An image with no shell still runs servers, and an ordinary exit still ends them.
  shell.on('error', () => {}).unref();
  shell.stdin.on('error', () => {});
  if (shell.stdin instanceof Socket) shell.stdin.unref();
  return shell.stdin;
}

/**
 * Ends a child, or the whole group that it leads, if we die. Returns the function that takes this back,
 * to be called once it has ended, since its id may then be used again. On Windows, Node does this for a child.
 */
export function killOnOurExit(pid: number | undefined, extent: 'process' | 'group'): () => void {
  if (pid === undefined || process.platform === 'win32') return () => {};
  const id = extent === 'group' ? -pid : pid;
  const report = (): void => void (pipe ??= startWatchdog()).write(`${[...running].join(' ')}\n`);
  running.add(id);
  report();
  return () => {
    if (running.delete(id)) report();
  };
}
