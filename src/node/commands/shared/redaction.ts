// A terminal cannot ask what to replace. It replaces the secrets, and warns of text that only looks like one.
import { plural } from '@/core/util/format';
import {
  describePlace,
  findSecrets,
  isSecret,
  type Outgoing,
  type Place,
  type Redactor,
} from '@/core/secrets/outgoing';
import type { Client } from '@/core/client/client';
import { indexBy } from '@/core/util/group';
import { oneLine, warn } from '../../terminal';

/** A line for each kind of secret among the places. */
function describeAll(places: Place[]): string[] {
  return Array.from(indexBy(places, describePlace), ([kind, [first, ...rest]]) => {
    const others = rest.length > 0 ? `, and ${plural(rest.length, 'more place')}` : '';
    return `${kind} (${oneLine(first.where)}${others})`;
  });
}

/** `holder` is what the places are in. A field's name alone is too weak a sign for a warning. */
export function warnOfPossibleSecrets(places: Place[], holder: string): void {
  for (const line of describeAll(places.filter(({ basis }) => basis === 'short' || basis === 'shape')))
    warn(`mcp-lab: ${holder} contains ${line}, which was left as it is. Check that before you share it.`);
}

export function announceRedaction({ places }: Outgoing<unknown>): void {
  for (const line of describeAll(places.filter(isSecret))) warn(`mcp-lab: Replaced ${line} by its name.`);
  warnOfPossibleSecrets(places, 'The output');
}

export function redacted<T>({ wire }: Client, write: (redactor: Redactor) => T): T {
  const outgoing = findSecrets(write, wire.secrets.known);
  announceRedaction(outgoing);
  return outgoing.write();
}
