import { RefreshCw } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { declares, type Item, type ItemKind } from '@/core/mcp';
import { IconButton } from '@/web/ui/button';
import { useSession, useStatus } from '../session-context';
import type { OnView, Page, View } from '../view';
import { CatalogGroup } from './catalog-group';
import { filterItems } from './filter';
import { isLoaded, type Lists } from '@/web/stores/session/catalog';

/** How long a list that has come waits for those above it. */
const WAIT_MS = 300;

/**
 * The groups to draw, of `kinds` from top to bottom. A list that came in above one already drawn would
 * push its rows from under the pointer, and a click would be lost. So a group waits for those above it.
 * Where they are slow, all are drawn with the last one `isPinned` to the bottom, where nothing pushes it.
 */
function useSteadyGroups(kinds: ItemKind[]): { drawn: ItemKind[]; isPinned: boolean } {
  const { store } = useSession().catalog;
  const { server } = useStatus();
  const [isPinned, setPinned] = useState(false);
  const countDrawn = (lists: Lists): number => {
    const growing = kinds.findIndex((kind) => declares(server, `${kind}s`) && !isLoaded(lists[kind]));
    return isPinned || growing < 0 ? kinds.length : growing + 1;
  };
  const count = useStore(store, countDrawn);
  const isHolding = useStore(store, (lists) => kinds.slice(countDrawn(lists)).some((kind) => lists[kind]));

  useEffect(() => {
    const timer = isHolding ? setTimeout(() => setPinned(true), WAIT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isHolding]);
  return { drawn: kinds.slice(0, count), isPinned };
}

const KINDS: ItemKind[] = ['tool', 'resource', 'prompt'];
const SHARED_ROWS = 'grid-rows-[repeat(3,minmax(29px,max-content))]';
/** The prompts take at most a third, which the other groups can never take from them. */
const PINNED_ROWS = 'grid-rows-[repeat(2,minmax(29px,max-content))_1fr_fit-content(33%)] *:last:row-start-4';

interface CatalogPanelProps {
  pages: Page[];
  view: View;
  onView: OnView;
  /** Whether the arrow keys select as they move. */
  followsArrows: boolean;
}

export function CatalogPanel({ pages, view, onView, followsArrows }: CatalogPanelProps): ReactNode {
  const { catalog } = useSession();
  const [query, setQuery] = useState('');
  const groups = useRef<HTMLDivElement>(null);
  const { drawn, isPinned } = useSteadyGroups(KINDS);

  const enterList = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    const lists = catalog.store.getState();
    const [first] = KINDS.flatMap((kind) => filterItems<Item>(lists[kind]?.items ?? [], query).slice(0, 1));
    groups.current?.querySelector<HTMLElement>('[role=listbox]')?.focus();
    if (first && (followsArrows || event.key === 'Enter')) onView({ selection: first });
  };

  return (
    <nav aria-label="Catalog" className="flex min-h-0 flex-1 flex-col bg-sunken">
      <div className="flex items-center gap-1 px-2 pt-2 pb-1">
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={enterList}
          className="field"
        />
        <IconButton inPalette icon={RefreshCw} label="Refresh the lists" onClick={() => catalog.reload()} />
      </div>
      <div className="flex flex-wrap px-2 pb-1">
        {pages.map(({ id, label }) => (
          <button
            key={id}
            type="button"
            aria-current={view.page === id ? 'page' : undefined}
            onClick={() => onView({ page: id })}
            className="h-7 rounded-md px-1.5 text-[13px] font-medium hover:bg-hover aria-[current]:bg-accent-soft aria-[current]:text-accent"
          >
            {label}
          </button>
        ))}
      </div>
      {/* The groups share the height, so that prompts stay in view however many tools there are. */}
      <div
        ref={groups}
        className={`grid min-h-0 flex-1 grid-cols-1 content-start ${isPinned ? PINNED_ROWS : SHARED_ROWS}`}
      >
        {drawn.map((kind) => (
          <CatalogGroup
            key={kind}
            kind={kind}
            query={query}
            selectedId={view.selection?.kind === kind ? view.selection.id : undefined}
            onSelect={(id, how) =>
              (how !== 'arrow' || followsArrows) &&
              onView({ selection: { kind, id } }, how === 'arrow' ? 'replace' : 'push')
            }
          />
        ))}
      </div>
    </nav>
  );
}
