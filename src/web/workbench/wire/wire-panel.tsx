import { Download, Eraser, Pause, Play, Send } from 'lucide-react';
import { type ReactNode, useCallback, useContext, useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { isOnBridge } from '@/core/explain/bridge';
import { formatBytes, formatCount, plural } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import type { Exchange } from '@/core/mcp';
import type { Verdict } from '@/core/verdict/verdict';
import { WireVerdicts } from '@/core/verdict/wire-verdicts';
import { validateInWorker } from '@/web/environment/validate';
import { notify } from '@/web/stores/notices';
import { IconButton } from '@/web/ui/button';
import { catchLostFocus } from '@/web/ui/focus';
import { onDemand } from '@/web/ui/on-demand';
import { Tabs } from '@/web/ui/tabs';
import { WireActionContext, type WireActionProps } from '../run-actions';
import { useSession } from '../session-context';
import { useFound, VerdictView } from '../verdict';
import type { OnView } from '../view';
import { EntryRow, hasFailed } from './entry-row';
import { isLogOf, LogMessages } from './log-messages';
import { RunningRequests } from './running-requests';
import { TrafficList } from './traffic-list';
import { useWireEntries } from './use-wire';

const EntryDetail = onDemand('The entry', () => import('./entry-detail'));
const RawDialog = onDemand('The editor', () => import('./raw-dialog'), null);
const WireDiagram = onDemand('The diagram', () => import('./wire-diagram'));

const TABS = ['List', 'Diagram', 'Server log', 'App log'] as const;
const FILTERS: Record<string, (entry: Exchange, verdict?: Verdict) => boolean> = {
  Everything: () => true,
  Requests: ({ kind }) => kind === 'request',
  Notifications: ({ kind }) => kind === 'notification',
  Failures: hasFailed,
  Apps: isOnBridge,
};

function search(entries: Exchange[], query: string): Exchange[] {
  const wanted = query.trim().toLowerCase();
  const holds = (text = ''): boolean => text.toLowerCase().includes(wanted);
  if (!wanted) return entries;
  return entries.filter(({ method, target, text, reply }) => [method, target, text, reply?.text].some(holds));
}

interface WirePanelProps extends Pick<WireActionProps, 'serverOf'> {
  toggle: ReactNode;
  isOpen: boolean;
  onNeedRoom: () => void;
  onView: OnView;
  /** Shows a reply in the entry, in place of the bare verdict. */
  Reply?: (props: { entry: Exchange; verdict?: Verdict }) => ReactNode;
}

export default function WirePanel({
  toggle,
  isOpen,
  onNeedRoom,
  onView,
  Reply = VerdictView,
  serverOf,
}: WirePanelProps): ReactNode {
  const session = useSession();
  const { client, wireFocus } = session;
  const { wire } = client;
  const action = useContext(WireActionContext);
  const [tab, setTab] = useState<(typeof TABS)[number]>('List');
  const [filter, setFilter] = useState('Everything');
  const [query, setQuery] = useState('');
  const [isPaused, setPaused] = useState(false);
  const [rawDraft, setRawDraft] = useState<string>();
  const wanted = useStore(wireFocus, ({ entry }) => entry);
  const { entries: all, clear } = useWireEntries(wire, isPaused);
  const focused = wanted && wire.entryOf(wanted);
  const found = useMemo(() => search(all, query), [all, query]);
  const hasAppLog = useMemo(() => all.some((entry) => isLogOf('app', entry)), [all]);
  const judge = useMemo(() => new WireVerdicts(wire, validateInWorker), [wire]);
  const judged = useFound(
    useCallback(() => (isOpen ? judge.update(all) : undefined), [judge, all, isOpen]),
    true,
  );
  const verdicts = judged === 'failed' ? undefined : judged;
  const entries = useMemo(
    () => found.filter((entry) => FILTERS[filter]?.(entry, verdicts?.get(entry.id))),
    [found, filter, verdicts],
  );
  const count =
    entries.length < all.length
      ? `${formatCount(entries.length)} of ${formatCount(all.length)}`
      : plural(all.length, 'entry', 'entries');
  // A phone has no room for it beside the tabs. It gets a row of its own only when it says that entries are not shown.
  const narrowCount =
    entries.length < all.length || isPaused || wire.dropped > 0
      ? '@max-lg:order-last @max-lg:basis-full @max-lg:pb-1'
      : '@max-lg:sr-only';

  const list = useRef<HTMLDivElement>(null);
  const hasEntry = focused !== undefined;
  const hadEntry = useRef(false);
  useEffect(() => {
    if (hadEntry.current && !hasEntry)
      catchLostFocus(list.current?.querySelector<HTMLElement>('[tabindex="0"]') ?? list.current);
    hadEntry.current = hasEntry;
  }, [hasEntry]);

  return (
    <>
      <div className="relative flex shrink-0 flex-wrap items-center gap-x-2 border-b pr-2">
        {toggle}
        {isOpen && (
          <Tabs
            label="View"
            names={TABS.filter((name) => name !== 'App log' || name === tab || hasAppLog)}
            current={tab}
            onChange={(name) => {
              setTab(name);
              // In a narrow panel, an open entry hides what the tab shows.
              if (list.current?.offsetWidth === 0) wireFocus.setState({ entry: undefined });
              if (name === 'Diagram') onNeedRoom();
            }}
          />
        )}
        <span className={`mr-auto pl-2 text-xs text-muted tabular-nums ${isOpen ? narrowCount : ''}`}>
          {count}
          {isPaused && ' · paused, still recording'}
          {wire.dropped > 0 &&
            ` · the oldest ${formatCount(wire.dropped)} are gone: the log keeps ${formatCount(LIMITS.wireEntries)} entries or ${formatBytes(LIMITS.wireBytes)}`}
        </span>
        {isOpen && (
          <div className="flex items-center gap-1 py-1 pl-2">
            <input
              type="search"
              aria-label="Search the Wire"
              placeholder="Search"
              value={query}
              onChange={({ target }) => setQuery(target.value)}
              className="field h-6 min-h-0 w-20 text-xs @3xl:w-44 presenting:@max-5xl:w-24"
            />
            <select
              aria-label="Show"
              value={filter}
              onChange={({ target }) => setFilter(target.value)}
              className="h-6 rounded bg-hover px-1 text-xs"
            >
              {Object.keys(FILTERS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
            <IconButton
              inPalette={isPaused ? 'Resume the Wire' : 'Pause the Wire'}
              icon={isPaused ? Play : Pause}
              label={isPaused ? 'Resume' : 'Pause'}
              onClick={() => setPaused(!isPaused)}
            />
            <IconButton
              inPalette
              icon={Send}
              label="Send a raw request"
              disabled={!client.server}
              onClick={() => setRawDraft(client.draftRaw('prompts/list', {}))}
            />
            {action.Button && (
              <action.Button
                readEntries={() =>
                  search(wire.entries(), query).filter((entry) =>
                    FILTERS[filter]?.(entry, verdicts?.get(entry.id)),
                  )
                }
                serverOf={serverOf}
              />
            )}
            <IconButton
              inPalette
              icon={Download}
              label="Export the log"
              onClick={() =>
                void import('./save-wire').then(
                  ({ saveWire }) => saveWire(session),
                  () => notify('The export could not be loaded. Check your connection, and try again.'),
                )
              }
            />
            <IconButton
              inPalette
              icon={Eraser}
              label="Clear the log"
              onClick={() => {
                clear();
                wireFocus.setState({ entry: undefined });
              }}
            />
          </div>
        )}
      </div>
      {isOpen && <RunningRequests />}
      {isOpen && (
        <div className="flex min-h-0 flex-1">
          <div
            ref={list}
            tabIndex={-1}
            className={`min-w-0 flex-1 flex-col ${focused ? 'hidden @3xl:flex' : 'flex'}`}
          >
            {tab === 'Diagram' && <WireDiagram entries={entries} />}
            {tab === 'Server log' && <LogMessages key={query} of="server" entries={found} />}
            {tab === 'App log' && <LogMessages key={query} of="app" entries={found} />}
            {tab === 'List' && entries.length === 0 && (
              <p className="p-3 text-muted">{all.length > 0 ? 'No entry matches.' : 'The log is empty.'}</p>
            )}
            {tab === 'List' && entries.length > 0 && (
              <TrafficList
                key={`${filter} ${query}`}
                label="Traffic"
                entries={entries}
                selectedId={focused?.id}
              >
                {(entry) => <EntryRow entry={entry} verdict={verdicts?.get(entry.id)} />}
              </TrafficList>
            )}
          </div>
          {focused && (
            <EntryDetail key={focused.id} entry={focused} onEdit={setRawDraft} onView={onView}>
              <Reply entry={focused} verdict={verdicts?.get(focused.id)} />
            </EntryDetail>
          )}
        </div>
      )}
      {rawDraft !== undefined && <RawDialog draft={rawDraft} onClose={() => setRawDraft(undefined)} />}
    </>
  );
}
