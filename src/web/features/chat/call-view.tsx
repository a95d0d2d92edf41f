import { Wrench } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { indentJson } from '@/core/json/typed-json';
import type { Call, Outcome } from '@/engines/chat/conversation';
import { answerTo } from '@/engines/chat/request';
import { readArguments } from '@/engines/chat/tools';
import { type CallPlace, isSamePlace } from '@/web/stores/conversation';
import { isLoaded } from '@/web/stores/session/catalog';
import { Badge, type Tone } from '@/web/ui/badge';
import { Note } from '@/web/ui/note';
import { LONG_TEXT, TextViewer } from '@/web/ui/viewers/text-viewer';
import { CallApproval } from '@/web/workbench/model/call-approval';
import { Waiting } from '@/web/workbench/result/run-body';
import { TaskStatus } from '@/web/workbench/result/task-status';
import { useSession } from '@/web/workbench/session-context';
import type { RunningCall } from './activity';
import { approve, refuse } from './host';
import { chatServerNamed, useChatServers, useLabelOf } from './servers/chat-servers';
import { appUriOf } from '@/core/mcp';
import { ShowAppButton } from '@/web/workbench/app/app-offer';
import { useAppCalls } from './apps/app-calls';

/** Shown below a call whose tool has an App. */
function CallApp({ call, place }: { call: Call; place: CallPlace }): ReactNode {
  const { server, outcome } = call;
  const chatServer = chatServerNamed(useChatServers(), server);
  const held = useAppCalls((calls) => calls.held.find((one) => isSamePlace(one.place, place)));
  if (outcome?.type !== 'result' || !chatServer?.session) return null;
  if (held)
    return (
      <ShowAppButton
        uri={held.uri}
        className="border-t"
        onClick={({ currentTarget: opener }) =>
          useAppCalls.setState({ shown: { call: held, server, opener } })
        }
      />
    );
  const tool = chatServer.lists.tool?.items.find(({ id }) => id === call.tool);
  if (!tool || appUriOf(tool) === undefined) return null;
  return (
    <p className="border-t px-3 py-2 text-xs text-muted">
      Its App needs the whole result, which this tab does not have. Call the tool again to see it.
    </p>
  );
}

const STATES: Record<Outcome['type'], [string, Tone]> = {
  approved: ['approved, no result seen', 'warn'],
  refused: ['refused', 'danger'],
  invalid: ['not run', 'danger'],
  failed: ['approved, failed', 'danger'],
  result: ['approved', 'ok'],
};

function Approval({ call, place, json }: { call: Call; place: CallPlace; json: string }): ReactNode {
  const session = useSession();
  const chatServers = useChatServers();
  const chatServer = chatServerNamed(chatServers, call.server);
  // A server picks its own name, and may pick another's.
  const isNameShared = chatServers.some((other) => other !== chatServer && other.name === chatServer?.name);
  const listing = chatServer?.lists.tool;
  const client = chatServer?.session?.client;
  const tool = listing?.items.find(({ id, isRejected }) => id === call.tool && !isRejected);
  return (
    <CallApproval
      tool={tool}
      json={json}
      home={session.key}
      server={call.server ?? session.key}
      recipient={isNameShared ? chatServer?.key : undefined}
      onApprove={(approved, filled) =>
        client && void approve(session, place, { client, tool: approved }, filled)
      }
      onRefuse={(reason) => void refuse(session, place, reason)}
    >
      {!chatServer && (
        <Note>Its server is no longer in this conversation. Add it under Servers, or refuse.</Note>
      )}
      {chatServer?.problem && <Note>Its server is not connected, so for now it can only be refused.</Note>}
      {isLoaded(listing) && !tool && (
        <Note>The server no longer lists this tool, so it can only be refused.</Note>
      )}
    </CallApproval>
  );
}

interface CallViewProps {
  /** The key of the conversation's own server. */
  home: string;
  call: Call;
  place: CallPlace;
  /** The model is still writing it. */
  isArriving: boolean;
  running?: RunningCall;
  isReadOnly?: boolean;
}

/** A model's request for a tool, from its first characters to what became of it. */
export function CallView({ home, call, place, isArriving, running, isReadOnly }: CallViewProps): ReactNode {
  const { name, tool = name, arguments: written, outcome } = call;
  const json = useMemo(() => (isArriving ? undefined : readArguments(written).json), [isArriving, written]);
  // As text, not as a tree: what is approved must not be folded out of sight.
  const shown = useMemo(
    () => (json && json.length <= LONG_TEXT ? indentJson(json) : (json ?? written)),
    [json, written],
  );
  const server = call.server ?? home;
  const labelOf = useLabelOf();
  const isWaiting = !outcome && !isArriving;

  function stateOf(): [string, Tone] {
    if (isArriving) return ['arriving', 'plain'];
    if (running) return ['running', 'accent'];
    if (!outcome) return ['waiting for approval', 'warn'];
    return outcome.type === 'result' && outcome.isError
      ? ['approved, tool error', 'warn']
      : STATES[outcome.type];
  }
  const [state, tone] = stateOf();

  return (
    <div className="pb-2">
      <div
        role="group"
        aria-label={`Tool request ${tool}`}
        tabIndex={isWaiting ? -1 : undefined}
        data-approval={isWaiting ? '' : undefined}
        className={`rounded-lg border bg-surface ${isWaiting ? 'border-warn' : ''}`}
      >
        <div className="flex flex-wrap items-center gap-x-2 border-b px-3 py-1.5 text-xs text-muted">
          <Wrench size={13} aria-hidden />
          Tool request
          <span className="font-mono text-[13px] font-semibold wrap-anywhere text-ink">{tool}</span>
          {call.tool !== undefined && (
            <span className="wrap-anywhere" title={server}>
              on <span className="font-medium text-ink">{labelOf(server)}</span>
            </span>
          )}
          {tool !== name && <span className="wrap-anywhere">offered as {name}</span>}
          <span className="ml-auto flex">
            <Badge tone={tone}>{state}</Badge>
          </span>
        </div>
        <div className="px-3 py-2.5">
          <TextViewer text={shown} language={json === undefined ? undefined : 'json'} />
        </div>
        {isWaiting && !isReadOnly && <Approval call={call} place={place} json={json ?? '{}'} />}
        {running?.task && !isReadOnly && (
          <div className="border-t px-3 py-2">
            <TaskStatus task={running.task} />
            <Waiting run={running} />
          </div>
        )}
        <CallApp call={call} place={place} />
        {outcome && outcome.type !== 'result' && !running && (
          <p className="border-t px-3 py-2 wrap-anywhere">
            <span className="text-muted">The model is told:</span> {answerTo(outcome).text}
          </p>
        )}
      </div>
    </div>
  );
}
