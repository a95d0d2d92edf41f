// Writes a cases file, or changes one in place.
import { findNodeAtLocation } from 'jsonc-parser';
import { ExactJson, stringifyExact } from '@/lib/json';
import { treeOf, writeTree } from '@/lib/json-text/json-tree';
import type { ItemKind } from '@/mcp/primitives/items';
import { type Case, type Expectation, isPromptCase, requestOf } from './case';
import { FORMAT, KINDS, LATEST_VERSION, syntaxOf, usualType } from './cases-file';

/** A text of several lines is written as a list of them, so that a change to it reads well in a review. */
function expectEntry(
  { messages, error, structured, isError, anyContent }: Expectation,
  kind: ItemKind,
): object {
  if (error !== undefined) return { error };
  const content = messages.map(({ role, type, uri, mimeType, text: body }) => ({
    role,
    type: type === usualType(kind) ? undefined : type,
    uri,
    mimeType,
    text: body.includes('\n') ? body.split('\n') : body,
  }));
  if (structured === undefined && !isError && !anyContent) return content;
  return {
    isError: isError ?? (structured === undefined ? false : undefined),
    content: anyContent ? undefined : content,
    structuredContent: structured && new ExactJson(structured),
  };
}

const write = (value: object, step: string): string => writeTree(treeOf(stringifyExact(value)), step);

/** Cases of prompts alone stay version 1, which an older MCP Lab in someone's CI still reads. */
export function writeCasesFile(cases: Case[]): string {
  const entries = cases.map((one) => {
    const { kind, id, argumentsJson } = requestOf(one);
    const args = kind === 'resource' && argumentsJson === '{}' ? undefined : new ExactJson(argumentsJson);
    return { name: one.name, [kind]: id, arguments: args, expect: expectEntry(one, kind) };
  });
  const version = cases.every(isPromptCase) ? 1 : LATEST_VERSION;
  return `${write({ format: FORMAT, version, cases: entries }, '  ')}\n`;
}

/** Replaces what some cases expect, by their position. The rest stays as typed, comments and line ends included. */
export function updateCasesFile(typed: string, changes: Map<number, Expectation>): string {
  const tree = syntaxOf(typed);
  const lineEnd = typed.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(typed)?.[0] ?? '  ';
  let updated = '';
  let at = 0;
  for (const [index, expectation] of [...changes].sort(([a], [b]) => a - b)) {
    const node = tree && findNodeAtLocation(tree, ['cases', index, 'expect']);
    if (!node) continue;
    const kind = KINDS.find((field) => findNodeAtLocation(tree, ['cases', index, field])) ?? 'prompt';
    const indent = /\n([ \t]*)[^\n]*$/.exec(typed.slice(at, node.offset))?.[1] ?? '';
    updated +=
      typed.slice(at, node.offset) +
      write(expectEntry(expectation, kind), step).replaceAll('\n', lineEnd + indent);
    at = node.offset + node.length;
  }
  return updated + typed.slice(at);
}
