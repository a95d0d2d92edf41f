import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Session } from '@/stores/session';
import { onDemand } from '@/ui/on-demand';
import { useOfferedView } from '@/workbench/live-code/use-offered-view';
import { SessionProvider } from '@/workbench/session-provider';
import { Workbench } from '@/workbench/workbench';

const WirePanel = onDemand('The wire', () => import('@/workbench/wire/wire-panel'));

interface TryItProps {
  session: Session;
  /** With neither, it is out of sight and keeps its selection. */
  shown?: 'Try it' | 'Wire';
  onShow: (tab: 'Try it' | 'Wire') => void;
  unconnected: ReactNode;
}

/** The explorer on the learner's server, and its Wire, one at a time. */
export function TryIt({ session, shown, onShow, unconnected }: TryItProps): ReactNode {
  const [view, onView] = useOfferedView(session);
  const showWire = useEffectEvent(() => onShow('Wire'));
  useEffect(() => session.wireFocus.subscribe(({ entry }) => entry && showWire()), [session]);
  return (
    <SessionProvider session={session}>
      <div className={`min-h-0 flex-1 flex-col ${shown === 'Try it' ? 'flex' : 'hidden'}`}>
        <Workbench isLow view={view} onView={onView} unconnected={unconnected} />
      </div>
      {shown === 'Wire' && (
        <section aria-label="Wire" className="flex min-h-0 flex-1 flex-col">
          <WirePanel
            toggle={<span className="h-9" />}
            isOpen
            onNeedRoom={() => {}}
            onView={(next) => {
              onView(next);
              onShow('Try it');
            }}
          />
        </section>
      )}
    </SessionProvider>
  );
}
