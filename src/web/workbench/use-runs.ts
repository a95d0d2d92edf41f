import { useCallback, useSyncExternalStore } from 'react';
import { type Runs, runsOf } from '@/web/stores/session/runs';
import { useSession } from './session-context';

/** A reply that comes within this time is drawn with no wait before it, which saves a render and a frame. */
const QUICK_REPLY_MS = 50;

/** Only a first run may be drawn late. Otherwise the earlier result would be mistaken for the new one. */
function startsFirstRun(now: Runs, before: Runs): boolean {
  const [newest] = now.all;
  return newest !== undefined && runsOf(before, newest.item).length === 0;
}

/** The session's runs, as they are to be drawn. */
export function useRuns(): Runs {
  const { runs } = useSession();
  const subscribe = useCallback(
    (redraw: () => void) =>
      runs.subscribe((now, before) =>
        startsFirstRun(now, before) ? setTimeout(redraw, QUICK_REPLY_MS) : redraw(),
      ),
    [runs],
  );
  return useSyncExternalStore(subscribe, runs.getState);
}
