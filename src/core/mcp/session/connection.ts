import { aborted, deferred, shared } from '@/core/util/async';
import { type JsonObject, objectOf, parseJson, stringOf } from '@/core/json/json';
import { LIMITS } from '@/core/util/limits';
import { APPS } from '../apps/extension';
import type { Failure } from '../failure';
import { type Dialect, DIALECTS, isRepeatable, LISTEN } from '../protocol';
import { Peer } from '../rpc/peer';
import type { Reply } from '../rpc/reply';
import type { SendOptions, TimeLimits } from '../rpc/sending';
import { tasks } from '../tasks/extension';
import { type LineServer, LinesTransport } from '../transport/lines';
import type { Transport, TransportListener } from '../transport/transport';
import type { Exchange, Incident } from '../wire/exchange';
import { WireLog } from '../wire/wire-log';
import type { GivenSecrets } from '../wire/wire-secrets';
import { Dispatcher } from './dispatcher';
import type { Call, Declared, Era } from './eras';
import { capabilitiesOf, type Extension, type Followed, type RequestOptions } from './extension';
import { type Attempt, type Channel, failureOf, requestText, runHandshake } from './handshake';
import { HttpAccess, type HttpRoute, type HttpServer } from './http-access';
import { answerWith, inputRounds } from './input-rounds';
import { LiveUpdates, type UpdatesOff } from './live-updates';
import { negotiate, type Negotiation, PROBE_MS } from './negotiation';
import { type QuestionListeners, QuestionRouter } from './question-router';
import type { Root } from './questions';
import { declares, type ServerInfo } from './server-info';

export interface Settings extends GivenSecrets, Partial<TimeLimits> {
  /** Detected when left out. */
  dialect?: Dialect;
  roots?: Root[];
}

export interface Listeners extends QuestionListeners {
  /** Without it, the client asks for neither list changes nor log messages. */
  events?: ConnectionEvents;
}

export type ConnectionOptions = (HttpServer | { lines: LineServer }) & Settings & Listeners;

/** What does not fully work on a connection that is open. */
export interface Degradations {
  updates?: UpdatesOff;
  /** The server did not answer the last request. */
  isOutOfReach?: boolean;
  /** The browser would not send the probe for 2026-07-28, so an older revision is in use. */
  isProbeBlocked?: boolean;
}

interface ConnectionEvents {
  onNotification(method: string, params: JsonObject): void;
  /** The session was renewed or updates were missed, so lists may be out of date. */
  onStale(): void;
  onDegradation(change: Degradations): void;
}

const LOG_LEVEL = 'debug';
/** Errors of a kept-alive connection that the server closed just as it was reused. */
const HUNG_UP: unknown[] = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

/** The connection to one server. It outlives sessions, and negotiates each of them. */
export class Connection {
  readonly wire: WireLog;
  readonly live: LiveUpdates;
  private channel?: Channel;
  /** The peers of the negotiation under way. */
  private opening: Peer[] = [];
  /** Resolves when the first handshake, which is under way, is over. */
  private handshaking?: Promise<unknown>;
  private nextId = 1;
  private readonly closing = new AbortController();
  private readonly http?: HttpAccess;
  private readonly dial: (dialect: Dialect, listener: TransportListener) => Transport;
  private readonly limits: TimeLimits;
  private readonly extensions: Extension[];
  /** How to cancel each piece of work that goes on at the server between requests. */
  private readonly held = new Set<() => Promise<unknown>>();
  private readonly questions: QuestionRouter;
  private readonly dispatcher: Dispatcher;

  constructor(private readonly options: ConnectionOptions) {
    const { silenceMs = LIMITS.silenceMs, events } = options;
    const { longestMs = Math.max(LIMITS.requestMs, silenceMs) } = options;
    this.limits = { silenceMs, longestMs };
    this.extensions = [inputRounds(options.roots), tasks(options.ask ? undefined : longestMs), APPS];
    this.wire = new WireLog(options);
    if ('lines' in options) this.dial = (_, listener) => new LinesTransport(options.lines, listener);
    else {
      const http = (this.http = new HttpAccess(options, this.wire.hear, this.closing.signal, silenceMs));
      this.dial = (dialect, listener) => http.dial(dialect, listener);
    }
    this.questions = new QuestionRouter(options);
    this.dispatcher = new Dispatcher({
      channel: () => this.channel,
      http: this.http,
      closed: this.closing.signal,
      renew: () => this.open(),
      onReach: (isOutOfReach) => events?.onDegradation({ isOutOfReach }),
    });
    this.live = new LiveUpdates({
      channel: () => (this.closing.signal.aborted ? undefined : this.channel),
      request: (method, params, sendOptions) => this.request(method, params, sendOptions),
      followsChanges: events !== undefined,
      onStale: () => events?.onStale(),
      onOff: (updates) => events?.onDegradation({ updates }),
    });
  }

