// The command's sandbox: a child process under Node's permission model, which keeps code from files and from
// starting processes. Node 26 stops the network too, and on an older one the code gets no way to it.
import { spawn } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import python from 'virtual:python-worker';
import typescript from 'virtual:sandbox-runtime';
import type { StartSandbox } from '@/engines/sandbox/host';
import { killOnOurExit } from '../stdio/watchdog';

const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';
/** A Node that has this flag refuses the network without it. */
export const canStopNetwork = process.allowedNodeEnvironmentFlags.has('--allow-net');
const MEMORY = '--max-old-space-size=512';

/**
 * Gives the runtime what it has in a worker: `self`, its error events, and a port. It takes away Node's own
 * modules, since the permission model leaves some of them open: signals, SQLite's files, and facts about the user.
 */
const BOOT = `'use strict'; {
  const host = process;
  const { builtinModules, registerHooks } = require('node:module');
  // Node's own HTTP client connects through these, and any use of Request or Headers puts it on a global symbol.
  const refuse = () => { throw new Error('The sandbox has no network.'); };
  require('node:net').connect = require('node:net').Socket.prototype.connect = refuse;
  require('node:tls').connect = refuse;
  registerHooks?.({ resolve(name) { throw new Error(name + ' cannot be imported in the sandbox.'); } });
  // With --eval, each module is also a global. Two are the web's own, and Node replaces the second if it is named here.
  for (const name of [...builtinModules, 'require', 'exports'])
    if (!/^(console|crypt)/.test(name)) delete globalThis[name];
  for (const name of ['fetch', 'WebSocket', 'EventSource']) delete globalThis[name];
  for (const name of ['getBuiltinModule', 'binding', '_linkedBinding', 'dlopen', 'kill', '_kill', '_debugProcess'])
    delete host[name];
  const listeners = {};
  Object.assign(globalThis, { self: globalThis, addEventListener: (type, listener) => (listeners[type] = listener) });
  host.on('uncaughtException', (error) => listeners.error({ error, preventDefault() {} }));
  host.on('unhandledRejection', (reason) => listeners.unhandledrejection({ reason, preventDefault() {} }));
  host.on('disconnect', () => host.exit());
  host.once('message', (runtime) => {
    (0, eval)(runtime);
    const port = { postMessage: (message) => host.send(message) };
    host.on('message', (data) => port.onmessage({ data }));
    listeners.message({ ports: [port] });
  });
}`;
/** A script of `vm` has no `import()`, nor has any code that it evaluates. Node 20 has no hook to refuse that. */
const START = `require('node:vm').runInThisContext(${JSON.stringify(BOOT)})`;

const ending = new AbortController();
// Each child listens, and Node warns past ten.
setMaxListeners(Infinity, ending.signal);

/** Also ends spare sandboxes, and any that a running check starts later, since each would keep the command alive. */
export function endChildProcesses(): void {
  ending.abort();
}

process.on('exit', endChildProcesses);

export const inChildProcess: StartSandbox = (language, onMessage, onBroken) => {
  // With no environment, since that may hold a pipeline's secrets.
  const child = spawn(process.execPath, [PERMISSION, MEMORY, '--eval', START], {
    env: {},
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // Python's files are bytes, which JSON would spell out.
    serialization: 'advanced',
    signal: ending.signal,
    killSignal: 'SIGKILL',
  });
  // Code that loops never sees the `disconnect`.
  const release = killOnOurExit(child.pid, 'process');
  child.on('exit', release).on('error', () => child.killed && release());
  child.on('message', onMessage).on('error', onBroken).on('exit', onBroken);
  child.send({ typescript, python }[language]);
  return { post: (message) => void child.send(message), close: () => void child.kill('SIGKILL') };
};
