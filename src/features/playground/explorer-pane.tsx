import { CircleAlert, CirclePlay } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import type { Session } from '@/stores/session';
import { EmptyState, Loading } from '@/ui/empty-state';
import { SessionProvider } from '@/workbench/session-provider';
import type { View } from '@/workbench/view';
import { Workbench } from '@/workbench/workbench';
import type { RunnerState } from './runner';

function NoServer({ phase }: Pick<RunnerState, 'phase'>): ReactNode {
  if (phase === 'waiting')
    return (
      <EmptyState icon={CirclePlay} title="Nothing is running yet">
        Read the code, then press Run to explore it.
      </EmptyState>
    );
  if (phase === 'starting') return <Loading>Starting your server…</Loading>;
  return (
    <EmptyState icon={CircleAlert} title="Your server did not start">
      The message under the code says why.
    </EmptyState>
  );
}

function Explorer({ session, phase }: Pick<RunnerState, 'phase'> & { session: Session }): ReactNode {
  const [chosen, setChosen] = useState<View>();
  // Until the learner picks something, a prompt is picked for them, and kept for as long as it exists.
  const [offeredId, setOfferedId] = useState<string>();
  const prompts = useStore(session.catalog.store, ({ prompt }) => prompt?.items);
  const offered = prompts?.find(({ id }) => id === offeredId) ?? prompts?.[0];
  if (offered?.id !== offeredId) setOfferedId(offered?.id);
  return (
    <SessionProvider session={session}>
      <Workbench
        view={chosen ?? { selection: offered }}
        onView={setChosen}
        unconnected={<NoServer phase={phase} />}
      />
    </SessionProvider>
  );
}

export function ExplorerPane({ session, phase }: Pick<RunnerState, 'session' | 'phase'>): ReactNode {
  return session ? <Explorer session={session} phase={phase} /> : <NoServer phase={phase} />;
}
