// The page's side of the `mcp-lab` command that may have served it.
import { z } from 'zod';
import { objectOf, parseJson, stringOf } from '@/lib/json';
import { HELPDESK_ADDRESS, publicAddress } from '@/mcp/address';
import { fetchFromCommand } from '@/mcp/transport/relay';
import type { SavedServer } from './servers';
import { Collection } from './storage';

// In local storage, so that a second tab works too. The origin includes the port, so each launch has its own.
const launches = new Collection('launch', z.string());

export const launchToken = (): string | undefined => launches.get('token');
export const launchedServer = (): string | undefined => launches.get('server');

/** The saved servers, and the one that the command was started for, which outlives an erasing. */
export function withLaunchedServer(saved: [string, SavedServer][]): [string, SavedServer][] {
  const launched = launchedServer();
  const isListed = !launched || launched === HELPDESK_ADDRESS || saved.some(([key]) => key === launched);
  return isListed ? saved : [[launched, { name: 'From the command line' }], ...saved];
}

/** Keeps the token if the command knows it, and resolves with the server that the command was started for. */
export async function acceptToken(token: string): Promise<string | undefined> {
  try {
    const response = await fetchFromCommand('/launch', token);
    const server = stringOf(objectOf(parseJson(await response.text())).server);
    if (server === undefined) return undefined;
    launches.set('token', token);
    launches.set('server', publicAddress(server));
    return server;
  } catch {
    // A link from an earlier launch, or to a static host: it is then an ordinary link.
    return undefined;
  }
}
