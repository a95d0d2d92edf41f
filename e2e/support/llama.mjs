import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { pathOf, startProgram } from './processes.mjs';

/** Writes the tiny model, and serves it on loopback once for each list of flags. Fails if a program is missing. */
export async function startLlamas(flagsByName) {
  const folder = await mkdtemp(join(tmpdir(), 'mcp-lab-llama-'));
  const model = join(folder, 'tiny.gguf');
  const started = [];
  const stop = async () => {
    await Promise.all(started.map((server) => server.stop()));
    await rm(folder, { recursive: true });
  };
  const urls = {};
  try {
    await promisify(execFile)(process.env.PYTHON ?? 'python3', [pathOf('e2e/real/tiny_model.py'), model]);
    for (const [name, flags] of Object.entries(flagsByName)) {
      const common = '--host 127.0.0.1 --port 0 --offline --jinja --threads 1 --parallel 1 --seed 1';
      const server = await startProgram(
        process.env.LLAMA_SERVER ?? 'llama-server',
        ['--model', model, ...common.split(' '), ...flags],
        /server is listening on (http:\S+)\n/,
      );
      started.push(server);
      urls[name] = server.match[1];
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { ...urls, stop };
}
