import { deferred } from '@/lib/async';
import type { Failure } from '../failure';
import { type HttpOptions, openStream, post, readStream } from './http';
import { isOk, wholeBody } from './http-call';
import { SsePlanner } from './sdk-adapter';
import type { Delivery, Outgoing, Transport } from './transport';

/** The transport of 2024-11-05. One stream is the session: it names the address for messages, and carries every reply. */
export class HttpSse implements Transport {
  readonly name = 'HTTP+SSE';
  readonly hasSession = true;
  readonly cancelsByHangingUp = false;
  private readonly planner: SsePlanner;
  private readonly closing = new AbortController();

  constructor(private readonly options: HttpOptions) {
    this.planner = new SsePlanner(options.url);
  }

  async open(): Promise<Failure | undefined> {
    const stream = await openStream(this.options, await this.planner.get(), this.closing.signal);
    if (!(stream instanceof Response)) return stream;
    const named = deferred<string>();
    const ended = readStream(this.options, stream, { onEndpoint: named.resolve });
    const address = await Promise.race([named.promise, ended]);
    if (typeof address !== 'string') return address;
    void ended.then((failure) => this.options.listener.onEnd(failure));
    return this.planner.accept(address).then(
      () => undefined,
      () => ({ code: 'message-address-foreign', address }),
    );
  }

  useVersion(protocolVersion: string): void {
    this.planner.useVersion(protocolVersion);
  }

  async send(outgoing: Outgoing): Promise<Delivery> {
    const { http, response, failure } = await post(
      this.options,
      this.planner.post(outgoing.message),
      outgoing,
    );
    if (failure) return { failure };
    const delivery = await wholeBody(response);
    // The body of a success says no more than "Accepted".
    return isOk(http) ? {} : delivery;
  }

  close(): void {
    this.closing.abort();
    this.planner.close();
  }
}
