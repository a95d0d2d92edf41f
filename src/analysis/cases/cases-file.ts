// The cases file. docs/audit.md describes its format.
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { z } from 'zod';
import { clip, formatBytes } from '@/lib/format';
import { isObject, type JsonPath, parseJson } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { lineAt, readTypedJson } from '@/lib/typed-json';
import { type Arguments, type Case, type Expectation, isArguments } from './case';

export const CASES_FILE_NAME = 'mcp-lab.cases.json';
export const TOO_LARGE = `The file is larger than ${formatBytes(LIMITS.importBytes)}, the limit for a cases file. Split it in two.`;

const FORMAT = 'mcp-lab-cases';
const VERSION = 1;

const text = z.string({ error: 'must be text in "double quotes"' });
const object = { error: 'must be an object' };
const list = { error: 'must be a list' };

const MessageEntry = z.strictObject(
  {
    role: text.optional(),
    type: text.default('text'),
    uri: text.optional(),
    mimeType: text.optional(),
    text: z.union([text, z.array(text).transform((lines) => lines.join('\n'))], {
      error: 'must be text, or a list of lines',
    }),
  },
  object,
);

const CaseEntry = z.strictObject(
  {
    name: text.min(1, 'must not be empty'),
    prompt: text,
    arguments: z
      .custom<Arguments>(isArguments, 'must be an object whose values are all text in "double quotes"')
      .default({}),
    expect: z.union([z.array(z.unknown()), z.looseObject({})], {
      error: 'must be a list of messages, or {"error": CODE}',
    }),
  },
  object,
);

const Messages = z.array(MessageEntry).transform((messages): Expectation => ({ messages }));
const Refusal = z
  .strictObject({ error: z.number({ error: 'must be an error code, such as -32602' }) })
  .transform(({ error }): Expectation => ({ messages: [], error }));
const File = z.object({ cases: z.array(CaseEntry, list) });

export type CasesFile = { cases: Case[]; problem?: undefined } | { cases?: undefined; problem: string };

class Mistake extends Error {
  constructor(
    readonly path: JsonPath,
    cause: string,
  ) {
    super(cause);
  }
}

function parse<T>(schema: z.ZodType<T>, value: unknown, at: JsonPath = []): T {
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  // A misspelt name also makes the right one missing, and is the more useful of the two to hear about.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...at, ...(issue?.path ?? []).filter((step) => typeof step !== 'symbol')];
  if (issue?.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    throw new Mistake(
      [...path, key],
      `"${clip(key, 40)}" is not a field here. Check its spelling and letter case`,
    );
  }
  const last = path.at(-1);
  const what = typeof last === 'number' ? `item ${last + 1} of "${path.at(-2)}"` : `"${last}"`;
  throw new Mistake(path, `${what} ${issue?.input === undefined ? 'is missing' : issue.message}`);
}

function readCases(value: unknown): Case[] {
  if (!isObject(value) || value.format !== FORMAT)
    throw new Mistake(
      ['format'],
      `this is not a cases file, which has "format": "${FORMAT}". Export one from the Cases page`,
    );
  if (typeof value.version === 'number' && value.version > VERSION)
    throw new Mistake(
      ['version'],
      `version ${value.version} of the format needs a newer MCP Lab. This one reads version ${VERSION}`,
    );
  if (value.version !== VERSION) throw new Mistake(['version'], `"version" must be the number ${VERSION}`);
  const names = new Set<string>();
  return parse(File, value).cases.map(({ expect, ...entry }, index) => {
    if (names.has(entry.name))
      throw new Mistake(
        ['cases', index, 'name'],
        `two cases are named "${clip(entry.name, 40)}". Rename one`,
      );
    names.add(entry.name);
    const at = ['cases', index, 'expect'];
    return {
      ...entry,
      ...(Array.isArray(expect) ? parse(Messages, expect, at) : parse(Refusal, expect, at)),
    };
  });
}

// A space in the place of a byte-order mark keeps every offset.
const treeOf = (typed: string): Node | undefined => parseTree(typed.replace(/^\uFEFF/, ' '));

function lineOf(typed: string, path: JsonPath): number {
  const tree = treeOf(typed);
  for (let depth = path.length; tree && depth >= 0; depth--) {
    const node = findNodeAtLocation(tree, path.slice(0, depth));
    if (node) return lineAt(typed, node.offset);
  }
  return 1;
}

/** The cases, or the line and cause of the first mistake. */
export function readCasesFile(typed: string): CasesFile {
  if (typed.trim() === '') return { problem: 'The file is empty. Export one from the Cases page.' };
  const { json, problem } = readTypedJson(typed);
  if (json === undefined) return { problem };
  try {
    return { cases: readCases(parseJson(json)) };
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return { problem: `Line ${lineOf(typed, error.path)}: ${error.message}.` };
  }
}

/** A text of several lines is written as a list of them, so that a change to it reads well in a review. */
function expectEntry({ messages, error }: Expectation): object {
  if (error !== undefined) return { error };
  return messages.map(({ role, type, uri, mimeType, text: body }) => ({
    role,
    type: type === 'text' ? undefined : type,
    uri,
    mimeType,
    text: body.includes('\n') ? body.split('\n') : body,
  }));
}

export function writeCasesFile(cases: Case[]): string {
  const entries = cases.map((one) => ({
    name: one.name,
    prompt: one.prompt,
    arguments: one.arguments,
    expect: expectEntry(one),
  }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, cases: entries }, null, 2)}\n`;
}

/** Replaces what some cases expect, by their position. The rest stays as typed, comments and line ends included. */
export function updateCasesFile(typed: string, changes: Map<number, Expectation>): string {
  const tree = treeOf(typed);
  const lineEnd = typed.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(typed)?.[0] ?? '  ';
  let updated = '';
  let at = 0;
  for (const [index, expectation] of [...changes].sort(([a], [b]) => a - b)) {
    const node = tree && findNodeAtLocation(tree, ['cases', index, 'expect']);
    if (!node) continue;
    const indent = /\n([ \t]*)[^\n]*$/.exec(typed.slice(at, node.offset))?.[1] ?? '';
    updated +=
      typed.slice(at, node.offset) +
      JSON.stringify(expectEntry(expectation), null, step).replaceAll('\n', lineEnd + indent);
    at = node.offset + node.length;
  }
  return updated + typed.slice(at);
}
