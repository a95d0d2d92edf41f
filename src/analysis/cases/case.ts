// A case: a Get, a Call or a Read, and the answer that it is expected to give.
import { isObject } from '@/lib/json';
import { textAt } from '@/lib/json-text/json-spans';
import { mapLeaves, treeOf, writeTree } from '@/lib/json-text/json-tree';
import type { Screen } from '@/lib/secrets/outgoing';
import { type KnownSecrets, maskKnown } from '@/lib/secrets/secrets';
import type { ItemKind } from '@/mcp/primitives/items';
import { holderOf, type Reply } from '@/mcp/rpc/reply';
import { ANY } from '../diff/masks';
import { type Message, messagesOf } from '../diff/messages';
import { laidOut } from './json-masks';

export type Arguments = Record<string, string>;

/** With an error, there is nothing else. */
export interface Expectation {
  /** A prompt's messages, a tool's content, or a resource's contents. */
  messages: Message[];
  error?: number;
  /** A tool's `structuredContent`, as JSON text. Without it, that is not compared. */
  structured?: string;
  isError?: boolean;
  /** A tool's content is not compared. */
  anyContent?: boolean;
}

/** Other arguments than a prompt's are JSON text, so that a long integer keeps its digits. */
export type Request =
  | { prompt: string; arguments: Arguments; tool?: undefined; resource?: undefined }
  | { tool: string; argumentsJson: string; prompt?: undefined; resource?: undefined }
  | { resource: string; argumentsJson: string; prompt?: undefined; tool?: undefined };

export type Case = Request &
  Expectation & {
    name: string;
    /** In the browser, its place in the order. A file has an order of its own. */
    position?: number;
  };

export function requestOf(one: Request): { kind: ItemKind; id: string; argumentsJson: string } {
  if (one.prompt !== undefined)
    return { kind: 'prompt', id: one.prompt, argumentsJson: JSON.stringify(one.arguments) };
  return one.tool === undefined
    ? { kind: 'resource', id: one.resource, argumentsJson: one.argumentsJson }
    : { kind: 'tool', id: one.tool, argumentsJson: one.argumentsJson };
}

export const isPromptCase = (one: Case): one is Case & { prompt: string } => one.prompt !== undefined;
export const callsTools = (cases: Case[]): boolean => cases.some(({ tool }) => tool !== undefined);

export const isArguments = (value: unknown): value is Arguments =>
  isObject(value) && Object.values(value).every((member) => typeof member === 'string');

/** Undefined for a reply that says nothing about the item, such as a time-out. */
export function expectationOf(reply: Reply, kind: ItemKind = 'prompt'): Expectation | undefined {
  if (reply.type !== 'result')
    return reply.type === 'error' && reply.error.code !== undefined
      ? { messages: [], error: reply.error.code }
      : undefined;
  const messages = messagesOf(reply.result, kind);
  if (kind !== 'tool') return { messages };
  const structured = textAt(holderOf(reply), ['result', 'structuredContent']);
  return {
    messages,
    structured: structured && laidOut(structured),
    isError: reply.result.isError === true || undefined,
  };
}

export function mapTexts(message: Message, change: (text: string, field: 'text' | 'uri') => string): Message {
  return { ...message, uri: message.uri && change(message.uri, 'uri'), text: change(message.text, 'text') };
}

const mapJson = (json: string, change: (text: string, field?: string) => string): string =>
  writeTree(mapLeaves(treeOf(json), change));

/** In expected text, a secret gives way to a mask on each of its lines, so that the case still passes. */
const anyText = (covered: string): string => covered.replace(/[^\n]+/g, ANY);

/** Takes out the known secrets that a server sent back, before its answer is stored. */
export function withoutKnown(expectation: Expectation, known: KnownSecrets): Expectation {
  const hide = (text: string): string => maskKnown(text, known, anyText);
  const { messages, structured } = expectation;
  return {
    ...expectation,
    messages: messages.map((message) => mapTexts(message, hide)),
    structured: structured && laidOut(mapJson(structured, hide)),
  };
}

function screenRequest(request: Case, where: string, screen: Screen): Case {
  const pass = (text: string, field?: string): string =>
    screen(text, { where: `${where}, ${field === undefined ? 'an argument' : `argument ${field}`}`, field });
  if (request.prompt !== undefined) {
    const args = Object.entries(request.arguments).map(([field, value]) => [field, pass(value, field)]);
    return { ...request, arguments: Object.fromEntries(args) };
  }
  const argumentsJson = mapJson(request.argumentsJson, pass);
  return request.tool === undefined
    ? { ...request, resource: screen(request.resource, { where: `${where}, its URI` }), argumentsJson }
    : { ...request, argumentsJson };
}

export function screenCase(kept: Case, screen: Screen): Case {
  const where = `Case “${kept.name}”`;
  const request = screenRequest(kept, where, screen);
  const noun = isPromptCase(kept) ? 'message' : 'part';
  const messages = kept.messages.map((message, at) =>
    mapTexts(message, (text) => screen(text, { where: `${where}, ${noun} ${at + 1}`, maskOf: anyText })),
  );
  const pass = (text: string, field?: string): string =>
    screen(text, { where: `${where}, structuredContent`, field, maskOf: anyText });
  const structured = kept.structured && laidOut(mapJson(kept.structured, pass));
  const name = screen(kept.name, { where: `${where}, its name` });
  return { ...request, name, messages, structured };
}
