// Sends the automatic requests of the audit, the trace and cases: within a cap, and no faster than the server allows.
import pLimit, { type LimitFunction } from 'p-limit';
import { retryAfterMs } from '@/core/util/retry-after';
import { pause } from '@/core/util/async';
import { formatDuration, plural } from '@/core/util/format';
import type { Client } from '@/core/client/client';
import { ERROR_CODES, headerOf, isRepeatable, type Reply } from '@/core/mcp';
import { describeFailedReply } from '@/core/explain/failures';

export type ProbeMethod =
  | `${string}/list`
  | 'prompts/get'
  | 'resources/read'
  | 'completion/complete'
  | 'skills/get';

export interface ProberOptions {
  signal?: AbortSignal;
  mostRequests?: number;
  /** What the Wire says of each request. */
  why?: (method: string, params: object) => string;
  /** Called before each wait that follows an HTTP 429. */
  onBackoff?: (ms: number) => void;
}

/** A request got no answer that says anything about the prompt. */
export class Unanswered extends Error {}
/** The server wants input from a user, which a probe does not give. */
export class NeedsInput extends Unanswered {}

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;
const RETRY_AFTER_RESET_MS = 100;
const MOST_BACKOFFS_IN_A_ROW = 5;
const MOST_FAILURES_IN_A_ROW = 10;
const FATAL_FAILURES = ['closed', 'process-ended'];
const MISSING_CLIENT_CAPABILITY = -32021;
/** With these the server got the request and rejected it, so they count as an answer. */
const REFUSING_STATUSES = [400, 404, 422, 500];

export const isRefusal = ({ http }: Reply): boolean => REFUSING_STATUSES.includes(http?.status ?? 0);

/** A page sees Retry-After only where the server exposes it. */
function retryAfterOf({ http }: Reply): number | undefined {
  return retryAfterMs(headerOf(http?.responseHeaders, 'retry-after'));
}

export function needsInput(reply: Reply): boolean {
  if (reply.type === 'result') return reply.result.resultType === 'input_required';
  const code = reply.type === 'error' ? reply.error.code : undefined;
  return code === MISSING_CLIENT_CAPABILITY || code === ERROR_CODES.urlElicitationRequired;
}

export class Prober {
  sent = 0;
  /** Why no further request will be sent. */
  halted?: string;
  /** The server has said that it does not know completion/complete. */
  lacksCompletion = false;
  /** The replies that came only after a lost session was renewed. */
  readonly renewed: Reply[] = [];
  private failuresInARow = 0;
  /** Once the server has said 429, requests wait here and go one at a time. */
  private queue?: LimitFunction;

  constructor(
    readonly client: Client,
    private readonly options: ProberOptions = {},
  ) {}

  /** Resolves with a result or a refusal. Rejects with `Unanswered` otherwise. */
  async request(method: ProbeMethod, params: object): Promise<Reply> {
    const send = async (): Promise<Reply> => {
      const reply = await this.send(method, params);
      if (!reply.http?.networkError || reply.type !== 'failure' || !isRepeatable(method)) return reply;
      // Probes keep several connections alive, and the client's own retry may have used another that was closed too.
      await pause(RETRY_AFTER_RESET_MS, this.options.signal);
      return this.send(method, params);
    };
    const reply = await this.withBackoff(send);

    if (reply.type === 'cancelled') throw this.halt('It was cancelled.');
    if (needsInput(reply)) throw new NeedsInput('The server asks a user for input before it answers.');
    if (reply.type === 'failure' && !isRefusal(reply)) {
      const isFatal =
        FATAL_FAILURES.includes(reply.failure.code) || ++this.failuresInARow >= MOST_FAILURES_IN_A_ROW;
      throw isFatal ? this.halt(describeFailedReply(reply)) : new Unanswered(describeFailedReply(reply));
    }
    this.failuresInARow = 0;
    if (method === 'completion/complete' && reply.type === 'error')
      this.lacksCompletion ||= reply.error.code === ERROR_CODES.methodNotFound;
    return reply;
  }

  /** For a request that `deliver` sends in its own way, as a tool call is. It goes again only after a 429. */
  async paced(deliver: () => Promise<Reply>): Promise<Reply> {
    const reply = await this.withBackoff(() => this.counted(deliver));
    if (this.options.signal?.aborted) throw this.halt('It was cancelled.');
    return reply;
  }

  /** How many more requests the cap allows. */
  get left(): number {
    return (this.options.mostRequests ?? Infinity) - this.sent;
  }

  halt(reason: string): Unanswered {
    return new Unanswered((this.halted ??= reason));
  }

  private async withBackoff(send: () => Promise<Reply>): Promise<Reply> {
    const first = this.queue ? undefined : await send();
    return first && first.http?.status !== 429 ? first : this.sendQueued(send, first);
  }

  /** Sets `isPlain`, so that a request for input comes back as a reply and opens no dialog. */
  private send(method: ProbeMethod, params: object): Promise<Reply> {
    const { signal, why } = this.options;
    return this.counted(() =>
      this.client.request(method, params, { signal, isPlain: true, why: why?.(method, params) }),
    );
  }

  private async counted(deliver: () => Promise<Reply>): Promise<Reply> {
    const { signal, mostRequests = Infinity } = this.options;
    if (this.halted) throw this.halt(this.halted);
    if (signal?.aborted) throw this.halt('It was cancelled.');
    if (this.sent >= mostRequests)
      throw this.halt(`It reached its limit of ${plural(mostRequests, 'request')}.`);
    const isFirst = this.sent++ === 0;
    const reply = await deliver();
    // The first request does not count: a session may expire while the page is idle.
    if (!isFirst && reply.incidents?.some(({ type }) => type === 'session-lost')) this.renewed.push(reply);
    return reply;
  }

  private sendQueued(send: () => Promise<Reply>, refused: Reply | undefined): Promise<Reply> {
    const refusedAt = Date.now();
    this.queue ??= pLimit(1);
    return this.queue(async () => {
      let reply = refused ?? (await send());
      for (let waits = 0; reply.http?.status === 429; waits++) {
        const asked = retryAfterOf(reply) ?? FIRST_BACKOFF_MS * 2 ** waits;
        if (asked > LONGEST_BACKOFF_MS)
          throw this.halt(
            `The server is limiting requests (HTTP 429), and asks for a wait of ${formatDuration(asked)}.`,
          );
        if (waits === MOST_BACKOFFS_IN_A_ROW)
          throw this.halt(`The server kept limiting requests (HTTP 429) after ${waits} waits.`);
        // Time spent in the queue counts toward the wait.
        const ms = reply === refused ? refusedAt + asked - Date.now() : asked;
        if (ms > 0 && !this.halted) {
          this.options.onBackoff?.(ms);
          await pause(ms, this.options.signal);
        }
        reply = await send();
      }
      return reply;
    });
  }
}
