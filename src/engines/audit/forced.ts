import { plural } from '@/core/util/format';
import { groupBy } from '@/core/util/group';
import type { Hit, Rule } from './rule';

/** An author cannot fix what their SDK does by itself, so a rule's hits that one SDK causes become one info. */
export function foldForced(hits: [Rule, Hit][]): [Rule, Hit][] {
  const groups = groupBy(hits, (pair) =>
    pair[1].forcedBy === undefined ? pair : `${pair[0].id} ${pair[1].forcedBy}`,
  );
  return groups.map(([first, ...rest]): [Rule, Hit] => {
    const [rule, { forcedBy, message, item, entry, excerpt, fix }] = first;
    if (forcedBy === undefined) return first;
    const more = rest.length > 0 ? `, and in ${plural(rest.length, 'more place')}` : '';
    const where = item ? ` Seen on the ${item.kind} ${item.id}${more}.` : '';
    const folded: Hit = {
      severity: 'info',
      message: `${message}${where} This is the answer of ${forcedBy}, whatever a server’s own code does.`,
      fix: fix ?? 'Your own code needs no change. Update the SDK once a release corrects this.',
      entry,
      excerpt,
    };
    return [rule, folded];
  });
}
