import type { Credentials, SignInOptions } from '@/mcp/auth/sign-in';
import { TokenFile } from './token-file';

export function inMemory(first: Credentials = {}): SignInOptions['store'] {
  let held = first;
  return { load: () => held, save: (credentials) => (held = credentials) };
}

const nobodyToAsk = (): Promise<undefined> => Promise.resolve(undefined);

/** How a command signs in with no user at hand: with what `login` left, or as a client from the environment. */
export function storedSignIn(address: string): SignInOptions | undefined {
  const {
    MCP_LAB_CLIENT_ID: clientId,
    MCP_LAB_CLIENT_SECRET: clientSecret,
    MCP_LAB_SCOPE: scope,
    MCP_LAB_ISSUER: issuer,
  } = process.env;
  const file = new TokenFile(address);
  // Refreshing sends no redirect address, but without one the flow would be that of a client with no user.
  if (file.load().tokens)
    return {
      redirectUrl: 'http://127.0.0.1/callback',
      clientId: file.clientId,
      clientSecret,
      store: file,
      authorize: nobodyToAsk,
    };
  if (!clientId || !clientSecret) return undefined;
  const store = inMemory({ client: { client_id: clientId, issuer: issuer || undefined } });
  return { clientId, clientSecret, chosenScope: () => scope || undefined, store, authorize: nobodyToAsk };
}
