import { createStore, type StoreApi } from 'zustand';
import { throttled } from '@/lib/async';
import type { Connection } from '@/mcp/connection';
import type { Item, ItemKind, Prompt, Resource, Tool } from '@/mcp/items';
import { type Listing, loadList, PROMPTS, RESOURCES, TEMPLATES, TOOLS } from '@/mcp/lists';
import type { Selection } from './drafts';

/** A list is missing until it has loaded. */
export interface Lists {
  prompt?: Listing<Prompt>;
  tool?: Listing<Tool>;
  resource?: Listing<Resource>;
}

export interface Catalog {
  store: StoreApi<Lists>;
  /** Reloads one list, or all. */
  reload(kind?: ItemKind): void;
}

/** A server that announces a change after every list request must not keep the page busy. */
const RELOAD_REST_MS = 200;

async function loadResources(connection: Connection): Promise<Listing<Resource>> {
  const [fixed, templates] = await Promise.all([
    loadList(connection, RESOURCES),
    loadList(connection, TEMPLATES),
  ]);
  return {
    items: [...fixed.items, ...templates.items],
    faults: [...fixed.faults, ...templates.faults],
    trouble: fixed.trouble ?? templates.trouble,
    entry: fixed.entry,
  };
}

export function createCatalog(connection: Connection): Catalog {
  const store = createStore<Lists>(() => ({}));

  function reloader<Kind extends ItemKind>(
    kind: Kind,
    load: () => Promise<NonNullable<Lists[Kind]>>,
  ): () => void {
    let started = 0;
    let shown = 0;
    return throttled(() => {
      const turn = ++started;
      void load().then((listing) => {
        if (turn < shown) return;
        shown = turn;
        // A list that fails to reload keeps its items, and so the user's selection.
        const earlier = listing.trouble && listing.items.length === 0 ? store.getState()[kind] : undefined;
        store.setState({ [kind]: earlier ? { ...earlier, trouble: listing.trouble } : listing });
      });
    }, RELOAD_REST_MS);
  }

  const reloaders = {
    prompt: reloader('prompt', () => loadList(connection, PROMPTS)),
    tool: reloader('tool', () => loadList(connection, TOOLS)),
    resource: reloader('resource', () => loadResources(connection)),
  };
  return {
    store,
    reload(kind) {
      for (const reload of kind ? [reloaders[kind]] : Object.values(reloaders)) reload();
    },
  };
}

/** Any URI can be read, whether or not the server lists it. */
export function findItem(lists: Lists, { kind, id }: Selection): Item | undefined {
  const items: Item[] = lists[kind]?.items ?? [];
  const listed = items.find((item) => item.id === id);
  if (listed || kind !== 'resource' || !lists.resource) return listed;
  return { kind, id, name: id, isTemplate: /\{.+\}/.test(id), definition: {}, faults: [] };
}
