import { Connecting, NotConnected } from '@/features/connect/unconnected';
import { onDemand } from '@/ui/on-demand';
import type { Screen } from '../screen';
import { WithServer } from '../with-server';

const ChatScreen = onDemand('Chat', () => import('@/features/chat/chat-screen'));

export default {
  path: 'chat',
  label: 'Chat',
  order: 4,
  usesServer: true,
  element: (
    <WithServer withoutSession={<ChatScreen unconnected={<NotConnected />} />}>
      <ChatScreen unconnected={<Connecting />} />
    </WithServer>
  ),
} satisfies Screen;
