import { type ReactNode } from 'react';
import { TakeToChatButton } from '@/features/chat/take-to-chat-button';
import { NotConnected } from '@/features/connect/unconnected';
import { isStdioAddress } from '@/mcp/address';
import { useCurrentServer } from '@/stores/servers/current-server';
import { onDemand } from '@/ui/on-demand';
import { RunActionsContext } from '@/workbench/run-actions';
import { SessionProvider } from '@/workbench/session-provider';

const ProcessPanel = onDemand('The process', () => import('@/features/connect/process-panel'), null);

const RUN_ACTIONS = [TakeToChatButton];

/** Gives its children the session of the server in the top bar. */
export function WithServer({
  withoutSession = <NotConnected />,
  children,
}: {
  withoutSession?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const session = useCurrentServer((current) => current.session);
  if (!session) return withoutSession;
  return (
    <SessionProvider key={session.key} session={session}>
      {isStdioAddress(session.key) && <ProcessPanel />}
      <RunActionsContext value={RUN_ACTIONS}>{children}</RunActionsContext>
    </SessionProvider>
  );
}
