import { useCallback, useSyncExternalStore } from 'react';
import type { Runs } from '@/stores/runs';
import { useSession } from './session-context';

/** The session's runs. A new one is drawn a task late, since React would otherwise draw it before its request has left. */
export function useRuns(): Runs {
  const { runs } = useSession();
  const subscribe = useCallback(
    (redraw: () => void) =>
      runs.subscribe((now, before) => (now.all[0]?.id === before.all[0]?.id ? redraw() : setTimeout(redraw))),
    [runs],
  );
  return useSyncExternalStore(subscribe, runs.getState);
}
