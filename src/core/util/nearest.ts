import { distance } from 'fastest-levenshtein';

const MOST_NAMES = 3;
const LONGEST_COMPARED = 200;

/** Letter case and the signs between words make no difference. */
const plain = (name: string): string =>
  name
    .slice(0, LONGEST_COMPARED)
    .toLowerCase()
    .replace(/[-_. ]/g, '');

/** The names that `typed` may be a typo of, likeliest first. */
export function nearest(typed: string, names: string[]): string[] {
  const wanted = plain(typed);
  const maxEdits = Math.max(wanted.length > 2 ? 2 : 0, Math.floor(wanted.length / 3));
  return names
    .map((name) => ({ name, edits: distance(wanted, plain(name)) }))
    .filter(({ name, edits }) => edits <= maxEdits || (wanted.length > 2 && plain(name).includes(wanted)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MOST_NAMES)
    .map(({ name }) => name);
}

/** Undefined when no name is near. */
export function didYouMean(typed: string, names: string[]): string | undefined {
  const near = nearest(typed, names);
  if (near.length === 0) return undefined;
  return `Did you mean ${new Intl.ListFormat('en', { type: 'disjunction' }).format(near)}?`;
}
