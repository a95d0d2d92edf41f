import { type ReactNode, useContext, useRef, useState } from 'react';
import { useCurrentServer } from '@/stores/servers/current-server';
import { useConversation } from '@/stores/conversation';
import { Guard } from '@/ui/guard';
import { Split } from '@/ui/layout/split';
import { Tabs } from '@/ui/tabs';
import { useWidth } from '@/ui/layout/use-width';
import { SessionContext, useStatus } from '@/workbench/session-context';
import { ChatPane } from './chat-pane';
import { ConversationLog } from './conversation-log';
import { ModelDialog } from './model-dialog';
import { RequestPanel } from './request-panel';
import { ServersDialog } from './servers/servers-dialog';
import { ServersFrame } from './servers/servers-frame';

interface ChatScreenProps {
  /** Says why there is no server yet. */
  unconnected: ReactNode;
  /** Has the playground's latest code running. */
  startPlayground: () => void;
}

const SIDE_BY_SIDE_FROM = 860;
const VIEWS = ['Chat', 'What the model sees'] as const;

/** What was said stays readable while the server is out of reach. */
function WithoutServer({ unconnected }: ChatScreenProps): ReactNode {
  const address = useCurrentServer((current) => current.address);
  if (useConversation(address).length === 0) return unconnected;
  return (
    <>
      <div className="flex max-h-1/2 shrink-0 flex-col border-b">{unconnected}</div>
      <ConversationLog server={address} isReadOnly />
    </>
  );
}

function Connected(): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const [view, setView] = useState<(typeof VIEWS)[number]>('Chat');
  // Here, because turning a tablet changes the layout and draws the panes anew.
  const [dialog, setDialog] = useState<'model' | 'servers'>();
  const close = (): void => setDialog(undefined);
  const chat = <ChatPane onSetUp={() => setDialog('model')} onServers={() => setDialog('servers')} />;
  const request = (
    <Guard what="The request">
      <RequestPanel />
    </Guard>
  );
  return (
    <div ref={frame} className="flex min-h-0 flex-1 flex-col">
      {width === undefined ? null : width >= SIDE_BY_SIDE_FROM ? (
        <Split direction="horizontal" label="Resize the chat" firstSize="63%" first={chat} second={request} />
      ) : (
        <>
          <div className="border-b px-3 py-1">
            <Tabs label="Pane" names={VIEWS} current={view} onChange={setView} />
          </div>
          <div hidden={view !== 'Chat'} className="flex min-h-0 flex-1 flex-col">
            {chat}
          </div>
          {view !== 'Chat' && request}
        </>
      )}
      {dialog === 'model' && <ModelDialog onClose={close} />}
      {dialog === 'servers' && <ServersDialog onClose={close} />}
    </div>
  );
}

function WithSession(props: ChatScreenProps): ReactNode {
  const { server } = useStatus();
  return (
    <ServersFrame startPlayground={props.startPlayground}>
      {server ? <Connected /> : <WithoutServer {...props} />}
    </ServersFrame>
  );
}

export function ChatScreen(props: ChatScreenProps): ReactNode {
  return useContext(SessionContext) ? <WithSession {...props} /> : <WithoutServer {...props} />;
}
