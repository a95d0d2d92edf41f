import { arrayOf, type JsonObject, objectOf, stringOf } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { pause } from '@/lib/async';
import { TOO_MANY_ROUNDS } from '../failures';
import { ERROR_CODES } from '../protocol';
import { type Ask, readQuestion, resultOf } from './questions';
import type { Reply } from '../rpc/reply';

/** A round that asks nothing only means "not yet". */
const EMPTY_ROUND_MS = 250;

export interface RoundOptions {
  ask?: Ask;
  signal?: AbortSignal;
  /** Gets each reply that asked for input. */
  onRound?: (reply: Reply) => void;
}

/** What a reply asks for, by key. Before 2026-07-28, a server that needs a page visited says so in an error. */
function requestsIn(reply: Reply): JsonObject | undefined {
  if (reply.type === 'result' && reply.result.resultType === 'input_required')
    return objectOf(reply.result.inputRequests);
  if (reply.type !== 'error' || reply.error.code !== ERROR_CODES.urlElicitationRequired) return undefined;
  const visits = arrayOf(objectOf(reply.error.data).elicitations);
  if (visits.length === 0) return undefined;
  return Object.fromEntries(visits.map((params, index) => [index, { method: 'elicitation/create', params }]));
}

function cannotAnswer(method: string | undefined, { entry }: Reply): Reply {
  const failure = {
    cause: `The server asked for input (${method ?? 'no method'}) that cannot be given here.`,
    next: 'A server may only ask for what the client declared. The page answers elicitation and sampling; the command line answers nothing.',
  };
  return { type: 'failure', failure, entry };
}

/** Sends a request again, with the user's answers, for as long as the server asks for input. */
export async function withInputRounds(
  send: (extraParams: object) => Promise<Reply>,
  options: RoundOptions,
): Promise<Reply> {
  const { ask, onRound, signal = new AbortController().signal } = options;
  let reply = await send({});
  for (let round = 1; ; round++) {
    const requests = requestsIn(reply);
    if (!requests) return reply;
    if (round > LIMITS.inputRounds)
      return { type: 'failure', failure: TOO_MANY_ROUNDS, exchange: reply.exchange };

    const responses = new Map<string, object>();
    for (const [key, request] of Object.entries(requests)) {
      const { method, params } = objectOf(request);
      const question = readQuestion(stringOf(method), objectOf(params));
      if (!question || !ask) return reply.type === 'error' ? reply : cannotAnswer(stringOf(method), reply);
      const answer = await ask(question, signal);
      if (reply.type === 'error' && answer.action !== 'accept') return reply;
      const result = resultOf(question, answer);
      if (!result || signal.aborted) return { type: 'cancelled', exchange: reply.exchange };
      responses.set(key, result);
    }
    onRound?.(reply);
    if (responses.size === 0) await pause(EMPTY_ROUND_MS, signal);
    const inputResponses = responses.size > 0 ? Object.fromEntries(responses) : undefined;
    reply = await send(
      reply.type === 'result' ? { inputResponses, requestState: reply.result.requestState } : {},
    );
  }
}
