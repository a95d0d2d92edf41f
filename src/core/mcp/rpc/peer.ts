import { aborted, deferred } from '@/core/util/async';
import {
  type Json,
  type JsonObject,
  numberOf,
  objectOf,
  parseJson,
  stringifyExact,
  stringOf,
} from '@/core/json/json';
import type { Failure } from '../failure';
import { ERROR_CODES, isHandshake, isRpcId, metaKey, type RpcId } from '../protocol';
import type { Answerer } from '../session/extension';
import { isOk } from '../transport/http-call';
import type { Delivery, Received, Transport, TransportListener } from '../transport/transport';
import { type Report, report, type Tap } from '../wire/exchange';
import { Inbox } from './inbox';
import { failed, type Reply } from './reply';
import { outlineOf, Sending, type SendOptions, type TimeLimits } from './sending';
import { errorCodeIn, isPastId, likeliestOwner, messagesOf } from './message';

export interface PeerOptions extends TimeLimits {
  tap: Tap;
  onNotification(method: string, params: JsonObject): void;
  onRequest: Answerer;
}

/** HTTP statuses that refuse the client and not the request, whatever the body says. */
const REFUSALS = [401, 403, 421, 429];
const NOT_OFFERED = { error: { code: ERROR_CODES.methodNotFound, message: 'Method not found' } };

/** One end of a JSON-RPC conversation over one transport. It pairs each reply with its request, in both directions. */
export class Peer implements TransportListener {
  readonly transport: Transport;
  isClosed = false;
  /** By id as a string: some servers echo the id 1 as "1". */
  private readonly requests = new Map<string, Sending>();
  /** Every message whose response may still be open. */
  private readonly inTransit = new Set<Sending>();
  /** The server's requests that wait for the user. */
  private readonly questions = new Map<RpcId, AbortController>();
  private readonly ending = deferred<Failure>();
  /** Resolves with why it closed. */
  readonly ended = this.ending.promise;
  private highestId = 0;
  private readonly inbox = new Inbox();

  constructor(
    dial: (listener: TransportListener) => Transport,
    private readonly options: PeerOptions,
  ) {
    this.transport = dial(this);
  }

  /** The requests that a reply is due for. */
  get awaited(): Sending[] {
    return [...this.requests.values()].filter((request) => request.clock && request.isWaiting());
  }

  /** Resolves with why the transport did not open, or with nothing. */
  async open(): Promise<Failure | undefined> {
    const { silenceMs: ms } = this.options;
    const timer = setTimeout(() => this.onEnd({ code: 'silent', ms }), ms);
    const failure = await Promise.race([this.transport.open(), this.ended]);
    clearTimeout(timer);
    return failure;
  }

  /** Sends one message exactly as written. One that gets no reply ends, once delivered, in an empty result. Never rejects. */
  async send(text: string, options: SendOptions = {}): Promise<Reply> {
    if (options.signal?.aborted) return { type: 'cancelled' };
    if (this.isClosed) return failed(await this.ended);
    const message = objectOf(parseJson(text));
    const outline = outlineOf(message);
    const exchange = report(this.options.tap, { from: 'client', ...outline, text, why: options.why });
    const sending = new Sending(text, message, exchange, options, this.options);
    const key = outline.kind === 'request' ? String(sending.id) : undefined;
    if (key !== undefined) {
      this.requests.set(key, sending);
      this.highestId = Math.max(this.highestId, numberOf(sending.id) ?? 0);
    }
    if (this.questions.size === 0) sending.clock?.run();
    void this.transmit(sending, key !== undefined);

    const reply = await sending.reply;
    if (key === undefined) return reply;
    if (this.requests.get(key) === sending) this.requests.delete(key);
    if (sending.isAbandoned && !this.transport.cancelsByHangingUp && !isHandshake(outline.method))
      void this.notify('notifications/cancelled', { requestId: sending.id });
    return reply;
  }

