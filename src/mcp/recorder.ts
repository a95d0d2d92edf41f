import { isObject, type Json, type JsonObject, numberOf, objectOf, parseJson, stringOf } from '@/lib/json';
import { childSpans, rootSpan } from '@/lib/json-spans';
import { isSecretName, isSecretParameter, maskJsonFields, maskParameters } from '@/lib/secret-names';
import { MASK } from '@/lib/secrets';
import { filterEvents, readBoundedText } from './transport/body-reader';
import { type Fetch, type Header, isRpcId, type RpcId } from './protocol';
import { isRelayed, networkCodeOf } from './transport/relay';
import type { HttpRecord, Exchange } from './wire/exchange';
import type { WireLog } from './wire/wire-log';

/** Hears the traffic before the SDK does. Each `on…` that returns a message says what the SDK gets in its place. */
export interface TrafficListener {
  onSent(entry: Exchange): void;
  onReply(message: JsonObject, request: Exchange): JsonObject | undefined;
  /** A request or a notification from the server. */
  onIncoming(message: JsonObject): JsonObject | undefined;
  onStreamOpen(entry: Exchange): void;
  onStreamEnd(entry: Exchange, error?: unknown): void;
}

function targetOf(message: JsonObject): string | undefined {
  const params = objectOf(message.params);
  const { name, uri, argument, level } = params;
  return stringOf(name) ?? stringOf(uri) ?? stringOf(objectOf(argument).name) ?? stringOf(level);
}

function describe(
  message: JsonObject,
  method: string,
): Pick<Exchange, 'kind' | 'method' | 'target' | 'rpcId'> {
  const rpcId = isRpcId(message.id) ? message.id : undefined;
  return { kind: rpcId === undefined ? 'notification' : 'request', method, target: targetOf(message), rpcId };
}

const errorCodeOf = (message: Json | undefined): number | undefined =>
  numberOf(objectOf(objectOf(message).error).code);

/** Logs what passes through a fetch function as raw text, pairs replies with requests, and parses each message once. */
export class Recorder {
  /** Keyed by the id as a string: some servers echo the id 1 as "1". */
  private readonly unanswered = {
    client: new Map<string, Exchange>(),
    server: new Map<string, Exchange>(),
  };

  constructor(
    private readonly wire: WireLog,
    private readonly send: Fetch,
    private readonly secretHeaders: string[],
    private readonly listener?: TrafficListener,
  ) {}

  readonly fetch: Fetch = async (url, init = {}) => {
    const http: HttpRecord = {
      method: init.method ?? 'GET',
      url: maskParameters(String(url)),
      requestHeaders: this.masked(new Headers(init.headers)),
    };
    for (const [name, value] of new URL(url).searchParams)
      if (isSecretParameter(name)) this.wire.secrets.add(value);
    const entry = this.recordOutgoing(http, init.body);
    this.listener?.onSent(entry);
    try {
      const response = await this.send(url, init);
      http.status = response.status;
      http.responseHeaders = this.masked(response.headers);
      http.isRelayed = isRelayed(response);
      return await this.recordResponse(response, entry);
    } catch (error) {
      if (http.status !== undefined) this.listener?.onStreamEnd(entry, error);
      else if (!init.signal?.aborted) http.networkError = { code: networkCodeOf(error) };
      throw error;
    } finally {
      this.wire.changed();
    }
  };

  /** Stops waiting for the reply to a request. */
  forget(id: RpcId): void {
    this.unanswered.client.delete(String(id));
  }

  private masked(headers: Headers): Header[] {
    return Array.from(headers, ([name, value]) => {
      if (!isSecretName(name) && !this.secretHeaders.includes(name)) return [name, value];
      const scheme = /^(Bearer|Basic) /i.exec(value)?.[0] ?? '';
      this.wire.secrets.add(value.slice(scheme.length));
      return [name, scheme + MASK];
    });
  }

