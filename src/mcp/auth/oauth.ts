import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  isStrictScopeSuperset,
  type OAuthClientInformationMixed,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
} from '@modelcontextprotocol/client';
import { messageOf } from '@/lib/format';
import { randomId } from '@/lib/random';
import { webUrl } from '../address';
import type { HttpEvidence, SignInFailure } from '../failure';
import type { Fetch } from '../protocol';
import { plainCall } from '../transport/http-call';
import { headerOf, type HttpRecord, report, type Tap } from '../wire/exchange';
import type { Credentials, SignInOptions } from './sign-in';

/** One pass through the SDK's OAuth flow. It keeps the verifier and what discovery found; tokens go to `options.store`. */
class Provider implements OAuthClientProvider {
  authorizationUrl?: URL;
  readonly expectedState = randomId();
  private verifier = '';
  private discovered?: OAuthDiscoveryState;

  constructor(private readonly options: SignInOptions) {}

  get redirectUrl(): string {
    return this.options.redirectUrl;
  }

  /** A client ID that is an https address names a client ID metadata document. */
  get clientMetadataUrl(): string | undefined {
    return this.options.clientId?.startsWith('https://') ? this.options.clientId : undefined;
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'MCP Lab',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  get foundMetadata(): boolean {
    return Boolean(this.discovered?.resourceMetadata ?? this.discovered?.authorizationServerMetadata);
  }

  state = (): string => this.expectedState;
  codeVerifier = (): string => this.verifier;
  saveCodeVerifier = (verifier: string): void => void (this.verifier = verifier);
  discoveryState = (): OAuthDiscoveryState | undefined => this.discovered;
  saveDiscoveryState = (state: OAuthDiscoveryState): void => void (this.discovered = state);
  redirectToAuthorization = (url: URL): void => void (this.authorizationUrl = url);
  tokens = (): OAuthTokens | undefined => this.options.store.load().tokens;
  saveTokens = (tokens: OAuthTokens): void => this.update({ tokens });
  saveClientInformation = (client: OAuthClientInformationMixed): void => this.update({ client });

  clientInformation(): OAuthClientInformationMixed | undefined {
    const { clientId, clientSecret, store } = this.options;
    const { client } = store.load();
    if (!clientId || this.clientMetadataUrl) return client;
    // What is stored also names the issuer that this client belongs to.
    return {
      ...(client?.client_id === clientId ? client : {}),
      client_id: clientId,
      client_secret: clientSecret,
    };
  }

  invalidateCredentials(what: string): void {
    if (what === 'all' || what === 'client') this.update({ client: undefined });
    if (what === 'all' || what === 'tokens') this.update({ tokens: undefined });
  }

  private update(change: Credentials): void {
    this.options.store.save({ ...this.options.store.load(), ...change });
  }
}

/** A fetch for the SDK that shows each step on the wire, and keeps its record in `steps`. */
function recordingFetch({ fetch, tap, signal }: OAuthRun, steps: Map<number, HttpRecord>): Fetch {
  const keep: Tap = (exchange) => {
    if (exchange.http) steps.set(exchange.id, exchange.http);
    tap(exchange);
  };
  return async (url, init) => {
    const { response, body, failure } = await plainCall({ fetch, tap: keep }, url, { ...init, signal });
    // The SDK takes a TypeError for a request that the browser refused, and goes on to the next address.
    if (failure) throw new TypeError(`No answer came from ${new URL(url).host}.`);
    return new Response(body || null, response);
  };
}

export interface OAuthRun {
  serverUrl: string;
  /** The exchange that was answered with 401, or with 403 for want of scope. */
  challenge: HttpEvidence;
  options: SignInOptions;
  fetch: Fetch;
  tap: Tap;
  signal: AbortSignal;
}

/** Refreshes the tokens, or takes the user through signing in. Resolves with why that failed, or with nothing. */
export async function obtainTokens(run: OAuthRun): Promise<SignInFailure | undefined> {
  const { serverUrl, challenge, options, tap, signal } = run;
  const headers = { 'www-authenticate': headerOf(challenge.http.responseHeaders, 'www-authenticate') ?? '' };
  const wanted = extractWWWAuthenticateParams(new Response(null, { headers }));
  const isStepUp = challenge.http.status === 403;
  const provider = new Provider(options);
  const held = options.store.load();
  const scope = isStepUp ? computeScopeUnion(held.scope, held.tokens?.scope, wanted.scope) : wanted.scope;
  // A client that registered for fewer scopes would be refused the new ones, so it registers afresh.
  const registered = held.client && 'scope' in held.client ? held.client.scope : undefined;
  if (isStepUp && registered && isStrictScopeSuperset(scope, registered))
    provider.invalidateCredentials('client');
  const recorded = new Map<number, HttpRecord>();
  const fetchFn = recordingFetch(run, recorded);
  const request = { serverUrl, scope, resourceMetadataUrl: wanted.resourceMetadataUrl, fetchFn };
  const note = (method: string, text: string): void =>
    void report(tap, { from: 'client', kind: 'note', method, text });

  try {
    if ((await auth(provider, { ...request, forceReauthorization: isStepUp })) === 'AUTHORIZED')
      return undefined;
    const url = webUrl(provider.authorizationUrl?.href ?? '');
    if (!url) return { code: 'sign-in-address', address: String(provider.authorizationUrl) };
    note('Sign-in page', url.href);
    const answer = await options.authorize(url, signal);
    note('Sign-in answer', answer.toString());
    if (answer.get('state') !== provider.expectedState) return { code: 'sign-in-state' };
    const authorizationCode = answer.get('code');
    if (authorizationCode === null) {
      const reason = [answer.get('error'), answer.get('error_description')].filter(Boolean).join(': ');
      return { code: 'sign-in-refused', reason };
    }
    await auth(provider, { ...request, authorizationCode, iss: answer.get('iss') ?? undefined });
    options.store.save({ ...options.store.load(), scope: url.searchParams.get('scope') ?? undefined });
    return undefined;
  } catch (error) {
    const steps = [...recorded.values()];
    return provider.foundMetadata || steps.some(({ status }) => status === 200)
      ? { code: 'sign-in-failed', reason: messageOf(error), steps, redirectUrl: provider.redirectUrl }
      : { code: 'sign-in-nowhere', challenge, steps };
  }
}