  notify(method: string, params?: object): Promise<Reply> {
    return this.send(stringifyExact({ jsonrpc: '2.0', method, params }));
  }

  /** Listens for messages that the server starts, and resolves with why the stream ended. */
  async listen(signal: AbortSignal, onOpen: () => void): Promise<Failure> {
    if (this.isClosed) return this.ended;
    const over = new AbortController();
    signal.addEventListener('abort', () => over.abort(), { signal: over.signal });
    if (!this.transport.listen) onOpen();
    const failure = await Promise.race([
      this.transport.listen?.(over.signal, onOpen) ?? aborted(over.signal),
      this.ended,
    ]);
    over.abort();
    return failure ?? { code: 'closed' };
  }

  /** For a peer that has been replaced: requests still on their way get their own refusal, and so are sent again. */
  closeWhenIdle(): void {
    void Promise.all(this.awaited.map(({ reply }) => reply)).then(() => this.close());
  }

  close(): void {
    this.end({ code: 'closed' });
  }

  onEnd(failure: Failure): void {
    this.inbox.inOrder(() => this.end(failure));
  }

  private end(failure: Failure): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.ending.resolve(failure);
    for (const sending of [...this.requests.values(), ...this.inTransit]) {
      sending.fail(failure);
      sending.hangUp();
    }
    for (const question of this.questions.values()) question.abort();
    this.transport.close();
  }

  onLost(id: RpcId, failure: Failure): void {
    this.inbox.inOrder(() => this.requests.get(String(id))?.fail(failure));
  }

  onText(received: Received): void {
    const { text: line, during, isPrinted } = received;
    if (isPrinted) this.requests.get(String(during))?.report.note({ type: 'printed', line });
    else
      this.inbox.inOrder((value) => {
        if (!this.isClosed && !this.take(received, value)) this.reportStray(received);
      }, line);
  }

  private async transmit(sending: Sending, wantsReply: boolean): Promise<void> {
    this.inTransit.add(sending);
    const delivery = await this.transport.send(sending);
    this.inTransit.delete(sending);
    this.inbox.inOrder((value) => this.settle(sending, wantsReply, delivery, value), delivery.body?.text);
  }

  /** `value` is that of the body. */
  private settle(sending: Sending, wantsReply: boolean, { body, failure }: Delivery, value?: Json): void {
    const { http } = sending;
    if (failure) return sending.fail(failure);
    if (!body || !http || (isOk(http) && (!wantsReply || http.status === 202)))
      return wantsReply ? undefined : sending.end({ type: 'result', result: {}, warnings: [] });

    if (isOk(http)) this.take({ ...body, answers: sending.id }, value);
    if (!sending.isWaiting()) return;
    const message = objectOf(value);
    const code = errorCodeIn(message);
    if (code !== undefined && !REFUSALS.includes(http.status ?? 0)) sending.answer(message, body);
    else sending.fail({ code: 'http', http, body: body.text }, body.text, code);
  }

  /** False for text that is no message. */
  private take(received: Received, value: Json | undefined): boolean {
    const messages = messagesOf(value, received.text);
    for (const { kind, id, method, json, text } of messages) {
      // Of a batch, only one can be the reply.
      const { warnings, answers, during } = received;
      const one = text === received.text ? received : { text, warnings, during: answers ?? during };
      if (kind === 'malformed')
        this.deliver(one, id, (request) => request.fail({ code: 'not-json', text }, text));
      else if (kind === 'reply') this.deliver(one, id, (request) => request.answer(json, one));
      else this.hear(json, method, text, answers ?? during);
    }
    return messages.length > 0;
  }

  private deliver(received: Received, id: JsonObject['id'], settle: (request: Sending) => void): void {
    const find = (key: JsonObject['id']): Sending | undefined =>
      isRpcId(key) ? this.requests.get(String(key)) : undefined;
    const isLate = isPastId(id, this.highestId);
    const give = (request: Sending | undefined): void =>
      request?.isWaiting() ? settle(request) : this.reportStray(received, isLate ? 'late reply' : undefined);
    const named = find(received.answers) ?? find(id) ?? find(received.during);
    if (named || received.during !== undefined || isLate) give(named);
    else void likeliestOwner(() => this.awaited).then(give);
  }

  private reportStray({ text }: Received, method = 'unexpected text'): void {
    report(this.options.tap, { from: 'server', kind: 'stray', method, text });
  }

  /** A request or a notification from the server. */
  private hear(message: JsonObject, method: string, text: string, during?: RpcId): void {
    const exchange = report(this.options.tap, { from: 'server', ...outlineOf(message), text });
    const params = objectOf(message.params);
    if (isRpcId(message.id)) return void this.answer(message.id, method, params, exchange, during);
    if (method === 'notifications/progress') return this.hearProgress(params);
    if (method === 'notifications/cancelled') return this.hearCancelled(params);
    if (method === 'notifications/subscriptions/acknowledged') {
      const id = objectOf(params._meta)[metaKey('subscriptionId')];
      if (isRpcId(id)) this.requests.get(String(id))?.onOpen?.();
    }
    this.options.onNotification(method, params);
  }

  /** Each request uses its id as its progress token. */
  private hearProgress(params: JsonObject): void {
    const { progressToken, progress, total, message } = params;
    const request = isRpcId(progressToken) ? this.requests.get(String(progressToken)) : undefined;
    if (!request) return this.options.onNotification('notifications/progress', params);
    if (!request.isWaiting()) return;
    if (this.questions.size === 0) request.clock?.run();
    request.options.onProgress?.({
      progress: numberOf(progress) ?? 0,
      total: numberOf(total),
      message: stringOf(message),
    });
  }

  /** A server cancels a question of its own, or a request of ours that was meant to stay open. */
  private hearCancelled({ requestId }: JsonObject): void {
    if (!isRpcId(requestId)) return;
    const question = this.questions.get(requestId);
    if (question) return question.abort();
    const request = this.requests.get(String(requestId));
    if (!request?.onOpen) return;
    request.fail({ code: 'withdrawn' });
    request.hangUp();
  }

  private async answer(
    id: RpcId,
    method: string,
    params: JsonObject,
    exchange: Report,
    during?: RpcId,
  ): Promise<void> {
    const question = new AbortController();
    const answering = this.options.onRequest(method, params, question.signal);
    let outcome: object = method === 'ping' ? { result: {} } : NOT_OFFERED;
    if (answering) {
      this.questions.set(id, question);
      for (const { clock } of this.awaited) clock?.stop();
      outcome = await answering;
      this.questions.delete(id);
      if (this.questions.size === 0) for (const { clock } of this.awaited) clock?.run();
    }
    if (question.signal.aborted) return exchange.add({ isCancelled: true });
    const text = stringifyExact({ jsonrpc: '2.0', id, ...outcome });
    const message = objectOf(parseJson(text));
    exchange.answer(text, errorCodeIn(message));
    const { failure, body } = await this.transport.send({
      text,
      message,
      signal: question.signal,
      isWaiting: () => false,
      onHttp: (http) => exchange.add({ http }),
    });
    if (failure) exchange.add({ failure });
    const { http } = exchange.exchange;
    if (http?.status === undefined || isOk(http) || method === 'ping') return;
    this.askerOf(method, during)?.abandon(failed({ code: 'answer-refused', method, http, body: body?.text }));
  }

  /**
   * Which of our requests waits while we answer the server's. Unless the stream says so, that is known only
   * when just one is open. A request for roots may have nothing to do with it.
   */
  private askerOf(method: string, during: RpcId | undefined): Sending | undefined {
    if (during !== undefined) return this.requests.get(String(during));
    return this.awaited.length === 1 && method !== 'roots/list' ? this.awaited[0] : undefined;
  }
}
