// Presents a server that speaks JSON lines, such as a stdio process, as a Streamable HTTP endpoint.
// Lines pass as raw text, so large integers and off-spec replies survive.
import { isObject, type JsonObject, objectOf, parseJson, stringOf } from '@/lib/json';
import { replaceAt, textAt } from '@/lib/json-spans';
import { randomId } from '@/lib/random';
import { isRpcId, type RpcId } from './protocol';

const SUBSCRIPTION_PATH = ['params', '_meta', 'io.modelcontextprotocol/subscriptionId'];
const TOKEN_PATH = ['params', '_meta', 'progressToken'];

function refusalOfDiscover(id: RpcId): string {
  const error = {
    code: -32601,
    message: 'MCP Lab: this server has been sent initialize, and so speaks an older revision.',
  };
  return JSON.stringify({ jsonrpc: '2.0', id, error });
}

class EventStream {
  readonly response: Response;
  private output?: ReadableStreamDefaultController<string>;

  constructor(signal: AbortSignal | null | undefined, session: string | undefined, onGone: () => void) {
    const leave = (): void => {
      if (!this.output) return;
      this.output = undefined;
      onGone();
    };
    const body = new ReadableStream<string>({
      start: (output) => void (this.output = output),
      cancel: leave,
    });
    signal?.addEventListener('abort', () => {
      this.output?.error(signal.reason);
      leave();
    });
    const headers = {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      ...(session && { 'mcp-session-id': session }),
    };
    this.response = new Response(body.pipeThrough(new TextEncoderStream()), { headers });
    this.output?.enqueue(':\n\n');
  }

  send(line: string): void {
    this.output?.enqueue(`data: ${line}\n\n`);
  }

  end(): void {
    this.output?.close();
    this.output = undefined;
  }
}

interface Forwarded {
  method: string;
  /** The id and the progress token as the client wrote them. */
  idJson: string;
  tokenJson?: string;
  stream: EventStream;
  line: string;
}

/**
 * Several clients, such as two tabs or a page and its reload, share the one server. So requests get
 * ids of the bridge's own, and only the first `initialize` reaches the server.
 */
export class LineBridge {
  private readonly forwarded = new Map<RpcId, Forwarded>();
  private readonly listeners = new Set<EventStream>();
  private readonly sessions = new Set<string>();
  private initializeReply?: string;
  private isInitialized = false;
  private nextId = 1;

  constructor(private readonly write: (line: string) => void) {}

  /** Whether the server was sent `server/discover` and has said nothing since. It may be starting, ignoring it, or dying of it. */
  isProbeOpen = false;

  readonly fetch = (_url: string | URL, init: RequestInit = {}): Promise<Response> =>
    Promise.resolve(this.respond(init));

  /** Takes a line from the server. False when it is not a JSON-RPC message. */
  receive(line: string): boolean {
    const message = parseJson(line);
    // A log line can be JSON too, and have an id or a method.
    if (!isObject(message) || !('jsonrpc' in message || ('id' in message && 'result' in message)))
      return false;
    this.isProbeOpen = false;
    if (typeof message.method === 'string') {
      this.pass(line, message);
      return true;
    }
    if (isRpcId(message.id)) this.settle(Number(message.id), line, isObject(message.result));
    return true;
  }

  /** For a server that was started again after the probe ended it: sends it the other requests that it still owes. */
  replayWithoutProbe(): void {
    this.isProbeOpen = false;
    this.refuseProbes();
    for (const { line } of this.forwarded.values()) this.write(line);
  }

  private refuseProbes(): void {
    for (const [id, { method }] of this.forwarded)
      if (method === 'server/discover') this.settle(id, refusalOfDiscover(id), false);
  }

  private settle(id: RpcId, line: string, isResult: boolean): void {
    const request = this.forwarded.get(id);
    if (!request) return;
    this.forwarded.delete(id);
    if (request.method === 'initialize' && isResult) this.initializeReply = line;
    request.stream.send(replaceAt(line, ['id'], request.idJson));
    request.stream.end();
  }

