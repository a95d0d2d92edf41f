import type {
  OAuthClientInformationMixed,
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  OAuthTokens,
} from '@modelcontextprotocol/client';
import { randomId } from '@/core/util/random';
import type { SignInFailure } from '../failure';
import { type Credentials, type SignInOptions, typedClientId } from './sign-in';
import { secretFor } from './client-settings';

/** Thrown through the SDK's flow, to stop it. */
export class Stopped extends Error {
  constructor(readonly failure: SignInFailure) {
    super(failure.code);
  }
}

/** One pass through the SDK's OAuth flow. It keeps the verifier and what discovery found; the rest goes to `options.store`. */
export class Provider implements OAuthClientProvider {
  authorizationUrl?: URL;
  discovered?: OAuthDiscoveryState;
  /** The authorization server has said that it does not know the client that it registered. */
  hasLostClient = false;
  readonly expectedState = randomId();
  /** Silences the SDK, which logs next steps that we may not take. */
  readonly sdkLogger = {};
  private verifier = '';
  private tokensInUse?: OAuthTokens;
  /** Set where the client's secret is held back: what to say if the issuer turns out to need it. */
  private secretWithheld?: Stopped;

  constructor(private readonly options: SignInOptions) {}

  get redirectUrl(): string | undefined {
    return this.options.redirectUrl;
  }

  get clientMetadataUrl(): string | undefined {
    return typedClientId(this.options) === undefined ? this.options.clientId : undefined;
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: 'MCP Lab',
      redirect_uris: this.redirectUrl ? [this.redirectUrl] : [],
      grant_types: this.redirectUrl ? ['authorization_code', 'refresh_token'] : ['client_credentials'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  /** When this is undefined, the SDK exchanges an authorization code. */
  get prepareTokenRequest(): OAuthClientProvider['prepareTokenRequest'] {
    if (this.redirectUrl) return undefined;
    return (scope) => new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) });
  }

  /** Where no metadata names the resource, the SDK would send none. The address's query may hold a key. */
  get validateResourceURL(): OAuthClientProvider['validateResourceURL'] {
    const { resource } = this.options;
    if (resource === 'none') return () => Promise.resolve(undefined);
    // A URL would add a slash to an origin, and issuers compare it exactly.
    if (resource)
      return () => Promise.resolve(Object.defineProperty(new URL(resource), 'href', { value: resource }));
    if (this.discovered?.resourceMetadata) return undefined;
    return (server) => Promise.resolve(new URL(new URL(server).pathname, server));
  }

  state = (): string => this.expectedState;
  codeVerifier = (): string => this.verifier;
  saveCodeVerifier = (verifier: string): void => void (this.verifier = verifier);
  discoveryState = (): OAuthDiscoveryState | undefined => this.discovered;
  redirectToAuthorization = (url: URL): void => void (this.authorizationUrl = url);
  tokens = (): OAuthTokens | undefined => (this.tokensInUse = this.options.store.load().tokens);
  saveTokens = (tokens: OAuthTokens): void => this.update({ tokens, obtainedAt: Date.now() });
  saveClientInformation = (client: OAuthClientInformationMixed): void => this.update({ client });

  /** The specification forbids signing in unless the issuer declares PKCE, and the SDK does not check that. */
  saveDiscoveryState(state: OAuthDiscoveryState): void {
    this.discovered = state;
    const metadata = state.authorizationServerMetadata;
    if (metadata && this.redirectUrl && !metadata.code_challenge_methods_supported?.includes('S256'))
      throw new Stopped({ code: 'sign-in-no-pkce', issuer: metadata.issuer });
  }

  /** A client that the user typed in belongs to the first issuer that it was used with. */
  clientInformation(context?: { issuer: string }): OAuthClientInformationMixed | undefined {
    const { client } = this.options.store.load();
    const id = typedClientId(this.options);
    if (id === undefined) return client;
    const bound = client?.client_id === id ? client.issuer : undefined;
    const issuer = context?.issuer ?? bound;
    if (bound === undefined) this.update({ client: { client_id: id, issuer } });
    else if (issuer && issuer !== bound)
      throw new Stopped({ code: 'sign-in-new-issuer', was: bound, now: issuer });
    const secret = secretFor(this.options, issuer);
    if (this.options.clientSecret && !secret && issuer) {
      const was = this.options.secretIssuer ?? '';
      this.secretWithheld = new Stopped({ code: 'sign-in-new-issuer', was, now: issuer });
      // A client with a user may be a public one, which needs no secret.
      if (!this.redirectUrl) throw this.secretWithheld;
    }
    return { client_id: id, client_secret: secret, issuer };
  }

  invalidateCredentials(what: string): void {
    if (what === 'all' || what === 'client') {
      // The tokens stay, since they may work once the issuer is named.
      if (this.secretWithheld) throw this.secretWithheld;
      this.forgetRegistration();
    }
    // Another tab may have stored new tokens meanwhile.
    const isRefused = this.options.store.load().tokens?.access_token === this.tokensInUse?.access_token;
    if ((what === 'all' || what === 'tokens') && isRefused) this.update({ tokens: undefined });
  }

  forgetRegistration(): void {
    if (typedClientId(this.options) !== undefined) return;
    this.hasLostClient = true;
    this.update({ client: undefined });
  }

  update(change: Credentials): void {
    this.options.store.save({ ...this.options.store.load(), ...change });
  }
}
