import { KEPT_ASIDE_PREFIX, STORAGE_PREFIX } from './storage';

const CHANNEL = 'mcp-lab-erase';
/** It belongs to the running command and not to the user, and the page needs it to go on working. */
const LAUNCH_PREFIX = `${STORAGE_PREFIX}launch:`;

function eraseHere(): void {
  for (const area of [localStorage, sessionStorage]) {
    const ours = Object.keys(area).filter(
      (key) => key.startsWith(STORAGE_PREFIX) || key.startsWith(KEPT_ASIDE_PREFIX),
    );
    for (const key of ours) if (!key.startsWith(LAUNCH_PREFIX)) area.removeItem(key);
  }
  location.replace(location.pathname);
}

/** Other tabs hold secrets of their own, so each erases too, and starts afresh. */
export function eraseInEveryTab(): void {
  new BroadcastChannel(CHANNEL).postMessage('erase');
}

export function listenForErase(): void {
  new BroadcastChannel(CHANNEL).onmessage = eraseHere;
}
