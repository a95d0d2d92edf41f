// Says in a learner's terms why a step was missed. The patterns are the words of the official SDKs.
import { isHiddenException } from '@/core/command/traceback';
import { describeFailedReply } from '@/core/explain/failures';
import { clip, plural } from '@/core/util/format';
import { type Json, type JsonObject, objectOf, stringOf, stringsOf } from '@/core/json/json';
import { ERROR_CODES, type ItemKind, plainTextOf, readParts, type Unsuccessful } from '@/core/mcp';
import type { Client } from '@/core/client/client';
import type { Problem } from '@/engines/sandbox/messages';
import type { ServerEvents } from '@/engines/steps/server-events';
import type { ServerLanguage, Step } from '../course';
import { TOOL_ERROR_ADVICE } from './verdict';
import { isSameJson } from '@/engines/steps/same-json';

export interface MissContext {
  client: Client;
  events: ServerEvents;
  step: Step;
  /** The other steps of the check. */
  earlier: Step[];
  later: Step[];
  language: ServerLanguage;
  isOnSdk1?: boolean;
  /** What the server raised during the step, where that is known. */
  exception?: Problem;
}

/** What a step asks for by name. */
export interface Target {
  kind: ItemKind;
  id: string;
  /** The names of the arguments that it sends. */
  sent: string[];
}

type Advice = Record<ServerLanguage, string>;

