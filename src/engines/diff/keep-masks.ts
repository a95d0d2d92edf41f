// Carries the masks of an expected text over to the text that the server now gives.
// A mask in the wrong place would hide real data from then on, so wherever its place is in doubt these give undefined.
import { diffWords, type Hunk } from './diff';
import { ANY, fits } from './masks';
import { type Origins, originsOf, wordsOf } from './pairing';

const TOKENS = /\{\{(?:\*|secret:[\w:-]+)\}\}|[\p{L}\p{N}]+|[^]/gu;
const tokensOf = (text: string): string[] => text.match(TOKENS) ?? [];
const hasDigit = (text: string): boolean => /\d/.test(text);
/** A time or an id is one term. */
const termsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\p{L}\p{N}]+(?:[-:./_][\p{L}\p{N}]+)*/gu) ?? [];

function sharedWords(pattern: string, text: string): number {
  const words = new Set(wordsOf(text));
  return wordsOf(pattern).filter((word) => words.has(word)).length;
}

/** Word for word, with the same signs between them. Digits may be data, so they must stay as they were. */
const isRewording = (old: string[], now: string[]): boolean =>
  old.every((token, at) => {
    const other = now[at] ?? '';
    return token === other || [token, other].every((one) => /^\p{L}+$/u.test(one));
  });

function inHunk({ before, after }: Hunk): string | undefined {
  if (fits(before, after)) return before;
  const [head = [], tail, ...more] = before.split(ANY).map(tokensOf);
  if (!tail) return after;
  const tokens = tokensOf(after);
  const [start, end] = [tokens.slice(0, head.length), tokens.slice(tokens.length - tail.length)];
  const hasRoom = more.length === 0 && tokens.length > head.length + tail.length;
  return hasRoom && isRewording(head, start) && isRewording(tail, end)
    ? start.join('') + ANY + end.join('')
    : undefined;
}

/** Whether something that stood beside a mask may now be under it, or in another order. */
function mayHaveMoved(pattern: string, masked: string, line: string): boolean {
  const [olds = [], nows = []] = [pattern, masked].map((text) => text.split(ANY).map(termsOf));
  const terms = termsOf(line);
  const masksSeveralTerms = terms.length - nows.flat().length >= nows.length;
  return olds.some((old, at) => {
    const now = nows[at] ?? [];
    const kept = (one: string[], other: string[]): string =>
      [...new Set(one)].filter((term) => other.includes(term)).join(' ');
    return (
      kept(old, now) !== kept(now, old) ||
      old.some((term) => !now.includes(term) && terms.includes(term)) ||
      now.filter(hasDigit).length !== old.filter(hasDigit).length ||
      (now.length < old.length && masksSeveralTerms)
    );
  });
}

function inLine(pattern: string, line: string): string | undefined {
  if (fits(pattern, line)) return pattern;
  // A line that has nothing to do with the old one is compared in full.
  if (!pattern.includes(ANY) || sharedWords(pattern.toLowerCase(), line.toLowerCase()) === 0) return line;
  // The shared end is set aside, or the diff would match its commas with those inside the masked text.
  const [olds, nows] = [tokensOf(pattern), tokensOf(line)];
  let ending = '';
  while (olds.length > 0 && olds.at(-1) === nows.at(-1)) {
    olds.pop();
    ending = nows.pop() + ending;
  }
  const pieces = diffWords(olds.join(''), nows.join('')).map(inHunk);
  const masked = pieces.join('') + ending;
  return pieces.includes(undefined) || !fits(masked, line) || mayHaveMoved(pattern, masked, line)
    ? undefined
    : masked;
}

/** For each position, the competing items on both sides of it, up to the first item that has not moved. */
function competitorsNear(
  items: string[],
  holds: (at: number) => boolean,
  competes: (at: number) => boolean,
): number[][] {
  // The positions between two such items share one list.
  let competitors: number[] = [];
  return items.map((_, at) => {
    if (holds(at)) competitors = [];
    else if (competes(at)) competitors.push(at);
    return competitors;
  });
}

/** For lines, messages and the items of a list. In doubt where a mask could as well belong to a neighbour that came or went. */
export function pairWithMasks(patterns: string[], texts: string[], isFit = fits): Origins | undefined {
  if (patterns.length === texts.length && texts.every((text, at) => isFit(patterns[at] ?? '', text)))
    return [...texts.keys()];
  // What is only a mask fits anything, so it says nothing about where it belongs.
  const isSame = (pattern: string, text: string): boolean =>
    pattern === text || (wordsOf(pattern).length > 0 && isFit(pattern, text));
  const origins = originsOf(patterns, texts, isSame);
  const likeness = (old: number, now: number): number => {
    const [pattern = '', text = ''] = [patterns[old], texts[now]];
    return sharedWords(pattern, text) + Number(isSame(pattern, text));
  };
  const paired = new Set(origins);
  if (!paired.has(undefined) && paired.size === patterns.length) return origins;
  const isFixed = (old?: number): boolean => old !== undefined && !patterns[old]?.includes(ANY);
  const cameNear = competitorsNear(
    texts,
    (at) => isFixed(origins[at]),
    (at) => origins[at] === undefined,
  );
  const wentNear = competitorsNear(patterns, (at) => paired.has(at) && isFixed(at), isFixed);
  const isAmbiguous = (old: number | undefined, now: number): boolean => {
    if (old === undefined || isFixed(old)) return false;
    const [came = [], went = []] = [cameNear[now], wentNear[old]];
    const own = likeness(old, now);
    return came.some((at) => likeness(old, at) >= own) || went.some((at) => likeness(at, now) >= own);
  };
  return origins.some(isAmbiguous) ? undefined : origins;
}

/** The list, if nothing in it is in doubt. */
export const allCertain = <T>(list: (T | undefined)[] | undefined): T[] | undefined =>
  list?.every((item) => item !== undefined) ? list : undefined;

/** The text with the pattern's masks put in wherever they still apply. It equals the pattern when it fits. */
export function withMasksOf(pattern: string, text: string): string | undefined {
  if (!pattern.includes(ANY)) return text;
  const [patterns, lines] = [pattern.split('\n'), text.split('\n')];
  const origins = pairWithMasks(patterns, lines);
  return allCertain(origins?.map((old, at) => inLine(patterns[old ?? -1] ?? '', lines[at] ?? '')))?.join(
    '\n',
  );
}
