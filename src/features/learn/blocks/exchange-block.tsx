import { type ReactNode, useEffect, useState } from 'react';
import type { Request } from '@/course/course';
import { HELPDESK } from '@/course/helpdesk';
import { HANDSHAKE } from '@/course/check/send-step';
import { causeOf } from '@/explain/failures';
import { Connection } from '@/mcp/session/connection';
import { type Step, stepsOf } from '@/explain/sequence';
import { Loading } from '@/ui/empty-state';
import { Note } from '@/ui/note';
import { SequenceDiagram } from '@/ui/sequence-diagram';
import { Card } from './card';

/** The steps of the exchange, or why it could not be had. */
async function record(connection: Connection, requests: Request[]): Promise<Step[] | string> {
  const failure = await connection.open();
  if (failure) return causeOf(failure);
  const skipped = requests.some(({ send }) => send === HANDSHAKE) ? 0 : connection.wire.entries().length;
  for (const { send, params = {} } of requests)
    if (send !== HANDSHAKE) await connection.request(send, params);
  return stepsOf(connection.wire.entries().slice(skipped));
}

/** Sends the requests to the built-in server, and draws what really passed. */
export function ExchangeBlock({ requests }: { requests: Request[] }): ReactNode {
  const [steps, setSteps] = useState<Step[] | string>();
  useEffect(() => {
    const connection = new Connection(HELPDESK);
    void record(connection, requests)
      .then(setSteps)
      .finally(() => connection.close());
    return () => connection.close();
  }, [requests]);

  return (
    <Card kind="Watch" title="A real exchange with the built-in server">
      {steps === undefined ? (
        <Loading />
      ) : typeof steps === 'string' ? (
        <Note tone="danger">{steps}</Note>
      ) : (
        // The caption has room for two lines, so that the page does not move as it plays.
        <SequenceDiagram steps={steps} loops className="max-h-120 *:last:min-h-14 max-sm:*:last:min-h-28" />
      )}
    </Card>
  );
}
