import { useEffect, useState } from 'react';
import type { WireEntry, WireLog } from '@/mcp/wire-log';

/** The log is drawn this long after it changes: a reply paints first, and a flood costs a few redraws a second. */
const REDRAW_MS = 120;

/** The entries of the log, kept up to date unless it is paused. */
export function useWireEntries(wire: WireLog, isPaused: boolean): WireEntry[] {
  const [entries, setEntries] = useState(() => wire.entries());
  useEffect(() => {
    if (isPaused) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const redraw = (): void => {
      timer = undefined;
      setEntries(wire.entries());
    };
    const schedule = (): void => void (timer ??= setTimeout(redraw, REDRAW_MS));
    const unsubscribe = wire.subscribe(schedule);
    schedule();
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [wire, isPaused]);
  return entries;
}