  private recordOutgoing(http: HttpRecord, body: RequestInit['body']): Exchange {
    const text = typeof body === 'string' || body instanceof URLSearchParams ? body.toString() : '';
    const message = this.listener && parseJson(text);
    if (!isObject(message)) {
      const masked = text.startsWith('{') ? maskJsonFields(text) : maskParameters(text);
      const target = new URL(http.url).pathname;
      return this.wire.add({ from: 'client', kind: 'http', method: http.method, target, text: masked, http });
    }
    const method = stringOf(message.method);
    if (method === undefined) {
      const asked = this.takeUnanswered('server', message);
      if (!asked) return this.wire.add({ from: 'client', kind: 'stray', method: 'reply', text, http });
      asked.http = http;
      this.wire.setReply(asked, text, errorCodeOf(message));
      return asked;
    }
    const entry = this.wire.add({ from: 'client', ...describe(message, method), text, http });
    if (entry.rpcId !== undefined) this.unanswered.client.set(String(entry.rpcId), entry);
    return entry;
  }

  private async recordResponse(response: Response, entry: Exchange): Promise<Response> {
    const { status, statusText, headers, body } = response;
    if (status === 0 || !body || [204, 205, 304].includes(status)) return response;
    if (response.ok && this.listener && /^text\/event-stream/i.test(headers.get('content-type') ?? '')) {
      const { listener } = this;
      listener.onStreamOpen(entry);
      const events = filterEvents(body, {
        onEvent: (data, name) =>
          name && name !== 'message' ? this.recordStray(`event ${name}`, data) : this.receive(data),
        onEnd: (error) => listener.onStreamEnd(entry, error),
      });
      return new Response(events, { status, statusText, headers });
    }
    const text = await readBoundedText(response);
    const passed =
      response.ok && entry.kind === 'request' && entry.from === 'client'
        ? this.receive(text, entry)
        : undefined;
    if (passed !== undefined) {
      // The SDK is strict about the content type, and we are not.
      const asJson = new Headers(headers);
      asJson.set('content-type', 'application/json');
      return new Response(passed, { status, statusText, headers: asJson });
    }
    if (text !== '' && !entry.reply && status !== 202) {
      this.wire.setReply(
        entry,
        entry.kind === 'http' ? maskJsonFields(text) : text,
        errorCodeOf(parseJson(text)),
      );
    }
    return new Response(text, { status, statusText, headers });
  }

  private recordStray(title: string, text: string): string {
    this.wire.add({ from: 'server', kind: 'stray', method: title, text });
    return text;
  }

  /** Records a message or a batch, and returns the text that the SDK should see. `carrier` is the request whose body this is. */
  private receive(text: string, carrier?: Exchange): string | undefined {
    const value = parseJson(text);
    if (Array.isArray(value) && value.every(isObject)) {
      const passed = childSpans(text, rootSpan(text)).map(({ start, end }) =>
        this.receive(text.slice(start, end)),
      );
      return passed.findLast((message) => message !== undefined);
    }
    const passed = isObject(value) ? this.dispatch(value, text, carrier) : null;
    if (passed === null && !carrier) this.recordStray('unexpected text', text);
    return passed ? JSON.stringify(passed) : undefined;
  }

  /** Null for an object that is not a message we can place. */
  private dispatch(message: JsonObject, text: string, carrier?: Exchange): JsonObject | undefined | null {
    const method = stringOf(message.method);
    if (method !== undefined) {
      const entry = this.wire.add({ from: 'server', ...describe(message, method), text });
      if (entry.rpcId !== undefined) this.unanswered.server.set(String(entry.rpcId), entry);
      return this.listener?.onIncoming(message);
    }
    const isReply = 'result' in message || isObject(message.error) || 'jsonrpc' in message;
    const request = isReply ? (carrier ?? this.takeUnanswered('client', message)) : undefined;
    if (request?.rpcId === undefined) return null;
    this.forget(request.rpcId);
    if (objectOf(message.result).isError === true) request.isToolError = true;
    this.wire.setReply(request, text, errorCodeOf(message));
    return this.listener?.onReply(message, request);
  }

  private takeUnanswered(from: 'client' | 'server', { id }: JsonObject): Exchange | undefined {
    if (!isRpcId(id)) return undefined;
    const entry = this.unanswered[from].get(String(id));
    this.unanswered[from].delete(String(id));
    return entry;
  }
}
