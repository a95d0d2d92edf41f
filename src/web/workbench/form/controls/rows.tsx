import { type ReactNode, useDeferredValue, useState } from 'react';
import { formatCount } from '@/core/util/format';
import { Button } from '@/web/ui/button';

/** How many fields a form draws before "Show more". Each group divides its share among its rows. */
export const FORM_ROOM = 3000;
export const LEAST_ROOM = 20;
const BLOCK = 40;
const MORE = 500;

interface RowsProps {
  count: number;
  room: number;
  /** How many rows the user added. They do not count against `room`. */
  added: number;
  children: (index: number, room: number) => ReactNode;
}

/**
 * The rows of an object or a list. The first are drawn at once and the rest in the background, in blocks
 * that the browser passes over while they are out of view.
 */
export function Rows({ count, room, added, children: renderRow }: RowsProps): ReactNode {
  const [asked, setAsked] = useState(0);
  const shown = Math.min(count, Math.max(room, LEAST_ROOM) + asked + added);
  const drawn = Math.min(shown, Math.max(BLOCK, useDeferredValue(shown, 0)));
  const blocks = Array.from({ length: Math.ceil(drawn / BLOCK) }, (_, at) => at * BLOCK);
  return (
    <>
      {blocks.map((start) => (
        <div
          key={start}
          className={`space-y-3 ${shown > BLOCK ? '-mx-1 px-1 pb-px [contain-intrinsic-block-size:auto_3000px] [content-visibility:auto]' : ''}`}
        >
          {Array.from({ length: Math.min(BLOCK, drawn - start) }, (_, at) =>
            renderRow(start + at, Math.floor(room / count)),
          )}
        </div>
      ))}
      {shown < count && (
        <Button small data-repeats onClick={() => setAsked(asked + MORE)}>
          Show {Math.min(MORE, count - shown)} more of {formatCount(count)}
        </Button>
      )}
    </>
  );
}
