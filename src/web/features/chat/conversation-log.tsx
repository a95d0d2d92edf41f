import { type ReactNode, useContext, useEffect, useMemo, useRef, useState } from 'react';
import type { Content } from '@/core/mcp';
import {
  type Call,
  type Entry,
  type KeptContent,
  type KeptPart,
  textPart,
  type Turn,
} from '@/engines/chat/conversation';
import { type CallPlace, isSamePlace, type KeptEntry, useConversation } from '@/web/stores/conversation';
import { VirtualList } from '@/web/ui/lists/virtual-list';
import { PartView } from '@/web/workbench/result/part-view';
import { SessionContext } from '@/web/workbench/session-context';
import { isBusy, useActivity } from './activity';
import { CallView } from './call-view';
import { EntryHeading, TurnFooter } from './entry-heading';
import { remove } from './host';
import { SaveTurn, startsTurn } from './save-turn';
import { chatServerNamed, useChatServers } from './servers/chat-servers';

/** One prompt can return thousands of messages, so the list is of parts and not of entries. */
type Row = { key: string } & (
  | { type: 'heading'; entry: Entry; kept?: KeptEntry }
  | { type: 'part'; part: KeptPart; server?: string; isResult?: boolean }
  | { type: 'call'; call: Call; place: CallPlace; isArriving: boolean }
  | { type: 'footer'; turn: Turn; isArriving: boolean }
);

const NEAR_END_PX = 40;

function partRows(key: string, parts: KeptPart[], server?: string, isResult?: boolean): Row[] {
  return parts.map((part, index) => ({ key: `${key}.${index}`, type: 'part', part, server, isResult }));
}

/** Without `kept`, the entry is an answer that is still arriving. */
function rowsOf(entry: Entry, kept?: KeptEntry): Row[] {
  const entryId = kept?.id ?? 'arriving';
  const heading: Row = { key: entryId, type: 'heading', entry, kept };
  if (entry.type !== 'assistant') return [heading, ...partRows(entryId, entry.parts, entry.server)];
  const calls = entry.calls.flatMap((call, index): Row[] => {
    const key = `${entryId}-${index}`;
    return [
      { key, type: 'call', call, place: { entryId, index }, isArriving: !kept },
      ...partRows(key, call.outcome?.type === 'result' ? call.outcome.parts : [], call.server, true),
    ];
  });
  return [
    heading,
    ...partRows(entryId, entry.text ? [textPart(entry.text, 'assistant')] : []),
    ...calls,
    { key: `${entryId}-end`, type: 'footer', turn: entry, isArriving: !kept },
  ];
}

function KeptPartView({ part, asMarkdown }: { part: KeptPart; asMarkdown?: boolean }): ReactNode {
  const hasSession = useContext(SessionContext) !== undefined;
  const viewable = (content: KeptContent): Content => {
    if (content.type === 'unknown') return { type: 'unknown', path: [] };
    // A link can be followed only while a server is connected.
    return content.type === 'resource_link' && !hasSession
      ? { type: 'text', text: `Link to ${content.uri}` }
      : content;
  };
  const raw = `{"result":${part.content.type === 'unknown' ? part.content.json : 'null'}}`;
  return (
    <PartView
      part={{ ...part, warnings: part.faults, content: viewable(part.content) }}
      raw={raw}
      asMarkdown={asMarkdown}
    />
  );
}

interface ConversationLogProps {
  server: string;
  asMarkdown?: boolean;
  isReadOnly?: boolean;
}

export function ConversationLog({ server, asMarkdown, isReadOnly }: ConversationLogProps): ReactNode {
  const kept = useConversation(server);
  const chatServers = useChatServers();
  const activity = useActivity(server);
  const arriving = activity.asking?.turn;
  const keptRows = useMemo(() => kept.flatMap((one) => rowsOf(one.entry, one)), [kept]);
  const rows = arriving ? [...keptRows, ...rowsOf(arriving)] : keptRows;
  const canRemove = !isReadOnly && !isBusy(activity);
  const entries = useMemo(() => kept.map(({ entry }) => entry), [kept]);
  const [saving, setSaving] = useState<number>();

  // The end stays in view as the log grows, until the user scrolls up. A new entry goes back to it.
  const frame = useRef<HTMLDivElement>(null);
  const lastId = kept.at(-1)?.id;
  useEffect(() => {
    const scroller = frame.current?.firstElementChild;
    if (!scroller?.lastElementChild) return;
    let follows = true;
    let top = scroller.scrollTop;
    const onScroll = (): void => {
      const isAtEnd = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop < NEAR_END_PX;
      follows = isAtEnd || (follows && scroller.scrollTop >= top);
      top = scroller.scrollTop;
    };
    const observer = new ResizeObserver(() => {
      if (!follows) return;
      scroller.scrollTop = scroller.scrollHeight;
      // What is to be approved is read from its start, so the log stops there.
      const request = scroller.querySelector('[data-approval]');
      const above = scroller.getBoundingClientRect().top - (request?.getBoundingClientRect().top ?? Infinity);
      if (above <= 0) return;
      scroller.scrollTop -= above;
      top = scroller.scrollTop;
    });
    observer.observe(scroller);
    observer.observe(scroller.lastElementChild);
    scroller.addEventListener('scroll', onScroll);
    return () => {
      observer.disconnect();
      scroller.removeEventListener('scroll', onScroll);
    };
  }, [lastId]);

  function renderRow(row: Row): ReactNode {
    if (row.type === 'footer') return <TurnFooter turn={row.turn} isArriving={row.isArriving} />;
    if (row.type === 'heading') {
      const { entry, kept: own } = row;
      const onRemove = own && canRemove ? () => remove(server, [own]) : undefined;
      const index = entries.indexOf(entry);
      const onSave = canRemove && startsTurn(entries, index) ? () => setSaving(index) : undefined;
      return <EntryHeading entry={entry} onSave={onSave} onRemove={onRemove} />;
    }
    if (row.type === 'part') {
      return (
        // A link in it is read from the server that gave it.
        <SessionContext value={chatServerNamed(chatServers, row.server)?.session}>
          <div className={row.isResult ? 'ml-3 border-l-2 pl-3' : ''}>
            <KeptPartView part={row.part} asMarkdown={asMarkdown} />
          </div>
        </SessionContext>
      );
    }
    const { call, place, isArriving } = row;
    const running = activity.running.find((other) => isSamePlace(other, place));
    const request = { call, place, running, isArriving };
    return <CallView home={server} isReadOnly={isReadOnly} {...request} />;
  }

  return (
    <div ref={frame} className="flex min-h-0 flex-1 flex-col bg-sunken">
      <VirtualList
        role="log"
        aria-label="Conversation"
        aria-busy={arriving !== undefined}
        count={rows.length}
        rowHeight={72}
        className="min-h-0 flex-1 pb-1"
      >
        {(index) =>
          rows[index] && (
            <div key={rows[index].key} className="mx-auto max-w-3xl px-3">
              {renderRow(rows[index])}
            </div>
          )
        }
      </VirtualList>
      {saving !== undefined && (
        <SaveTurn entries={entries} index={saving} onClose={() => setSaving(undefined)} />
      )}
    </div>
  );
}
