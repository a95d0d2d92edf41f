// The only use of the SDK's two HTTP transports. They say where each request goes and with which
// headers. Bodies pass them by, in both directions: they would
// serialise a message again, which rounds large integers, and they drop what is off-spec, which is
// what we exist to show. sdk-adapter.test.ts fails if the SDK stops behaving as this file expects.
import {
  type JSONRPCMessage,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { deferred, type Deferred } from '@/lib/async';
import type { JsonObject } from '@/lib/json';

export interface PlannedRequest {
  url: string | URL;
  init: RequestInit;
}

/** A browser hides where a redirect leads, so the SDK cannot vet it. Many servers redirect /mcp to /mcp/. */
const REDIRECTS = { redirectPolicy: 'follow' } as const;

/** The transports send any object. A user's raw message need not be a sound one. */
const asMessage = (message: JsonObject): JSONRPCMessage => Object.assign(Object.create(null), message);

export interface StreamableState {
  url: string;
  sessionId?: string;
  protocolVersion?: string;
}

/** Each plan has a transport of its own, so that its one request cannot be taken for another's. */
function plan(
  { url, ...session }: StreamableState,
  act: (transport: StreamableHTTPClientTransport) => Promise<void>,
): Promise<PlannedRequest> {
  return new Promise((resolve, reject) => {
    const transport = new StreamableHTTPClientTransport(new URL(url), {
      ...REDIRECTS,
      ...session,
      fetch(address, init = {}) {
        resolve({ url: address, init });
        return new Promise(() => {});
      },
    });
    act(transport).catch(reject);
  });
}

/** The requests of Streamable HTTP. Each rejects when it cannot be made, as with a header that HTTP cannot carry. */
export const streamable = {
  post: (state: StreamableState, message: JsonObject, headers?: Record<string, string>) =>
    plan(state, (transport) => transport.send(asMessage(message), { headers })),
  get: (state: StreamableState, lastEventId = '') =>
    plan(state, (transport) => transport.resumeStream(lastEventId)),
  end: (state: StreamableState) => plan(state, (transport) => transport.terminateSession()),
};

/** The requests of HTTP+SSE: first `get`, then `accept` with the address that the stream names, then each `post`. */
export class SsePlanner {
  private readonly transport: SSEClientTransport;
  /** The SDK makes its requests in the order in which it is asked to. */
  private readonly awaited: Deferred<PlannedRequest>[] = [];
  private readonly stream = deferred<Response>();
  private started?: Promise<void>;

  constructor(url: string) {
    this.transport = new SSEClientTransport(new URL(url), {
      ...REDIRECTS,
      fetch: (address, init = {}) => {
        this.awaited.shift()?.resolve({ url: address, init });
        return init.method === 'POST' ? Promise.resolve(new Response()) : this.stream.promise;
      },
    });
  }

  get(): Promise<PlannedRequest> {
    const planned = this.nextRequest();
    this.started = this.transport.start();
    return planned;
  }

  /** Rejects an address on another origin, which would be sent the user's credentials. */
  async accept(messageAddress: string): Promise<void> {
    const event = new TextEncoder().encode(
      `event: endpoint\ndata: ${messageAddress.replaceAll('\n', '')}\n\n`,
    );
    // Left open, or the SDK would open another.
    const body = new ReadableStream<Uint8Array>({ start: (output) => output.enqueue(event) });
    this.stream.resolve(new Response(body, { headers: { 'content-type': 'text/event-stream' } }));
    await this.started;
  }

  post(message: JsonObject): Promise<PlannedRequest> {
    const planned = this.nextRequest();
    return this.transport.send(asMessage(message)).then(() => planned);
  }

  useVersion(protocolVersion: string): void {
    this.transport.setProtocolVersion(protocolVersion);
  }

  close(): void {
    void this.transport.close();
  }

  private nextRequest(): Promise<PlannedRequest> {
    const planned = deferred<PlannedRequest>();
    this.awaited.push(planned);
    return planned.promise;
  }
}
