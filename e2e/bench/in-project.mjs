import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { projectIn } from '../support/project.mjs';

export async function inProject(work) {
  const project = projectIn(mkdtempSync(join(tmpdir(), 'bench-project-')));
  try {
    return await work(project);
  } finally {
    rmSync(project.folder, { recursive: true, force: true });
  }
}

/** Milliseconds until a stdio server's first reply, and for `count` round trips after that. */
export async function timeRoundTrips(words, cwd, count) {
  const started = performance.now();
  const child = spawn(process.execPath, words, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (id) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: 'prompts/list' })}\n`);
    if (JSON.parse((await replies.next()).value).id !== id) throw new Error(`Request ${id} got no reply.`);
  };
  await ask(0);
  const ready = performance.now();
  for (let id = 1; id <= count; id++) await ask(id);
  const times = { start: ready - started, trips: performance.now() - ready };
  child.stdin.end();
  await once(child, 'close');
  return times;
}
