// A case: a Get, a Call, a Read or a question for a model, and the answer that it is expected to give.
import type { z } from 'zod';
import { arrayOf, isObject, type Json, objectOf, parseExact, stringOf } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { mapStrings } from '@/core/json/json-text';
import { holderOf, type ItemKind, type Reply } from '@/core/mcp';
import { type Message, messagesOf } from '@/engines/diff/messages';
import type { AskSettings, Settings } from './case-schema';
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
  /** The case has no `expect`, so `messages` is empty and is not compared. */
  noExpect?: boolean;
}

/** Other arguments than a prompt's are JSON text, so that a long integer keeps its digits. */
export type ItemRequest = { ask?: undefined } & (
  | { prompt: string; arguments: Arguments; tool?: undefined; resource?: undefined }
  | { tool: string; argumentsJson: string; prompt?: undefined; resource?: undefined }
  | { resource: string; argumentsJson: string; prompt?: undefined; tool?: undefined }
);

/** A question for a model. Its case has `noExpect`, and its `matchJson` is for the model's final text. */
export interface Ask extends z.infer<typeof AskSettings> {
  ask: string;
  /** The file's `calls`, as JSON text. */
  callsJson: string;
  prompt?: undefined;
  tool?: undefined;
  resource?: undefined;
}

export type Request = ItemRequest | Ask;

export interface ExpectedCall {
  tool: string;
  /** A pattern. Without it, any arguments pass. */
  arguments?: Json;
}

/** What version 3 adds. case-schema.ts describes each field. */
export interface CaseOptions extends z.infer<typeof Settings> {
  /** The file's `match`, as JSON text. */
  matchJson?: string;
  /** The file's `answer`, as JSON text. */
  answerJson?: string;
}

/** Its texts may hold placeholders: of secrets (case-secrets.ts), and of values that earlier cases save. */
export type Case = Request &
  CaseOptions &
  Expectation & {
    name: string;
    /** In the browser, its place in the order. A file has an order of its own. */
    position?: number;
    /** In the browser, on a case that has placeholders. Without it, a stored case's braces are text. */
    format?: 3;
  };

export type AskCase = Extract<Case, Ask>;
export type ItemCase = Exclude<Case, Ask>;

export const isAskCase = (one: Case): one is AskCase => one.ask !== undefined;

export const expectedCalls = ({ callsJson }: Ask): ExpectedCall[] =>
  arrayOf(parseExact(callsJson))
    .map(objectOf)
    .map((call) => ({ tool: stringOf(call.tool) ?? '', arguments: call.arguments }));

/** The tools that a case may really call. */
const toolsCalledBy = (one: Case): string[] =>
  isAskCase(one) ? (one.allow ?? []) : one.tool === undefined ? [] : [one.tool];

export function requestOf(one: ItemRequest): { kind: ItemKind; id: string; argumentsJson: string } {
  if (one.prompt !== undefined)
    return { kind: 'prompt', id: one.prompt, argumentsJson: JSON.stringify(one.arguments) };
  return one.tool === undefined
    ? { kind: 'resource', id: one.resource, argumentsJson: one.argumentsJson }
    : { kind: 'tool', id: one.tool, argumentsJson: one.argumentsJson };
}

export const isPromptCase = (one: Case): one is Case & { prompt: string } => one.prompt !== undefined;
export const callsTools = (cases: Case[]): boolean => cases.some((one) => toolsCalledBy(one).length > 0);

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

type Change = (text: string) => string;

export function mapExpectation<T extends Expectation>(expectation: T, change: Change): T {
  const { messages, structured } = expectation;
  return {
    ...expectation,
    messages: messages.map((message) => mapTexts(message, change)),
    structured: structured && mapStrings(structured, change),
  };
}

export function mapOptions<T extends CaseOptions>(options: T, change: Change): T {
  const { matchJson, answerJson, headers } = options;
  const changed = Object.entries(headers ?? {}).map(([name, value]) => [name, value && change(value)]);
  return {
    ...options,
    ...(matchJson && { matchJson: mapStrings(matchJson, change) }),
    ...(answerJson && { answerJson: mapStrings(answerJson, change) }),
    ...(headers && { headers: Object.fromEntries(changed) }),
  };
}

export function mapRequest<T extends Request>(request: T, change: Change): T {
  if (request.ask !== undefined)
    return { ...request, ask: change(request.ask), callsJson: mapStrings(request.callsJson, change) };
  if (request.prompt !== undefined) {
    const args = Object.entries(request.arguments).map(([name, value]) => [change(name), change(value)]);
    return { ...request, arguments: Object.fromEntries(args) };
  }
  const argumentsJson = mapStrings(request.argumentsJson, change);
  return { ...request, argumentsJson, ...(request.resource && { resource: change(request.resource) }) };
}
