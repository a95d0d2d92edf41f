import { shared } from '@/lib/async';
import { withOtherSlash } from '../address';
import { isChallenge, type SignInOptions } from '../auth/sign-in';
import type { Failure, HttpEvidence } from '../failure';
import type { Dialect, Fetch, Header } from '../protocol';
import type { Reply } from '../rpc/reply';
import { HttpSse } from '../transport/http-sse';
import { RelayFallback } from '../transport/relay-fallback';
import { StreamableHttp } from '../transport/streamable-http';
import type { Transport, TransportListener } from '../transport/transport';
import { headerOf, type Tap } from '../wire/exchange';
import { ERAS } from './eras';
import type { Negotiation } from './negotiation';
import { hidesSession, isWrongPath, mayBlameBrowser } from './signs';

export interface HttpServer {
  url: string;
  fetch: Fetch;
  /** Used where the browser refuses `fetch`. */
  relay?: Fetch;
  /** The page's address, when a browser's rules apply to `fetch`. */
  page?: URL;
  headers?: Header[];
  signIn?: SignInOptions;
}

const MOST_SIGN_INS = 2;

/** What it takes to get through to a server over HTTP: the right address, the relay, and credentials. */
export class HttpAccess {
  private url: string;
  private hasConnected = false;
  private readonly fallback: RelayFallback;

  constructor(
    private readonly server: HttpServer,
    private readonly tap: Tap,
    private readonly closing: AbortSignal,
  ) {
    this.url = server.url;
    this.fallback = new RelayFallback(server.fetch, server.relay);
  }

  get isRelayed(): boolean {
    return this.fallback.isRelayed(this.url);
  }

  dial(dialect: Dialect, listener: TransportListener): Transport {
    const { url, tap, credentials } = this;
    const options = { url, tap, credentials, listener, fetch: this.fallback.fetch };
    return dialect === 'sse' ? new HttpSse(options) : new StreamableHttp(options, ERAS[dialect].isStateless);
  }

  /** Negotiates again for as long as there is something to change: the route, the closing slash, or the tokens. */
  async withRemedies(negotiate: () => Promise<Negotiation>): Promise<Negotiation | Failure> {
    let outcome = await negotiate();
    if (!outcome.channel && outcome.failed.some(mayBlameBrowser) && this.fallback.switchToRelay(this.url))
      outcome = await negotiate();
    const otherSlash = withOtherSlash(this.url);
    if (!outcome.channel && !this.hasConnected && otherSlash && isWrongPath(outcome.failed)) {
      this.url = otherSlash;
      const second = await negotiate();
      if (second.channel || !isWrongPath(second.failed)) outcome = second;
    }
    for (let signIns = 0; !outcome.channel; signIns++) {
      const challenged = outcome.failed.find(({ reply }) => this.canMeet(reply, signIns));
      if (!challenged) break;
      const failure = await this.meet(challenged.reply);
      if (failure) return failure;
      outcome = await negotiate();
      if (outcome.failed.some(hidesSession) && this.fallback.switchToRelay(this.url))
        outcome = await negotiate();
    }
    this.hasConnected ||= outcome.channel !== undefined;
    return outcome;
  }

  /** Whether signing in could turn this reply into a success. A second time helps only to get more scope. */
  canMeet({ http }: Reply, signInsSoFar: number): boolean {
    const { signIn, headers = [] } = this.server;
    return (
      signIn !== undefined &&
      !headers.some(([name]) => name.toLowerCase() === 'authorization') &&
      isChallenge(http) &&
      signInsSoFar < (http.status === 401 ? 1 : MOST_SIGN_INS)
    );
  }

  /** Gets new tokens, unless they have changed since the request left. Resolves with why that failed, or with nothing. */
  async meet({ http, text }: Reply): Promise<Failure | undefined> {
    const isCurrent = headerOf(http?.requestHeaders, 'authorization') === this.bearer();
    return http && isCurrent ? this.signIn({ http, body: text }) : undefined;
  }

  private bearer(): string | undefined {
    const token = this.server.signIn?.store.load().tokens?.access_token;
    return token ? `Bearer ${token}` : undefined;
  }

  private readonly credentials = (): Header[] => {
    const bearer = this.bearer();
    const signedIn: Header[] = bearer ? [['authorization', bearer]] : [];
    return [...signedIn, ...(this.server.headers ?? [])];
  };

  /** Shared, because a refresh token may be good for one use. */
  private readonly signIn = shared(async (challenge: HttpEvidence): Promise<Failure | undefined> => {
    const { signIn: options } = this.server;
    const oauth = await import('../auth/oauth').catch(() => undefined);
    if (!options || !oauth) return { code: 'http', ...challenge };
    const { url: serverUrl, tap, closing: signal } = this;
    return oauth.obtainTokens({ serverUrl, challenge, options, fetch: this.fallback.fetch, tap, signal });
  });
}
