import { LIMITS } from '@/lib/limits';
import { isSecretName, isSecretParameter, maskJsonFields, maskParameters } from '@/lib/secret-names';
import { MASK } from '@/lib/secrets';
import type { Header } from '../protocol';
import type { Exchange, HttpRecord, Tap } from './exchange';

const sizeOf = (exchange: Exchange | undefined): number =>
  (exchange?.text.length ?? 0) + (exchange?.reply?.text.length ?? 0);

/** Everything that a connection sent and received, oldest first, within the limits, with credentials masked. It only listens. */
export class WireLog {
  /** How many entries the limits have pushed out. */
  dropped = 0;
  /** Credentials that were masked, so that an export can find them in bodies too. */
  readonly secrets = new Set<string>();

  private readonly kept = new Map<number, Exchange>();
  /** One iterator for the log's life keeps a flood linear: a new one would walk past every removed entry. */
  private readonly oldestFirst = this.kept.values();
  private newestId = 0;
  private size = 0;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly secretHeaders: string[] = []) {}

  get count(): number {
    return this.kept.size;
  }

  entries(): Exchange[] {
    return [...this.kept.values()];
  }

  /** The latest state of an exchange as the log shows it, even if the log no longer holds it. */
  entryOf(exchange: Exchange): Exchange {
    return this.kept.get(exchange.id) ?? this.masked(exchange);
  }

  readonly hear: Tap = (exchange) => {
    const earlier = this.kept.get(exchange.id);
    const entry = this.masked(exchange);
    if (!earlier && exchange.id <= this.newestId) return;
    this.newestId = Math.max(this.newestId, exchange.id);
    this.kept.set(exchange.id, entry);
    this.size += sizeOf(entry) - sizeOf(earlier);
    while (this.count > LIMITS.wireEntries || (this.size > LIMITS.wireBytes && this.count > 1)) {
      const { value: oldest } = this.oldestFirst.next();
      if (!oldest) break;
      this.kept.delete(oldest.id);
      this.size -= sizeOf(oldest);
      this.dropped++;
    }
    this.changed();
  };

  clear(): void {
    this.kept.clear();
    this.size = this.dropped = 0;
    this.changed();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }

  /** The bodies of MCP messages stay exact. Those of sign-in steps are credentials. */
  private masked(exchange: Exchange): Exchange {
    const { kind, text, reply, http } = exchange;
    const shown = http ? { ...exchange, http: this.maskedHttp(http) } : exchange;
    if (kind !== 'http' && kind !== 'note') return shown;
    return {
      ...shown,
      text: text.startsWith('{') ? maskJsonFields(text) : maskParameters(text),
      reply: reply && { ...reply, text: maskJsonFields(reply.text) },
    };
  }

  private maskedHttp(http: HttpRecord): HttpRecord {
    for (const [name, value] of new URL(http.url).searchParams)
      if (isSecretParameter(name) && value !== MASK) this.secrets.add(value);
    return {
      ...http,
      url: maskParameters(http.url),
      requestHeaders: http.requestHeaders.map(this.maskedHeader),
      responseHeaders: http.responseHeaders?.map(this.maskedHeader),
    };
  }

  private readonly maskedHeader = ([name, value]: Header): Header => {
    if (!isSecretName(name) && !this.secretHeaders.includes(name)) return [name, value];
    const scheme = /^(Bearer|Basic) /i.exec(value)?.[0] ?? '';
    if (!value.endsWith(MASK)) this.secrets.add(value.slice(scheme.length));
    return [name, scheme + MASK];
  };
}
