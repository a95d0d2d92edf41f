import { type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { webUrl } from '@/core/mcp';
import { setAdded } from '@/web/stores/conversation';
import { PLAYGROUND } from '@/web/stores/playground';
import { exploreHref, hrefOf, navigate, useRoute } from '@/web/stores/route';
import { sessionOf, useKeptAwake } from '@/web/stores/session/sessions';
import { SessionContext, useSession } from '@/web/workbench/session-context';
import { SessionProvider } from '@/web/workbench/session-provider';
import { WireDock } from '@/web/workbench/wire/wire-dock';
import { useAppCalls } from '../apps/app-calls';
import { type ChatServer, ChatServersContext, connectAdded, watchChatServers } from './chat-servers';

/** Each holds a stream, as does the server in the top bar, and a browser has six connections for one origin. */
const MOST_AWAKE = 4;

/** Keeps the servers that were added to a conversation connected, and their lists current, for as long as it is shown. */
function useAddedServers(home: string, chatServers: ChatServer[], startPlayground: () => void): void {
  const { path, params } = useRoute();
  useEffect(() => {
    if (params.get('with') !== PLAYGROUND) return;
    setAdded(home, PLAYGROUND, true);
    navigate(hrefOf(path, { ...Object.fromEntries(params), with: undefined }), 'replace');
  }, [home, path, params]);

  const hasPlayground = chatServers.some(({ key }) => key === PLAYGROUND);
  useEffect(() => {
    if (hasPlayground) startPlayground();
  }, [hasPlayground, startPlayground]);

  useEffect(() => {
    const added = chatServers.flatMap(({ key, isAdded }) => (isAdded && key !== PLAYGROUND ? [key] : []));
    for (const key of added) if (!sessionOf(key)) connectAdded(key);
    const awake = added.filter((key) => webUrl(key)).slice(0, MOST_AWAKE);
    const earlier = useKeptAwake.getState();
    useKeptAwake.setState(awake, true);
    for (const key of awake.filter((one) => !earlier.includes(one))) {
      const client = sessionOf(key)?.client;
      if (client?.server && !client.isOpen) void client.open();
    }
  }, [chatServers]);
  useEffect(() => () => useKeptAwake.setState([], true), []);
}

interface ServersFrameProps {
  startPlayground: () => void;
  children: ReactNode;
}

/** Gives its children the conversation's servers, and shows the questions and the Wire of each. */
export function ServersFrame({ startPlayground, children }: ServersFrameProps): ReactNode {
  const home = useSession();
  const { subscribe, get } = useMemo(() => watchChatServers(home), [home]);
  const chatServers = useSyncExternalStore(subscribe, get);
  useAddedServers(home.key, chatServers, startPlayground);

  const [wiredKey, setWiredKey] = useState(home.key);
  const wired = chatServers.find(({ key }) => key === wiredKey)?.session ?? home;
  useEffect(() => {
    const stops = chatServers.map(({ key, session }) => session?.wireFocus.subscribe(() => setWiredKey(key)));
    return () => stops.forEach((stop) => stop?.());
  }, [chatServers]);
  // An App's messages are on the Wire of its own server.
  useEffect(
    () =>
      useAppCalls.subscribe(({ shown }, before) => {
        if (shown && shown !== before.shown) setWiredKey(shown.server ?? home.key);
      }),
    [home.key],
  );
  // Picking draws the Wire anew, and the keyboard must stay on the picker.
  const [hasPicked, setHasPicked] = useState(false);
  const picker = chatServers.length > 1 && (
    <select
      aria-label="Server on the Wire"
      value={wired.key}
      autoFocus={hasPicked}
      onFocus={() => setHasPicked(false)}
      onChange={({ target }) => {
        setWiredKey(target.value);
        setHasPicked(true);
      }}
      className="field h-6 min-h-0 w-auto max-w-26 @lg:max-w-56 py-0 text-xs"
    >
      {chatServers.map(({ key, label, session }) => (
        <option key={key} value={key} disabled={!session}>
          {label}
        </option>
      ))}
    </select>
  );

  return (
    <ChatServersContext value={chatServers}>
      <SessionContext value={wired}>
        <WireDock
          startsOpen={false}
          picker={picker}
          onView={({ selection }) =>
            navigate(wired.key === PLAYGROUND ? hrefOf(['playground']) : exploreHref(wired.key, selection))
          }
        >
          <SessionContext value={home}>{children}</SessionContext>
        </WireDock>
      </SessionContext>
      {chatServers.map(
        ({ key, isAdded, session }) => isAdded && session && <SessionProvider key={key} session={session} />,
      )}
    </ChatServersContext>
  );
}
