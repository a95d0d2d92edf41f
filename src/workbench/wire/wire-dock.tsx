import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { Guard } from '@/ui/guard';
import { useSession } from '../session-context';
import type { OnView } from '../view';
import { WirePanel } from './wire-panel';

const BAR_HEIGHT = 36;
const OPEN_SIZE = '22%';
/** Enough to read an entry in full. */
const TALL_PERCENT = 45;

/** Puts the wire panel below its children, where it can be resized and folded away. */
export function WireDock({
  startsOpen,
  onView,
  children,
}: {
  startsOpen: boolean;
  onView: OnView;
  children: ReactNode;
}): ReactNode {
  const { wireFocus } = useSession();
  const panel = usePanelRef();
  const [isOpen, setOpen] = useState(startsOpen);
  const [firstSize] = useState(startsOpen ? OPEN_SIZE : BAR_HEIGHT);
  const makeTall = (): void =>
    panel.current?.resize(`${Math.max(TALL_PERCENT, panel.current.getSize().asPercentage)}%`);
  useEffect(() => wireFocus.subscribe(({ entry }) => entry && makeTall()));
  const Chevron = isOpen ? ChevronDown : ChevronUp;

  const toggle = (
    <button
      type="button"
      aria-expanded={isOpen}
      onClick={() => (isOpen ? panel.current?.resize(BAR_HEIGHT) : makeTall())}
      className="flex h-9 items-center gap-1 self-start pr-1 pl-2 font-semibold"
    >
      <Chevron size={14} aria-hidden />
      Wire
    </button>
  );
  return (
    <Group orientation="vertical" className="min-h-0 flex-1">
      <Panel minSize={120} className="flex h-full flex-col" style={{ overflow: 'hidden' }}>
        {children}
      </Panel>
      <Separator aria-label="Resize the bottom panel" className="h-px bg-line-strong hover:bg-accent" />
      <Panel
        panelRef={panel}
        defaultSize={firstSize}
        minSize={BAR_HEIGHT}
        onResize={({ inPixels }) => setOpen(inPixels > BAR_HEIGHT * 1.5)}
        style={{ overflow: 'hidden' }}
        className="h-full"
      >
        <section aria-label="Wire" className="@container flex h-full flex-col">
          <Guard what="The wire">
            <WirePanel toggle={toggle} isOpen={isOpen} onNeedRoom={makeTall} onView={onView} />
          </Guard>
        </section>
      </Panel>
    </Group>
  );
}
