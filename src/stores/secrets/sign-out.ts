// Signing out is a time on the server's record. Each tab sees it, and gives up what it holds from before then.
import { explainRevocation } from '@/explain/sign-in-failures';
import { pause } from '@/lib/async';
import type { Revocation } from '@/mcp/auth/revoke';
import { typedClientId } from '@/mcp/auth/sign-in';
import { RelayFallback } from '@/mcp/transport/relay-fallback';
import { disconnect, remoteServer, useCurrentServer } from '../servers/current-server';
import { notify } from '../notices';
import { secretsOf, servers, updateSecrets, updateServer } from '../servers/servers';
import { endSession, sessionOf } from '../session/sessions';

const PATIENCE_MS = 5000;

export const signOut = (key: string): void => updateServer(key, { signedOutAt: Date.now() });

async function giveUp(key: string): Promise<void> {
  const { credentials: { tokens, client } = {}, clientSecret } = secretsOf(key);
  const { fetch, relay, signIn } = remoteServer(key);
  const isTyped = typedClientId(signIn) !== undefined;
  const connection = sessionOf(key)?.connection;
  if (useCurrentServer.getState().address === key) disconnect();
  else endSession(key);
  // A typed client stays bound to its issuer.
  updateSecrets(key, { credentials: isTyped ? { client } : undefined });

  // The session's goodbye needs the token that is about to be revoked.
  await Promise.race([connection?.goodbye, pause(PATIENCE_MS)]);
  const revoking = import('@/mcp/auth/revoke').then(({ revoke }) =>
    revoke(
      { tokens, client: client && isTyped ? { ...client, client_secret: clientSecret } : client },
      { fetch: new RelayFallback(fetch, relay).fetch, tap() {}, silenceMs: PATIENCE_MS },
    ),
  );
  const outcome = tokens ? explainRevocation(await revoking.catch((): Revocation => 'failed')) : '';
  notify(`You are signed out of ${servers.get(key)?.name ?? key}, in every tab. ${outcome}`.trim());
}

export function followSignOuts(): void {
  const startedAt = Date.now();
  const followed = new Map<string, number>();
  const follow = (): void => {
    for (const [key, { signedOutAt = 0 }] of servers.all()) {
      if (signedOutAt <= (followed.get(key) ?? 0)) continue;
      followed.set(key, signedOutAt);
      const { tokens, obtainedAt = 0 } = secretsOf(key).credentials ?? {};
      // Remembered tokens are shared, so another tab may have removed them already.
      const isAffected = tokens ? obtainedAt < signedOutAt : signedOutAt > startedAt && sessionOf(key);
      if (isAffected) void giveUp(key);
    }
  };
  servers.subscribe(follow);
  follow();
}
