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
import { clip, messageOf } from '@/lib/format';
import { randomId } from '@/lib/random';
import { maskParameters } from '@/lib/secret-names';
import { webUrl } from '../address';
import { failureOf, hidesChallenge } from '../failures';
import type { Fetch } from '../protocol';
import { Recorder } from '../recorder';
import type { Failure } from '../rpc/reply';
import type { Credentials, SignInOptions } from './sign-in';
import { headerOf, type Exchange } from '../wire/exchange';
import type { WireLog } from '../wire/wire-log';

function refusal(cause: string, evidence: string, next = 'Connect again to start over.'): Failure {
  return { cause, evidence, next, wantsCredentials: true };
}

function describeStep({ http }: Exchange): string {
  return `${http?.method} ${http?.url} → ${http?.status ?? http?.networkError?.code ?? 'no answer that the page may read'}`;
}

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

function explain(error: unknown, provider: Provider, challenge: Exchange, steps: Exchange[]): Failure {
  const tried = `Tried:\n${steps.map(describeStep).join('\n')}`;
  if (!provider.foundMetadata && steps.every(({ http }) => http?.status !== 200)) {
    const failure = failureOf(challenge);
    return {
      ...failure,
      evidence: `${failure.evidence}\nIt has no OAuth metadata that could be read, so there is nowhere to sign in. ${tried}`,
      snippets: hidesChallenge(challenge)
        ? [
            {
              label: 'If it does use OAuth, it must let pages read its challenge',
              text: 'Access-Control-Expose-Headers: WWW-Authenticate',
            },
          ]
        : undefined,
    };
  }
  const last = steps.at(-1)?.http;
  const next = !globalThis.crypto.subtle
    ? 'Browsers allow sign-in only on an https page or on localhost. Open MCP Lab from one of those.'
    : last?.networkError && !last.networkError.code
      ? 'The last step is down, or has no CORS headers. The mcp-lab command avoids CORS.'
      : `If the server needs a client that is registered beforehand, register one with the redirect address ${provider.redirectUrl}, and enter its ID in the server settings.`;
  return {
    cause: 'Signing in failed.',
    evidence: `${clip(messageOf(error), 400)}\n${tried}`,
    next,
    wantsCredentials: true,
  };
}

export interface OAuthRun {
  serverUrl: string;
  /** The exchange that was answered with 401, or with 403 for want of scope. */
  challenge: Exchange;
  options: SignInOptions;
  fetch: Fetch;
  wire: WireLog;
  signal: AbortSignal;
}

/** Refreshes the tokens, or takes the user through signing in. Resolves with why that failed, or with nothing. */
export async function obtainTokens({
  serverUrl,
  challenge,
  options,
  fetch,
  wire,
  signal,
}: OAuthRun): Promise<Failure | undefined> {
  const headers = { 'www-authenticate': headerOf(challenge.http?.responseHeaders, 'www-authenticate') ?? '' };
  const wanted = extractWWWAuthenticateParams(new Response(null, { headers }));
  const isStepUp = challenge.http?.status === 403;
  const provider = new Provider(options);
  const held = options.store.load();
  const scope = isStepUp ? computeScopeUnion(held.scope, held.tokens?.scope, wanted.scope) : wanted.scope;
  // A client that registered for fewer scopes would be refused the new ones, so it registers afresh.
  const registered = held.client && 'scope' in held.client ? held.client.scope : undefined;
  if (isStepUp && registered && isStrictScopeSuperset(scope, registered))
    provider.invalidateCredentials('client');
  const recorder = new Recorder(wire, (url, init) => fetch(url, { ...init, signal }), []);
  const request = {
    serverUrl,
    scope,
    resourceMetadataUrl: wanted.resourceMetadataUrl,
    fetchFn: recorder.fetch,
  };
  const firstStep = wire.entries().at(-1)?.id ?? 0;

  try {
    if ((await auth(provider, { ...request, forceReauthorization: isStepUp })) === 'AUTHORIZED')
      return undefined;
    const url = webUrl(provider.authorizationUrl?.href ?? '');
    if (!url) {
      return refusal(
        'The sign-in address is not a web address, so it was not opened.',
        String(provider.authorizationUrl),
        'Do not trust this server.',
      );
    }
    wire.note('Sign-in page', maskParameters(url.href));
    const answer = await options.authorize(url, signal);
    wire.note('Sign-in answer', maskParameters(answer.toString()));
    if (answer.get('state') !== provider.expectedState) {
      return refusal(
        'The answer does not belong to this sign-in.',
        'Its state parameter is not the one that was sent.',
      );
    }
    const authorizationCode = answer.get('code');
    if (authorizationCode === null) {
      return refusal(
        'The sign-in was refused.',
        [answer.get('error'), answer.get('error_description')].filter(Boolean).join(': '),
      );
    }
    await auth(provider, { ...request, authorizationCode, iss: answer.get('iss') ?? undefined });
    options.store.save({ ...options.store.load(), scope: url.searchParams.get('scope') ?? undefined });
    return undefined;
  } catch (error) {
    const steps = wire.entries().filter(({ id, kind }) => id > firstStep && kind === 'http');
    return explain(error, provider, challenge, steps);
  }
}
