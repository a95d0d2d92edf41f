import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/client';
import { shared } from '@/lib/async';
import { type JsonObject, objectOf, parseJson, stringifyExact } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { withOtherSlash } from '../address';
import { diagnose, hidesSession, isWrongPath, mayBlameBrowser } from './diagnosis';
import { CLOSED } from '../failures';
import { type ClientCapabilities, declares, type ServerInfo } from './server-info';
import { type RoundOptions, withInputRounds } from './input-rounds';
import { Link } from '../link';
import { LiveUpdates } from './live-updates';
import { negotiate, type Negotiation } from './negotiation';
import { obtainTokens } from '../auth/oauth';
import type { SendOptions } from '../rpc/pending';
import {
  CLIENT_INFO,
  type Dialect,
  ERROR_CODES,
  type Fetch,
  type Header,
  isRepeatable,
  isRpcId,
  MODERN_VERSION,
  type RpcId,
} from '../protocol';
import { type Ask, readQuestion, resultOf } from './questions';
import { type Failure, FailureError, type Reply } from '../rpc/reply';
import { RelayFallback } from '../transport/relay';
import { isChallenge, type SignInOptions } from '../auth/sign-in';
import type { Exchange } from '../wire/exchange';
import { WireLog } from '../wire/wire-log';

export interface ConnectionOptions {
  url: string;
  fetch: Fetch;
  /** Used where the browser refuses `fetch`. */
  relay?: Fetch;
  /** The page's address, when a browser's rules apply to `fetch`. */
  page?: URL;
  headers?: Header[];
  /** Detected when left out. */
  dialect?: Dialect;
  silenceMs?: number;
  signIn?: SignInOptions;
  /** Without it, the client declares neither elicitation nor sampling. */
  ask?: Ask;
  /** Without it, the client asks for neither list changes nor log messages. */
  events?: ConnectionEvents;
}

export interface ConnectionEvents {
  onNotification(method: string, params: JsonObject): void;
  /** The session was renewed or updates were missed, so lists may be out of date. */
  onStale(): void;
  /** Something that works less well than it could, by topic; undefined takes the remark back. */
  onRemark(topic: 'updates' | 'preflight' | 'reach', text: string | undefined): void;
}

export type RequestOptions = SendOptions & Pick<RoundOptions, 'onRound'>;

const LOG_LEVEL = 'debug';
const MOST_SIGN_INS = 2;

/** A server as the rest of the product sees it. It outlives sessions: a lost one is renewed, and a challenge is met. */
export class Connection {
  readonly wire = new WireLog();
  readonly live: LiveUpdates;
  private url: string;
  private link?: Link;
  /** The links of the negotiation under way. */
  private opening: Link[] = [];
  private nextId = 1;
  private isSilent = false;
  private readonly route: RelayFallback;
  private readonly closing = new AbortController();
  private readonly headers: Header[];
  private readonly silenceMs: number;
  private readonly capabilities: ClientCapabilities;

  constructor(private readonly options: ConnectionOptions) {
    this.url = options.url;
    this.route = new RelayFallback(options.fetch, options.relay);
    this.headers = (options.headers ?? []).map(([name, value]) => [name.toLowerCase(), value]);
    this.silenceMs = options.silenceMs ?? LIMITS.silenceMs;
    this.capabilities = options.ask ? { elicitation: { form: {}, url: {} }, sampling: {} } : {};
    this.live = new LiveUpdates({
      server: () => this.server,
      request: (method, params, sendOptions) => this.request(method, params, sendOptions),
      onStale: () => options.events?.onStale(),
      onOff: (reason) =>
        options.events?.onRemark(
          'updates',
          reason && `Live updates are off, so lists change only when you reload them. ${reason}`,
        ),
    });
  }

  get server(): ServerInfo | undefined {
    return this.link?.server;
  }

  get isRelayed(): boolean {
    return this.route.isRelayed(this.url);
  }

  /** Does the handshake. Resolves with why it failed, or with nothing. */
  readonly open = shared(async (): Promise<Failure | undefined> => {
    try {
      const { link, failed } = await this.negotiateWithRemedies();
      if (!link) {
        const { dialect: pinned, page } = this.options;
        const headerNames = this.headers.map(([name]) => name);
        return await diagnose(failed, {
          url: this.options.url,
          pinned,
          page,
          headerNames,
          timeoutMs: this.silenceMs,
        });
      }
      this.adopt(link, failed[0]?.entry);
      return undefined;
    } catch (error) {
      if (error instanceof FailureError) return error.failure;
      throw error;
    } finally {
      this.opening = [];
    }
  });

