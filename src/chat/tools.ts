// Offers a server's tools under names that the API allows, and reads the model's requests for them.
import { clip } from '@/lib/format';
import { isObject, kindOf, parseJson } from '@/lib/json';
import { randomId } from '@/lib/random';
import { readTypedJson, type TypedJson } from '@/lib/typed-json';
import { isVisibleTo } from '@/mcp/apps/extension';
import type { Tool } from '@/mcp/primitives/items';
import type { Call } from './conversation';

const LONGEST_NAME = 64;
const LONGEST_QUOTE = 2000;

/** The API allows letters, digits, `_` and `-`. MCP also allows dots and twice the length, and servers go further. */
export function allowedName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, LONGEST_NAME) || '_';
}

/** The tools to offer, by the name that the model knows. A name that is allowed as it stands never changes. */
export function offerTools(tools: Tool[]): Map<string, Tool> {
  const usable = tools.filter((tool) => !tool.isRejected && isVisibleTo('model', tool));
  const reserved = new Set(usable.map(({ id }) => id));
  const lastSuffix = new Map<string, number>();
  const offered = new Map<string, Tool>();
  for (const tool of usable) {
    const base = allowedName(tool.id);
    let name = base;
    while (name !== tool.id && (reserved.has(name) || offered.has(name))) {
      const suffix = (lastSuffix.get(base) ?? 1) + 1;
      lastSuffix.set(base, suffix);
      name = `${base.slice(0, LONGEST_NAME - `_${suffix}`.length)}_${suffix}`;
    }
    if (!offered.has(name)) offered.set(name, tool);
  }
  return offered;
}

/** The arguments as compact JSON with every digit kept. Some models write nothing for a tool that takes none. */
export function readArguments(written: string): TypedJson {
  if (written.trim() === '') return { json: '{}' };
  const value = parseJson(written);
  if (isObject(value)) return readTypedJson(written);
  const fault = value === undefined ? 'not valid JSON' : kindOf(value);
  return {
    problem: `The arguments must be a JSON object, and are ${fault}: ${clip(written, LONGEST_QUOTE)}`,
  };
}

/** Ties each request to a tool. One that cannot be run is answered here, and the others are left for approval. */
export function checkCalls(requests: Call[], offered: Map<string, Tool>): Call[] {
  const ids = new Set<string>();
  return requests.map((request) => {
    // Results are paired by id, and some endpoints give none, or the same one twice.
    const id = request.id === '' || ids.has(request.id) ? `call_${randomId().slice(0, 12)}` : request.id;
    ids.add(id);
    const tool = offered.get(request.name)?.id;
    const problem =
      tool === undefined
        ? `No tool named “${clip(request.name, LONGEST_QUOTE)}” was offered.`
        : readArguments(request.arguments).problem;
    return {
      ...request,
      id,
      tool,
      outcome: problem === undefined ? undefined : { type: 'invalid', problem },
    };
  });
}
