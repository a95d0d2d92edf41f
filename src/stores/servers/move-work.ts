import { z } from 'zod';
import { isObject } from '@/lib/json';
import { movedServers, servers } from './servers';
import { Collection, collections, storedKinds } from '../storage';

/** Their ids are not a server's, or they are about the move itself. */
const STAYING = /^(server|moved-server|undo|launch)$/;

/**
 * Gives one stdio server's drafts, cases and conversation to another, and makes its links lead there.
 * Where both have a record, both stay, and so does the old server's entry. Returns whether all has moved.
 */
export function moveWork(from: string, to: string): boolean {
  let isWhole = true;
  for (const kind of storedKinds().filter((one) => !STAYING.test(one))) {
    const collection = collections.get(kind) ?? new Collection(kind, z.unknown());
    for (const [id, value] of collection.all()) {
      // A server's key is the whole id, or the first of a list.
      const newId = id === from ? to : id.startsWith(`["${from}"`) ? id.replace(from, to) : undefined;
      if (value === from) collection.set(id, to);
      else if (isObject(value) && value.server === from) collection.set(id, { ...value, server: to });
      if (newId === undefined) continue;
      const there = collection.get(newId);
      if (there === undefined) collection.set(newId, value);
      if (there === undefined || JSON.stringify(there) === JSON.stringify(value))
        collection.set(id, undefined);
      else isWhole = false;
    }
  }
  servers.set(to, { ...servers.get(from), ...servers.get(to) });
  if (isWhole) {
    servers.set(from, undefined);
    movedServers.set(from, to);
  }
  return isWhole;
}
