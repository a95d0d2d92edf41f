// Finds the cause of a missed step. It looks at the server's lists, since a wrong name or schema is often the cause.
import { clip } from '@/core/util/format';
import { arrayOf, type JsonObject, objectOf, stringOf } from '@/core/json/json';
import { nearest } from '@/core/util/nearest';
import type { Client } from '@/core/client/client';
import {
  ERROR_CODES,
  fitsTemplate,
  type Item,
  type ItemKind,
  type ListSpec,
  PROMPTS,
  type Reply,
  RESOURCES,
  TEMPLATES,
  TOOLS,
} from '@/core/mcp';
import {
  causeInParameters,
  causeInResult,
  type MissContext,
  expectsFailure,
  HOW_TO_ADD,
  KINDS_BY_METHOD,
  type Target,
  targetOf,
  textOfResult,
} from './causes';
import { adviceOnText } from './text-mistakes';
import type { ServerLanguage, Step } from '../course';

const LISTS: Record<ItemKind, ListSpec<Item>[]> = {
  prompt: [PROMPTS],
  tool: [TOOLS],
  resource: [RESOURCES, TEMPLATES],
};
const SCHEMA_KEYS = { prompt: 'argsSchema', tool: 'inputSchema' };
const MOST_NAMED = 5;
const UNKNOWN_ITEM = /^(Prompt|Tool) \S+ not found|^Resource not found|^Unknown (prompt|tool|resource): /;

function named(names: string[]): string {
  const shown = names.slice(0, MOST_NAMED).map((name) => `“${clip(name, 80)}”`);
  return new Intl.ListFormat('en-GB').format(names.length > MOST_NAMED ? [...shown, 'more'] : shown);
}

/** Undefined if the listing failed. */
export async function itemsOf(client: Client, kind: ItemKind): Promise<Item[] | undefined> {
  const listings = await Promise.all(LISTS[kind].map((spec) => client.list(spec)));
  return listings.some(({ stop }) => stop) ? undefined : listings.flatMap(({ items }) => items);
}

function absence({ kind, id }: Target, items: Item[], language: ServerLanguage): string {
  const ids = items.map((item) => item.id);
  const [near] = nearest(id, ids);
  const place = language === 'python' ? ' It must be above mcp.run().' : '';
  const add = `Add it with ${HOW_TO_ADD[kind][language]}.${place}`;
  const rest = near
    ? `It has ${named([near])}: check the spelling.`
    : ids.length > 0
      ? `It has only ${named(ids)}. ${add}`
      : add;
  return `Your server has no ${kind} ${kind === 'resource' ? 'at' : 'named'} ${named([id])}. ${rest}`;
}

/** "Not found" may come from the SDK, for a missing item, or from the learner's own function behind a template. */
function causeOfUnknown(
  target: Target,
  items: Item[],
  { language, isOnSdk1 }: MissContext,
): string | undefined {
  const { id } = target;
  if (items.some((item) => item.id === id)) return undefined;
  const template = items.find(
    (item) => item.kind === 'resource' && item.isTemplate && fitsTemplate(item.id, id),
  );
  if (!template) return absence(target, items, language);
  // Python's SDK 2.x decodes it.
  const advice =
    id.includes('%') && (language === 'typescript' || isOnSdk1)
      ? 'A template variable arrives still encoded, as it is in the URI.'
      : 'Check how it looks up the template variable.';
  return `${named([id])} fits your template ${named([template.id])}, whose function answered that there is no such resource. ${advice}`;
}

function argumentProblem({ id, sent }: Target, item: Item, language: ServerLanguage): string | undefined {
  if (item.kind === 'resource' || sent.length === 0) return undefined;
  const subject = `The ${item.kind} ${named([id])}`;
  const taken =
    item.kind === 'prompt'
      ? item.arguments.map(({ name }) => name)
      : Object.keys(objectOf(item.inputSchema.properties));
  if (taken.length === 0) {
    const advice =
      language === 'python'
        ? 'Its arguments are the parameters of its function.'
        : `A ${item.kind}’s schema goes under the key ${SCHEMA_KEYS[item.kind]}, and is ignored under any other.`;
    return `${subject} takes no arguments, so it never gets ${named(sent)}. ${advice}`;
  }
  const unknown = sent.find((name) => !taken.includes(name));
  return unknown && `${subject} has no argument named ${named([unknown])}. It takes ${named(taken)}.`;
}

