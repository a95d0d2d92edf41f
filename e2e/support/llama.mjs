import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { pathOf } from '../../test-support/paths.mjs';
import { startProgram } from './processes.mjs';

export const MODEL_NAME = 'smollm2';

/** The flags with which the model calls a tool. Its own template has no place for tools. */
export const WITH_TOOLS = ['--chat-template-file', pathOf('e2e/llama/tools.jinja')];

/** Downloads and converts the model, unless this version of the converter has done so. */
export async function modelFile() {
  const converter = pathOf('e2e/llama/to_gguf.py');
  const digest = createHash('sha256')
    .update(await readFile(converter))
    .digest('hex');
  const file = pathOf(`.cache/${MODEL_NAME}-${digest.slice(0, 12)}.gguf`);
  if (existsSync(file)) return file;
  await mkdir(dirname(file), { recursive: true });
  // An interrupted run must not leave half a model under the name that is trusted.
  const partial = `${file}.${process.pid}`;
  await promisify(execFile)(process.env.PYTHON ?? 'python3', [converter, partial]);
  await rename(partial, file);
  return file;
}

/** Serves the model on loopback, and gives its base URL. Fails if a program is missing. */
export async function startLlama(flags = []) {
  const local = `--host 127.0.0.1 --port 0 --offline --jinja --alias ${MODEL_NAME}`;
  const small = '--threads 1 --parallel 1 --ctx-size 4096';
  // MCP Lab sends no temperature. A prompt that is partly cached can round differently.
  const repeatable = '--temp 0 --seed 1 --no-cache-prompt';
  const { match, stop } = await startProgram(
    process.env.LLAMA_SERVER ?? 'llama-server',
    ['--model', await modelFile(), ...`${local} ${small} ${repeatable}`.split(' '), ...flags],
    /server is listening on (http:\S+)\n/,
  );
  return { origin: match[1], url: `${match[1]}/v1`, stop };
}
