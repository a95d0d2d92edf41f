import { inspect, isMaskedUnasked, type Outgoing } from '@/lib/secrets/outgoing';
import type { JsonObject } from '@/lib/json';
import type { KnownSecrets } from '@/lib/secrets/secrets';
import type { Change } from './change';
import { compareSnapshots } from './compare';
import { idOf, LIST_NAMES, type ListName, type Snapshot, sortSnapshot } from './snapshot';
import { screenSnapshot } from './take';

/** Takes out the items that both have alike, which are most, so that they cost no more time. */
function differing(before: Snapshot, after: Snapshot): Snapshot[] {
  const [older, newer] = [{ ...before }, { ...after }];
  for (const list of LIST_NAMES) {
    const byId = (one: Snapshot, name: ListName): Map<string, JsonObject> =>
      new Map(one[name].map((item) => [idOf(name, item), item]));
    const [was, is] = [byId(before, list), byId(after, list)];
    for (const [id, item] of was)
      if (JSON.stringify(item) === JSON.stringify(is.get(id))) for (const side of [was, is]) side.delete(id);
    [older[list], newer[list]] = [[...was.values()], [...is.values()]];
  }
  return [older, newer];
}

/** A snapshot is written with its secrets masked. So both sides are masked alike, or a mask would pass for a change. */
export function compareScreened(
  before: Snapshot,
  after: Snapshot,
  known: KnownSecrets,
): { changes: Change[]; outgoing: Outgoing<unknown> } {
  const sides = differing(sortSnapshot(before), sortSnapshot(after));
  const outgoing = inspect((screen) => sides.map((side) => screenSnapshot(side, screen)), known);
  const ticked = outgoing.places.filter(isMaskedUnasked);
  const [older = before, newer = after] =
    ticked.length > 0 ? outgoing.write(ticked).map(sortSnapshot) : sides;
  return { changes: compareSnapshots(older, newer), outgoing };
}