function saysUnknown(reply: Reply, method: string): boolean {
  if (reply.type === 'error') return UNKNOWN_ITEM.test(reply.error.message);
  const isFailure = reply.type === 'result' && reply.result.isError === true;
  return isFailure && UNKNOWN_ITEM.test(textOfResult(method, reply.result));
}

const targetsOf = (steps: Step[], kind: ItemKind): Target[] =>
  steps
    .filter((step) => !expectsFailure(step))
    .flatMap((step) => targetOf(step) ?? [])
    .filter((target) => target.kind === kind);

/** The tools or the prompts on which a step depends. */
function suspectsOf({ step, earlier, later }: MissContext): Target[] {
  const { send, result } = step;
  // A resource often shows the effect of a call.
  if (send === 'resources/read') return targetsOf(earlier, 'tool');
  const kind = send.startsWith('tools/') ? 'tool' : 'prompt';
  if (send !== `${kind}s/list`) return targetsOf([step], kind);
  const pattern = JSON.stringify(result ?? '');
  return targetsOf([...earlier, ...later], kind).filter(({ id }) => pattern.includes(JSON.stringify(id)));
}

async function problemOfSuspects(context: MissContext): Promise<string | undefined> {
  const { client, language } = context;
  const suspects = suspectsOf(context);
  const items = suspects[0] && (await itemsOf(client, suspects[0].kind));
  if (!items) return undefined;
  return suspects
    .map((suspect) => {
      const item = items.find(({ id }) => id === suspect.id);
      return item ? argumentProblem(suspect, item, language) : absence(suspect, items, language);
    })
    .find(Boolean);
}

function dollarInTemplate({ resourceTemplates }: JsonObject): string | undefined {
  const uri = arrayOf(resourceTemplates)
    .map((template) => stringOf(objectOf(template).uriTemplate))
    .find((template) => template?.includes('${'));
  return uri && `Your template ${named([uri])} has a $ before its variable. Remove the $.`;
}

/** Names the argument that an expected text was sent in, since a random word alone would puzzle a learner. */
function sourceOfAbsent(miss: string, { params }: Step): string | undefined {
  const [name] =
    Object.entries(objectOf(params?.arguments)).find(([, value]) =>
      miss.endsWith(`should contain ${JSON.stringify(value)}.`),
    ) ?? [];
  return name && `That was sent as ${named([name])}.`;
}

/** `miss` with its likeliest cause, or the cause alone where that is enough. It never turns a miss into a pass. */
export async function explainMiss(miss: string, reply: Reply, context: MissContext): Promise<string> {
  const { client, step, language } = context;
  if (reply.type === 'failure' || reply.type === 'cancelled' || step.error !== undefined) return miss;
  if (reply.type === 'error' && reply.error.code === ERROR_CODES.methodNotFound) return miss;
  const target = targetOf(step);
  if (target && saysUnknown(reply, step.send)) {
    const items = await itemsOf(client, target.kind);
    return (items && causeOfUnknown(target, items, context)) ?? miss;
  }
  const blank =
    step.send.startsWith('resources/') && reply.type === 'result'
      ? dollarInTemplate(reply.result)
      : undefined;
  if (blank) return blank;
  const listed = await problemOfSuspects(context);
  if (reply.type === 'error' || !KINDS_BY_METHOD.has(step.send)) return listed ?? miss;

  const { result } = reply;
  const inResult = causeInResult(result, context);
  // A step that does not mention isError may be testing what an error's text leaks, so its own miss is kept.
  const isOpen = result.isError === true && !('isError' in objectOf(step.result));
  if (inResult) return [listed ?? inResult, isOpen && miss].filter(Boolean).join(' ');
  const text = textOfResult(step.send, result);
  const mistake =
    causeInParameters(text, context) ?? adviceOnText(text, language, JSON.stringify(step.params));
  const advice = listed ?? mistake ?? sourceOfAbsent(miss, step);
  return advice ? `${miss} ${advice}` : miss;
}
