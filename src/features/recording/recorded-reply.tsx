import { SquarePen } from 'lucide-react';
import { type ReactNode, useContext, useMemo } from 'react';
import { useStore } from 'zustand';
import { readResult } from '@/mcp/primitives/content';
import type { Exchange } from '@/mcp/wire/exchange';
import { useCurrentServer } from '@/stores/servers/current-server';
import { draftId, replaceDraft } from '@/stores/drafts';
import { exploreHref, navigate } from '@/stores/route';
import type { Run } from '@/stores/session/runs';
import type { Session } from '@/stores/session/session';
import { Button } from '@/ui/button';
import { Faults } from '@/ui/note';
import { RunBody } from '@/workbench/result/run-body';
import { RunActionsContext } from '@/workbench/run-actions';
import { SessionContext } from '@/workbench/session-context';
import { faultsOf, runOf } from './recorded-run';

const MOST_FAULTS = 20;

/** What can be done with a recorded request on the server in the top bar. */
function Actions({ run, session }: { run: Run; session: Session }): ReactNode {
  const actions = useContext(RunActionsContext);
  const server = useStore(session.status, (status) => status.server);
  if (!server) return null;
  const open = (): void => {
    replaceDraft(draftId(session.key, run.item), run.argumentsJson);
    navigate(exploreHref(session.key, run.item));
  };
  return (
    <div className="-ml-2 flex flex-wrap items-center">
      <Button small tone="quiet" icon={SquarePen} onClick={open}>
        Open in the form of {server.name}
      </Button>
      <SessionContext value={session}>
        {actions.map((Action, index) => (
          <Action key={index} run={run} />
        ))}
      </SessionContext>
    </div>
  );
}

export function RecordedReply({ entry }: { entry: Exchange }): ReactNode {
  const session = useCurrentServer((current) => current.session);
  const run = useMemo(() => runOf(entry), [entry]);
  const read = useMemo(() => {
    if (!run) return { parts: [], faults: faultsOf(entry).slice(0, MOST_FAULTS) };
    return run.reply?.type === 'result' ? readResult(run.item.kind, run.reply) : { parts: [], faults: [] };
  }, [run, entry]);
  if (!run) return <Faults faults={read.faults} />;
  return (
    <>
      {session && <Actions run={run} session={session} />}
      {run.reply && (
        <section aria-label="Result" className="flex max-h-96 flex-col rounded-lg border bg-sunken">
          <RunBody run={run} read={read} asMarkdown={false} />
        </section>
      )}
    </>
  );
}
