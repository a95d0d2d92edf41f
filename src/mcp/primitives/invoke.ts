// The three things a user can run, and completion.
import { parseTemplate } from 'url-template';
import { ExactJson, type JsonObject, numberOf, objectOf, parseJson, stringsOf } from '@/lib/json';
import type { Connection, RequestOptions } from '../session/connection';
import type { Item } from './items';
import { loadList, TOOLS } from './lists';
import { paramHeaders } from './param-headers';
import { ERROR_CODES } from '../protocol';
import { type Reply, troubleOf } from '../rpc/reply';

const REJECTED_TOOL: Reply = {
  type: 'failure',
  failure: {
    cause:
      'The call was not sent: the protocol forbids a client to use a tool whose x-mcp-header is invalid.',
    next: 'Mend the tool’s inputSchema. To see how the server answers all the same, send a raw request from the Wire.',
  },
};

export function templateVariables(template: string): string[] {
  const expressions = Array.from(template.matchAll(/\{[+#./;?&]?([^{}]*)\}/g), ([, list = '']) => list);
  return [
    ...new Set(expressions.flatMap((list) => list.split(',')).map((name) => name.replace(/\*$|:\d+$/, ''))),
  ];
}

/** RFC 6570. A variable that is left out expands to nothing. */
export function expandTemplate(template: string, argumentsJson: string): string {
  const values = objectOf(parseJson(argumentsJson));
  const variables = templateVariables(template).map((name): [string, string | string[] | null] => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (Array.isArray(value)) return [name, stringsOf(value)];
    return [name, value === undefined || typeof value === 'object' ? null : String(value)];
  });
  try {
    return parseTemplate(template).expand(Object.fromEntries(variables));
  } catch {
    // Half of a surrogate pair cannot be percent-encoded.
    return template;
  }
}

export function getPrompt(
  connection: Connection,
  name: string,
  argumentsJson: string,
  options?: RequestOptions,
): Promise<Reply> {
  return connection.request('prompts/get', { name, arguments: new ExactJson(argumentsJson) }, options);
}

export function readUri(connection: Connection, uri: string, options?: RequestOptions): Promise<Reply> {
  return connection.request('resources/read', { uri }, options);
}

async function callTool(
  connection: Connection,
  name: string,
  schema: JsonObject,
  json: string,
  options?: RequestOptions,
): Promise<Reply> {
  const call = (inputSchema: JsonObject): Promise<Reply> => {
    const headers = connection.server?.dialect === 'modern' ? paramHeaders(inputSchema, json) : undefined;
    return connection.request(
      'tools/call',
      { name, arguments: new ExactJson(json) },
      { ...options, headers },
    );
  };
  const reply = await call(schema);
  if (
    reply.type !== 'error' ||
    reply.error.code !== ERROR_CODES.headerMismatch ||
    reply.entry?.http?.status !== 400
  )
    return reply;
  // The call was refused before it ran, perhaps because the tool's schema has changed since it was listed.
  const current = (await loadList(connection, TOOLS, options?.signal)).items.find(({ id }) => id === name);
  return current && JSON.stringify(current.inputSchema) !== JSON.stringify(schema)
    ? call(current.inputSchema)
    : reply;
}

/** Gets a prompt, calls a tool or reads a resource. `argumentsJson` is sent as it stands. */
export function invoke(
  connection: Connection,
  item: Item,
  argumentsJson: string,
  options?: RequestOptions,
): Promise<Reply> {
  if (item.kind === 'prompt') return getPrompt(connection, item.id, argumentsJson, options);
  if (item.kind === 'tool' && item.isRejected && connection.server?.dialect === 'modern')
    return Promise.resolve(REJECTED_TOOL);
  if (item.kind === 'tool') return callTool(connection, item.id, item.inputSchema, argumentsJson, options);
  return readUri(connection, item.isTemplate ? expandTemplate(item.id, argumentsJson) : item.id, options);
}

export interface Completion {
  values: string[];
  total?: number;
  hasMore: boolean;
  trouble?: string;
  reply: Reply;
}

/** `filled` holds all arguments so far; the string values of the others go along as context. */
export async function complete(
  connection: Connection,
  item: Item,
  argument: { name: string; value: string },
  filled: JsonObject,
  signal?: AbortSignal,
): Promise<Completion> {
  const ref =
    item.kind === 'prompt' ? { type: 'ref/prompt', name: item.id } : { type: 'ref/resource', uri: item.id };
  const others = Object.entries(filled).filter(
    ([name, value]) => name !== argument.name && typeof value === 'string',
  );
  const context = { arguments: Object.fromEntries(others) };
  const reply = await connection.request('completion/complete', { ref, argument, context }, { signal });
  if (reply.type !== 'result') return { values: [], hasMore: false, trouble: troubleOf(reply), reply };
  const { values, total, hasMore } = objectOf(reply.result.completion);
  return { values: stringsOf(values), total: numberOf(total), hasMore: hasMore === true, reply };
}
