import type { JsonObject } from '@/lib/json';
import { findItem } from '@/stores/session/catalog';
import { draftId, replaceDraft, type Selection } from '@/stores/drafts';
import { startRun } from '@/stores/session/start-run';
import { useSession } from '@/workbench/session-context';
import type { OnView } from '@/workbench/view';

/** Opens a prompt in the explorer. Given arguments, it fills them in and repeats the Get. */
export function useOpenPrompt(onView: OnView): (name: string, args?: JsonObject) => void {
  const { key, connection, runs, catalog } = useSession();
  return (id, args) => {
    const selection: Selection = { kind: 'prompt', id };
    const item = findItem(catalog.store.getState(), selection);
    if (item && args) {
      replaceDraft(draftId(key, selection), JSON.stringify(args));
      void startRun(connection, runs, item, JSON.stringify(args));
    }
    onView({ selection });
  };
}
