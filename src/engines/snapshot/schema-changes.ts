// Puts the differences between two schemas of a tool into words.
import { clip, plural } from '@/core/util/format';
import { groupBy } from '@/core/util/group';
import { isObject, type Json, stringifyExact } from '@/core/json/json';
import { breaking, compatible, type Difference, textChange, unproved, withNewText } from './change';
import { MOST_WORK, SchemaDocument } from '@/core/schema/document';
import { type Loss, lossesBetween } from './losses';
import { editsBetween } from './edits';
import { Shapes } from '@/core/schema/shapes';

const MOST_LISTED = 100;

export type Side = 'input' | 'output';

function placeOf(side: Side, path: string): string {
  if (path === '') return `the ${side}`;
  return `the ${side === 'input' ? 'argument' : 'output field'} ${clip(path.replace(/^\./, ''), 300)}`;
}

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** One loss for all the values of one place, so that a change of type reads as one change. */
function byPlace(losses: Loss[]): Loss[] {
  return groupBy(losses, ({ of, isProved, path }) => `${of} ${isProved} ${path}`).flatMap((group) => {
    if (group.length === 1) return group;
    const listed = group.slice(0, MOST_LISTED).map(({ what }) => what);
    const last =
      group.length > MOST_LISTED ? plural(group.length - MOST_LISTED, 'other value') : listed.pop();
    return { ...group[0], what: `${listed.join(', ')} or ${last}` };
  });
}

/** A loss to users: an input that is now refused, or an output that is now possible. */
function harm(side: Side, { path, of, what, isProved }: Loss, isNew: boolean): Difference {
  const place = placeOf(side, path);
  const claims = {
    name: `${place} is gone`,
    absence:
      side === 'output'
        ? `${place} is no longer always there`
        : `${place} is ${isNew ? 'new, and' : 'now'} required`,
    choice: `${place} ${side === 'input' ? 'now requires' : 'no longer always has'} ${what}`,
    value: side === 'input' ? `${place} no longer accepts ${what}` : `${place} can now be ${what}`,
    unknown: `${place} is too complex to compare`,
  };
  if (isProved) return breaking(sentence(claims[of]));
  const doubt = of === 'unknown' ? claims[of] : `it may be that ${claims[of]}`;
  return unproved(sentence(`A break could be neither proved nor ruled out: ${doubt}`));
}

function gain(side: Side, { path, of, what }: Loss): Difference {
  const claims: Partial<Record<Loss['of'], string>> =
    side === 'input'
      ? { absence: 'is no longer required', choice: `no longer requires ${what}` }
      : { absence: 'is now always there', choice: `now always has ${what}` };
  const claim = claims[of] ?? `${side === 'input' ? 'now also accepts' : 'can no longer be'} ${what}`;
  return compatible(sentence(`${placeOf(side, path)} ${claim}`));
}

/** The strings and names in a value that have a space or a character outside ASCII, and so may be instructions to a model. */
export function proseIn(value: Json | undefined, found = new Set<string>()): Set<string> {
  if (typeof value === 'string' && /[^!-~]/.test(value)) found.add(value);
  else if (Array.isArray(value)) for (const item of value) proseIn(item, found);
  else if (isObject(value)) for (const key of Object.keys(value)) proseIn(value[key], proseIn(key, found));
  return found;
}

/** Text in a place that no other difference shows, such as `$comment`. A model reads that too. */
function otherProse(side: Side, before: Json, after: Json, shown: Difference[]): Difference[] {
  const old = proseIn(before);
  const lines = new Set(shown.flatMap(({ text }) => text?.after.split('\n') ?? []));
  const added = [...proseIn(after)].filter(
    (text) => !old.has(text) && !text.split('\n').every((line) => lines.has(line)),
  );
  return textChange(`Other text in the ${side} schema`, '', added.join('\n'));
}

/** For two schemas that are not written alike. `isBroken`: a break in the second is reported elsewhere. */
export function schemaChanges(side: Side, before: Json, after: Json, isBroken = false): Difference[] {
  // A schema that is only large gets the steps that its size needs.
  const most = { ...MOST_WORK, steps: Math.max(MOST_WORK.steps, JSON.stringify([before, after]).length) };
  const [older, newer] = [
    new Shapes(new SchemaDocument(before, most)),
    new Shapes(new SchemaDocument(after, most)),
  ];
  const [harms, gains] =
    side === 'input'
      ? [lossesBetween(older, newer, 'input'), lossesBetween(newer, older, 'result')]
      : [lossesBetween(newer, older, 'result'), lossesBetween(older, newer, 'result')];
  const edits = editsBetween(older.document, newer.document);
  const renamed = new Map(edits.filter(({ of }) => of !== 'text').map((edit) => [edit.path, edit]));
  const harmed = new Set(harms.map(({ path }) => path));

  const differences = [
    ...byPlace(harms).map((loss): Difference => {
      const edit = renamed.get(loss.path);
      const description = edit?.of === 'added' ? edit.description : '';
      const isGone = edit?.of === 'removed' && loss.of === 'absence';
      return withNewText(
        harm(side, isGone ? { ...loss, of: 'name' } : loss, edit?.of === 'added'),
        description,
      );
    }),
    ...byPlace(gains.filter(({ isProved, path }) => isProved && !renamed.has(path))).map((loss) =>
      gain(side, loss),
    ),
    ...edits.flatMap((edit): Difference[] => {
      const place = placeOf(side, edit.path);
      if (edit.of === 'text') return textChange(`The ${edit.keyword} of ${place}`, edit.before, edit.after);
      if (harmed.has(edit.path)) return [];
      if (side === 'output' && edit.of === 'removed')
        return [unproved(sentence(`${place} is gone. It was optional, but a program may read it`))];
      const message = sentence(`${place} is ${edit.of === 'added' ? 'new' : 'no longer named'}`);
      return [withNewText(compatible(message), edit.description)];
    }),
  ];
  if (differences.length > 0) return [...differences, ...otherProse(side, before, after, differences)];
  const text = { before: stringifyExact(before, 1), after: stringifyExact(after, 1) };
  const verdict = isBroken ? '' : ' in a way that breaks nothing';
  return [{ ...compatible(`The ${side} schema changed${verdict}.`), text }];
}
