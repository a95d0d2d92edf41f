import { deferred } from '@/lib/async';
import { silence } from '../failures';
import type { Reply } from './reply';
import type { Exchange } from '../wire/exchange';

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface SendOptions {
  signal?: AbortSignal;
  headers?: Record<string, string>;
  onProgress?: (progress: Progress) => void;
  /** Overrides the connection's limit on silence; Infinity waits for ever. */
  silenceMs?: number;
}

/** A request on its way. It owns the silence timer, and the signal that ends its HTTP request. */
export class Pending {
  entry?: Exchange;
  readonly http = new AbortController();
  private readonly outcome = deferred<Reply>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly options: SendOptions,
    private readonly silenceMs: number,
    private readonly isWaitingForUser: () => boolean,
  ) {
    options.signal?.addEventListener('abort', this.cancel);
    this.restartTimer();
  }

  get reply(): Promise<Reply> {
    return this.outcome.promise;
  }

  restartTimer(): void {
    clearTimeout(this.timer);
    if (this.silenceMs === Infinity) return;
    this.timer = setTimeout(() => {
      if (!this.isWaitingForUser()) this.abandon({ type: 'failure', failure: silence(this.silenceMs) });
    }, this.silenceMs);
  }

  /** The first call counts. */
  settle(reply: Reply): void {
    clearTimeout(this.timer);
    this.options.signal?.removeEventListener('abort', this.cancel);
    this.outcome.resolve({
      entry: this.entry,
      exchange: this.entry,
      text: this.entry?.reply?.text,
      ...reply,
    });
  }

  private readonly cancel = (): void => this.abandon({ type: 'cancelled' });

  private abandon(reply: Reply): void {
    this.settle(reply);
    this.http.abort();
  }
}
