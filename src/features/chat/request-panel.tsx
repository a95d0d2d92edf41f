import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { byteLength, formatBytes, formatCount, plural } from '@/lib/format';
import { buildRequest, type Cost, type ModelRequest, type Piece } from '@/chat/request';
import { useConversation } from '@/stores/conversation';
import { chatSwitches, useModel } from '@/stores/model-settings';
import { useStored } from '@/stores/storage';
import { Badge, type Tone } from '@/ui/badge';
import { CopyButton } from '@/ui/copy-button';
import { Faults } from '@/ui/note';
import { Switch } from '@/ui/switch';
import { Tabs } from '@/ui/tabs';
import { JsonViewer } from '@/ui/viewers/json-viewer';
import { VirtualList } from '@/ui/virtual-list';
import { useSession } from '@/workbench/session-context';
import { useActivity } from './activity';
import { useMembers } from './servers/members-context';
import { useSetup } from './setup';

const COSTS: [cost: Cost, badge: string, meaning: string, tone: Tone, bar: string][] = [
  ['standing', 'every turn', 'Instructions and tools, used or not', 'warn', 'bg-warn'],
  ['repeated', 'sent again', 'Messages that it has had before', 'accent', 'bg-accent'],
  ['fresh', 'new', 'Sent now, then again on every turn', 'ok', 'bg-ok'],
];
const HEADINGS = { instructions: 'Instructions', tool: 'Tool definitions', message: 'Messages' };

