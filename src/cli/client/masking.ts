// A terminal cannot ask what to mask. It masks known secrets and the shapes of keys, and says so on stderr.
import { plural } from '@/lib/format';
import {
  describePlace,
  inspect,
  isMaskedUnasked,
  type Outgoing,
  type Place,
  type Screen,
} from '@/lib/secrets/outgoing';
import { maskKnown } from '@/lib/secrets/secrets';
import type { Connection } from '@/mcp/session/connection';
import { oneLine, warn } from '../terminal';

/** A line for each kind of secret among the places. */
export function describeAll(places: Place[]): string[] {
  const values = new Map(places.map(({ value, name }) => [value, name]));
  const kinds = new Map<string, { first: Place; count: number }>();
  for (const place of places) {
    const { first = place, count = 0 } = kinds.get(describePlace(place)) ?? {};
    kinds.set(describePlace(place), { first, count: count + 1 });
  }
  return Array.from(kinds, ([kind, { first, count }]) => {
    const others = count > 1 ? `, and ${plural(count - 1, 'more place')}` : '';
    return `${kind} (${oneLine(maskKnown(first.where, values))}${others})`;
  });
}

export function announceMasks({ places }: Outgoing<unknown>): void {
  for (const line of describeAll(places.filter(isMaskedUnasked))) warn(`mcp-lab: Masked ${line}.`);
}

export function masked<T>({ wire }: Connection, write: (screen: Screen) => T): T {
  const outgoing = inspect(write, wire.secrets.known);
  announceMasks(outgoing);
  return outgoing.write(outgoing.places.filter(isMaskedUnasked));
}

export function warnMasked(connection: Connection, where: string, text: string): void {
  warn(masked(connection, (screen) => screen(text, { where })));
}
