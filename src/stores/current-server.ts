// The server in the top bar, which Explore and Chat share.
import { create } from 'zustand';
import { maskParameters } from '@/lib/secret-names';
import { HELPDESK_ADDRESS, publicAddress, readAddress, isStdioAddress, webUrl } from '@/mcp/address';
import { MASK } from '@/lib/secrets';
import type { ConnectionOptions } from '@/mcp/session/connection';
import type { Header } from '@/mcp/protocol';
import { fetchFromCommand, relayFetch } from '@/mcp/transport/relay';
import { HELPDESK_URL, helpdeskFetch } from '@/builtin/in-worker';
import { launchedServer, launchToken } from './launch';
import { preferences } from './preferences';
import { secretsOf, servers, updateSecrets, updateServer } from './servers';
import { openSession, type Session } from './session';
import { signInOptions } from './sign-in';

/** With an address and no session, the page is waiting for Connect. */
export interface CurrentServer {
  address: string;
  session?: Session;
  /** Why the address cannot be used. */
  problem?: string;
}

export const useCurrentServer = create<CurrentServer>(() => ({ address: '' }));

/**
 * Chromium holds a request back while a GET of the same address is writing to its cache, so those bypass it.
 * A POST does not: with `no-store` each one would also repeat its CORS preflight.
 */
const fetchDirectly: ConnectionOptions['fetch'] = (address, init) =>
  fetch(address, { ...init, cache: init?.method === 'POST' ? 'default' : 'no-store', credentials: 'omit' });

function connectionOptions(key: string): ConnectionOptions {
  const { dialect, silenceMs } = servers.get(key) ?? {};
  const launch = launchToken();
  if (key === HELPDESK_ADDRESS) return { url: HELPDESK_URL, fetch: helpdeskFetch, dialect, silenceMs };
  if (isStdioAddress(key)) {
    return {
      url: new URL('/stdio', location.href).href,
      fetch: (url, init) => fetchFromCommand(String(url), launch ?? '', init),
      dialect,
      silenceMs,
    };
  }
  const { url = key, token, headers = [] } = secretsOf(key);
  const bearer: Header[] = token ? [['Authorization', `Bearer ${token}`]] : [];
  return {
    url,
    fetch: fetchDirectly,
    relay: launch === undefined ? undefined : relayFetch(launch),
    page: new URL(location.href),
    headers: [...headers.filter(([, value]) => value !== ''), ...bearer],
    signIn: signInOptions(key),
    dialect,
    silenceMs,
  };
}

/** Closes the connection, and leaves the address in the field. */
export function disconnect(address = useCurrentServer.getState().address, problem?: string): void {
  useCurrentServer.getState().session?.close();
  useCurrentServer.setState({ address, problem }, true);
}

export function connect(typed: string): void {
  const { url, problem } = readAddress(typed);
  if (url === undefined) return disconnect(typed, problem);
  if (isStdioAddress(url) && url !== launchedServer()) {
    return disconnect(
      url,
      'This address stands for a process that the mcp-lab command started, and it is not the one running now. In a terminal, run: mcp-lab -- node server.js',
    );
  }
  const key = publicAddress(url);
  if (url !== key) updateSecrets(key, { url });
  const previous = useCurrentServer.getState().session;
  previous?.close();
  const session = openSession(key, connectionOptions(key), previous?.key === key ? previous.runs : undefined);
  useCurrentServer.setState({ address: key, session }, true);
  void session.opened.then(() => {
    const { server } = session.connection;
    if (!server) return;
    updateServer(key, { name: servers.get(key)?.name ?? server.name, connectedAt: Date.now() });
    preferences.set('server', key);
  });
}

/** The address as the field shows it: with its secret parameters, masked. */
export function shownAddress(address: string): string {
  const { url } = secretsOf(address);
  return url === undefined ? address : maskParameters(url);
}

/** Turns what is in the field into an address. Unless that is just what was shown, its secret parameters, or their absence, now hold. */
export function addressFromField(text: string): string {
  const { address } = useCurrentServer.getState();
  if (text === shownAddress(address)) return address;
  const url = webUrl(readAddress(text).url ?? '');
  if (!url) return text;
  const held = webUrl(secretsOf(address).url ?? '');
  for (const [name, value] of Array.from(url.searchParams)) {
    if (value !== MASK) continue;
    // A masked value stands for the real one, which only the same origin may have.
    const real = held?.origin === url.origin ? held.searchParams.get(name) : null;
    if (real === null) url.searchParams.delete(name);
    else url.searchParams.set(name, real);
  }
  if (secretsOf(url.href).url !== undefined) updateSecrets(url.href, { url: undefined });
  return url.href;
}

/** Closing the tab ends the session, and a hidden tab gives up its share of the command's connections. */
export function followPageLife(): void {
  addEventListener('pagehide', () => useCurrentServer.getState().session?.close());
  addEventListener('pageshow', ({ persisted }) => {
    const { session } = useCurrentServer.getState();
    if (persisted && session) connect(session.key);
  });
  document.addEventListener('visibilitychange', () => {
    const { session } = useCurrentServer.getState();
    const usesCommand = session?.connection.isRelayed || isStdioAddress(session?.key ?? '');
    if (usesCommand) session?.connection.live.setResting(document.hidden);
  });
}
