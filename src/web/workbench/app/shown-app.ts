// The state of one open App, from reading its resource to closing it. The user's permissions last only that long.
import type { McpUiDisplayMode } from '@modelcontextprotocol/ext-apps/app-bridge';
import { createStore, type StoreApi } from 'zustand';
import { LIMITS } from '@/core/util/limits';
import type { AppCall, AppUi, AppAction } from '@/core/apps/app-host';
import { type AppProblem, isFatal } from '@/core/apps/problem';
import type { Domain } from '@/core/apps/policy';
import { APP_SCHEME, type AppResource, readApp } from '@/core/apps/resource';
import type { Session } from '@/web/stores/session/session';

type Decision = 'refuse' | 'once' | 'while-shown';

export interface Question {
  id: number;
  action: AppAction;
  decide(decision: Decision): void;
}

interface AppState {
  resource?: AppResource;
  /** Missing until the user has seen what the App declares. */
  granted?: Domain[];
  /** Why there is no App to see. */
  failure?: AppProblem;
  warnings: AppProblem[];
  /** Oldest first. */
  questions: Question[];
  allowedTools: string[];
  hasAddedMessage?: boolean;
  height?: number;
  displayMode: McpUiDisplayMode;
  canFillScreen?: boolean;
}

export interface ShownApp {
  id: number;
  uri: string;
  call: AppCall;
  store: StoreApi<AppState>;
  ui: AppUi;
  leaveFullScreen: () => void;
  /** Reads the App's resource, and again when the server has restarted. Returns what ends that. */
  start: (onChanged: () => void) => () => void;
}

const MOST_PROBLEMS = 20;
let nextId = 1;

async function load(session: Session, uri: string, signal: AbortSignal): Promise<AppResource | AppProblem> {
  if (!uri.startsWith(APP_SCHEME)) return { code: 'not-ui-uri', uri };
  await session.opened;
  const reply = await session.client.read(uri, { signal });
  const listed = session.catalog.store.getState().resource?.items.find(({ id }) => id === uri);
  return readApp(uri, reply, listed?.definition ?? {}, new URL(location.href));
}

export function createShownApp(
  session: Session,
  uri: string,
  call: AppCall,
  addMessage: (text: string) => void,
): ShownApp {
  const store = createStore<AppState>(() => ({
    warnings: [],
    questions: [],
    allowedTools: [],
    displayMode: 'inline',
  }));
  const { getState, setState } = store;

  /** Within the user's click, or the browser would block the new tab. */
  function carryOut(action: AppAction, decision: Decision): void {
    if (action.type === 'link') open(action.url, '_blank', 'noopener,noreferrer');
    else if (action.type === 'message') {
      addMessage(action.text);
      setState({ hasAddedMessage: true });
    } else if (decision === 'while-shown') {
      setState(({ allowedTools }) => ({ allowedTools: [...allowedTools, action.tool.id] }));
      for (const other of getState().questions) if (isAllowed(other.action)) other.decide('once');
    }
  }

  const isAllowed = (action: AppAction): boolean =>
    action.type === 'tool' && getState().allowedTools.includes(action.tool.id);

  function ask(action: AppAction, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted || isAllowed(action)) return Promise.resolve(!signal.aborted);
    if (getState().questions.length >= LIMITS.appQuestions) return Promise.resolve(false);
    return new Promise((resolve) => {
      const question: Question = {
        id: nextId++,
        action,
        decide(decision) {
          const { questions } = getState();
          if (!questions.includes(question)) return;
          setState({ questions: questions.filter((other) => other !== question) });
          if (decision !== 'refuse') carryOut(action, decision);
          resolve(decision !== 'refuse');
        },
      };
      signal.addEventListener('abort', () => question.decide('refuse'));
      setState(({ questions }) => ({ questions: [...questions, question] }));
    });
  }

  function onProblem(problem: AppProblem): void {
    const { warnings, failure = problem } = getState();
    if (isFatal(problem)) return setState({ failure, displayMode: 'inline', canFillScreen: false });
    const isNew = warnings.every((other) => JSON.stringify(other) !== JSON.stringify(problem));
    if (isNew && warnings.length < MOST_PROBLEMS) setState({ warnings: [...warnings, problem] });
  }

  function start(onChanged: () => void): () => void {
    const closing = new AbortController();
    let first: string | undefined;
    const read = async (): Promise<void> => {
      const found = await load(session, uri, closing.signal);
      if (closing.signal.aborted) return;
      const version = 'code' in found ? found.code : JSON.stringify(found);
      if (first === undefined) {
        first = version;
        if ('code' in found) setState({ failure: found });
        else setState({ resource: found, granted: found.domains.length === 0 ? [] : undefined });
      } else if (version !== first) onChanged();
    };
    void read();
    const unsubscribe = session.status.subscribe((now, before) => {
      if (now.server !== before.server) void read();
    });
    return () => {
      closing.abort();
      unsubscribe();
    };
  }

  return {
    id: nextId++,
    uri,
    call,
    store,
    ui: {
      tools: () => session.catalog.store.getState().tool?.items ?? [],
      ask,
      onProblem,
      onHeight: (height) => setState({ height }),
      onDisplayMode: (displayMode) => setState({ displayMode }),
      onReady: (canFillScreen) =>
        setState(({ warnings }) => ({
          canFillScreen,
          warnings: warnings.filter(({ code }) => code !== 'silent'),
        })),
    },
    leaveFullScreen: () => setState({ displayMode: 'inline' }),
    start,
  };
}
