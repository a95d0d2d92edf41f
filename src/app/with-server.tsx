import { type ReactNode } from 'react';
import { NotConnected } from '@/features/connect/unconnected';
import { STDIO_ADDRESS } from '@/mcp/address';
import { useCurrentServer } from '@/stores/current-server';
import { onDemand } from '@/ui/on-demand';
import { SessionProvider } from '@/workbench/session-provider';

const ProcessPanel = onDemand('The process', () => import('@/features/connect/process-panel'), null);

/** Gives its children the session of the server in the top bar. */
export function WithServer({ children }: { children: ReactNode }): ReactNode {
  const session = useCurrentServer((current) => current.session);
  if (!session) return <NotConnected />;
  return (
    <SessionProvider key={session.key} session={session}>
      {session.key === STDIO_ADDRESS && <ProcessPanel />}
      {children}
    </SessionProvider>
  );
}
