// Times `mcp-lab test` on 200 runs of a case that asks, from the start of the process to its exit.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { MODELS, requests, serveModel } from '../../test-support/servers/model.mjs';
import { runCommand } from '../support/processes.mjs';

const RUNS = 200;
const ANSWER_MS = 100;

async function reply(res, body) {
  await pause(ANSWER_MS);
  await requests(['look_up_order', '{"order_id":"A-1001"}'])(res, body);
}

export async function measure() {
  const endpoint = await serveModel(Array(RUNS).fill(reply));
  const folder = mkdtempSync(join(tmpdir(), 'bench-ask-'));
  try {
    const path = join(folder, 'cases.json');
    const calls = [{ tool: 'look_up_order', arguments: { order_id: 'A-1001' } }];
    const cases = [{ name: 'Finds it', ask: 'Where is A-1001?', calls, runs: RUNS }];
    writeFileSync(path, JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases }));
    const model = ['--model', endpoint.url, '--model-name', MODELS[0]];
    const started = performance.now();
    const { stdout, stderr } = await runCommand(['test', path, 'builtin:helpdesk', ...model], {
      env: { HOME: folder },
    });
    const time = performance.now() - started;
    if (!stdout.includes(`${RUNS} of ${RUNS}`)) throw new Error(`Not every run passed:\n${stdout}${stderr}`);
    return time;
  } finally {
    await endpoint.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
