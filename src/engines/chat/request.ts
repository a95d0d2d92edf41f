// Builds the one request that is both shown and sent, piece by piece.
import type {
  ChatCompletionFunctionTool,
  ChatCompletionMessageFunctionToolCall,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { byteLength, clip } from '@/core/util/format';
import { type JsonObject, objectOf, parseJson, stringifyExact } from '@/core/json/json';
import { mapStrings } from '@/core/json/json-text';
import { redact } from '@/core/secrets/placeholders';
import type { KnownSecrets } from '@/core/secrets/secrets';
import { asText, asUserContent } from './carry';
import {
  type Call,
  type Entry,
  type Input,
  isSent,
  type KeptPart,
  type Outcome,
  type Turn,
} from './conversation';
import { allowedName, type Offer, type Offers, readArguments } from './tools';

export interface RequestBody {
  model?: string;
  messages: ChatCompletionMessageParam[];
  tools?: ChatCompletionFunctionTool[];
  stream: true;
  stream_options: { include_usage: true };
}

/** `standing` goes with every request, `repeated` has been in one before, and `fresh` goes for the first time. */
export type Cost = 'standing' | 'repeated' | 'fresh';

interface Draft<T> {
  label: string;
  value: T;
  /** How it differs from what the server or the model gave. */
  changes: string[];
  /** For a tool's definition. */
  offer?: Offer;
}

export interface Piece extends Omit<Draft<unknown>, 'value'> {
  kind: 'instructions' | 'tool' | 'message';
  json: string;
  bytes: number;
  cost: Cost;
}

export interface ModelRequest {
  body: RequestBody;
  pieces: Piece[];
}

export interface Setup {
  model?: string;
  /** Those of each server that has some. */
  instructions?: { server: string; text: string }[];
  tools: Offers;
  /** A model gets the placeholder of each. */
  known?: KnownSecrets;
}

type Message = Draft<ChatCompletionMessageParam>;

const present = (...texts: (string | false | undefined)[]): string[] =>
  texts.filter((text) => typeof text === 'string');

function definitionOf(name: string, offer: Offer): Draft<ChatCompletionFunctionTool> {
  const { id, description, inputSchema } = offer.tool;
  // OpenAI refuses an object schema without it.
  const isBare = inputSchema.properties === undefined;
  const why = offer.isNameShared
    ? `Another server has a tool named “${id}” too`
    : `The API forbids the name “${id}”`;
  const parameters = { ...inputSchema, type: 'object', ...(isBare && { properties: {} }) };
  return {
    label: name,
    offer,
    value: { type: 'function', function: { name, description, parameters } },
    changes: present(
      name !== id && `${why}, so the model knows this tool as ${name}.`,
      inputSchema.type !== 'object' && `The schema of ${name} goes with "type": "object", which it lacks.`,
      isBare && `The schema of ${name} goes with "properties": {}, which some endpoints require.`,
    ),
  };
}

/** One message for all servers, since many models take only one. */
function systemMessages(instructions: Setup['instructions'] = []): Message[] {
  if (instructions.length === 0) return [];
  const isOne = instructions.length === 1;
  const content = instructions
    .map(({ server, text }) => (isOne ? text : `Instructions from the server ${server}:\n${text}`))
    .join('\n\n');
  const whose = isOne ? 'the server’s' : `${instructions.length} servers’`;
  return [{ label: `system · ${whose} instructions`, value: { role: 'system', content }, changes: [] }];
}

function messageOfPart({ type, name }: Input, { role, content }: KeptPart): Message {
  const source = { typed: 'typed', prompt: `/${name}`, resource: name }[type];
  if (role === 'assistant') {
    const { value, loss } = asText(content, 'The API carries only text in an assistant message.');
    return { label: `assistant · ${source}`, value: { role, content: value }, changes: present(loss) };
  }
  const { value, loss } = asUserContent(content);
  const given = role === undefined ? 'no role' : `the role “${clip(role, 40)}”`;
  return {
    label: `user · ${source}`,
    value: { role: 'user', content: value },
    changes: present(
      loss,
      role !== 'user' && `A message with ${given} goes as user: a prompt has only two roles.`,
    ),
  };
}

/** What goes back to the model for one of its requests. */
export function answerTo(outcome: Outcome): { text: string; losses: string[] } {
  if (outcome.type === 'result') {
    const carried = outcome.parts.map(({ content }) =>
      asText(content, 'The API carries only text in a tool’s result.'),
    );
    const text = carried.map(({ value }) => value).join('\n') || 'The tool returned nothing.';
    return {
      text: outcome.isError ? `The tool reported an error: ${text}` : text,
      losses: carried.flatMap(({ loss }) => loss ?? []),
    };
  }
  const plain = (text: string): { text: string; losses: string[] } => ({ text, losses: [] });
  if (outcome.type === 'approved')
    return plain('The call was sent, and no result came. The tool may have run.');
  if (outcome.type === 'invalid') return plain(`The tool was not run. ${outcome.problem}`);
  if (outcome.type === 'failed') return plain(`The call failed: ${outcome.problem}`);
  const reason = outcome.reason && ` Their reason: ${outcome.reason}`;
  return plain(`The user refused this request, so the tool was not run.${reason}`);
}

const fieldsOf = (extra = '{}'): JsonObject => objectOf(parseJson(extra));

/** An endpoint may refuse a whole conversation for one malformed call in it, so such a call goes back repaired. */
function toolCallOf(call: Call, isAuthor: boolean): Draft<ChatCompletionMessageFunctionToolCall> {
  const name = allowedName(call.name);
  const { json } = readArguments(call.arguments);
  const ownFields = isAuthor && fieldsOf(call.extra);
  return {
    label: name,
    value: { ...ownFields, id: call.id, type: 'function', function: { name, arguments: json ?? '{}' } },
    changes: present(
      name !== call.name &&
        `The API forbids the name “${clip(call.name, 80)}”, so the request goes back as ${name}.`,
      json === undefined &&
        `The malformed arguments for ${name} go back as {}. The tool’s result quotes them.`,
    ),
  };
}

/** Reasoning and signatures go back only to the model that wrote them: some require them, and others refuse them. */
function messagesOfTurn(turn: Turn, model: string | undefined): Message[] {
  const { text, calls, reasoning = '', reasoningField, extra } = turn;
  const isAuthor = turn.model === model;
  const requests = calls.map((call) => toolCallOf(call, isAuthor));
  const ownFields = isAuthor &&
    calls.length > 0 && { ...fieldsOf(extra), ...(reasoningField && { [reasoningField]: reasoning }) };
  const said: Message = {
    label: `assistant${calls.length > 0 ? ` · requests ${requests.map(({ label }) => label).join(', ')}` : ''}`,
    value: {
      ...ownFields,
      role: 'assistant',
      content: text || null,
      tool_calls: calls.length > 0 ? requests.map(({ value }) => value) : undefined,
    },
    changes: requests.flatMap(({ changes }) => changes),
  };
  const answers = calls.flatMap(({ id, name, outcome }): Message[] => {
    if (!outcome) return [];
    const { text: content, losses } = answerTo(outcome);
    return [{ label: `tool · ${name}`, value: { role: 'tool', tool_call_id: id, content }, changes: losses }];
  });
  return [said, ...answers];
}

function withoutSecrets<T>(draft: Draft<T>, known: KnownSecrets): Draft<T> {
  const json = stringifyExact(draft.value);
  // A placeholder inside base64 would only corrupt the image.
  const redacted = mapStrings(json, (text) =>
    /^data:[^,\s]*;base64,\S*$/.test(text) ? text : redact(text, known),
  );
  if (redacted === json) return draft;
  const value: T = JSON.parse(redacted);
  return { ...draft, value, changes: [...draft.changes, 'A secret goes as its name, in {{secret:NAME}}.'] };
}

function pieceOf({ label, value, changes, offer }: Draft<unknown>, kind: Piece['kind'], cost: Cost): Piece {
  const json = stringifyExact(value);
  return { kind, label, json, bytes: byteLength(json), cost, changes, offer };
}

/** Prompts have no place in it: the user picks those, and only their messages get here. */
export function buildRequest(
  entries: Entry[],
  { model, instructions, tools, known = [] }: Setup,
): ModelRequest {
  const system = systemMessages(instructions).map((message) => withoutSecrets(message, known));
  const definitions = Array.from(tools, ([name, offer]) => withoutSecrets(definitionOf(name, offer), known));
  const sent = entries.filter(isSent);
  const lastTurn = sent.findLastIndex(({ type }) => type === 'assistant');
  const history = sent.flatMap((entry, index) => {
    const cost: Cost = index < lastTurn ? 'repeated' : 'fresh';
    const messages =
      entry.type === 'assistant'
        ? messagesOfTurn(entry, model)
        : entry.parts.map((part) => messageOfPart(entry, part));
    return messages.map((message) => ({ ...withoutSecrets(message, known), cost }));
  });
  return {
    body: {
      model,
      messages: [...system, ...history].map(({ value }) => value),
      tools: definitions.length > 0 ? definitions.map(({ value }) => value) : undefined,
      stream: true,
      stream_options: { include_usage: true },
    },
    pieces: [
      ...system.map((message) => pieceOf(message, 'instructions', 'standing')),
      ...definitions.map((definition) => pieceOf(definition, 'tool', 'standing')),
      ...history.map((message) => pieceOf(message, 'message', message.cost)),
    ],
  };
}
