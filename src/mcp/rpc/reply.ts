import { isObject, type Json, type JsonObject, kindOf, numberOf, stringOf } from '@/lib/json';
import type { Exchange } from '../wire/exchange';

/** A failure as users see it: what happened, how we know, and what to do. */
export interface Failure {
  cause: string;
  evidence?: string;
  next: string;
  /** Text to copy, such as headers to add or a command to run. */
  snippets?: { label: string; text: string }[];
  /** Other addresses worth trying. */
  offers?: string[];
  /** Credentials would help. */
  wantsCredentials?: boolean;
}

export class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.cause);
  }
}

export interface RpcError {
  code?: number;
  message: string;
  data?: Json;
}

/** How a request ended. `entry` is its record on the wire. */
export type Reply = { entry?: Exchange; exchange?: Exchange; text?: string } & (
  | { type: 'result'; result: JsonObject; faults: string[] }
  | { type: 'error'; error: RpcError }
  | { type: 'failure'; failure: Failure }
  | { type: 'cancelled' }
);

function readRpcError(error: Json): RpcError {
  if (!isObject(error)) return { message: stringOf(error) ?? `The error is ${kindOf(error)}.` };
  return { code: numberOf(error.code), message: stringOf(error.message) ?? '', data: error.data };
}

/** Reads a JSON-RPC reply leniently, and names what is off-spec about its envelope. */
export function readReply(message: JsonObject, entry: Exchange): Reply {
  const { jsonrpc, id, result, error } = message;
  if (error != null && (result == null || isObject(error)))
    return { type: 'error', error: readRpcError(error), entry };
  const faults = [
    error !== undefined &&
      'The reply has both a result and an "error" member. JSON-RPC allows only one, and strict clients drop such a reply.',
    jsonrpc !== '2.0' && 'The reply does not say "jsonrpc": "2.0", so strict clients drop it.',
    id !== entry.rpcId &&
      'The id of the reply is not the id of the request, so strict clients cannot pair them.',
    !isObject(result) && `The result is ${kindOf(result)}. It must be an object.`,
  ].filter((fault) => fault !== false);
  return { type: 'result', result: isObject(result) ? result : {}, faults, entry };
}

/** One line on why a request gave no result. */
export function troubleOf(reply: Exclude<Reply, { type: 'result' }>): string {
  if (reply.type === 'cancelled') return 'The request was cancelled.';
  if (reply.type === 'failure') return reply.failure.cause;
  return `${reply.error.message || 'Error'} (${reply.error.code ?? 'no code'})`;
}