  /** For a reply that had to be dropped unread. It most likely belonged to the newest request. */
  failNewest(message: string): void {
    const id = [...this.forwarded].findLast(([, { method }]) => method !== 'subscriptions/listen')?.[0];
    if (id !== undefined)
      this.receive(
        JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32000, message: `MCP Lab: ${message}` } }),
      );
  }

  /** Call when the server has stopped. Streams end, and clients find their sessions lost. */
  reset(): void {
    for (const { stream } of this.forwarded.values()) stream.end();
    for (const stream of this.listeners) stream.end();
    this.forwarded.clear();
    this.listeners.clear();
    this.sessions.clear();
    this.initializeReply = undefined;
    this.isInitialized = false;
    this.isProbeOpen = false;
  }

  private respond({ method = 'GET', headers, body, signal }: RequestInit): Response {
    const session = new Headers(headers).get('mcp-session-id');
    if (session !== null && !this.sessions.has(session))
      return new Response('Session not found', { status: 404 });
    if (method === 'DELETE') {
      this.sessions.delete(session ?? '');
      return new Response(null, { status: 204 });
    }
    if (method === 'GET') {
      if (session === null) return new Response(null, { status: 405 });
      const stream: EventStream = new EventStream(signal, undefined, () => this.listeners.delete(stream));
      this.listeners.add(stream);
      return stream.response;
    }
    const line = typeof body === 'string' ? body.replace(/[\r\n]/g, ' ') : '';
    const message = parseJson(line);
    if (!isObject(message)) return new Response('The body is not a JSON object.', { status: 400 });
    const rpcMethod = stringOf(message.method);
    if (rpcMethod !== undefined && isRpcId(message.id)) return this.forward(line, rpcMethod, signal);
    this.notify(line, rpcMethod);
    return new Response(null, { status: 202 });
  }

  private notify(line: string, method: string | undefined): void {
    // It names the client's id. The bridge sends its own when the client drops the request's stream.
    if (method === 'notifications/cancelled') return;
    if (method === 'notifications/initialized') {
      if (this.isInitialized) return;
      this.isInitialized = true;
    }
    this.write(line);
  }

  private forward(line: string, method: string, signal: RequestInit['signal']): Response {
    const id = this.nextId++;
    const idJson = textAt(line, ['id']) ?? 'null';
    const newSession = method === 'initialize' ? randomId() : undefined;
    if (newSession) {
      this.sessions.add(newSession);
      // `initialize` fixes the server's era, so a late answer to an earlier probe would mislead.
      this.refuseProbes();
    }
    const stream = new EventStream(signal, newSession, () => {
      const isCancellable =
        this.forwarded.delete(id) && method !== 'initialize' && method !== 'server/discover';
      if (isCancellable)
        this.write(
          JSON.stringify({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } }),
        );
    });
    const known = this.knownReply(method);
    if (known) {
      stream.send(replaceAt(known, ['id'], idJson));
      stream.end();
    } else {
      const renumbered = replaceAt(replaceAt(line, ['id'], String(id)), TOKEN_PATH, String(id));
      this.forwarded.set(id, {
        method,
        idJson,
        tokenJson: textAt(line, TOKEN_PATH),
        stream,
        line: renumbered,
      });
      this.isProbeOpen ||= method === 'server/discover';
      this.write(renumbered);
    }
    return stream.response;
  }

  private knownReply(method: string): string | undefined {
    if (method === 'initialize') return this.initializeReply;
    return method === 'server/discover' && this.initializeReply ? refusalOfDiscover(0) : undefined;
  }

  /** Lines do not say which request they belong to, so each goes where it will be heard. */
  private pass(line: string, message: JsonObject): void {
    const { progressToken, _meta } = objectOf(message.params);
    const subscriptionId = objectOf(_meta)['io.modelcontextprotocol/subscriptionId'];
    if (isRpcId(progressToken)) {
      const request = this.forwarded.get(progressToken);
      return request?.stream.send(replaceAt(line, ['params', 'progressToken'], request.tokenJson ?? 'null'));
    }
    if (isRpcId(subscriptionId)) {
      const request = this.forwarded.get(subscriptionId);
      return request?.stream.send(replaceAt(line, SUBSCRIPTION_PATH, request.idJson));
    }
    const open = [...this.forwarded.values()];
    const newest = open.findLast(({ method }) => method !== 'subscriptions/listen') ?? open.at(-1);
    const isForOneClient = isRpcId(message.id) || this.listeners.size === 0;
    const streams = isForOneClient ? [newest?.stream ?? [...this.listeners].at(-1)] : this.listeners;
    for (const stream of streams) stream?.send(line);
  }
}
