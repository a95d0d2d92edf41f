// What a server may ask of the user while it handles a request.
import { arrayOf, type ExactJson, type JsonObject, objectOf, stringOf } from '@/core/json/json';
import { ERROR_CODES } from '../protocol';
import type { Reply } from '../rpc/reply';

export interface UrlQuestion {
  type: 'url';
  message: string;
  url: string;
  /** It came as an error, so accepting sends the request again, and tells the server nothing. */
  isRefusal?: boolean;
}

export type Question =
  | { type: 'form'; message: string; schema: JsonObject }
  | UrlQuestion
  | { type: 'sampling'; params: JsonObject };

/** `content` is the filled-in form, and `text` is the reply to a sampling request. `stop` gives up the request that asked. */
export type Answer =
  | { action: 'accept'; content?: ExactJson; text?: string }
  | { action: 'decline' | 'cancel' | 'stop' };

/** Resolves with the user's answer, or with `cancel` once the signal aborts. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<Answer>;

/** Resolves with nothing to have MCP Lab decline the question. */
export type AskOrDecline = (question: Question, signal: AbortSignal) => Promise<Answer | undefined>;

export interface AskedQuestion {
  question: Question;
  /** Missing if nobody gave one, in which case MCP Lab itself declines. */
  answer?: Answer;
}

export function readQuestion(method: string | undefined, params: JsonObject): Question | undefined {
  if (method === 'sampling/createMessage') return { type: 'sampling', params };
  if (method !== 'elicitation/create') return undefined;
  const message = stringOf(params.message) ?? '';
  return params.mode === 'url'
    ? { type: 'url', message, url: stringOf(params.url) ?? '' }
    : { type: 'form', message, schema: objectOf(params.requestedSchema) };
}

/** Before 2026-07-28, a server that needs pages visited before it takes a request lists them in an error. */
export function pagesToVisit(reply: Reply): UrlQuestion[] {
  if (reply.type !== 'error' || reply.error.code !== ERROR_CODES.urlElicitationRequired) return [];
  return arrayOf(objectOf(reply.error.data).elicitations).flatMap((params) => {
    const question = readQuestion('elicitation/create', objectOf(params));
    return question?.type === 'url' ? { ...question, isRefusal: true } : [];
  });
}

/** Undefined for `stop` and for a refused sampling request, which have no result. */
export function resultOf(question: Question, answer: Answer = { action: 'decline' }): object | undefined {
  if (answer.action === 'stop') return undefined;
  if (question.type !== 'sampling') return answer;
  if (answer.action !== 'accept') return undefined;
  return {
    role: 'assistant',
    content: { type: 'text', text: answer.text ?? '' },
    model: 'typed-by-the-user',
    stopReason: 'endTurn',
  };
}

/** A folder that a server may work in. Deprecated in 2026-07-28. */
export type Root = { uri: string; name: string };
