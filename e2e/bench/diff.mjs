// Times `mcp-lab diff` on two snapshots, from the start of the process to its exit.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMAND } from '../support/processes.mjs';

const toolOf = (number, isChanged) => ({
  name: `tool_${number}`,
  description: `Finds the ${isChanged ? 'open ' : ''}orders of shop ${number}.`,
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: `What to look for in shop ${number}` },
      filter: { anyOf: [{ $ref: '#/$defs/filter' }, { type: 'null' }] },
    },
    required: ['query'],
    $defs: {
      filter: { type: 'object', properties: { limit: { type: 'integer', maximum: isChanged ? 50 : 100 } } },
    },
  },
});

/** In one tool of each `every`, the description changes and a bound behind a reference narrows. */
export function timeDiff(count, every) {
  const folder = mkdtempSync(join(tmpdir(), 'bench-diff-'));
  try {
    const paths = [false, true].map((isLater) => {
      const tools = Array.from({ length: count }, (_, number) =>
        toolOf(number, isLater && number % every === 0),
      );
      const lists = { tools, resources: [], resourceTemplates: [], prompts: [] };
      const path = join(folder, `${isLater}.json`);
      writeFileSync(
        path,
        JSON.stringify({ format: 'mcp-lab-snapshot', version: 1, server: {}, ...lists }, null, 2),
      );
      return path;
    });
    const start = performance.now();
    const { stdout } = spawnSync(process.execPath, [COMMAND, 'diff', ...paths], { maxBuffer: Infinity });
    const time = performance.now() - start;
    const expected = `: ${(count / every).toLocaleString('en')} breaking.`;
    if (!stdout.includes(expected)) throw new Error(`It never printed "${expected}"`);
    return time;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
