import { aborted } from '@/core/util/async';
import type { Failure } from '../failure';
import { failed, type Reply, withOutcome } from '../rpc/reply';
import type { SendOptions } from '../rpc/sending';
import type { Channel } from './handshake';
import { HttpAccess } from './http-access';
import { isSessionLost } from './signs';

interface DispatcherHost {
  /** The current session, which a renewal replaces. */
  channel(): Channel | undefined;
  http?: HttpAccess;
  closed: AbortSignal;
  /** Opens a new session. Resolves with why that failed, or with nothing. */
  renew(): Promise<Failure | undefined>;
  onReach(isOutOfReach: boolean): void;
}

const OUT_OF_REACH: Failure['code'][] = ['network', 'command-gone', 'stale-token', 'process-ended'];

/** Gets a message to the server: it signs in when challenged, and renews a lost session. */
export class Dispatcher {
  private isOutOfReach = false;
  /** Refusals that came again in a new session, and so are not about the session. */
  private readonly lastingRefusals = new Set<string>();

  constructor(private readonly host: DispatcherHost) {}

  /** Sends again only after a refusal, which proves that the request did not run. */
  async deliver(method: string, write: () => string, options: SendOptions): Promise<Reply> {
    const { http, closed } = this.host;
    let signIns = 0;
    let isRenewed = false;
    let wasLost = false;
    for (;;) {
      const channel = this.host.channel();
      if (!channel && options.signal?.aborted) return { type: 'cancelled' };
      if (!channel || closed.aborted) return failed({ code: 'closed' });
      const { peer } = channel;
      const wasClosed = peer.isClosed;
      const reply = await peer.send(write(), options);
      if (options.headerChanges && !wasClosed) return this.concluded(reply, method);
      const isLost = wasClosed || isSessionLost(reply, method, peer.transport.hasSession);
      const refusal = `${method} ${reply.http?.status} ${reply.type === 'error' ? reply.error.code : ''}`;
      let remedy: Promise<Failure | undefined> | undefined;
      if (http?.canAnswerChallenge(reply, signIns)) {
        signIns++;
        remedy = http.answerChallenge(reply, options.signal);
      } else if (isLost && !isRenewed && (wasClosed || !this.lastingRefusals.has(refusal))) {
        isRenewed = true;
        // A stream that we closed, or a process that was restarted, is not the server's doing.
        wasLost = !wasClosed || (await peer.ended).code === 'dropped';
        if (channel === this.host.channel()) remedy = this.host.renew();
      } else {
        if (isLost && reply.type === 'error') this.lastingRefusals.add(refusal);
        if (wasLost && !isLost) reply.incidents = [{ type: 'session-lost' }, ...(reply.incidents ?? [])];
        return this.concluded(reply, method);
      }
      const failure = await Promise.race([remedy, aborted(options.signal)]);
      if (options.signal?.aborted) return withOutcome(reply, { type: 'cancelled' });
      if (failure) return this.concluded(withOutcome(reply, failed(failure)), '');
    }
  }

  /** Notes whether the server is in reach, and says of a broken request whether it may have had an effect. */
  private concluded(reply: Reply, method: string): Reply {
    if (reply.type === 'cancelled') return reply;
    const failure = reply.type === 'failure' ? reply.failure : undefined;
    this.noteReach(failure !== undefined && OUT_OF_REACH.includes(failure.code));
    const isBroken = failure?.code === 'dropped' || failure?.code === 'network';
    return isBroken && method === 'tools/call'
      ? withOutcome(reply, failed({ ...failure, mayHaveRun: true }))
      : reply;
  }

  noteReach(isOutOfReach: boolean): void {
    if (isOutOfReach !== this.isOutOfReach) this.host.onReach(isOutOfReach);
    this.isOutOfReach = isOutOfReach;
  }
}
