import { createStore, type StoreApi } from 'zustand';
import { type JsonObject, objectOf, stringOf, stringsOf } from '@/lib/json';
import { APPS } from '@/mcp/apps/extension';
import { Connection, type Remarks, type ServerOptions } from '@/mcp/session/connection';
import type { ServerInfo } from '@/mcp/session/server-info';
import type { ItemKind } from '@/mcp/primitives/items';
import type { Failure } from '@/mcp/failure';
import type { Unsuccessful } from '@/mcp/rpc/reply';
import { taskDeciderOf } from '@/mcp/tasks/extension';
import type { Exchange } from '@/mcp/wire/exchange';
import { type Catalog, createCatalog } from './catalog';
import { createQuestions, type Questions } from './questions';
import { createRuns, type Runs } from './runs';

/** With neither `server` nor `failure`, it is still connecting. */
export interface Status {
  server?: ServerInfo;
  failure?: Failure;
  remarks: Remarks;
  /** Subscribed URIs that the server left out of its acknowledgement. */
  unaccepted?: string[];
}

/** One connection and all the state that belongs to it. */
export interface Session {
  /** Names the server in storage and links: its public address, or a name such as `playground`. */
  key: string;
  connection: Connection;
  status: StoreApi<Status>;
  catalog: Catalog;
  runs: StoreApi<Runs>;
  questions: Questions;
  /** For each subscribed URI, how many updates have come. */
  subscriptions: StoreApi<Map<string, number>>;
  /** The entry that the wire panel shows in full. */
  wireFocus: StoreApi<{ entry?: Exchange }>;
  /** Resolves once the first attempt to connect is over. */
  opened: Promise<void>;
  close(): void;
}

const CHANGED_LISTS = new Map<string, ItemKind>([
  ['notifications/prompts/list_changed', 'prompt'],
  ['notifications/tools/list_changed', 'tool'],
  ['notifications/resources/list_changed', 'resource'],
]);

/** Starts connecting at once. Pass the `runs` of an earlier session with the same server to keep them. */
export function openSession(key: string, options: ServerOptions, runs = createRuns()): Session {
  const status = createStore<Status>(() => ({ remarks: {} }));
  const subscriptions = createStore(() => new Map<string, number>());
  const questions = createQuestions();

  function onNotification(method: string, params: JsonObject): void {
    const changed = CHANGED_LISTS.get(method);
    if (changed) catalog.reload(changed);
    const subscribed = subscriptions.getState();
    if (method === 'notifications/resources/updated') {
      // An update may name a resource below the one that was subscribed to.
      const concerns = (uri: string): boolean =>
        `${stringOf(params.uri)}/`.startsWith(uri.replace(/\/?$/, '/'));
      subscriptions.setState(
        new Map(Array.from(subscribed, ([uri, count]) => [uri, concerns(uri) ? count + 1 : count])),
        true,
      );
    } else if (method === 'notifications/subscriptions/acknowledged') {
      const accepted = stringsOf(objectOf(params.notifications).resourceSubscriptions);
      status.setState({ unaccepted: [...subscribed.keys()].filter((uri) => !accepted.includes(uri)) });
    }
  }

  function refresh(): void {
    status.setState({ server: connection.server });
    catalog.reload();
  }

  const connection: Connection = new Connection({
    ...options,
    extensions: [APPS],
    ask: questions.ask,
    events: {
      onNotification,
      onStale: refresh,
      onRemark: (change) => status.setState(({ remarks }) => ({ remarks: { ...remarks, ...change } })),
    },
  });
  const catalog = createCatalog(connection);
  const opened = connection.open().then((failure) => {
    if (failure) return status.setState({ failure });
    refresh();
    if (taskDeciderOf(connection)) void import('./kept-tasks').then(({ keepTasks }) => keepTasks(session));
  });

  const session: Session = {
    key,
    connection,
    status,
    catalog,
    runs,
    questions,
    subscriptions,
    wireFocus: createStore(() => ({})),
    opened,
    close() {
      connection.close();
      for (const { answer } of questions.store.getState()) answer({ action: 'cancel' });
    },
  };
  return session;
}

/** Resolves with the server's refusal, if there was one. */
export async function setSubscribed(
  { connection, subscriptions }: Session,
  uri: string,
  isSubscribed: boolean,
): Promise<Unsuccessful | undefined> {
  const mark = (isOn: boolean): void => {
    const all = new Map(subscriptions.getState());
    if (isOn) all.set(uri, 0);
    else all.delete(uri);
    subscriptions.setState(all, true);
  };
  mark(isSubscribed);
  const refusal = await connection.live.setSubscribed(uri, isSubscribed);
  if (refusal) mark(false);
  return refusal;
}