function Costs({ pieces }: { pieces: Piece[] }): ReactNode {
  const totals = COSTS.map(([cost, badge, meaning, tone, bar]) => {
    const bytes = pieces.reduce((sum, piece) => sum + (piece.cost === cost ? piece.bytes : 0), 0);
    return { badge, meaning, tone, bar, bytes };
  });
  return (
    <div className="space-y-1.5">
      <div className="flex h-1.5 overflow-hidden rounded-full bg-hover" aria-hidden>
        {totals.map(({ badge, bar, bytes }) => (
          <div key={badge} className={bar} style={{ flexGrow: bytes }} />
        ))}
      </div>
      <ul aria-label="Sizes" className="space-y-1 text-xs">
        {totals.map(({ badge, meaning, tone, bytes }) => (
          <li key={badge} className="flex items-center gap-2">
            <span className="flex w-20 shrink-0">
              <Badge tone={tone}>{badge}</Badge>
            </span>
            <span className="flex-1 text-muted">{meaning}</span>
            <span className="shrink-0 tabular-nums">{formatBytes(bytes)}</span>
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">
        A model remembers nothing between requests, so all of this is paid for again each time. It is offered
        tools and never prompts: you pick those.
      </p>
    </div>
  );
}

function PieceRow({ piece }: { piece: Piece }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [, badge, , tone] = COSTS.find(([cost]) => cost === piece.cost) ?? [];
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex h-7 w-full items-center gap-1.5 rounded px-1 text-left hover:bg-hover"
      >
        <Chevron size={13} className="shrink-0 text-muted" aria-hidden />
        <span className="flex-1 truncate font-mono text-[13px]">{piece.label}</span>
        <Badge tone={tone}>{badge}</Badge>
        <span className="w-14 shrink-0 text-right text-xs text-muted tabular-nums">
          {formatBytes(piece.bytes)}
        </span>
      </button>
      <Faults faults={piece.changes} className="py-1 pl-5" />
      {isOpen && (
        <div className="py-1 pl-5">
          <JsonViewer text={piece.json} />
        </div>
      )}
    </>
  );
}

function Pieces({ request: { pieces } }: { request: ModelRequest }): ReactNode {
  const faults = useMembers().flatMap(({ name, lists: { tool: listing } }) => [
    ...(listing?.trouble ? [`The list of tools of ${name} may be incomplete: ${listing.trouble}`] : []),
    ...(listing?.items ?? [])
      .filter(({ isRejected }) => isRejected)
      .map(({ id }) => `${id} is not offered: its x-mcp-header marks are invalid.`),
  ]);
  return (
    <VirtualList
      role="group"
      aria-label="Parts of the request"
      tabIndex={0}
      count={pieces.length}
      rowHeight={28}
      isMeasured
      header={
        <div className="space-y-2">
          <Costs pieces={pieces} />
          <Faults faults={faults} />
        </div>
      }
      className="min-h-0 flex-1 p-3"
    >
      {(index) =>
        pieces[index] && (
          <>
            {pieces[index].kind !== pieces[index - 1]?.kind && (
              <h3 className="eyebrow pt-3 pb-1">{HEADINGS[pieces[index].kind]}</h3>
            )}
            <PieceRow key={pieces[index].label} piece={pieces[index]} />
          </>
        )
      }
    </VirtualList>
  );
}

function Body({ caption, json }: { caption: string; json: string }): ReactNode {
  return (
    <div role="group" aria-label="Request body" tabIndex={0} className="space-y-2 overflow-y-auto p-3">
      <div className="flex items-center gap-2">
        <p className="flex-1 text-xs wrap-anywhere text-muted">{caption}</p>
        <CopyButton inPalette label="Copy the request" text={() => json} />
      </div>
      <JsonViewer text={json} />
    </div>
  );
}

function RequestSwitch({ name, label }: { name: string; label: string }): ReactNode {
  return (
    <Switch
      label={label}
      isOn={useStored(chatSwitches, name) ?? true}
      onChange={(isOn) => chatSwitches.set(name, isOn)}
    />
  );
}

/** The request that the conversation makes as it stands, from the same code that sends it. */
export function RequestPanel(): ReactNode {
  const { key: server } = useSession();
  const hasInstructions = useMembers().some(({ instructions }) => instructions);
  const kept = useConversation(server);
  const setup = useSetup();
  const model = useModel();
  const { lastSent } = useActivity(server);
  const [tab, setTab] = useState('Parts');
  const request = useMemo(
    () =>
      buildRequest(
        kept.map(({ entry }) => entry),
        setup,
      ),
    [kept, setup],
  );
  const json = useMemo(() => JSON.stringify(request.body), [request]);
  const bytes = useMemo(() => byteLength(json), [json]);
  const changes = request.pieces.reduce((sum, piece) => sum + piece.changes.length, 0);
  const target = model
    ? `The body of the next POST to ${model.baseUrl}/chat/completions`
    : 'The body that would go to a model. None is set up, so nothing is sent.';

  return (
    <section aria-label="What the model sees" className="flex min-h-0 flex-1 flex-col">
      <div className="flex min-h-10 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-1">
        <h2 className="font-semibold">What the model sees</h2>
        <Tabs
          label="Request view"
          names={lastSent ? ['Parts', 'JSON', 'Last sent'] : ['Parts', 'JSON']}
          current={tab}
          onChange={setTab}
        />
        <span
          title={`The next request is ${formatCount(bytes)} bytes`}
          className="ml-auto text-xs text-muted tabular-nums"
        >
          {formatBytes(bytes)}
        </span>
      </div>
      <div className="flex flex-wrap items-center gap-x-2 border-b px-2 py-1">
        <RequestSwitch name="instructions" label="Server’s instructions" />
        {!hasInstructions && <span className="text-xs text-muted">(it has none)</span>}
        <RequestSwitch name="tools" label="Offer tools" />
        {changes > 0 && <Badge tone="warn">{plural(changes, 'thing')} changed or left out</Badge>}
      </div>
      {tab === 'Parts' ? (
        <Pieces request={request} />
      ) : tab === 'Last sent' && lastSent ? (
        <Body caption="The body of the last request from this tab" json={lastSent} />
      ) : (
        <Body caption={target} json={json} />
      )}
    </section>
  );
}
