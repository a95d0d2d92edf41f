// What kind of message a text is, and which request a reply answers when it does not say so properly.
import { pause } from '@/core/util/async';
import { isObject, type Json, type JsonObject, numberOf, objectOf, parseJson } from '@/core/json/json';
import { childSpans, rootSpan } from '@/core/json/json-spans';
import { isRpcId, type RpcId } from '../protocol';

export type Message = { text: string } & (
  | { kind: 'request'; id: RpcId; method: string; json: JsonObject }
  | { kind: 'notification'; id?: undefined; method: string; json: JsonObject }
  | { kind: 'reply'; id: Json | undefined; method?: undefined; json: JsonObject }
  /** Meant as a reply, but not JSON. Its request should fail at once, and not wait out its time. */
  | { kind: 'malformed'; id: number | undefined; method?: undefined; json?: undefined }
);

export const errorCodeIn = (message: Json | undefined): number | undefined =>
  numberOf(objectOf(objectOf(message).error).code);

/**
 * The message in a text, those of a batch, or none.
 * A process's log lines can be JSON too, and have an id or a method, so `isAmongLogs` asks for more.
 */
export const messagesIn = (text: string, isAmongLogs = false): Message[] =>
  messagesOf(parseJson(text), text, isAmongLogs);

/** The same, for a text that has been parsed. */
export function messagesOf(value: Json | undefined, text: string, isAmongLogs = false): Message[] {
  if (value === undefined || typeof value === 'string')
    return looksLikeReply(text) ? [{ kind: 'malformed', id: idOfMalformed(text), text }] : [];
  if (!Array.isArray(value)) return readMessage(value, text, isAmongLogs);
  const batch = childSpans(text, rootSpan(text)).flatMap(({ start, end }, at) =>
    readMessage(value[at], text.slice(start, end), isAmongLogs),
  );
  return isAmongLogs && batch.length < value.length ? [] : batch;
}

function readMessage(json: Json | undefined, text: string, isAmongLogs: boolean): Message[] {
  if (!isObject(json)) return [];
  const { id, method } = json;
  const isMarked =
    'jsonrpc' in json || ('id' in json && ('result' in json || errorCodeIn(json) !== undefined));
  if (isAmongLogs && !isMarked) return [];
  if (typeof method === 'string')
    return [
      isRpcId(id)
        ? { kind: 'request', id, method, json, text }
        : { kind: 'notification', method, json, text },
    ];
  return isMarked || 'result' in json || isObject(json.error) ? [{ kind: 'reply', id, json, text }] : [];
}

/** JSON-RPC's own members, such as `id`, are within this many characters of a message's start or end. */
const ENDS = 200;
/** Text in UTF-16 reads as if every other character were a null. */
const endsOf = (text: string): string[] =>
  [text.slice(0, ENDS), text.slice(-ENDS)].map((end) => end.replaceAll('\0', ''));

/** An optional quote: JSON's, Python's, or an escaped one in JSON that was encoded twice. */
const QUOTE = String.raw`\\?["']?`;
const member = (name: string): string => String.raw`${QUOTE}${name}${QUOTE}\s*:\s*`;
const ID = String.raw`${member('id')}${QUOTE}(\d+)${QUOTE}`;
const VERSION = String.raw`${member('jsonrpc')}${QUOTE}2\.0${QUOTE}`;
const REPLY_START = new RegExp(
  String.raw`^[^\w{]*\{\s*(?:(?:${VERSION}|${member('id')}[^,]+)\s*,\s*)*${member('(?:result|error)')}`,
);

/** Whether text that is no message was meant as a reply: it has NaN in it, is cut short, or is a printed object. */
export function looksLikeReply(text: string): boolean {
  const [head = '', tail] = endsOf(text);
  return REPLY_START.test(head) && /jsonrpc|^\{"result"/.test(`${head} ${tail}`);
}

const ID_FIRST = new RegExp(String.raw`^[^{]*\{\s*(?:${VERSION}\s*,\s*)?${ID}`);
const ID_LAST = new RegExp(String.raw`,\s*${VERSION}\s*,\s*${ID}\s*\}"?\s*$`);

export function idOfMalformed(text: string): number | undefined {
  const [head = '', tail = ''] = endsOf(text);
  const digits = ID_FIRST.exec(head)?.[1] ?? ID_LAST.exec(tail)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Whether an id is that of an earlier request, such as one that was cancelled. Ids count up from 1. */
export const isPastId = (id: Json | undefined, highest: number): boolean =>
  Number(id) >= 1 && Number(id) <= highest;

const OTHERS_MS = 250;

/** Lets the other requests get their own replies, then picks the newest that is left: a server refuses a line as soon as it reads it. */
export async function likeliestOwner<T>(waiting: () => T[]): Promise<T | undefined> {
  const candidates = waiting();
  if (candidates.length <= 1) return candidates[0];
  await pause(OTHERS_MS);
  return waiting().findLast((request) => candidates.includes(request));
}