const LONGEST_QUOTE = 300;
const LONGEST_FINDING = 1000;
/** The SDK's error for a text part with no text. Zod tries that schema first, so only its first issue is read. */
const TEXT_IS_UNDEFINED =
  /^Invalid tools\/call result[^[]*\[\s*\{[^[]*"errors": \[\s*\[\s*(?=\{[^{}]*"text"\s*\],\s*"message": "[^"]*received undefined")/;
const COMPLETE = 'completion/complete';

export const KINDS_BY_METHOD = new Map<string, ItemKind>([
  ['prompts/get', 'prompt'],
  ['tools/call', 'tool'],
  ['resources/read', 'resource'],
]);

export const HOW_TO_ADD: Record<ItemKind, Advice> = {
  prompt: { typescript: 'server.registerPrompt(…)', python: '@mcp.prompt()' },
  tool: { typescript: 'server.registerTool(…)', python: '@mcp.tool()' },
  resource: { typescript: 'server.registerResource(…)', python: '@mcp.resource(…)' },
};

const HOW_TO_ANSWER: Record<ItemKind, Advice> = {
  prompt: {
    typescript: "{ messages: [{ role: 'user', content: { type: 'text', text } }] }",
    python: 'a string, or a list of messages',
  },
  tool: { typescript: "{ content: [{ type: 'text', text }] }", python: 'a string' },
  resource: { typescript: '{ contents: [{ uri: uri.href, text }] }', python: 'a string' },
};

const HOW_TO_SUGGEST: Advice = {
  typescript:
    'Wrap an argument’s schema in completable(…), with .describe() inside it and .optional() outside.',
  python: 'Put @mcp.completion() above an async function.',
};

const HOW_TO_SET_CODE: Advice = {
  typescript: 'That is the code of a plain Error. A ProtocolError has the code that you give it.',
  python: 'That is the code of an ordinary exception. An MCPError has the code that you give it.',
};

export function targetOf({ send, params = {} }: Step): Target | undefined {
  const kind = KINDS_BY_METHOD.get(send);
  const id = stringOf(kind === 'resource' ? params.uri : params.name);
  if (kind && id !== undefined) return { kind, id, sent: Object.keys(objectOf(params.arguments)) };
  const prompt = send === COMPLETE ? stringOf(objectOf(params.ref).name) : undefined;
  return prompt === undefined ? undefined : { kind: 'prompt', id: prompt, sent: [] };
}

export const expectsFailure = ({ error, result }: Step): boolean =>
  error !== undefined || objectOf(result).isError === true;

export function textOfResult(method: string, result: JsonObject): string {
  const { parts } = readParts(KINDS_BY_METHOD.get(method) ?? 'prompt', result);
  return parts.map(({ content }) => plainTextOf(content)).join('\n');
}

function subjectOf(step: Step): string {
  if (step.send === COMPLETE) return 'Your completion function';
  const target = targetOf(step);
  return target ? `The ${target.kind} “${clip(target.id, 80)}”` : 'Your server';
}

const answerAdvice = (kind: ItemKind, language: ServerLanguage): string =>
  `Its function should return ${HOW_TO_ANSWER[kind][language]}.`;

/** Shortens an SDK's message: drops its prefixes, long JSON and links. The verdict shows the whole message too. */
function shortMessageOf(message: string): string {
  const short = message
    .replace(/^(Error (executing tool|rendering prompt|reading resource|creating resource from) \S+: )+/, '')
    .replace(/:? ?\[\n[^]*/, '')
    .replace(/\s*For further information visit .*/g, '')
    .replace(/\.? \[type=.*/g, '.')
    .replace(/\s+/g, ' ')
    .trim();
  return clip(short, LONGEST_QUOTE).replace(/(?<![.!?…])$/, '.');
}

function causeOfUnknownMethod({ step: { send }, language }: MissContext): string {
  if (send === COMPLETE) return `Your server suggests no values yet. ${HOW_TO_SUGGEST[language]}`;
  const kind = [...KINDS_BY_METHOD.values()].find(
    (one) =>
      send === `${one}s/list` || send === `${one}s/templates/list` || KINDS_BY_METHOD.get(send) === one,
  );
  return kind
    ? `Your server has no ${kind}s yet. Add one with ${HOW_TO_ADD[kind][language]}.`
    : `Your server does not answer ${send}.`;
}

function causeInCompletion(message: string): string | undefined {
  // Chromium's iterators have filter and map, and Node 20's have neither.
  if (/\b(slice|map|filter) is not a function/.test(message))
    return 'Your completion function needs an array, and has something else. Spread the keys of a Map, or a Set, into one: [...map.keys()].';
  if (message.includes("(reading 'map')"))
    return 'Your completion function has no array to give. Look for a missing return, and return [] when nothing fits.';
  if (/for (CompleteResult|Completion)\b/.test(message))
    return 'Your completion function should return Completion(values=[…]), with a list of strings.';
  if (/in 'await' expression|object can't be awaited/.test(message))
    return 'Your completion function must be an async def.';
  return undefined;
}

function causeOfHidden(context: MissContext): string {
  const { step, exception } = context;
  if (!exception)
    return `${subjectOf(step)} raised an exception, which the SDK hides from a client. Look for its traceback in the server’s output.`;
  const { message, line } = exception;
  const known = causeInText(message, context);
  const raised = shortMessageOf(message.split('\n', 1)[0] ?? '');
  return known ?? `${subjectOf(step)} raised an exception${line ? ` on line ${line}` : ''}. ${raised}`;
}

/** `message` is that of an error, or the text of a tool's failure. */
function causeInMessage(message: string, context: MissContext): string | undefined {
  return isHiddenException(message) && (context.language === 'python' || context.exception)
    ? causeOfHidden(context)
    : causeInText(message, context);
}

function causeInText(message: string, context: MissContext): string | undefined {
  const { step, language } = context;
  const subject = subjectOf(step);
  const kind = targetOf(step)?.kind;
  const after = (prefix: RegExp): string | undefined => {
    const found = prefix.exec(message);
    return found ? shortMessageOf(message.slice(found.index + found[0].length)) : undefined;
  };
  if (step.send === COMPLETE) return causeInCompletion(message);
  if (message.includes("(reading 'def')"))
    return 'zod cannot read one of your schemas. Look for a type with no parentheses: write z.string(), not z.string.';
  if (!kind) return undefined;

  if (message.includes('no back-channel for server-initiated requests'))
    return `${subject} sent the client a request, which a server cannot do in the 2026 revision. In place of ctx.elicit(…), give it a parameter with Resolve(…), whose function returns Elicit(…).`;
  const missing = after(/^Missing required arguments: /)?.replace(/[{}]/g, '');
  if (missing)
    return `${subject} requires what this step leaves out: ${missing} A default makes a parameter optional.`;
  const refused = after(
    /^(Input validation error: )?Invalid arguments for \w+ \S+: |^Input validation error: |validation errors? for \w+Arguments\n/,
  );
  if (refused) return `${subject} has a schema that refuses this step’s arguments. ${refused}`;
  if (/no structured (content|output)/.test(message))
    return `${subject} has an output schema, so its result needs structuredContent.`;
  const mismatch = after(/^Output validation error: (Invalid structured content for tool \S+: )?/);
  if (mismatch) return `${subject} returned a value that does not fit its output schema. ${mismatch}`;
  const mistyped = after(/validation errors? for \w+Output\n(result\n)?/);
  if (mistyped) return `${subject} returned a value that does not fit its return type. ${mistyped}`;
  // A KeyError says nothing but its key.
  const key = language === 'python' ? /^('[^']*')\.$/.exec(shortMessageOf(message))?.[1] : undefined;
  if (key) return `${subject} looked up ${key}, and did not find it (a KeyError).`;
  if (TEXT_IS_UNDEFINED.test(message))
    return `${subject} returned a text part whose text is undefined. If that value is looked up, add a fallback with ??.`;
  if (/^Invalid tools\/call result|Could not convert prompt result/.test(message))
    return `${subject} returned something of the wrong shape. ${answerAdvice(kind, language)}`;
  if (
    /^Internal error$|^Cannot read properties of (undefined|null) \(reading '(content|resultType)'\)$/.test(
      message,
    )
  )
    return `${subject} seems to return nothing. ${answerAdvice(kind, language)}`;
  const inParameters = causeInParameters(message, context);
  return inParameters && `${subject} failed: ${shortMessageOf(message)} ${inParameters}`;
}

export function causeOfRefusal(reply: Unsuccessful, context: MissContext): string {
  if (reply.type !== 'error') return `The request failed: ${describeFailedReply(reply)}`;
  const { code, message } = reply.error;
  if (code === ERROR_CODES.methodNotFound) return causeOfUnknownMethod(context);
  // Python's SDK 1.x gives code 0 to whatever is raised.
  const verb =
    code === 0 || code === ERROR_CODES.internal ? 'threw an error' : `refused the request with error ${code}`;
  return causeInMessage(message, context) ?? `${subjectOf(context.step)} ${verb}: ${shortMessageOf(message)}`;
}

/** For a step that expects an error, and got a different one. */
export function causeOfOtherError(reply: Unsuccessful, context: MissContext): string {
  const code = reply.type === 'error' ? reply.error.code : undefined;
  if (code === ERROR_CODES.methodNotFound) return causeOfUnknownMethod(context);
  const gave = `It gave: ${shortMessageOf(describeFailedReply(reply))}`;
  if (code === ERROR_CODES.internal) return `${gave} ${HOW_TO_SET_CODE[context.language]}`;
  const isSdk1 = code === 0 && context.step.notInPython1 !== undefined;
  return isSdk1 ? `${gave} That is the code that Python’s mcp 1.x sends. It cannot meet this step.` : gave;
}

/** A problem of the whole result, which is more useful than the one field that a pattern missed. */
export function causeInResult(result: JsonObject, context: MissContext): string | undefined {
  const { step, language } = context;
  const kind = KINDS_BY_METHOD.get(step.send);
  // A task has no content yet.
  if (!kind || 'task' in result || 'taskId' in result) return undefined;
  const subject = subjectOf(step);
  if (result.isError === true && !expectsFailure(step)) {
    const text = textOfResult(step.send, result);
    return causeInMessage(text, context) ?? `${subject} answered with an error: ${shortMessageOf(text)}`;
  }
  if (result.isError === true && language === 'python' && isHiddenException(textOfResult(step.send, result)))
    return `${causeOfHidden(context)} ${TOOL_ERROR_ADVICE}`;
  if (kind === 'tool' && result.isError !== true && objectOf(step.result).isError === true)
    return `${subject} should report a failure here, and reported success. ${language === 'python' ? 'A tool fails by raising ToolError("why").' : 'A failure is a result with isError: true.'}`;
  const { parts, warnings } = readParts(kind, result);
  if (warnings.length > 0 || (parts.length === 0 && step.text !== undefined))
    return `${subject} gave no list of ${{ prompt: 'messages', tool: 'content', resource: 'contents' }[kind]}, or an empty one. ${answerAdvice(kind, language)}`;
  return parts.flatMap((part) => part.warnings)[0];
}

/** The first finding of a kind that the step allows none of, with its fix. */
export function causeInAudit(found: JsonObject, wanted: Json | undefined): string | undefined {
  const kinds = ['error', 'warning', 'note']
    .filter((kind) => isSameJson(objectOf(wanted)[`${kind}s`], []))
    .map((kind) => ({ kind, findings: stringsOf(found[`${kind}s`]) }))
    .filter(({ findings }) => findings.length > 0);
  const [first, ...others] = kinds.flatMap(({ findings }) => findings);
  if (first === undefined) return undefined;
  const counts = new Intl.ListFormat('en-GB').format(
    kinds.map(({ kind, findings }) => plural(findings.length, kind)),
  );
  return `The audit found ${counts}. ${others.length > 0 ? 'The first is about' : 'It is about'} ${clip(first, LONGEST_FINDING)}`;
}

/** A function written as `(text, language) =>` has all its arguments in `text`, and the context in `language`. */
export function causeInParameters(text: string, { step, language }: MissContext): string | undefined {
  const sent = targetOf(step)?.sent ?? [];
  if (language !== 'typescript' || sent.length === 0) return undefined;
  const advice = `Your function gets all its arguments in one object, so their names go in braces: ({ ${clip(sent.join(', '), 80)} }) => …`;
  if (sent.includes(/^(\w+)\.\w+ is not a function/.exec(text)?.[1] ?? '')) return advice;
  // If an argument's value is in the text, the parameters are right, and another object was printed.
  const values = Object.values(objectOf(step.params?.arguments));
  const hasArrived = values.some(
    (value) => typeof value === 'string' && value !== '' && text.includes(value),
  );
  return text.includes('[object Object]') && !hasArrived
    ? `The text has “[object Object]” in it. ${advice} Any other object becomes text with JSON.stringify.`
    : undefined;
}
