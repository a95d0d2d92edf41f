import { LIMITS } from '@/lib/limits';
import type { Exchange } from './exchange';

/** Everything that a connection sent and received, oldest first, within the limits. */
export class WireLog {
  /** How many entries the limits have pushed out. */
  dropped = 0;
  /** Credentials that were masked while recording, so that an export can find them in bodies too. */
  readonly secrets = new Set<string>();

  private slots: (Exchange | undefined)[] = [];
  private oldest = 0;
  private size = 0;
  private nextId = 1;
  private replies = 1;
  private readonly listeners = new Set<() => void>();

  get count(): number {
    return this.slots.length - this.oldest;
  }

  entries(): Exchange[] {
    return this.slots.filter((entry) => entry !== undefined);
  }

  add(fields: Omit<Exchange, 'id' | 'at'>): Exchange {
    const entry = { id: this.nextId++, at: Date.now(), ...fields };
    this.slots.push(entry);
    this.grow(entry.text.length);
    return entry;
  }

  note(title: string, text: string): void {
    this.add({ from: 'client', kind: 'note', method: title, text });
  }

  setReply(entry: Exchange, text: string, errorCode?: number): void {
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
