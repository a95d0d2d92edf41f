// Why a model's endpoint refused a request, from its status and its message.
import { arrayOf, objectOf, parseJson, stringOf } from '@/core/json/json';
import { retryAfterMs } from '@/core/util/retry-after';
import type { Explanation } from '@/core/explain/explanation';
import type { Endpoint } from './endpoint-address';
import { adviceFor, BROKEN_CALL, brokenCall, type ModelFailure } from './endpoint-failures';
import { type Finding, toolsBlamedIn } from './refused-tools';
import type { RequestBody } from './request';

/** Gemini and xAI refuse a key with HTTP 400. */
const ABOUT_THE_KEY =
  /\b(invalid|incorrect|wrong|missing|expired|valid|no)[ _](x-)?api[ _-]?key|\bapi[ _-]?key\b.{0,20}\b(not valid|invalid|incorrect|missing|expired|required)|\bapi_key_invalid|missing (or invalid )?authorization/i;
const MEDIA = [
  { part: 'image_url', noun: 'image', wording: /image|vision|multi-?modal/i },
  { part: 'input_audio', noun: 'audio', wording: /audio|multi-?modal/i },
  { part: 'file', noun: 'PDF', wording: /\bfile\b|pdf|content\[\]\.type|invalid message format/i },
];
const LIST = new Intl.ListFormat('en');
const MOST_NAMED = 5;
const LONGEST_COMPLAINT = 20_000;

function toolsRefused(names: string[], evidence?: string): ModelFailure {
  const isOne = names.length === 1;
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return {
    cause: `The endpoint refuses the ${isOne ? 'definition of the tool' : 'definitions of the tools'} ${LIST.format([...names.slice(0, MOST_NAMED), ...more])}.`,
    evidence,
    next: `Change ${isOne ? 'its schema' : 'their schemas'} in the server, or use another endpoint.`,
    nextInChat: `The conversation can go on without ${isOne ? 'it' : 'them'}. For this model to use ${isOne ? 'it, its' : 'them, each'} server must change the schema.`,
    refusedTools: names,
  };
}

export function failureOfFinding(finding: Finding, evidence?: string): ModelFailure {
  if (typeof finding === 'object') return toolsRefused([finding.tool], evidence);
  return finding === 'all'
    ? {
        cause: 'The endpoint refuses even the simplest tool.',
        evidence,
        next: 'Switch “Offer tools” off, or use a model that takes tools.',
      }
    : {
        cause: 'The endpoint accepts each tool by itself.',
        evidence,
        next: 'There may be too many of them, or the cause is in the messages. Leave some tools out under “What the model sees”, or remove the last entry.',
      };
}

function mediaIn({ messages }: RequestBody): typeof MEDIA {
  const parts = new Set<string>(
    messages.flatMap(({ content }) => (Array.isArray(content) ? content.map(({ type }) => type) : [])),
  );
  return MEDIA.filter(({ part }) => parts.has(part));
}

/** A refusal of something that the request holds, where the endpoint's words say what. */
function partRefused(complaint: string, evidence: string, request: RequestBody): ModelFailure | undefined {
  const tools = toolsBlamedIn(complaint, request.tools ?? []);
  if (tools.length > 0) return toolsRefused(tools, evidence);
  const media = mediaIn(request).find(({ wording }) => wording.test(complaint));
  if (media)
    return {
      cause: `The endpoint does not take the ${media.noun} in this conversation.`,
      evidence,
      next: 'Remove the entry that contains it, or use a model that takes it.',
    };
  if (request.messages.at(-1)?.role === 'assistant' && /assistant|last (message|role)/i.test(complaint))
    return {
      cause: 'The endpoint does not take a conversation that ends with the assistant’s messages.',
      evidence,
      next: 'Send a message of your own after them.',
    };
  return undefined;
}