  get server(): ServerInfo | undefined {
    return this.channel?.server;
  }

  get era(): Era | undefined {
    return this.channel?.era;
  }

  /** The exchange in which the server said what it is. */
  get handshake(): Exchange | undefined {
    return this.channel?.handshake;
  }

  get isRelayed(): boolean {
    return this.http?.isRelayed ?? false;
  }

  /** What it takes to open a session beside this one. */
  get route(): { http?: HttpRoute; lines?: LineServer; limits: TimeLimits } {
    const { options, limits } = this;
    return { http: this.http?.route, lines: 'lines' in options ? options.lines.unshared : undefined, limits };
  }

  get mirrorsArguments(): boolean {
    return this.http !== undefined && this.era?.mirrorsArguments === true;
  }

  /** After `close`, resolves once the server has been told that its session is over. */
  get sessionEnd(): Promise<unknown> | undefined {
    return this.channel?.peer.transport.sessionEnd;
  }

  get isOpen(): boolean {
    return this.channel?.peer.isClosed === false;
  }

  get isAwaitingReply(): boolean {
    return this.held.size > 0 || (this.channel?.peer.awaited.length ?? 0) > 0;
  }

  /** Does the handshake. Resolves with why it failed, or with nothing. */
  readonly open = shared(async (): Promise<Failure | undefined> => {
    const over = deferred();
    // In a renewal, a request waits once the old session has refused it: see dispatcher.ts.
    if (!this.channel) this.handshaking = over.promise;
    const outcome = await (this.http?.negotiateWithRetries(this.negotiate) ?? this.negotiate());
    this.handshaking = undefined;
    over.resolve();
    this.opening = [];
    if (this.closing.signal.aborted) return { code: 'closed' };
    if ('code' in outcome) return outcome;
    if (outcome.channel) {
      this.adopt(outcome.channel, outcome.failed);
      return undefined;
    }
    const { options } = this;
    const headerNames = options.headers?.map(([name]) => name.toLowerCase());
    const place = 'lines' in options ? {} : { url: options.url, page: options.page, headerNames };
    const diagnosis = await import('./diagnosis').catch(() => undefined);
    // The import fails if the page's own site is unreachable. The first failure is then given undiagnosed.
    if (!diagnosis) return outcome.failed.map(failureOf).find(Boolean) ?? { code: 'handshake-refused' };
    return diagnosis.diagnose(outcome.failed, { ...place, isPinned: options.dialect !== undefined });
  });