  /** Sends a request, and sees it through input rounds. `params` may hold ExactJson. Never rejects. */
  request(method: string, params: object, options: RequestOptions = {}): Promise<Reply> {
    const send = (extraParams: object): Promise<Reply> =>
      this.deliver((link) => {
        const id = this.nextId++;
        const _meta = this.metaFor(options.onProgress && id);
        return link.request(
          id,
          stringifyExact({ jsonrpc: '2.0', id, method, params: { ...params, ...extraParams, _meta } }),
          options,
        );
      }, options.signal);
    return withInputRounds(send, { ...options, ask: this.options.ask });
  }

  /** The text of a request as `request` would send it, for editing by hand. */
  draftRaw(method: string, params: object): string {
    return stringifyExact({
      jsonrpc: '2.0',
      id: this.takeId(),
      method,
      params: { ...params, _meta: this.metaFor(undefined) },
    });
  }

  takeId(): number {
    return this.nextId++;
  }

  /** Sends a JSON object exactly as written. Resolves with nothing when it has no id, and so gets no reply. */
  async sendRaw(json: string, options: SendOptions = {}): Promise<Reply | undefined> {
    const { id } = objectOf(parseJson(json));
    if (isRpcId(id)) return this.deliver((link) => link.request(id, json, options), options.signal);
    this.link?.tell(json);
    return undefined;
  }

  close(): void {
    this.closing.abort();
    this.live.stop();
    for (const link of this.opening) link.close();
    this.link?.close();
  }

  private metaFor(progressToken: RpcId | undefined): object | undefined {
    if (this.server?.dialect !== 'modern') return progressToken === undefined ? undefined : { progressToken };
    return {
      [PROTOCOL_VERSION_META_KEY]: MODERN_VERSION,
      [CLIENT_INFO_META_KEY]: CLIENT_INFO,
      [CLIENT_CAPABILITIES_META_KEY]: this.capabilities,
      [LOG_LEVEL_META_KEY]: this.options.events && declares(this.server, 'logging') ? LOG_LEVEL : undefined,
      progressToken,
    };
  }

  /** Sends again only after a refusal, which proves that the request did not run. */
  private async deliver(send: (link: Link) => Promise<Reply>, signal?: AbortSignal): Promise<Reply> {
    let signIns = 0;
    let isRenewed = false;
    for (;;) {
      const { link } = this;
      if (!link || this.closing.signal.aborted) return { type: 'failure', failure: CLOSED };
      const token = this.accessToken();
      const reply = link.isClosed ? undefined : await send(link);
      this.noteReach(reply?.entry);
      let remedy: Promise<Failure | undefined> | undefined;
      if (
        reply &&
        isChallenge(reply.entry) &&
        this.canSignIn() &&
        signIns++ < (reply.entry.http?.status === 401 ? 1 : MOST_SIGN_INS)
      ) {
        if (token === this.accessToken()) remedy = this.signIn(reply.entry);
      } else if (!isRenewed && (!reply || isSessionLost(reply, link))) {
        isRenewed = true;
        if (link === this.link) remedy = this.open();
      } else {
        return reply ?? { type: 'failure', failure: CLOSED };
      }
      const failure = await Promise.race([remedy, aborted(signal)]);
      if (signal?.aborted) return { type: 'cancelled', entry: reply?.entry };
      if (failure) return { type: 'failure', failure, entry: reply?.entry };
    }
  }

  private noteReach(entry: Exchange | undefined): void {
    const http = entry?.http;
    const isSilent = http?.networkError !== undefined;
    if (isSilent === this.isSilent || (!isSilent && http?.status === undefined)) return;
    this.isSilent = isSilent;
    this.options.events?.onRemark(
      'reach',
      isSilent
        ? 'The server did not answer the last request. Once it is back, the next one will reach it.'
        : undefined,
    );
  }

  private async negotiateWithRemedies(): Promise<Negotiation> {
    const again = (): Promise<Negotiation> =>
      negotiate((dialect) => this.createLink(dialect), this.options.dialect, this.silenceMs);
    let outcome = await again();
    if (!outcome.link && outcome.failed.some(mayBlameBrowser) && this.route.switchToRelay(this.url))
      outcome = await again();
    const otherSlash = withOtherSlash(this.url);
    if (!outcome.link && !this.link && otherSlash && isWrongPath(outcome.failed)) {
      this.url = otherSlash;
      const second = await again();
      if (second.link || !isWrongPath(second.failed)) outcome = second;
    }
    for (let signIns = 0; signIns < MOST_SIGN_INS && !outcome.link && this.canSignIn(); signIns++) {
      const challenge = outcome.failed.map(({ entry }) => entry).find(isChallenge);
      if (!challenge || (signIns > 0 && challenge.http?.status === 401)) break;
      const failure = await this.signIn(challenge);
      if (failure) throw new FailureError(failure);
      outcome = await again();
      if (outcome.failed.some(hidesSession) && this.route.switchToRelay(this.url)) outcome = await again();
    }
    return outcome;
  }

