// Runs the command's code in the test's own process, which saves a start of Node for each case. What needs a
// process of its own (signals, the exit, a terminal, the course's sandbox) is tested on the built command.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { onTestFinished, vi } from 'vitest';
import { runLine } from '@/node/run-line';
import { serveScenario } from '../support/serve-scenario.mjs';

/**
 * As `runCommand`, with no input. `env` is the whole environment, and `onOutput` gets all that has been printed.
 * The process has one stdout, so await each run before the next.
 */
export async function runInProcess(args: string[], { cwd, env, onOutput } = {}) {
  const result = { stdout: '', stderr: '' };
  const spies = ['stdout', 'stderr'].map((stream) =>
    vi.spyOn(process[stream], 'write').mockImplementation((text) => {
      result[stream] += String(text);
      onOutput?.(result);
      return true;
    }),
  );
  spies.push(vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([])));
  if (env) for (const name of Object.keys({ ...process.env, ...env })) vi.stubEnv(name, env[name]);
  const home = process.cwd();
  try {
    if (cwd) process.chdir(cwd);
    await runLine(args);
    return { ...result, code: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}

/** Runs `mcp-lab login`, and visits the address that it prints. */
export async function loginInProcess(words: string[], env) {
  let visit: Promise<Response> | undefined;
  const onOutput = ({ stdout, stderr }) => {
    const address = /(http\S+authorize\S+)\n/.exec(stderr + stdout)?.[1];
    if (address) visit ??= fetch(address);
  };
  const result = await runInProcess(['login', ...words, '--no-open'], { env, onOutput });
  if (!(await visit)) throw new Error(`It printed no address:\n${result.stderr}`);
  return result;
}

/** Stops it when the test ends. */
export async function own(starting) {
  const started = await starting;
  onTestFinished(() => started.stop());
  return started;
}

export const serve = (scenario) => own(serveScenario(scenario));

let folder: string | undefined;

/** A path in a folder that lasts as long as the test. */
export function pathTo(name = ''): string {
  if (folder === undefined) {
    const made = (folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-lab-test-'))));
    onTestFinished(() => {
      folder = undefined;
      rmSync(made, { recursive: true });
    });
  }
  return join(folder, name);
}

/** Returns the file's path. What is no text is written as JSON. */
export function write(name: string, contents): string {
  writeFileSync(pathTo(name), typeof contents === 'string' ? contents : JSON.stringify(contents));
  return pathTo(name);
}
