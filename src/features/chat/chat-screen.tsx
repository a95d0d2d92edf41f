import { type ReactNode, useContext, useRef, useState } from 'react';
import { useCurrentServer } from '@/stores/current-server';
import { useConversation } from '@/stores/conversation';
import { exploreHref, navigate } from '@/stores/route';
import { Guard } from '@/ui/guard';
import { Split } from '@/ui/split';
import { Tabs } from '@/ui/tabs';
import { useWidth } from '@/ui/use-width';
import { SessionContext, useSession, useStatus } from '@/workbench/session-context';
import { WireDock } from '@/workbench/wire/wire-dock';
import { ChatPane } from './chat-pane';
import { ConversationLog } from './conversation-log';
import { ModelDialog } from './model-dialog';
import { RequestPanel } from './request-panel';

interface ChatScreenProps {
  /** Says why there is no server yet. */
  unconnected: ReactNode;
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
  const [isSettingUp, setSettingUp] = useState(false);
  const chat = <ChatPane onSetUp={() => setSettingUp(true)} />;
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
      {isSettingUp && <ModelDialog onClose={() => setSettingUp(false)} />}
    </div>
  );
}

function WithSession(props: ChatScreenProps): ReactNode {
  const { key } = useSession();
  const { server } = useStatus();
  return (
    <WireDock startsOpen={false} onView={({ selection }) => navigate(exploreHref(key, selection))}>
      {server ? <Connected /> : <WithoutServer {...props} />}
    </WireDock>
  );
}

export default function ChatScreen(props: ChatScreenProps): ReactNode {
  return useContext(SessionContext) ? <WithSession {...props} /> : <WithoutServer {...props} />;
}