/** `request` is missing for the list of models. */
export function refusal(
  { status, headers }: Response,
  body: string,
  endpoint: Endpoint,
  request?: RequestBody,
): ModelFailure {
  const advice = adviceFor(endpoint);
  const parsed = parseJson(body);
  // Gemini wraps its error in a list.
  const { error } = objectOf(arrayOf(parsed)[0] ?? parsed);
  const { message, code, param } = objectOf(error);
  const said = stringOf(message) ?? stringOf(error) ?? body;
  const evidence = `HTTP ${status} ${said}`.trim();
  const complaint = `${said}\n${stringOf(param) ?? ''}`.slice(0, LONGEST_COMPLAINT);
  const failure = (cause: string, next: string): Explanation => ({ cause, evidence, next });
  if (endpoint.setIn === 'class' && code === 'budget-spent')
    return {
      cause: said,
      next: 'Ask your teacher for a larger budget. Lessons and their checks work without a model.',
    };
  if (endpoint.setIn === 'class' && code === 'unknown-token')
    return {
      cause: 'You are no longer in the class whose model this is.',
      next: 'Join it again, with its code.',
    };
  if (BROKEN_CALL.test(`${stringOf(code) ?? ''} ${complaint}`)) return brokenCall(evidence);
  // llama.cpp refuses an image with 500.
  const part = request && [400, 422, 500].includes(status) && partRefused(complaint, evidence, request);
  if (part) return part;
  if (
    status === 401 ||
    ([400, 403].includes(status) && ABOUT_THE_KEY.test(`${stringOf(code) ?? ''} ${complaint}`))
  ) {
    if (endpoint.setIn === 'launch' || endpoint.setIn === 'class')
      return failure('The endpoint requires a valid key.', advice.newKey);
    return endpoint.key
      ? failure('The endpoint refused the key.', advice.newKey)
      : failure('The endpoint requires a key.', advice.key);
  }
  if (status === 403)
    return failure(
      'The endpoint does not allow this request.',
      `Check that the key may use this model${endpoint.fetch ? '' : ', and that the endpoint accepts this page’s origin'}.`,
    );
  if (status === 404 || status === 405) {
    return code === 'model_not_found' || /\bmodel\b/i.test(evidence)
      ? failure('The endpoint has no such model.', advice.model)
      : failure('A server is there, but it has no model API at this path.', advice.baseUrl);
  }
  if (code === 'insufficient_quota' || status === 402)
    return failure(
      'The account behind the key has no credit left.',
      'Waiting will not help: add credit, or use another endpoint.',
    );
  if (status === 429 || status === 503) {
    const ms = retryAfterMs(headers.get('retry-after'));
    const cause =
      status === 429
        ? 'The endpoint’s rate limit was reached.'
        : 'The endpoint is busy, or still loading its model.';
    const next = `Wait ${ms ? `${Math.ceil(ms / 1000)} s` : 'a moment'}, then try again.`;
    return { ...failure(cause, next), isBusy: true, retryAfterMs: ms };
  }
  const mayBeTool = request?.tools !== undefined;
  if (status >= 500)
    return {
      ...failure('The endpoint failed.', 'Try again. Its own log may say more.'),
      mayBeTool: mayBeTool && /schema|grammar|tool/i.test(complaint),
    };
  if (code === 'context_length_exceeded' || status === 413 || /context (size|length|window)/i.test(evidence))
    return {
      ...failure(
        'The request is too long for this model.',
        'Use a model with a longer context, or shorten the tools’ definitions and results.',
      ),
      nextInChat: 'Remove the largest entries. “What the model sees” gives the size of each.',
      isTooLong: true,
    };
  const media = request ? mediaIn(request).map(({ noun }) => noun) : [];
  const steps = [
    mayBeTool && 'If this model takes no tools, switch “Offer tools” off.',
    media.length > 0 &&
      `If it cannot take the ${LIST.format(media)} in this conversation, remove that entry.`,
  ].filter(Boolean);
  const next = mayBeTool ? `Check that this model takes tools. ${advice.all}` : advice.all;
  return {
    ...failure('The endpoint refused the request.', next),
    nextInChat: steps.join(' ') || undefined,
    mayBeTool,
  };
}
