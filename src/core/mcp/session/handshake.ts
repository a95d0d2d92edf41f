import { objectOf, stringifyExact, stringsOf } from '@/core/json/json';
import type { Failure } from '../failure';
import { type Dialect, ERROR_CODES, type RpcId } from '../protocol';
import type { Peer } from '../rpc/peer';
import { failed, type Reply, type Unsuccessful, withOutcome } from '../rpc/reply';
import type { Exchange } from '../wire/exchange';
import { type Call, type Declared, type Era, ERAS } from './eras';
import { readIdentity, type ServerInfo } from './server-info';

/** A peer whose server has answered the handshake. */
export interface Channel {
  peer: Peer;
  era: Era;
  server: ServerInfo;
  handshake?: Exchange;
}

/** A handshake that failed. */
export interface Attempt {
  dialect: Dialect;
  /** The last step that went well. */
  reached: 'nothing' | 'stream' | 'greeting';
  reply: Unsuccessful;
  /** The revisions that the server named, in a refusal or in an answer that we could not accept. */
  offered: string[];
}

export const failureOf = ({ reply }: Attempt): Failure | undefined =>
  reply.type === 'failure' ? reply.failure : undefined;
export const statusOf = ({ reply }: Attempt): number => reply.http?.status ?? 0;
export const errorCodeOf = ({ reply }: Attempt): number | undefined =>
  reply.type === 'error' ? reply.error.code : undefined;
export const refusedVersion = (attempt: Attempt): boolean =>
  errorCodeOf(attempt) === ERROR_CODES.unsupportedVersion;

const supportedIn = (reply: Reply): string[] =>
  reply.type === 'error' ? stringsOf(objectOf(reply.error.data).supported) : [];

/** The text of a request. What `params` has in its own `_meta` is kept, and wins. */
export function requestText(id: RpcId, { method, params }: Call, meta: object): string {
  const own = '_meta' in params && typeof params._meta === 'object' ? params._meta : undefined;
  const merged = { ...meta, ...own };
  const _meta = Object.values(merged).some((value) => value !== undefined) ? merged : undefined;
  return stringifyExact({ jsonrpc: '2.0', id, method, params: { ...params, _meta } });
}

export async function runHandshake(
  peer: Peer,
  dialect: Dialect,
  client: Declared,
  takeId: () => number,
): Promise<Channel | Attempt> {
  const era = ERAS[dialect];
  const unopened = await peer.open();
  if (unopened) {
    const http = 'http' in unopened ? unopened.http : undefined;
    const text = 'body' in unopened ? unopened.body : undefined;
    const reached = unopened.code === 'message-address-foreign' ? 'stream' : 'nothing';
    return { dialect, reached, reply: { ...failed(unopened), http, text }, offered: [] };
  }
  // Only HTTP+SSE has a session before its first message: its stream.
  const reached = peer.transport.hasSession ? 'stream' : 'nothing';
  const greet = (version: string | undefined): Promise<Reply> =>
    peer.send(requestText(takeId(), era.greeting(client, version), era.meta(client)));
  const sharedWith = (versions: string[]): string | undefined =>
    era.versions.find((one) => versions.includes(one));

  let reply = await greet(era.versions[0]);
  const sharedVersion = sharedWith(supportedIn(reply));
  if (sharedVersion) reply = await greet(sharedVersion);
  if (reply.type !== 'result') return { dialect, reached, reply, offered: supportedIn(reply) };
  const offered = era.offeredIn(reply.result);
  const protocolVersion = sharedWith(offered);
  if (protocolVersion === undefined) {
    const refusal = failed({ code: 'handshake-refused', http: reply.http, body: reply.text });
    return { dialect, reached, reply: withOutcome(reply, refusal), offered };
  }
  peer.transport.useVersion?.(protocolVersion);
  const confirmed = era.confirmation === undefined ? reply : await peer.notify(era.confirmation);
  if (confirmed.type !== 'result') return { dialect, reached: 'greeting', reply: confirmed, offered: [] };
  const server = { ...readIdentity(reply.result), protocolVersion, dialect, transport: peer.transport.name };
  return { peer, era, server, handshake: reply.exchange };
}
