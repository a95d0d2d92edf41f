import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { AppHost } from '@/core/apps/app-host';
import { useIsDark } from '@/web/stores/preferences';
import { useLength } from '@/web/ui/layout/use-width';
import { useSession } from '../session-context';
import { openAppFrame } from './app-frame';
import { hostContextOf, MOST_HEIGHT } from './host-context';
import type { ShownApp } from './shown-app';

/** Until the App says what it needs. */
const FIRST_HEIGHT = 240;

/** The App itself, running. */
export function AppView({ app }: { app: ShownApp }): ReactNode {
  const { client } = useSession();
  const box = useRef<HTMLDivElement>(null);
  const host = useRef<AppHost>(undefined);
  const { height = FIRST_HEIGHT, displayMode } = useStore(app.store);
  const isDark = useIsDark();
  const width = useLength(box, 'offsetWidth');
  const boxHeight = useLength(box, 'offsetHeight');

  // A layout effect ends while the frame is still in the page, so the App can be told.
  useLayoutEffect(() => {
    const { resource, granted } = app.store.getState();
    if (!box.current || !resource || !granted) return undefined;
    const started = new AppHost(client, app.call, granted, hostContextOf(box.current, 'inline'), app.ui);
    host.current = started;
    return openAppFrame(box.current, started, {
      html: resource.html,
      granted,
      onMissing: () => app.ui.onProblem({ code: 'no-frame' }),
    });
  }, [app, client]);

  useEffect(() => {
    // A hidden App has no size to report.
    if (box.current?.offsetWidth) host.current?.setContext(hostContextOf(box.current, displayMode));
  }, [displayMode, isDark, width, boxHeight]);

  return (
    <div role="group" aria-label="The App’s page" tabIndex={0} className="min-h-0 flex-auto overflow-y-auto">
      <div
        ref={box}
        style={{ height: displayMode === 'fullscreen' ? '100%' : Math.min(height, MOST_HEIGHT) }}
      />
    </div>
  );
}
