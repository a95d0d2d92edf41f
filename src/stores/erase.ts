import { KEPT_ASIDE_PREFIX, stopStoring, STORAGE_PREFIX } from './storage';

const CHANNEL = 'mcp-lab-erase';
/** In local storage, when all was last erased. In a tab's own storage, the last erasing that it has followed. */
const ERASED_AT = 'mcp-lab-erased-at';
/** It belongs to the running command and not to the user, and the page needs it to go on working. */
const LAUNCH_PREFIX = `${STORAGE_PREFIX}launch:`;

function eraseArea(area: Storage, erasedAt: string): void {
  const ours = Object.keys(area).filter(
    (key) => key.startsWith(STORAGE_PREFIX) || key.startsWith(KEPT_ASIDE_PREFIX),
  );
  for (const key of ours) if (!key.startsWith(LAUNCH_PREFIX)) area.removeItem(key);
  area.setItem(ERASED_AT, erasedAt);
}

function startAfresh(): void {
  stopStoring();
  location.replace(location.pathname);
}

function eraseHere({ data: erasedAt }: MessageEvent<string>): void {
  try {
    for (const area of [sessionStorage, localStorage]) eraseArea(area, erasedAt);
  } catch {
    // With blocked storage all the work is in memory.
  }
  startAfresh();
}

/** A tab that was closed, or on another site, missed the message. True if it has now caught up with one. */
function catchUp(): boolean {
  try {
    const erasedAt = localStorage.getItem(ERASED_AT);
    if (erasedAt === null || erasedAt === sessionStorage.getItem(ERASED_AT)) return false;
    eraseArea(sessionStorage, erasedAt);
    return true;
  } catch {
    return false;
  }
}

/** Other tabs hold secrets of their own, so each erases too, and starts afresh. */
export function eraseInEveryTab(): void {
  new BroadcastChannel(CHANNEL).postMessage(String(Date.now()));
}

/** Call before anything is read from storage. */
export function listenForErase(): void {
  catchUp();
  new BroadcastChannel(CHANNEL).onmessage = eraseHere;
  addEventListener('pageshow', (event) => {
    if (!event.persisted || !catchUp()) return;
    // Or the page would reconnect with the secrets in its memory.
    event.stopImmediatePropagation();
    startAfresh();
  });
}
