import { useEffect, useEffectEvent, useState } from 'react';
import { useStore } from 'zustand';
import { warmUp } from '@/engines/sandbox/sandbox';
import type { Runner } from './runner';
import type { Item } from '@/core/mcp';
import { usePython } from '@/web/environment/python-files';
import { selectionKey } from '@/web/stores/drafts';
import type { Session } from '@/web/stores/session/session';
import type { View } from '../view';

const TYPING_DEBOUNCE_MS = 400;

/**
 * Runs the code at once, and again after each pause in typing. With `waitsForRun`, the first run is left to
 * the function that this returns. The server ends with the component, unless it `outlives` it.
 * Without code, nothing runs or loads. The language is the runner's.
 */
export function useLiveCode(
  runner: Runner,
  code: string | undefined,
  waitsForRun: boolean,
  outlives = false,
): () => void {
  const run = (): void => void (code !== undefined && runner.run(code));
  const runIfChanged = useEffectEvent(() => runner.source !== code && run());
  useEffect(() => {
    if (code === undefined) return undefined;
    if (runner.source === undefined && waitsForRun) return warmUp(runner.setup.language);
    const timer = setTimeout(runIfChanged, runner.source === undefined ? 0 : TYPING_DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [runner, code, waitsForRun]);
  const runIfFailed = useEffectEvent(() => runner.store.getState().phase === 'failed' && run());
  // Code that failed for want of Python's files runs once they have come.
  useEffect(() => usePython.subscribe(({ state }) => state === 'ready' && runIfFailed()), []);
  useEffect(() => (outlives ? undefined : () => runner.stop()), [runner, outlives]);
  return run;
}

/** Until the learner picks something, an item is picked for them, and kept for as long as it exists. */
export function useOfferedView(session: Session): [view: View, onView: (view: View) => void] {
  const [chosen, setChosen] = useState<View>();
  const [offeredKey, setOfferedKey] = useState<string>();
  const { prompt, tool, resource } = useStore(session.catalog.store);
  // Tools count only once the prompts have loaded, and resources after both, so that the pick does not race.
  const items: Item[] = prompt
    ? [...prompt.items, ...(tool ? [...tool.items, ...(resource?.items ?? [])] : [])]
    : [];
  const offered = items.find((item) => selectionKey(item) === offeredKey) ?? items[0];
  const key = offered && selectionKey(offered);
  if (key !== offeredKey) setOfferedKey(key);
  return [chosen ?? { selection: offered }, setChosen];
}
