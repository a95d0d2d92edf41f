import { deferred, pause } from '@/lib/async';
import type { JsonObject } from '@/lib/json';
import { declares, type ServerInfo } from './server-info';
import type { SendOptions } from '../rpc/pending';
import type { Fetch } from '../protocol';
import { type Reply, troubleOf } from '../rpc/reply';
import type { Exchange } from '../wire/exchange';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 15_000;

export interface LiveUpdatesHost {
  server(): ServerInfo | undefined;
  request(method: string, params: JsonObject, options?: SendOptions): Promise<Reply>;
  /** Changes may have been missed. */
  onStale(): void;
  /** Why no updates come, or undefined when they do. */
  onOff(reason: string | undefined): void;
}

function isUpdateStream({ http, method }: Exchange): boolean {
  const isResumed = http?.requestHeaders.some(([name]) => name === 'last-event-id');
  return method === 'subscriptions/listen' || (method === 'GET' && !isResumed);
}

/**
 * Keeps open the stream on which a server announces changes: `subscriptions/listen` since 2026-07-28,
 * and before that a GET, which the SDK opens. Also holds the resource subscriptions across restarts.
 */
export class LiveUpdates {
  private readonly uris = new Set<string>();
  private watching = new AbortController();
  private streams = new AbortController();
  private resting?: ReturnType<typeof deferred<void>>;
  private wasInterrupted = false;

  constructor(private readonly host: LiveUpdatesHost) {}

  /** Call after each handshake. */
  start(): void {
    const signal = this.watchAnew();
    if (this.host.server()?.dialect === 'modern') void this.listen(signal);
    else for (const uri of this.uris) void this.host.request('resources/subscribe', { uri });
  }

  stop(): void {
    this.watching.abort();
    this.resting?.resolve();
  }

  /** Resolves with what went wrong, if anything did. */
  async setSubscribed(uri: string, isSubscribed: boolean): Promise<string | undefined> {
    if (this.host.server()?.dialect !== 'modern') {
      const reply = await this.host.request(isSubscribed ? 'resources/subscribe' : 'resources/unsubscribe', {
        uri,
      });
      if (reply.type !== 'result' && isSubscribed) return troubleOf(reply);
    }
    if (isSubscribed) this.uris.add(uri);
    else this.uris.delete(uri);
    if (this.host.server()?.dialect === 'modern') this.start();
    return undefined;
  }

  /** While resting, the stream is released: a browser allows only six connections to one origin, across its tabs. */
  setResting(isResting: boolean): void {
    if (isResting === (this.resting !== undefined) || this.host.server()?.dialect === 'sse') return;
    this.resting?.resolve();
    this.resting = isResting ? deferred() : undefined;
    if (!isResting) return;
    this.streams.abort();
    this.streams = new AbortController();
  }

  /** Lets `setResting` end the stream, and holds back the request that would reopen it. */
  gate(send: Fetch): Fetch {
    return async (url, init = {}) => {
      const headers = new Headers(init.headers);
      const isGet = init.method === 'GET' && !headers.has('last-event-id');
      if (!isGet && headers.get('mcp-method') !== 'subscriptions/listen') return send(url, init);
      await this.resting?.promise;
      const signal = AbortSignal.any([this.streams.signal, ...(init.signal ? [init.signal] : [])]);
      const response = await send(url, { ...init, signal });
      if (isGet && !response.ok && !this.wasInterrupted)
        this.host.onOff(`It answered HTTP ${response.status} when asked for its event stream.`);
      return response;
    };
  }

  onStream(entry: Exchange, isOpen: boolean): void {
    if (!isUpdateStream(entry)) return;
    if (isOpen) {
      this.host.onOff(undefined);
      if (this.wasInterrupted) this.host.onStale();
      this.wasInterrupted = false;
    } else if (entry.method === 'GET') {
      this.wasInterrupted = true;
      if (!this.resting) void this.pingUntilAnswered(this.watchAnew());
    }
  }

  private watchAnew(): AbortSignal {
    this.watching.abort();
    this.watching = new AbortController();
    return this.watching.signal;
  }

  private async listen(signal: AbortSignal): Promise<void> {
    const server = this.host.server();
    const changing = ['tools', 'prompts', 'resources'].filter((list) =>
      declares(server, list, 'listChanged'),
    );
    const notifications: JsonObject = Object.fromEntries(
      changing.map((list) => [`${list}ListChanged`, true]),
    );
    if (this.uris.size > 0) notifications.resourceSubscriptions = [...this.uris];
    if (Object.keys(notifications).length === 0) return;

    let wait = FIRST_RETRY_MS;
    while (!signal.aborted) {
      const started = Date.now();
      const reply = await this.host.request(
        'subscriptions/listen',
        { notifications },
        { signal, silenceMs: Infinity },
      );
      if (signal.aborted) return;
      const status = reply.entry?.http?.status ?? 0;
      if (reply.type === 'error' || (status >= 400 && status < 500)) {
        return this.host.onOff(
          `It refused subscriptions/listen: ${reply.type === 'result' ? status : troubleOf(reply)}`,
        );
      }
      this.wasInterrupted = true;
      wait = Date.now() - started > LAST_RETRY_MS ? FIRST_RETRY_MS : Math.min(wait * 2, LAST_RETRY_MS);
      await pause(wait, signal);
    }
  }

  /** A ping to a restarted server finds the session lost, and so renews it. */
  private async pingUntilAnswered(signal: AbortSignal): Promise<void> {
    for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(wait * 2, LAST_RETRY_MS)) {
      await pause(wait, signal);
      if (signal.aborted) return;
      const reply = await this.host.request('ping', {});
      if (reply.type !== 'failure') return;
      // Going on would ask the user to sign in again and again.
      if (reply.failure.wantsCredentials) return this.host.onOff(reply.failure.cause);
    }
  }
}
