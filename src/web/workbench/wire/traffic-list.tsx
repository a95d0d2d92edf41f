import { ArrowDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Exchange } from '@/core/mcp';
import { Button } from '@/web/ui/button';
import { ListBox } from '@/web/ui/lists/list-box';
import { useSession } from '../session-context';

const ROW_HEIGHT = 26;
/** This near to the end counts as being there. */
const END_TOLERANCE = ROW_HEIGHT / 2;

interface TrafficListProps {
  label: string;
  entries: Exchange[];
  selectedId?: number;
  children: (entry: Exchange) => ReactNode;
}

const isAtEnd = (top: number, height: number, count: number): boolean =>
  top + height >= count * ROW_HEIGHT - END_TOLERANCE;

/** A list that grows. It follows new entries while the user is at its end, and otherwise keeps the rows in view where they are. */
export function TrafficList({ label, entries, selectedId, children }: TrafficListProps): ReactNode {
  const { wireFocus } = useSession();
  const frame = useRef<HTMLDivElement>(null);
  const drawn = useRef<{ entries: Exchange[]; height: number }>({ entries: [], height: 0 });
  const [isBehind, setBehind] = useState(false);
  const scroller = (): HTMLElement | null | undefined => frame.current?.querySelector('[role=listbox]');
  const notePlace = (): void => {
    const box = scroller();
    if (box) setBehind(!isAtEnd(box.scrollTop, box.clientHeight, drawn.current.entries.length));
  };

  useLayoutEffect(() => {
    const box = scroller();
    if (!box) return undefined;
    // The place is read from the box, since the event of the user's last scroll may not have come yet.
    const keepPlace = (): void => {
      const { scrollTop: top, clientHeight: height } = box;
      const before = drawn.current;
      if (height === 0) return;
      drawn.current = { entries, height };
      if (isAtEnd(top, Math.max(height, before.height), before.entries.length))
        box.scrollTop = box.scrollHeight;
      else if (entries[0]?.id !== before.entries[0]?.id) {
        // A full log drops its oldest entries.
        const gone = before.entries.findIndex(({ id }) => id === entries[0]?.id);
        box.scrollTop = gone < 0 ? 0 : top - gone * ROW_HEIGHT;
      }
    };
    keepPlace();
    const observer = new ResizeObserver(keepPlace);
    observer.observe(box);
    return () => observer.disconnect();
  }, [entries]);

  const goToEnd = (): void => {
    const box = scroller();
    box?.scrollTo({ top: box.scrollHeight });
    box?.focus();
  };

  return (
    <div ref={frame} onScrollCapture={notePlace} className="relative flex min-h-0 flex-1 flex-col">
      <ListBox
        label={label}
        items={entries}
        rowHeight={ROW_HEIGHT}
        selected={selectedId === undefined ? -1 : entries.findIndex(({ id }) => id === selectedId)}
        onSelect={(entry) => wireFocus.setState({ entry })}
        className="@container min-h-0 flex-1"
      >
        {children}
      </ListBox>
      {isBehind && (
        <Button small icon={ArrowDown} onClick={goToEnd} className="absolute right-4 bottom-1 shadow-sm">
          Follow
        </Button>
      )}
    </div>
  );
}
