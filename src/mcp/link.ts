import {
  type Client,
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { deferred } from '@/lib/async';
import {
  isObject,
  type JsonObject,
  numberOf,
  objectOf,
  parseJson,
  stringifyExact,
  stringOf,
} from '@/lib/json';
import { TooLargeError } from './transport/body-reader';
import { brokenStream, CLOSED, failureOf } from './failures';
import {
  type ClientCapabilities,
  createClient,
  createTransport,
  handshakeForSdk,
  readServerInfo,
  type ServerInfo,
} from './session/server-info';
import { Pending, type SendOptions } from './rpc/pending';
import { type Dialect, type Fetch, isRpcId, type RpcId } from './protocol';
import { Recorder, type TrafficListener } from './recorder';
import { readReply, type Reply } from './rpc/reply';
import { headerOf, type Exchange } from './wire/exchange';
import type { WireLog } from './wire/wire-log';

export interface LinkOptions {
  url: string;
  dialect: Dialect;
  wire: WireLog;
  fetch: Fetch;
  secretHeaders: string[];
  /** Wraps the recorded fetch, so that what it adds to a request shows on the wire. */
  prepare: (fetch: Fetch) => Fetch;
  capabilities: ClientCapabilities;
  silenceMs: number;
  onNotification: (method: string, params: JsonObject) => void;
  /** Undefined for a request that it does not handle, which the SDK then answers. */
  onRequest: (method: string, params: JsonObject, signal: AbortSignal) => Promise<object> | undefined;
  onStream: (entry: Exchange, isOpen: boolean) => void;
}

const REFUSALS = [401, 403, 429];

/**
 * One handshake with a server, and the requests sent after it.
 *
 * The SDK's client does the handshake and its transport does the HTTP. Later requests go straight to
 * the transport and are settled from the recording, because the client drops what is off-spec.
 */
export class Link implements TrafficListener {
  /** What the handshake sent: the evidence when it fails. */
  readonly attempts: Exchange[] = [];
  server?: ServerInfo;
  isClosed = false;

  private readonly client: Client;
  private readonly transport: Transport;
  private readonly recorder: Recorder;
  private readonly pending = new Map<RpcId, Pending>();
  private readonly asked = new Map<RpcId, AbortController>();
  private readonly exactBodies = new Map<string, string>();
  private readonly handshakeFailed = deferred<unknown>();
  private handshake: JsonObject = {};

  constructor(private readonly options: LinkOptions) {
    this.recorder = new Recorder(options.wire, options.fetch, options.secretHeaders, this);
    const send = options.prepare(this.recorder.fetch);
    this.client = createClient(options.dialect, options.capabilities);
    this.transport = createTransport(options.dialect, options.url, (url, init) => {
      const exact = typeof init?.body === 'string' ? this.exactBodies.get(init.body) : undefined;
      return send(url, exact === undefined ? init : { ...init, body: exact });
    });
  }

  get hasSession(): boolean {
    return this.options.dialect === 'sse' || this.transport.sessionId !== undefined;
  }

  /** Resolves with nothing when the handshake succeeds, and with its error when it fails. */
  async open(timeoutMs: number): Promise<unknown> {
    const timer = setTimeout(
      () => this.handshakeFailed.resolve(new DOMException('', 'TimeoutError')),
      timeoutMs,
    );
    const connected = this.client
      .connect(this.transport, { timeout: timeoutMs * 2 })
      .catch((error: unknown) => error);
    const error = await Promise.race([connected, this.handshakeFailed.promise]);
    clearTimeout(timer);
    if (error === undefined) this.server = readServerInfo(this.handshake, this.options.dialect);
    else this.close();
    return error;
  }

  /** Sends one JSON-RPC request, given as its exact text. Never rejects. */
  async request(id: RpcId, body: string, options: SendOptions): Promise<Reply> {
    if (options.signal?.aborted) return { type: 'cancelled' };
    if (this.isClosed) return { type: 'failure', failure: CLOSED };
    const pending = new Pending(
      options,
      options.silenceMs ?? this.options.silenceMs,
      () => this.asked.size > 0,
    );
    this.pending.set(id, pending);
    this.post(body, pending).then(
      () => this.settleFromHttp(pending),
      (error: unknown) => this.settleFromHttp(pending, error),
    );
    const reply = await pending.reply;
    this.pending.delete(id);
    this.recorder.forget(id);
    if (reply.entry && !reply.entry.reply) {
      reply.entry.isCancelled = reply.type !== 'failure';
      reply.entry.ending =
        reply.type === 'failure' ? reply.failure.cause : 'Cancelled: its reply was no longer wanted.';
      this.options.wire.changed();
    }
    if (pending.http.signal.aborted && this.options.dialect !== 'modern') {
      // Closing the stream cancels a request only since 2026-07-28.
      this.tell(
        stringifyExact({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } }),
      );
    }
    return reply;
  }

  /** Sends a message that gets no reply. A failure shows on the wire. */
  tell(body: string): void {
    if (!this.isClosed) this.post(body).catch(() => {});
  }

  /** For a link that has been replaced: requests still on their way get their own refusal, and so are sent again. */
  closeWhenIdle(): void {
    const replies = [...this.pending.values()]
      .filter(({ options }) => options.silenceMs !== Infinity)
      .map(({ reply }) => reply);
    void Promise.all(replies).then(() => this.close());
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.handshakeFailed.resolve(new DOMException('', 'AbortError'));
    for (const pending of this.pending.values()) pending.settle({ type: 'failure', failure: CLOSED });
    for (const question of this.asked.values()) question.abort();
    if (this.server && this.transport instanceof StreamableHTTPClientTransport)
      this.transport.terminateSession().catch(() => {});
    void this.transport.close();
  }

  onSent(entry: Exchange): void {
    if (!this.server) this.attempts.push(entry);
    const pending =
      entry.from === 'client' && entry.rpcId !== undefined ? this.pending.get(entry.rpcId) : undefined;
    if (pending) pending.entry = entry;
  }

  onReply(message: JsonObject, request: Exchange): JsonObject {
    const reply = readReply(message, request);
    const envelope = { jsonrpc: '2.0', id: request.rpcId };
    if (this.server) {
      this.pendingFor(request)?.settle(reply);
      // Without a reply the transport would try to resume the stream.
      return { ...envelope, result: {} };
    }
    if (reply.type !== 'result') return { ...envelope, error: message.error };
    this.handshake = reply.result;
    return { ...envelope, result: handshakeForSdk(reply.result) };
  }

  onIncoming(message: JsonObject): JsonObject | undefined {
    const method = stringOf(message.method) ?? '';
    const params = objectOf(message.params);
    if (isRpcId(message.id)) return this.answer(message.id, method, params) ? undefined : message;
    if (method === 'notifications/progress') this.reportProgress(params);
    else if (method === 'notifications/cancelled' && isRpcId(params.requestId))
      this.asked.get(params.requestId)?.abort();
    else this.options.onNotification(method, params);
    return undefined;
  }

  onStreamOpen(entry: Exchange): void {
    this.options.onStream(entry, true);
  }

  onStreamEnd(entry: Exchange, error?: unknown): void {
    if (error instanceof TooLargeError)
      this.pendingFor(entry)?.settle({ type: 'failure', failure: brokenStream(error) });
    const endsHandshake =
      entry.kind === 'http' ? this.options.dialect === 'sse' : entry.kind === 'request' && !entry.reply;
    if (!this.server && endsHandshake) this.handshakeFailed.resolve(error ?? new Error('The stream ended.'));
    if (this.isClosed) return;
    if (this.options.dialect === 'sse' && entry.kind === 'http') {
      // Over HTTP+SSE the one stream is the session, and carries every reply.
      for (const pending of this.pending.values())
        pending.settle({ type: 'failure', failure: brokenStream(error) });
      this.close();
    }
    this.options.onStream(entry, false);
  }

  private pendingFor({ rpcId }: Exchange): Pending | undefined {
    return rpcId === undefined ? undefined : this.pending.get(rpcId);
  }

  private async post(body: string, pending?: Pending): Promise<void> {
    const message: JSONRPCMessage = JSON.parse(body);
    // The transport serialises the message again, which would round large integers.
    const serialised = JSON.stringify(message);
    this.exactBodies.set(serialised, body);
    try {
      await this.transport.send(message, {
        headers: pending?.options.headers,
        requestSignal: pending?.http.signal,
        onRequestStreamEnd: () => pending?.settle({ type: 'failure', failure: brokenStream() }),
      });
    } finally {
      this.exactBodies.delete(serialised);
    }
  }

  /** The HTTP request is over. Unless a stream will bring the reply, what was recorded is all there is. */
  private settleFromHttp(pending: Pending, error?: unknown): void {
    const { entry } = pending;
    const status = entry?.http?.status ?? 0;
    const isOk = status >= 200 && status < 300;
    const isStream = /^text\/event-stream/i.test(
      headerOf(entry?.http?.responseHeaders, 'content-type') ?? '',
    );
    if (isOk && !error && (isStream || status === 202 || this.options.dialect === 'sse')) return;
    if (isOk && error instanceof TypeError)
      return pending.settle({ type: 'failure', failure: brokenStream() });
    const body = isOk ? undefined : parseJson(entry?.reply?.text ?? '');
    const isRpcError =
      isObject(body) && numberOf(objectOf(body.error).code) !== undefined && !REFUSALS.includes(status);
    if (entry && isRpcError) pending.settle(readReply(body, entry));
    else
      pending.settle({
        type: 'failure',
        failure: error instanceof TooLargeError ? brokenStream(error) : failureOf(entry, error),
      });
  }

  /** Each request uses its id as its progress token. */
  private reportProgress({ progressToken, progress, total, message }: JsonObject): void {
    const pending = isRpcId(progressToken) ? this.pending.get(progressToken) : undefined;
    pending?.restartTimer();
    pending?.options.onProgress?.({
      progress: numberOf(progress) ?? 0,
      total: numberOf(total),
      message: stringOf(message),
    });
  }

  private answer(id: RpcId, method: string, params: JsonObject): boolean {
    const question = new AbortController();
    const answer = this.options.onRequest(method, params, question.signal);
    if (!answer) return false;
    this.asked.set(id, question);
    void answer.then((outcome) => {
      this.asked.delete(id);
      for (const pending of this.pending.values()) pending.restartTimer();
      if (!question.signal.aborted) this.tell(stringifyExact({ jsonrpc: '2.0', id, ...outcome }));
    });
    return true;
  }
}
