// Collects a server's notifications, for the steps that expect some.
import { deferred, pause } from '@/core/util/async';
import type { JsonObject } from '@/core/json/json';
import type { Listeners } from '@/core/mcp';

/** How long a notification, or the stream that carries it, is waited for. */
const WAIT_MS = 600;
const MOST_NOTIFICATIONS = 1000;

export class ServerEvents {
  /** A step empties this before it sends. */
  notified: JsonObject[] = [];
  /** A step unsets this when it has the stream of notifications opened again. */
  isListening = false;
  private nextEvent = deferred();

  /** For the client's environment. */
  readonly listeners: Listeners = {
    events: {
      onNotification: (method, params) => {
        if (this.notified.length < MOST_NOTIFICATIONS) this.notified.push({ method, params });
        this.wake();
      },
      onDegradation: (change) => {
        this.isListening ||= 'updates' in change;
        this.wake();
      },
      onStale: () => {},
    },
  };

  /** Gives up after a short while. */
  async until(condition: () => boolean): Promise<void> {
    const done = new AbortController();
    const late = pause(WAIT_MS, done.signal).then(() => true);
    while (!condition() && !(await Promise.race([late, this.nextEvent.promise])));
    done.abort();
  }

  private wake(): void {
    this.nextEvent.resolve();
    this.nextEvent = deferred();
  }
}
