// The servers of a conversation: its own, which is in the top bar, and those that the user has added.
import { shallow } from 'zustand/shallow';
import { createContext, useContext } from 'react';
import { labelsOf } from '@/engines/chat/server-labels';
import type { Source } from '@/engines/chat/tools';
import { causeOf } from '@/core/explain/failures';
import { LIMITS } from '@/core/util/limits';
import { HELPDESK_ADDRESS } from '@/core/mcp';
import { isLoaded, type Lists } from '@/web/stores/session/catalog';
import { addedServers } from '@/web/stores/conversation';
import { launchProblem, startSessionWith } from '@/web/stores/servers/current-server';
import { offeredAs } from '@/web/stores/servers/launch';
import { PLAYGROUND, SHARED } from '@/web/stores/playground';
import { missingAddressPart, addressLabel } from '@/web/stores/servers/server-address';
import { servers } from '@/web/stores/servers/servers';
import type { Session } from '@/web/stores/session/session';
import { sessionOf, useSessions } from '@/web/stores/session/sessions';
import { usePlaygroundRunner } from '@/web/workbench/live-code/playground-runner';

/** It is still connecting while it has neither a problem nor its whole list of tools. */
export interface ChatServer extends Source {
  label: string;
  session?: Session;
  instructions?: string;
  lists: Lists;
  /** Why nothing of it can be used. */
  problem?: string;
  /** A note on one that can be used. */
  caveat?: string;
}

const NO_LISTS: Lists = {};

const nameOf = (key: string): string =>
  key === PLAYGROUND
    ? 'Playground'
    : (offeredAs(key)?.name ??
      sessionOf(key)?.client.server?.name ??
      servers.get(key)?.name ??
      addressLabel(key));

/** What to call each of these servers, by its key. */
export function labelsByKey(keys: string[]): Map<string, string | undefined> {
  const labels = labelsOf(keys.map((key) => ({ name: nameOf(key), address: addressLabel(key) })));
  return new Map(keys.map((key, index) => [key, labels[index]]));
}

/**
 * Why Chat does not connect to a server by itself. Like a link, it needs one that this browser has connected
 * to before.
 */
function whyNotConnected(key: string): string | undefined {
  if (key !== HELPDESK_ADDRESS && !offeredAs(key) && !servers.get(key)?.connectedAt)
    return 'Connect to it once in the top bar.';
  return launchProblem(key) ?? missingAddressPart(key);
}

export function connectAdded(key: string): void {
  if (whyNotConnected(key) === undefined) startSessionWith(key);
}

function playgroundState(): Pick<ChatServer, 'session' | 'problem' | 'caveat'> {
  const { runner, starterId } = usePlaygroundRunner.getState();
  if (!runner) return {};
  const { session, phase, problem } = runner.store.getState();
  if (phase === 'waiting' && starterId?.startsWith(SHARED))
    return { problem: 'Its code came from a link, and does not run until you press Run there.' };
  if (phase === 'stopped') return { problem: `Its code was stopped. ${problem?.message ?? ''}` };
  if (phase !== 'failed') return { session };
  return session
    ? { session, caveat: 'Its latest code does not start, so this is the last code that ran.' }
    : { problem: `Its code does not start. ${problem?.message ?? ''}` };
}

function stateOfAdded(key: string): Pick<ChatServer, 'session' | 'problem' | 'caveat'> {
  if (key === PLAYGROUND) return playgroundState();
  const session = sessionOf(key);
  return session ? { session } : { problem: whyNotConnected(key) };
}

function chatServerOf(home: Session, key: string, label = nameOf(key)): ChatServer {
  const isAdded = key !== home.key;
  const state = isAdded ? stateOfAdded(key) : { session: home };
  const { server, failure } = state.session?.status.getState() ?? {};
  return {
    ...state,
    key,
    name: nameOf(key),
    label,
    isAdded,
    instructions: server?.instructions,
    lists: state.session?.catalog.store.getState() ?? NO_LISTS,
    problem: state.problem ?? (failure && !server ? causeOf(failure) : undefined),
  };
}

/** The conversation's own server comes first. */
export function chatServersOf(home: Session): ChatServer[] {
  const keys = [...new Set([home.key, ...(addedServers.get(home.key) ?? [])])].slice(0, LIMITS.chatServers);
  return Array.from(labelsByKey(keys), ([key, label]) => chatServerOf(home, key, label));
}

export const isConnecting = ({ problem, lists }: ChatServer): boolean =>
  problem === undefined && !isLoaded(lists.tool);

interface Store {
  subscribe: (listener: () => void) => () => void;
}

export interface WatchedChatServers extends Store {
  /** The same list until something in it changes. */
  get: () => ChatServer[];
}

export function watchChatServers(home: Session): WatchedChatServers {
  let last: ChatServer[] = [];
  const get = (): ChatServer[] => {
    const now = chatServersOf(home);
    if (now.length !== last.length || now.some((chatServer, index) => !shallow(chatServer, last[index])))
      last = now;
    return last;
  };
  const subscribe = (listener: () => void): (() => void) => {
    const stops = new Map<Store, () => void>();
    const onChange = (): void => {
      follow();
      listener();
    };
    const follow = (): void => {
      const { runner } = usePlaygroundRunner.getState();
      const stores: Store[] = [addedServers, servers, useSessions, usePlaygroundRunner];
      if (runner) stores.push(runner.store);
      for (const { session } of get()) if (session) stores.push(session.status, session.catalog.store);
      for (const store of stores) if (!stops.has(store)) stops.set(store, store.subscribe(onChange));
    };
    follow();
    return () => stops.forEach((stop) => stop());
  };
  return { get, subscribe };
}

/** Empty while the conversation is only read. */
export const ChatServersContext = createContext<ChatServer[]>([]);

export const useChatServers = (): ChatServer[] => useContext(ChatServersContext);

/** Also for a server that has since left the conversation. */
export function useLabelOf(): (key: string) => string {
  const chatServers = useChatServers();
  return (key) =>
    chatServers.find((chatServer) => chatServer.key === key)?.label ??
    labelsByKey([...chatServers.map((chatServer) => chatServer.key), key]).get(key) ??
    key;
}

/** The server that a call or an input names. With no name, that is the conversation's own. */
export const chatServerNamed = (
  chatServers: ChatServer[],
  server: string | undefined,
): ChatServer | undefined =>
  chatServers.find(({ key, isAdded }) => (server === undefined ? !isAdded : key === server));
