// Ends a process with all that it started: `npx` and shells run the server as a child of their own.
import { spawnSync, type ChildProcess } from 'node:child_process';
import { pause } from '@/core/util/async';
import { killOnOurExit } from './watchdog';

interface System {
  platform: NodeJS.Platform;
  kill(pid: number, signal: NodeJS.Signals): unknown;
  run(program: string, args: string[]): unknown;
}

const THIS_SYSTEM: System = {
  platform: process.platform,
  kill: (pid, signal) => process.kill(pid, signal),
  // Synchronous, since it is also called while we exit.
  run: (program, args) => spawnSync(program, args, { stdio: 'ignore', windowsHide: true }),
};

/** A detached process leads a group of its own. On Windows that would open a console. */
export const SPAWN_OPTIONS = { detached: THIS_SYSTEM.platform !== 'win32', windowsHide: true };

/** Windows has neither signals nor groups, so there any signal ends the tree at once. */
export function signalTree(pid: number, signal: NodeJS.Signals, system = THIS_SYSTEM): void {
  try {
    if (system.platform === 'win32') system.run('taskkill', ['/pid', String(pid), '/T', '/F']);
    else system.kill(-pid, signal);
  } catch {
    // It has ended already.
  }
}

const GRACE_MS = 2000;

interface Running {
  closeInput(): void;
  signal(name: NodeJS.Signals): void;
  /** Aborts once it has ended. */
  ended: AbortSignal;
}

/** As the specification asks: close stdin, wait, and only then signal. */
export async function shutDown({ closeInput, signal, ended }: Running): Promise<void> {
  closeInput();
  for (const name of ['SIGTERM', 'SIGKILL'] as const) {
    await pause(GRACE_MS, ended);
    if (ended.aborted) return;
    signal(name);
  }
  await pause(GRACE_MS, ended);
}

/** A terminal sends these to a whole group. */
const FOR_THE_GROUP = ['SIGINT', 'SIGHUP', 'SIGQUIT'] as const;
/** A launcher such as npx passes these on itself, and a server should not get them twice. */
const FOR_THE_CHILD = ['SIGTERM', 'SIGUSR1', 'SIGUSR2'] as const;

/** Gives our signals to a child that leads a group. If we are ended, nothing of that group outlives us. */
export function passSignalsTo(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  const release = killOnOurExit(pid, 'group');
  let isSignalled = false;
  for (const signal of [...FOR_THE_GROUP, ...FOR_THE_CHILD])
    process.on(signal, () => {
      isSignalled = true;
      if (FOR_THE_GROUP.some((one) => one === signal)) signalTree(pid, signal);
      else child.kill(signal);
    });
  // A server that ends by itself may mean to leave a process running.
  child.on('exit', () => isSignalled || release());
}
