import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';

interface SplitProps {
  direction: 'horizontal' | 'vertical';
  /** Names the divider for assistive technology. */
  label: string;
  /** The size that the first pane starts at: pixels, or a percentage such as "40%". */
  firstSize: number | string;
  first: ReactNode;
  second: ReactNode;
}

/** Two panes with a divider that can be dragged. Each is a flex column that scrolls nothing itself. */
export function Split({ direction, label, firstSize, first, second }: SplitProps): ReactNode {
  const pane = {
    minSize: direction === 'horizontal' ? 160 : 72,
    className: 'flex h-full min-w-0 flex-col',
    style: { overflow: 'hidden' },
  };
  return (
    <Group orientation={direction} className="min-h-0 flex-1">
      <Panel defaultSize={firstSize} {...pane}>
        {first}
      </Panel>
      <Separator
        aria-label={label}
        className={`bg-line hover:bg-accent ${direction === 'horizontal' ? 'w-px' : 'h-px'}`}
      />
      <Panel {...pane}>{second}</Panel>
    </Group>
  );
}
