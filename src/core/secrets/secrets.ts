// Known secrets, and the search for them in other text. secret-settings.ts decides what is one.
import { escapeJson } from '@/core/json/json';
import { cached } from '@/core/util/cached';

/** Hides a value on screen. What is stored or exported gets a placeholder, from placeholders.ts. */
export const MASK = '••••••';

export interface Secret {
  /** As in `API_KEY`. */
  name: string;
  value: string;
  /** The query parameter that carries it. There it is found however short it is. */
  parameter?: string;
  /** The user has had it replaced in this text before, so here it is found however short it is. */
  isTicked?: boolean;
}

/** No two values have one name. A value may have several, and goes by the first. */
export type KnownSecrets = readonly Secret[];

export interface Stretch {
  start: number;
  end: number;
}

/** The fields in which OAuth carries a credential. */
export const SIGN_IN_FIELD =
  /^((access|refresh|id|registration_access)_token|token|code|code_verifier|client_(secret|assertion))$/;

export const withoutScheme = (value: string): string => value.replace(/^(Bearer|Basic|Token) +/i, '');

/** A setting's name as a variable's, so that `--api-key` and `API_KEY` name the same secret. */
export const secretName = (setting: string): string =>
  setting
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .replace(/^_|_$/g, '')
    .toUpperCase() || 'SECRET';

/** Joins lists of secrets. An earlier value keeps its name, and a later one of that name gets a number. */
export function joinSecrets(...lists: Iterable<Secret>[]): KnownSecrets {
  const byName = new Map<string, Secret>();
  for (const secret of lists.flatMap((list) => [...list])) {
    let name = secret.name;
    for (let count = 2; (byName.get(name) ?? secret).value !== secret.value; count++)
      name = `${secret.name}_${count}`;
    if (secret.value) byName.set(name, { ...secret, ...byName.get(name), name });
  }
  return [...byName.values()];
}

/** A short or ordinary value, such as `true`, `1000` or `ollama`, would be found where it is no secret. */
export const isSearchedFor = (value: string): boolean =>
  value.length >= 8 && !/^([+-]?\d+(\.\d+)?|[\p{L}\p{M}]{1,15})$/u.test(value);

const inForm = (value: string): string => new URLSearchParams({ value }).toString().slice('value='.length);

/** As PHP writes JSON. */
const withSlashes = (value: string): string => escapeJson(value).replaceAll('/', '\\/');

/** The usual ways to escape a value. A number counts JSON within JSON. encoded-secrets.ts has the others. */
export const ENCODINGS = new Map<string, (value: string) => string>([
  ['json', escapeJson],
  ['json-2', (value) => escapeJson(escapeJson(value))],
  ['json-3', (value) => escapeJson(escapeJson(escapeJson(value)))],
  ['json-slash', withSlashes],
  ['json-slash-2', (value) => escapeJson(withSlashes(value))],
  [
    'url',
    // As encodeURIComponent, which throws on half of a surrogate pair.
    (value) =>
      inForm(value).replace(/\+|%(2[1789]|7E)/g, (code) => (code === '+' ? '%20' : decodeURIComponent(code))),
  ],
  ['form', inForm],
]);

export interface Match extends Stretch, Secret {
  /** The name of an encoding, if the value is not spelt as it is. */
  encoding?: string;
}

/** Scripts that are written without spaces are left out: there, a value stands directly among the words. */
const INSIDE_WORD = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}_]{2}$/u;
const ENDS_IN_ESCAPE = /(\\[bfnrt]|\\u[\da-f]{4}|%(25)?[\da-f]{2})$/i;

export function isWholeWord(text: string, { start, end }: Stretch): boolean {
  const splitsWord = (at: number): boolean => at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1));
  const followsEscape = ENDS_IN_ESCAPE.test(text.slice(Math.max(0, start - 6), start));
  return (followsEscape || !splitsWord(start)) && !splitsWord(end);
}

export function occurrencesOf(spelling: string, text: string): Stretch[] {
  const found = [];
  for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1))
    found.push({ start, end: start + spelling.length });
  return found;
}

/** Makes a search for every occurrence of these values, in every spelling. */
export function searchFor(secrets: Iterable<Secret>, encodings = ENCODINGS): (text: string) => Match[] {
  const spellings = new Map<string, Secret & { encoding?: string }>();
  for (const secret of secrets)
    for (const [encoding, encode] of [[undefined, String] as const, ...encodings]) {
      const spelling = encode(secret.value);
      const earlier = spellings.get(spelling);
      const parameter = earlier?.parameter ?? secret.parameter;
      spellings.set(spelling, { ...secret, encoding, ...earlier, parameter });
    }
  spellings.delete('');
  return (text) => {
    const found = [];
    for (const [spelling, secret] of spellings)
      for (const stretch of occurrencesOf(spelling, text)) found.push({ ...secret, ...stretch });
    return found;
  };
}

/** Whether a match is the secret for certain: its value is one that is searched for, or it is in its own parameter. */
export function isCertain(text: string, match: Match): boolean {
  const { value, parameter, start, end } = match;
  if (isSearchedFor(value) || (match.isTicked && isWholeWord(text, match))) return true;
  const before = parameter && text.slice(Math.max(0, start - parameter.length - 2), start);
  return [`?${parameter}=`, `&${parameter}=`].includes(before ?? '') && !/^[\w%+~-]/.test(text.charAt(end));
}

const searches = new WeakMap<KnownSecrets, (text: string) => Match[]>();

/** The certain matches, which may overlap. Spelling out the secrets takes longer than most searches, so it is done once. */
export function findKnown(text: string, known: KnownSecrets): Match[] {
  return cached(searches, known, () => searchFor(known))(text).filter((match) => isCertain(text, match));
}

export const inReadingOrder = (a: Stretch, b: Stretch): number => a.start - b.start || b.end - a.end;

/** Stretches that overlap get one replacement. */
export function replaceStretches<T extends Stretch>(
  text: string,
  stretches: T[],
  replacementOf: (stretch: T) => string = () => MASK,
): string {
  let replaced = '';
  let at = 0;
  for (const stretch of stretches.toSorted(inReadingOrder)) {
    if (stretch.start >= at) replaced += text.slice(at, stretch.start) + replacementOf(stretch);
    at = Math.max(at, stretch.end);
  }
  return replaced + text.slice(at);
}

/** For the screen. */
export function maskKnown(text: string, known: KnownSecrets, mask = MASK): string {
  return replaceStretches(text, findKnown(text, known), () => mask);
}
