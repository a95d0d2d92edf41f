import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { isObject } from '@/lib/json';
import { headerOf, type HttpRecord } from '../wire/exchange';

/** The SDK checked the rest before it was stored. Its schemas would add to the first load. */
const having = (field: string) => (value: unknown) => isObject(value) && typeof value[field] === 'string';

export const credentialsSchema = z.object({
  tokens: z.custom<OAuthTokens>(having('access_token')).optional(),
  client: z.custom<OAuthClientInformationMixed>(having('client_id')).optional(),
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
export function isChallenge(http: HttpRecord | undefined): http is HttpRecord {
  const wantsScope = headerOf(http?.responseHeaders, 'www-authenticate')?.includes('insufficient_scope');
  return http?.status === 401 || (http?.status === 403 && wantsScope === true);
}
