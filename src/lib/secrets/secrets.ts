// Known secrets: values that the user or a sign-in gave as such. secret-guesses.ts has all that only looks like one.
import { escapeJson } from '../json';

export const MASK = '••••••';

/** Each value, with what to call it: "token", or the name of its header. */
export type KnownSecrets = ReadonlyMap<string, string>;

export interface Stretch {
  start: number;
  end: number;
}

/** The fields in which OAuth carries a credential. */
export const SIGN_IN_FIELD =
  /^((access|refresh|id|registration_access)_token|token|code|code_verifier|client_(secret|assertion))$/;

/** Anything shorter can be guessed, and would be found in every text. */
const SHORTEST = 4;

/** Scripts that are written without spaces are left out: there, a value stands directly among the words. */
const INSIDE_WORD = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}_]{2}$/u;
const ENDS_IN_ESCAPE = /(\\[bfnrt]|\\u[\da-f]{4}|%(25)?[\da-f]{2})$/i;

export const withoutScheme = (value: string): string => value.replace(/^(Bearer|Basic|Token) +/i, '');

/** As it is, in JSON, in JSON within JSON, in an address and in a form. */
function spellingsOf(value: string): Set<string> {
  const inJson = escapeJson(value);
  const inForm = new URLSearchParams({ value }).toString().slice('value='.length);
  const inAddress = inForm.replace(/\+|%(2[1789]|7E)/g, (code) =>
    code === '+' ? '%20' : decodeURIComponent(code),
  );
  return new Set([value, inJson, escapeJson(inJson), inJson.replaceAll('/', '\\/'), inAddress, inForm]);
}

function isWhole(text: string, { start, end }: Stretch): boolean {
  const splitsWord = (at: number): boolean => at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1));
  const followsEscape = ENDS_IN_ESCAPE.test(text.slice(Math.max(0, start - 6), start));
  return (followsEscape || !splitsWord(start)) && !splitsWord(end);
}

/** Makes a search for these values. It finds each as a whole, and never as part of a word. */
export function searchFor(values: Iterable<string>): (text: string) => (Stretch & { value: string })[] {
  const wanted = [...values]
    .filter((value) => value.length >= SHORTEST)
    .flatMap((value) => Array.from(spellingsOf(value), (spelling) => ({ value, spelling })));
  return (text) => {
    const found = [];
    for (const { value, spelling } of wanted)
      for (let start = text.indexOf(spelling); start >= 0; start = text.indexOf(spelling, start + 1)) {
        const stretch = { start, end: start + spelling.length, value };
        if (isWhole(text, stretch)) found.push(stretch);
      }
    return found;
  };
}

export const inReadingOrder = (a: Stretch, b: Stretch): number => a.start - b.start || b.end - a.end;

/** Stretches that overlap get one mask. */
export function maskStretches<T extends Stretch>(
  text: string,
  stretches: T[],
  maskOf: (covered: string, stretch: T) => string = () => MASK,
): string {
  let masked = '';
  let at = 0;
  for (const stretch of stretches.toSorted(inReadingOrder)) {
    const { start, end } = stretch;
    if (start >= at) masked += text.slice(at, start) + maskOf(text.slice(start, end), stretch);
    at = Math.max(at, end);
  }
  return masked + text.slice(at);
}

export function maskKnown(text: string, known: KnownSecrets, maskOf?: (covered: string) => string): string {
  return maskStretches(text, searchFor(known.keys())(text), maskOf);
}
