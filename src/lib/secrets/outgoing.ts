// The one check on all that leaves: a file, a link, a command, or a report in the terminal.
import { findGuesses, type Guess } from './secret-guesses';
import {
  inReadingOrder,
  type KnownSecrets,
  MASK,
  maskKnown,
  maskStretches,
  searchFor,
  type Stretch,
  withoutScheme,
} from './secrets';

/** A stretch that holds a known secret or a guess. */
export interface Place extends Omit<Guess, 'basis'> {
  basis: Guess['basis'] | 'known';
  where: string;
  /** The whole text that it is in. */
  text: string;
}

export interface Passage {
  /** In the user's words, such as "Case “price”". */
  where: string;
  /** The name of the field, if the text is the whole value of one. */
  field?: string;
  /** The whole text is a known secret, however short. This is its name. */
  knownAs?: string;
  /** The text is cut here, or after the place that crosses this point. */
  longest?: number;
  maskOf?: (covered: string, place: Place) => string;
}

/** Returns the text with its ticked places masked. */
export type Screen = (text: string, passage: Passage) => string;

export interface Outgoing<T> {
  places: Place[];
  write(ticked: Iterable<Place>): T;
}

type Found = Omit<Place, 'where' | 'text'>;

/** A guess is also looked for where nothing gives it away. These keep that quick, and off everyday words. */
const MOST_FOLLOWED = 100;
const SHORTEST_FOLLOWED = 6;
const AROUND = 40;

export const isKnown = ({ basis }: Pick<Place, 'basis'>): boolean => basis === 'known';

/** What is masked where nobody can be asked, as in a terminal. */
export const isMaskedUnasked = ({ basis }: Pick<Place, 'basis'>): boolean => basis !== 'name';

const RANKS = { known: 0, shape: 1, name: 2 };

/** Drops what lies within a place that is at least as certain. */
function outermost(found: Found[]): Found[] {
  const reach = [0, 0, 0];
  return found
    .sort((a, b) => inReadingOrder(a, b) || RANKS[a.basis] - RANKS[b.basis])
    .filter(({ end, basis }) => {
      if (end <= Math.max(...reach.slice(0, RANKS[basis] + 1))) return false;
      reach[RANKS[basis]] = end;
      return true;
    });
}

function wholeSecret(text: string, name: string | undefined): Found[] {
  const value = withoutScheme(text);
  return name && value
    ? [{ start: text.length - value.length, end: text.length, value, name, basis: 'known' }]
    : [];
}

function cut(text: string, places: Stretch[], longest = Infinity): string {
  const length = places.reduce((most, { end }) => Math.max(most, end), longest);
  return length < text.length ? `${text.slice(0, length)}…` : text;
}

/**
 * Finds the places in something that is about to leave. `write` makes it, and passes each of its texts through
 * `screen`. It is called again for each choice of ticks, and must pass the same texts in the same order.
 * `suspects` are values that the caller has found to look like credentials.
 */
export function inspect<T>(
  write: (screen: Screen) => T,
  known: KnownSecrets,
  suspects: string[] = [],
): Outgoing<T> {
  const passages: (Passage & { text: string; guesses: Guess[] })[] = [];
  write((text, passage) => {
    passages.push({ ...passage, text, guesses: findGuesses(text, passage.field) });
    return text;
  });

  const sought = new Map<string, Pick<Place, 'name' | 'basis'>>();
  for (const { guesses } of passages)
    for (const { value, name, basis } of guesses)
      if (sought.size < MOST_FOLLOWED && value.length >= SHORTEST_FOLLOWED && !sought.has(value))
        sought.set(value, { name, basis });
  for (const value of suspects) sought.set(value, { name: 'a credential', basis: 'shape' });
  for (const [value, name] of known) sought.set(value, { name, basis: 'known' });
  const search = searchFor(sought.keys());

  const placesOf = passages.map(({ text, where, guesses, knownAs, longest = Infinity }): Place[] => {
    const repeats = search(text).flatMap((stretch) => {
      const origin = sought.get(stretch.value);
      return origin ? [{ ...stretch, ...origin }] : [];
    });
    let limit = longest;
    return outermost([...wholeSecret(text, knownAs), ...guesses, ...repeats]).flatMap((found) => {
      if (found.start >= limit) return [];
      limit = Math.max(limit, found.end);
      return [{ ...found, where, text }];
    });
  });

  return {
    places: placesOf.flat(),
    write(ticked) {
      const chosen = new Set(ticked);
      let next = 0;
      return write((text, { longest, maskOf }) => {
        const places = placesOf[next++] ?? [];
        const masked = places.filter((place) => chosen.has(place));
        return maskStretches(cut(text, places, longest), masked, maskOf);
      });
    },
  };
}

export function describePlace({ basis, name }: Place): string {
  if (basis === 'known') return `the ${name}`;
  return name.includes(' ') ? `what looks like ${name}` : `the value of “${name}”`;
}

/** The place with the text around it, fit for a screen: no known secret shows. */
export function excerptOf(place: Place, known: KnownSecrets): [before: string, value: string, after: string] {
  const { text, start, end } = place;
  // Masked before it is cut, or part of a secret would be left.
  const room = AROUND + Math.max(0, ...Array.from(known.keys(), ({ length }) => length * 3));
  const before = maskKnown(text.slice(Math.max(0, start - room), start), known);
  const value = isKnown(place) ? MASK : maskKnown(text.slice(start, end), known);
  const after = maskKnown(text.slice(end, end + room), known);
  return [
    before.length > AROUND ? `…${before.slice(-AROUND)}` : before,
    cut(value, [], AROUND * 2),
    cut(after, [], AROUND),
  ];
}
