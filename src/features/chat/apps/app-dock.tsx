import { type ReactNode, useEffect } from 'react';
import { useConversation } from '@/stores/conversation';
import { AppPanel } from '@/workbench/app/app-offer';
import { SessionContext, useSession } from '@/workbench/session-context';
import { askModel } from '../host';
import { memberNamed, useMembers } from '../servers/members-context';
import { closeApp, useAppCalls } from './app-calls';

/** The App that is shown. It lies below the log, whose rows are dropped as they scroll out of view. */
export function AppDock(): ReactNode {
  const home = useSession();
  const { shown } = useAppCalls();
  const session = memberNamed(useMembers(), shown?.server)?.session;
  const isInLog = useConversation(home.key).some(({ id }) => id === shown?.call.place.entryId);
  const isShown = shown !== undefined && session !== undefined && isInLog;
  // An App that has gone from view never starts again by itself.
  useEffect(() => (isShown ? closeApp : undefined), [isShown]);
  if (!isShown) return null;

  const { place, ...call } = shown.call;
  return (
    <div className="flex max-h-[50%] min-h-20 flex-col overflow-y-auto border-t [*:has(+&)]:min-h-16">
      <SessionContext value={session}>
        <AppPanel
          key={`${place.entryId}-${place.index}`}
          {...call}
          onMessage={() => void askModel(home)}
          onClose={() => {
            closeApp();
            shown.opener.focus();
          }}
        />
      </SessionContext>
    </div>
  );
}
