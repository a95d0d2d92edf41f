import { LIMITS } from '@/lib/limits';
import type { Header, RpcId } from './protocol';

/** The HTTP exchange that carried a message. Credentials are already masked. */
export interface HttpRecord {
  method: string;
  url: string;
  requestHeaders: Header[];
  status?: number;
  responseHeaders?: Header[];
  isRelayed?: boolean;
  /** Set when no response came. `code` is the system's reason, which a browser keeps to itself. */
  networkError?: { code?: string };
}

export interface WireReply {
  /** Exactly as it arrived. */
  text: string;
  ms: number;
  errorCode?: number;
  /** Places it among the ids of the entries. */
  order: number;
}

export interface WireEntry {
  id: number;
  at: number;
  from: 'client' | 'server';
  /** `http` carries no JSON-RPC (a stream, a sign-in step); `stray` is text that fits nowhere; `note` is our own remark. */
  kind: 'request' | 'notification' | 'http' | 'stray' | 'note';
  /** The JSON-RPC method, the HTTP method, or the title of a note. */
  method: string;
  /** The prompt, tool, resource or path concerned. */
  target?: string;
  rpcId?: RpcId;
  /** Exactly as it was sent. */
  text: string;
  http?: HttpRecord;
  reply?: WireReply;
  /** Why no reply will come. */
  ending?: string;
  /** The result of a tool that ran and failed. */
  isToolError?: boolean;
  /** We ended it ourselves, which is no failure. */
  isCancelled?: boolean;
}

export function headerOf(headers: Header[] | undefined, name: string): string | undefined {
  return headers?.find(([key]) => key === name)?.[1];
}

/** Everything that a connection sent and received, oldest first, within the limits. */
export class WireLog {
  /** How many entries the limits have pushed out. */
  dropped = 0;
  /** Credentials that were masked while recording, so that an export can find them in bodies too. */
  readonly secrets = new Set<string>();

  private slots: (WireEntry | undefined)[] = [];
  private oldest = 0;
  private size = 0;
  private nextId = 1;
  private replies = 1;
  private readonly listeners = new Set<() => void>();

  get count(): number {
    return this.slots.length - this.oldest;
  }

  entries(): WireEntry[] {
    return this.slots.filter((entry) => entry !== undefined);
  }

  add(fields: Omit<WireEntry, 'id' | 'at'>): WireEntry {
    const entry = { id: this.nextId++, at: Date.now(), ...fields };
    this.slots.push(entry);
    this.grow(entry.text.length);
    return entry;
  }

  note(title: string, text: string): void {
    this.add({ from: 'client', kind: 'note', method: title, text });
  }

  setReply(entry: WireEntry, text: string, errorCode?: number): void {
    const growth = text.length - (entry.reply?.text.length ?? 0);
    entry.reply = { text, errorCode, ms: Date.now() - entry.at, order: this.nextId - 1 / ++this.replies };
    this.grow(entry.id >= this.nextId - this.count ? growth : 0);
  }

  /** Call after changing an entry in place. */
  changed(): void {
    for (const listener of this.listeners) listener();
  }

  clear(): void {
    this.slots = [];
    this.oldest = this.size = this.dropped = 0;
    this.changed();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private grow(characters: number): void {
    this.size += characters;
    while (this.count > LIMITS.wireEntries || (this.size > LIMITS.wireBytes && this.count > 1)) {
      const entry = this.slots[this.oldest];
      this.size -= (entry?.text.length ?? 0) + (entry?.reply?.text.length ?? 0);
      // Emptying the slot, and compacting now and then, keeps a flood linear: `shift` would not.
      this.slots[this.oldest++] = undefined;
      this.dropped++;
    }
    if (this.oldest > this.count) {
      this.slots = this.entries();
      this.oldest = 0;
    }
    this.changed();
  }
}
