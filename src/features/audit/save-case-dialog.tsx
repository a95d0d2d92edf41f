import { type ReactNode, useState } from 'react';
import { type Case, expectationOf, isArguments, withoutKnown } from '@/analysis/cases/case';
import { parseJson } from '@/lib/json';
import { knownSecrets } from '@/stores/known-secrets';
import { hrefOf } from '@/stores/route';
import type { Run } from '@/stores/runs';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Note } from '@/ui/note';
import { useSession } from '@/workbench/session-context';
import { CaseDialog } from './case-dialog';
import { freeName } from './saved-cases';

/** The case, or why the run cannot be one. */
function caseOf({ item, argumentsJson, reply, rounds }: Run, serverKey: string): Case | string {
  const args = parseJson(argumentsJson);
  const expectation = reply && expectationOf(reply);
  if (!expectation)
    return 'This run got neither messages nor an error code, so there is nothing to expect. Press Get again.';
  if (rounds.length > 0)
    return 'The server asked for input during this run, and a case runs with nobody there to answer.';
  if (!isArguments(args))
    return 'The arguments of a prompt are strings. Put each value in "double quotes", then press Get again.';
  return {
    name: freeName(serverKey, item.id),
    prompt: item.id,
    arguments: args,
    ...withoutKnown(expectation, knownSecrets()),
  };
}

export default function SaveCaseDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactNode {
  const { key } = useSession();
  const [initial] = useState(() => caseOf(run, key));
  const [saved, setSaved] = useState<Case>();
  if (typeof initial !== 'string' && !saved)
    return <CaseDialog isNew initial={initial} onSaved={setSaved} onClose={onClose} />;
  return (
    <Dialog title={saved ? 'Case saved' : 'This run cannot be saved as a case'} onClose={onClose}>
      {typeof initial === 'string' ? (
        <Note>{initial}</Note>
      ) : (
        <Note tone="ok">
          “{saved?.name}” is kept in this browser. The Cases page runs it, and exports it for CI.
        </Note>
      )}
      <div className="flex flex-row-reverse items-center gap-4">
        <Button tone="primary" onClick={onClose}>
          Done
        </Button>
        {saved && (
          <a href={hrefOf(['explore'], { server: key, page: 'cases' })} className="link">
            Open the cases
          </a>
        )}
      </div>
    </Dialog>
  );
}
