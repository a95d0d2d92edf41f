import { type ReactNode, useState } from 'react';
import { type Direction, Divider } from './divider';

interface SplitProps {
  direction: Direction;
  /** Names the divider for assistive technology. */
  label: string;
  /** The size of the first pane until the user changes it: pixels, or a percentage such as "40%". */
  firstSize: number | `${number}%`;
  first: ReactNode;
  second: ReactNode;
}

/** Two panes with a divider that can be dragged. Each is a flex column that scrolls nothing itself. */
export function Split({ direction, label, firstSize, first, second }: SplitProps): ReactNode {
  const [chosen, setChosen] = useState<number>();
  const percent = chosen ?? (typeof firstSize === 'string' ? parseFloat(firstSize) : undefined);
  const [firstFlex, secondFlex] =
    percent === undefined
      ? [`0 1 ${firstSize}px`, '1 1 0px']
      : [`${percent} 1 0px`, `${100 - percent} 1 0px`];
  const isRow = direction === 'horizontal';
  const pane = `flex flex-col overflow-hidden ${isRow ? 'min-w-40' : 'min-h-18'}`;
  return (
    <div className={`flex min-h-0 min-w-0 flex-1 overflow-hidden ${isRow ? '' : 'flex-col'}`}>
      <div className={pane} style={{ flex: firstFlex }}>
        {first}
      </div>
      <Divider
        direction={direction}
        label={label}
        onMove={setChosen}
        onReset={() => setChosen(undefined)}
        className="bg-line"
      />
      <div className={pane} style={{ flex: secondFlex }}>
        {second}
      </div>
    </div>
  );
}