  /**
   * Does `work` at once, or when the handshake under way is over or `signal` aborts. A server may announce a
   * change before its handshake has ended, and what it declares is not known until then.
   */
  afterHandshake<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    return this.handshaking ? Promise.race([this.handshaking, aborted(signal)]).then(work) : work();
  }

  /** Sends a request, and lets each extension handle the reply. `params` may hold ExactJson. Never rejects. */
  async request(method: string, params: object, options: RequestOptions = {}): Promise<Reply> {
    const incidents: Incident[] = [];
    const noted = (step: Reply): Reply => (incidents.push(...(step.incidents ?? [])), step);
    const { ask, questions, end } = this.questions.begin(method, options.ask);
    const followed: Followed = {
      method,
      options,
      sendAgain: (extraParams) =>
        this.sendCall({ method, params: { ...params, ...extraParams } }, options).then(noted),
      request: (...request) => this.request(...request).then(noted),
      ask,
      answer: options.isPlain ? () => undefined : answerWith(ask, this.options.roots),
      hold: (cancel) => (this.held.add(cancel), () => void this.held.delete(cancel)),
      closed: this.closing.signal,
    };
    const result = options.resumeFrom?.result;
    let reply: Reply = result ? { type: 'result', result, warnings: [] } : await followed.sendAgain({});
    for (const extension of this.extensions) reply = (await extension.follow?.(reply, followed)) ?? reply;
    end();
    if (questions.length > 0) reply = { ...reply, questions };
    return incidents.length > 0 ? { ...reply, incidents } : reply;
  }

  /** Cancels work, such as tasks, that would go on at the server after closing. */
  cancelHeld(): Promise<unknown> {
    return Promise.all(Array.from(this.held, (cancel) => cancel()));
  }

  /** The text of a request as `request` would send it, for editing by hand. */
  draftRaw(method: string, params: object): string {
    return this.textOf({ method, params }, {});
  }

  readonly takeId = (): number => this.nextId++;

  /** Sends a JSON object exactly as written. */
  sendRaw(json: string, options: SendOptions = {}): Promise<Reply> {
    const method = stringOf(objectOf(parseJson(json)).method) ?? '';
    return this.afterHandshake(options.signal, () => this.dispatcher.deliver(method, () => json, options));
  }

  /** Over HTTP+SSE the session is its stream, so this ends it. The next request starts another. */
  releaseStreamSession(): void {
    if (this.server?.transport === 'HTTP+SSE') this.channel?.peer.close();
  }

  close(): void {
    this.closing.abort();
    this.live.stop();
    for (const peer of this.opening) peer.close();
    this.channel?.peer.close();
  }

  private clientFor(server?: ServerInfo, options: RequestOptions = {}): Declared {
    return {
      capabilities: capabilitiesOf(this.extensions, options),
      logLevel: this.options.events && declares(server, 'logging') ? LOG_LEVEL : undefined,
    };
  }

  private textOf(call: Call, options: RequestOptions): string {
    const id = this.takeId();
    const meta = this.era?.meta(this.clientFor(this.server, options));
    return requestText(id, call, { ...meta, progressToken: options.onProgress && id });
  }

  /** After a break that cannot be resumed, a request that is safe to repeat goes once more, with a new id. */
  private async sendCall(call: Call, options: RequestOptions): Promise<Reply> {
    const { method } = call;
    const send = (): Promise<Reply> =>
      this.afterHandshake(options.signal, () =>
        this.dispatcher.deliver(method, () => this.textOf(call, options), options),
      );
    const reply = await send();
    if (reply.type !== 'failure' || !isRepeatable(method) || method === LISTEN) return reply;
    const isCut = reply.failure.code === 'dropped' && this.era?.isStateless;
    return isCut || HUNG_UP.includes(reply.http?.networkError?.code) ? send() : reply;
  }

  private readonly negotiate = (): Promise<Negotiation> => {
    const { options, limits } = this;
    const lines = 'lines' in options ? options.lines : undefined;
    const possible = DIALECTS.filter((dialect) => !lines || dialect !== 'sse');
    return negotiate({
      dialects: options.dialect ? [options.dialect] : possible,
      probeMs: Math.min(lines?.startupMs ?? PROBE_MS, limits.silenceMs),
      start: (dialect) => {
        const peer = new Peer((listener) => this.dial(dialect, listener), {
          ...limits,
          tap: this.wire.hear,
          onNotification: (method, params) => options.events?.onNotification(method, params),
          onRequest: answerWith(this.questions.askUnprompted, options.roots),
        });
        this.opening.push(peer);
        if (this.closing.signal.aborted) peer.close();
        return { peer, outcome: runHandshake(peer, dialect, this.clientFor(), this.takeId) };
      },
    });
  };

  private adopt(channel: Channel, [probe]: Attempt[]): void {
    const { events } = this.options;
    const previous = this.channel;
    this.channel = channel;
    previous?.peer.closeWhenIdle();
    const isProbeBlocked =
      probe?.reply.http?.networkError !== undefined && channel.server.dialect === 'legacy';
    if (isProbeBlocked) events?.onDegradation({ isProbeBlocked });
    void channel.peer.ended.then(({ code }) => (code === 'process-restarted' ? this.open() : undefined));
    this.live.start();
    for (const { method, params } of channel.era.setUp(this.clientFor(channel.server), this.live.uris))
      void this.request(method, params);
    this.dispatcher.noteReach(false);
    if (previous) events?.onStale();
  }
}