  private adopt(link: Link, probe: Exchange | undefined): void {
    const { events } = this.options;
    const previous = this.link;
    this.link = link;
    previous?.closeWhenIdle();
    if (!events) return;
    if (probe?.http?.networkError && link.server?.dialect === 'legacy') {
      events.onRemark(
        'preflight',
        `The browser could not ask whether this server speaks ${MODERN_VERSION}: its CORS preflight does not allow the Mcp-Method and Mcp-Name headers.`,
      );
    }
    this.live.start();
    if (link.server?.dialect !== 'modern' && declares(link.server, 'logging'))
      void this.request('logging/setLevel', { level: LOG_LEVEL });
    if (previous) events.onStale();
  }

  private createLink(dialect: Dialect): Link {
    if (this.closing.signal.aborted) throw new FailureError(CLOSED);
    const { ask, events } = this.options;
    const link = new Link({
      url: this.url,
      dialect,
      wire: this.wire,
      fetch: this.route.fetch,
      secretHeaders: this.headers.map(([name]) => name),
      prepare: (send) => this.live.gate((url, init) => send(url, this.withCredentials(init))),
      capabilities: this.capabilities,
      silenceMs: this.silenceMs,
      onNotification: (method, params) => events?.onNotification(method, params),
      onStream: (entry, isOpen) => events && this.live.onStream(entry, isOpen),
      onRequest: (method, params, signal) => {
        const question = readQuestion(method, params);
        if (!question || !ask) return undefined;
        return ask(question, signal).then((answer) => {
          const result = resultOf(question, answer);
          return result
            ? { result }
            : { error: { code: -1, message: 'The user rejected the sampling request.' } };
        });
      },
    });
    this.opening.push(link);
    return link;
  }

  /** Added here and not through the SDK, which would also send the user's headers to the authorization server. */
  private withCredentials(init: RequestInit = {}): RequestInit {
    const headers = new Headers(init.headers);
    const token = this.accessToken();
    if (token) headers.set('authorization', `Bearer ${token}`);
    for (const [name, value] of this.headers) headers.set(name, value);
    // The goodbye to a session has to outlive both the transport and the page.
    return init.method === 'DELETE'
      ? { ...init, headers, signal: null, keepalive: true }
      : { ...init, headers };
  }

  private accessToken(): string | undefined {
    return this.options.signIn?.store.load().tokens?.access_token;
  }

  private canSignIn(): boolean {
    return this.options.signIn !== undefined && !this.headers.some(([name]) => name === 'authorization');
  }

  /** Shared, because a refresh token may be good for one use. */
  private readonly signIn = shared(async (challenge: Exchange): Promise<Failure | undefined> => {
    const { signIn: options } = this.options;
    if (!options) return undefined;
    return obtainTokens({
      serverUrl: this.url,
      challenge,
      options,
      fetch: this.route.fetch,
      wire: this.wire,
      signal: this.closing.signal,
    });
  });
}

function aborted(signal: AbortSignal | undefined): Promise<undefined> {
  return new Promise((resolve) =>
    signal?.addEventListener('abort', () => resolve(undefined), { once: true }),
  );
}

/** What a transport answers with before any handler runs. Any other code may come from a tool that ran. */
const TRANSPORT_CODES = [undefined, -32000, -32001, -32600];

/** The specification says 404. Many servers say 400, and one that restarted on another SDK refuses the version. */
function isSessionLost({ entry }: Reply, link: Link): boolean {
  const status = entry?.http?.status;
  const code = entry?.reply?.errorCode;
  if (status === 400 && code === ERROR_CODES.unsupportedVersion) return true;
  if (!entry || !TRANSPORT_CODES.includes(code)) return false;
  if (status === 404) return link.hasSession;
  const blamesSession =
    /(no valid|invalid|missing|unknown|expired) session|session (id|not found)|not initialized|protocol version/i.test(
      entry.reply?.text ?? '',
    );
  return status === 400 && blamesSession && (link.hasSession || isRepeatable(entry.method));
}
