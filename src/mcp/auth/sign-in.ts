import { type OAuthClientInformationMixed, type OAuthTokens, isSpecType } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { headerOf, type Exchange } from '../wire/exchange';

const { OAuthTokens: isTokens, OAuthClientInformation: isClient } = isSpecType;

export const credentialsSchema = z.object({
  tokens: z.custom<OAuthTokens>(isTokens).optional(),
  client: z.custom<OAuthClientInformationMixed>(isClient).optional(),
  /** What was asked for last time: a token response need not repeat it. */
  scope: z.string().optional(),
});
export type Credentials = z.infer<typeof credentialsSchema>;

export interface SignInOptions {
  redirectUrl: string;
  clientId?: string;
  clientSecret?: string;
  store: { load(): Credentials; save(credentials: Credentials): void };
  /** Takes the user to the sign-in page, and resolves with the parameters of the redirect back. */
  authorize(url: URL, signal: AbortSignal): Promise<URLSearchParams>;
}

/** Whether new tokens could turn this answer into a success. */
export function isChallenge(entry: Exchange | undefined): entry is Exchange {
  const http = entry?.http;
  const wantsScope = headerOf(http?.responseHeaders, 'www-authenticate')?.includes('insufficient_scope');
  return http?.status === 401 || (http?.status === 403 && wantsScope === true);
}
