// Courses may be too large for local storage, and live in IndexedDB. A name is `kind:id`.
import { del, get, keys, set } from 'idb-keyval';
import { create } from 'zustand';
import { orElse } from '@/lib/async';
import { notify } from './notices';
import { STORAGE_PREFIX, unsaved } from './storage';

export const isLarge = (name: string): boolean => name.startsWith('course:');

/** Counts this tab's writes. */
export const useLargeWrites = create(() => 0);

export async function largeNames(): Promise<string[]> {
  // Where storage is blocked, there is only what it would not take.
  const all = new Set([...(await orElse(() => keys(), [])), ...unsaved.keys()]);
  return [...all]
    .flatMap((key) =>
      typeof key === 'string' && key.startsWith(STORAGE_PREFIX) ? [key.slice(STORAGE_PREFIX.length)] : [],
    )
    .filter(isLarge);
}

export async function readLarge(name: string): Promise<string | undefined> {
  const key = STORAGE_PREFIX + name;
  return unsaved.has(key) ? unsaved.get(key) : orElse(() => get<string>(key), undefined);
}

/** Undefined removes the record. */
export async function writeLarge(name: string, text: string | undefined): Promise<void> {
  const key = STORAGE_PREFIX + name;
  unsaved.set(key, text);
  try {
    await (text === undefined ? del(key) : set(key, text));
    unsaved.delete(key);
  } catch {
    notify(
      'This browser’s storage is full or blocked. The change to your courses lasts until this tab closes.',
    );
  }
  useLargeWrites.setState((count) => count + 1, true);
}
