import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { useEvenRows } from './use-even-rows';

interface ListBoxProps<T> {
  label: string;
  items: T[];
  rowHeight: number;
  /** -1 for none. */
  selected: number;
  /** `how` is `arrow` when the user is only passing through. */
  onSelect: (item: T, how: 'arrow' | 'enter' | 'click') => void;
  /** A row to show while nothing is selected. */
  reveal?: number;
  className?: string;
  children: (item: T) => ReactNode;
}

const PAGE = 10;

export function ListBox<T>({
  label,
  items,
  rowHeight,
  selected,
  onSelect,
  reveal,
  className = '',
  children,
}: ListBoxProps<T>): ReactNode {
  const id = useId();
  // The owner may ignore `arrow`, and the keyboard's place then moves on without the selection.
  const [place, setPlace] = useState({ index: selected, from: selected });
  const cursor = Math.min(place.from === selected ? place.index : selected, items.length - 1);
  const scroller = useRef<HTMLDivElement>(null);
  const drawn = useEvenRows(scroller, items.length, rowHeight, cursor >= 0 ? cursor : reveal);

  const onKeyDown = (event: KeyboardEvent): void => {
    const moves: Record<string, number> = {
      ArrowDown: cursor + 1,
      ArrowUp: cursor - 1,
      PageDown: cursor + PAGE,
      PageUp: cursor - PAGE,
      Home: 0,
      End: items.length,
      Enter: cursor,
      ' ': cursor,
    };
    const move = moves[event.key];
    const index = Math.max(0, Math.min(move ?? 0, items.length - 1));
    const item = items[index];
    if (move === undefined || item === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    setPlace({ index, from: selected });
    onSelect(item, event.key === 'Enter' || event.key === ' ' ? 'enter' : 'arrow');
  };

  return (
    <div
      ref={scroller}
      role="listbox"
      aria-label={label}
      aria-activedescendant={cursor >= 0 ? `${id}-${cursor}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className={`group/list relative overflow-y-auto [overflow-anchor:none] ${className}`}
    >
      <div style={{ height: items.length * rowHeight, paddingTop: (drawn[0] ?? 0) * rowHeight }}>
        {drawn.map((index) => {
          const item = items[index];
          return (
            item !== undefined && (
              <div
                key={index}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === selected}
                aria-posinset={index + 1}
                aria-setsize={items.length}
                onClick={() => onSelect(item, 'click')}
                style={{ height: rowHeight }}
                className={`flex cursor-pointer items-center gap-2 px-3 hover:bg-hover aria-selected:bg-accent-soft ${index === cursor ? 'group-focus-visible/list:bg-hover' : ''}`}
              >
                {children(item)}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
