import { AppWindow, Maximize2, Minimize2, RotateCw, X } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { explainAppProblem, LEAK_WARNING } from '@/core/explain/apps';
import { textPart } from '@/engines/chat/conversation';
import type { AppCall } from '@/core/apps/app-host';
import type { Domain } from '@/core/apps/policy';
import { addEntry } from '@/web/stores/conversation';
import { usualServer } from '@/web/stores/servers/current-server';
import { IconButton } from '@/web/ui/button';
import { Loading } from '@/web/ui/empty-state';
import { FailureView } from '@/web/ui/failure-view';
import { useStableCallback } from '../form/use-stable-callback';
import { useSession } from '../session-context';
import { AppView } from './app-view';
import { ApprovalCard } from './approval-card';
import { DomainsQuestion } from './domains-question';
import { AppNotes } from './app-notes';
import { createShownApp, type ShownApp } from './shown-app';

interface AppPanelProps extends AppCall {
  uri: string;
  /** Called after a message of the App's has been added to the conversation. */
  onMessage?: () => void;
  onClose: () => void;
}

function AppBody({ app }: { app: ShownApp }): ReactNode {
  const { resource, granted, failure, questions } = useStore(app.store);
  const [question] = questions;
  if (failure)
    return (
      <div className="overflow-y-auto p-3">
        <FailureView failure={explainAppProblem(failure)} />
      </div>
    );
  if (!resource) return <Loading>Reading the App</Loading>;
  const grant = (domains: Domain[]): void => app.store.setState({ granted: domains });
  if (!granted) return <DomainsQuestion domains={resource.domains} onAnswer={grant} />;
  return (
    <>
      {question && <ApprovalCard key={question.id} question={question} waiting={questions.length - 1} />}
      <AppView app={app} />
      <p className="shrink-0 border-t px-3 py-1 text-xs text-muted">{LEAK_WARNING}</p>
    </>
  );
}

/** The top layer lifts the panel over the page without moving its frame, which would reload the App. */
function useFullScreen(panel: RefObject<HTMLElement | null>, isOn: boolean, leave: () => void): void {
  useLayoutEffect(() => {
    const element = panel.current;
    if (!isOn || !element) return undefined;
    element.showPopover();
    const onFocus = ({ target }: FocusEvent): void => {
      if (target instanceof Element && !element.contains(target) && !target.closest('dialog')) leave();
    };
    addEventListener('focusin', onFocus);
    return () => removeEventListener('focusin', onFocus);
  }, [panel, isOn, leave]);
}

interface FrameProps {
  app: ShownApp;
  onReload: () => void;
  onClose: () => void;
}

function Frame({ app, onReload, onClose }: FrameProps): ReactNode {
  const panel = useRef<HTMLElement>(null);
  const { displayMode, canFillScreen, height } = useStore(app.store);
  const isFull = displayMode === 'fullscreen';
  useFullScreen(panel, isFull, app.leaveFullScreen);
  // The button that led here has gone.
  useEffect(() => {
    if (document.activeElement?.matches('body, [inert] *')) panel.current?.focus({ preventScroll: true });
  }, []);
  // In a short pane it would open below the fold.
  const hasSize = height !== undefined;
  useEffect(() => {
    if (hasSize && panel.current === document.activeElement)
      panel.current?.scrollIntoView({ block: 'nearest' });
  }, [hasSize]);
  return (
    <section
      ref={panel}
      aria-label="App"
      tabIndex={-1}
      popover={isFull ? 'manual' : undefined}
      onKeyDown={({ key }) => key === 'Escape' && app.leaveFullScreen()}
      className={`flex min-h-0 flex-col bg-surface text-ink outline-none ${isFull ? 'size-full' : ''}`}
    >
      <div className="flex h-9 shrink-0 items-center gap-2 border-b pr-1.5 pl-3">
        <AppWindow size={14} aria-hidden className="shrink-0 text-accent" />
        <span className="shrink-0 text-xs font-semibold">The server’s App</span>
        <span className="min-w-0 flex-1 truncate font-mono text-xs text-muted">{app.uri}</span>
        <div className="flex">
          <IconButton inPalette icon={RotateCw} label="Reload the App" onClick={onReload} />
          {(canFillScreen || isFull) && (
            <IconButton
              inPalette
              icon={isFull ? Minimize2 : Maximize2}
              label={isFull ? 'Leave full screen' : 'Full screen'}
              onClick={() => app.store.setState({ displayMode: isFull ? 'inline' : 'fullscreen' })}
            />
          )}
          <IconButton inPalette icon={X} label="Close the App" onClick={onClose} />
        </div>
      </div>
      <AppBody app={app} />
      <AppNotes app={app} />
    </section>
  );
}

function Showing({
  uri,
  tool,
  argumentsJson,
  reply,
  onMessage,
  ...actions
}: AppPanelProps & { onReload: () => void }): ReactNode {
  const session = useSession();
  const addMessage = useStableCallback((text: string) => {
    // The playground has no conversation of its own: Chat shows that of the server in the top bar.
    const home = usualServer();
    const server = home === session.key ? undefined : session.key;
    addEntry(home, { type: 'typed', name: uri, server, parts: [textPart(text, 'user')] });
    onMessage?.();
  });
  const app = useMemo(
    () => createShownApp(session, uri, { tool, argumentsJson, reply }, addMessage),
    [session, uri, tool, argumentsJson, reply, addMessage],
  );
  const onChanged = useStableCallback(actions.onReload);
  useEffect(() => app.start(onChanged), [app, onChanged]);
  return <Frame key={app.id} app={app} {...actions} />;
}

export default function AppPanel(props: AppPanelProps): ReactNode {
  const [reloads, setReloads] = useState(0);
  return <Showing key={reloads} {...props} onReload={() => setReloads(reloads + 1)} />;
}
