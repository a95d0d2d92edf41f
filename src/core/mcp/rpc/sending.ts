import { deferred } from '@/core/util/async';
import { type JsonObject, objectOf, stringOf } from '@/core/json/json';
import type { Failure } from '../failure';
import { isRpcId, type RpcId } from '../protocol';
import type { Outgoing, Received } from '../transport/transport';
import type { Exchange, HttpRecord, Report } from '../wire/exchange';
import { errorCodeIn } from './message';
import { failed, type Outcome, readReply, type Reply } from './reply';

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface SendOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** Sets headers over the connection's own, or with null drops them. A refusal then leads to no sign-in and no new session. */
  headerChanges?: Record<string, string | null>;
  /** For a request that no user made: a sentence that the Wire shows, as in "The audit sent this to…". */
  why?: string;
  onProgress?: (progress: Progress) => void;
  /** For a request that is meant to stay open, and so has no time limit. Called once the server has taken it. */
  onOpen?: () => void;
}

/** What the Wire's list says of a request or a notification. */
export function outlineOf(message: JsonObject): Pick<Exchange, 'kind' | 'method' | 'target' | 'rpcId'> {
  const rpcId = isRpcId(message.id) ? message.id : undefined;
  const method = stringOf(message.method);
  if (method === undefined) return { kind: 'stray', method: 'reply', rpcId };
  const { name, uri, argument, level, taskId } = objectOf(message.params);
  const target =
    stringOf(name) ?? stringOf(uri) ?? stringOf(objectOf(argument).name) ?? stringOf(level ?? taskId);
  return { kind: rpcId === undefined ? 'notification' : 'request', method, target, rpcId };
}

export interface TimeLimits {
  /** How long the server may send neither a reply nor progress. */
  silenceMs: number;
  /** How long a request may take in all, however much progress comes. */
  longestMs: number;
}

/** Times one request. It is paused while the server waits for the user. */
class RequestClock {
  private timer?: ReturnType<typeof setTimeout>;
  private usedMs = 0;
  private runningSince?: number;

  constructor(
    private readonly limits: TimeLimits,
    private readonly onExpired: (failure: Failure) => void,
  ) {}

  /** Starts it, or starts the silence afresh. */
  run(): void {
    this.stop();
    this.runningSince = Date.now();
    const { silenceMs, longestMs } = this.limits;
    const leftMs = longestMs - this.usedMs;
    const failure: Failure =
      leftMs < silenceMs ? { code: 'overdue', ms: longestMs } : { code: 'silent', ms: silenceMs };
    this.timer = setTimeout(() => this.onExpired(failure), Math.min(leftMs, silenceMs));
  }

  stop(): void {
    clearTimeout(this.timer);
    this.usedMs += Date.now() - (this.runningSince ?? Date.now());
    this.runningSince = undefined;
  }
}

/** One message of ours, from its sending to its end. The first outcome counts. */
export class Sending implements Outgoing {
  readonly id?: RpcId;
  readonly headers?: Record<string, string>;
  readonly headerChanges?: Record<string, string | null>;
  readonly onOpen?: () => void;
  readonly clock?: RequestClock;
  http?: HttpRecord;
  /** We gave up on it, so the server may still be at work. */
  isAbandoned = false;
  private isOver = false;
  private readonly hangingUp = new AbortController();
  readonly signal = this.hangingUp.signal;
  private readonly outcome = deferred<Reply>();
  readonly reply = this.outcome.promise;

  constructor(
    readonly text: string,
    readonly message: JsonObject,
    readonly report: Report,
    readonly options: SendOptions,
    limits: TimeLimits,
  ) {
    this.id = isRpcId(message.id) ? message.id : undefined;
    this.headers = options.headers;
    this.headerChanges = options.headerChanges;
    this.onOpen = options.onOpen;
    if (!options.onOpen) this.clock = new RequestClock(limits, (failure) => this.abandon(failed(failure)));
    options.signal?.addEventListener('abort', this.cancel);
  }

  readonly isWaiting = (): boolean => !this.isOver;

  readonly onHttp = (http: HttpRecord): void => {
    this.http = http;
    this.report.add({ http });
  };

  answer(message: JsonObject, { text, warnings }: Received): void {
    if (this.isOver) return;
    this.report.answer(text, errorCodeIn(message), {
      isToolError: objectOf(message.result).isError === true,
      warnings,
    });
    this.end(readReply(message, this.id, warnings));
  }

  /** `text` is what came in the place of a reply. */
  fail(failure: Failure, text?: string, errorCode?: number): void {
    if (this.isOver) return;
    if (text) this.report.answer(text, errorCode);
    this.end(failed(failure));
  }

  hangUp(): void {
    this.hangingUp.abort();
  }

  end(outcome: Outcome): void {
    if (this.isOver) return;
    this.isOver = true;
    this.clock?.stop();
    this.options.signal?.removeEventListener('abort', this.cancel);
    if (outcome.type === 'cancelled') this.report.add({ isCancelled: true });
    if (outcome.type === 'failure' && outcome.failure.code !== 'http')
      this.report.add({ failure: outcome.failure });
    const { exchange } = this.report;
    const { reply, incidents } = exchange;
    this.outcome.resolve({ ...outcome, text: reply?.text, http: this.http, exchange, incidents });
  }

  private readonly cancel = (): void => this.abandon({ type: 'cancelled' });

  abandon(outcome: Outcome): void {
    this.isAbandoned = true;
    this.end(outcome);
    this.hangUp();
  }
}
