import type { ReactNode } from 'react';
import { clip } from '@/lib/format';
import { textAt } from '@/lib/json-text/json-spans';
import { explainError } from '@/explain/exchanges';
import { explainFailure } from '@/explain/failures';
import type { ItemKind } from '@/mcp/primitives/items';
import { ERROR_CODES } from '@/mcp/protocol';
import { holderOf, type Reply } from '@/mcp/rpc/reply';
import type { Run } from '@/stores/session/runs';
import { startRun } from '@/stores/session/start-run';
import { Button } from '@/ui/button';
import { FailureView } from '@/ui/failure-view';
import { Note } from '@/ui/note';
import { useSession } from '../session-context';

const LONGEST_EVIDENCE = 4000;

function SendAgain({ run: { item, argumentsJson, asTask } }: { run: Run }): ReactNode {
  const { connection, runs } = useSession();
  return (
    // The second click of a double-click could land on the button of the next failure.
    <Button
      onClick={({ detail }) => detail < 2 && void startRun(connection, runs, item, argumentsJson, { asTask })}
    >
      Send it again
    </Button>
  );
}

/** A reply with no result: the server's error in plain words, a failure, or a cancellation. */
export function TroubleView({
  reply,
  kind,
  run,
}: {
  reply: Exclude<Reply, { type: 'result' }>;
  kind: ItemKind;
  run?: Run;
}): ReactNode {
  // The run's task says what became of it.
  if (reply.type === 'cancelled' && run?.task) return null;
  if (reply.type === 'cancelled')
    return (
      <Note tone="info">
        {reply.text
          ? 'Cancelled. The server asked for input, and the request was not sent again.'
          : 'Cancelled. The request was ended before its reply.'}
      </Note>
    );
  if (reply.type === 'failure')
    return (
      <FailureView failure={explainFailure(reply.failure)}>
        {run && 'mayHaveRun' in reply.failure && <SendAgain run={run} />}
      </FailureView>
    );
  const { code, message } = reply.error;
  const { name, meaning } = explainError(code);
  const data = textAt(holderOf(reply), ['error', 'data']);
  const next = [
    meaning,
    code === ERROR_CODES.invalidParams
      ? 'Correct what its message names, and send it again.'
      : 'The server’s own log may say more.',
    kind === 'tool' &&
      'This is a protocol error, about the request or the server. A tool reports a failure of its own work in a result with isError, which the model can read.',
  ];
  const evidence = clip([message, data].filter(Boolean).join('\n'), LONGEST_EVIDENCE);
  return (
    <FailureView
      failure={{
        cause: `${reply.task?.status === 'failed' ? 'The task failed' : 'The server answered'} with error ${code ?? 'and no code'}: ${name}`,
        evidence,
        next: next.filter(Boolean).join(' '),
      }}
    />
  );
}
