// The tags, fences and quotes that enclose a place in a text.
import { bannerAround, ruleAround } from './banners';

export interface Marker {
  /** A `fence` is of code. A `banner` is any other sign of an end, such as `--- END MAIL ---`. */
  kind: 'tags' | 'fence' | 'banner' | 'quotes';
  open: string;
  close: string;
  /** It closes only on a line of its own. */
  isLine?: boolean;
  /** The author may mean it as mere punctuation or layout. */
  isGuess?: boolean;
}

const TAG = /<(\/?)([\p{L}_][\p{L}\p{N}_:.-]{0,80})(?:\s[^<>]{0,500})?(?<!\/)>/gu;
/** Signs that touch the value on both sides, as in ####text####. */
const RUN = /([#=~|@%+$])\1{2,9}$/;
const FENCE = /^ {0,3}(`{3,}|~{3,})([^`\n]*)$/gm;
const MOST_TAGS = 3;
const CDATA = '<![CDATA[';
const BRACKETS = [
  [CDATA, ']]>'],
  ['<!--', '-->'],
  ['<<<', '>>>'],
] as const;
/** After a word and before a word or a stop, as in “between """ marks”, the sign is only mentioned. */
const MENTIONED_TRIPLE = /(?<=\p{L} |\()("""|'''|```)(?=[.,;:)]| \p{L})/gu;
const LONGEST_LINE = 2000;
const QUOTATION = /(?<![\p{L}\p{N}])(["'`])(?:\\.?|(?!\1)[^\\])*(\1|$)|([“‘«])[^”’»]*([”’»]|$)/gu;
const CLOSING_QUOTES = new Map(Object.entries({ '“': '”', '‘': '’', '«': '»' }));
/** What comes before a string in JSON, CSV, an attribute or a call. */
const IN_CODE = /(?:= ?|\bI?LIKE |["']\s?: ?|[[{]\s*|\S[(,]|[[{(]["'].*["'], )$/;
const NAMES_QUOTES =
  /\b(?:between|within|inside|in|by) (?:the )?(?:\w+ )?(?:quot(?:es|ation marks)|backticks)\b/i;

/** A word of a sentence, as in “start with <html> and end with </html>.” */
function isOnlyMentioned({ 0: tag, index, input }: RegExpExecArray): boolean {
  const end = index + tag.length;
  const [lead, rest] = [input.slice(Math.max(0, index - 3), index), input.slice(end, end + 3)];
  return /(?:\p{L} ?|[ (]["'`])$/u.test(lead) && /^["'`]?(?:[.,;)]| \p{L})/u.test(rest);
}

function tagsAround(before: string, after: string): Marker[] {
  const open = new Map<string, RegExpExecArray>();
  for (const tag of before.matchAll(TAG)) {
    const [, slash, name = ''] = tag;
    if (slash) open.delete(name);
    else open.set(name, tag);
  }
  // A tag that is only mentioned before the place is opened again before it is closed.
  const markers: Marker[] = [];
  for (const tag of after.matchAll(TAG)) {
    const [close, slash, name = ''] = tag;
    const start = open.get(name);
    open.delete(name);
    if (!start || !slash) continue;
    const isGuess = isOnlyMentioned(start) && isOnlyMentioned(tag);
    markers.push({ kind: 'tags', open: `<${name}>`, close, ...(isGuess && { isGuess }) });
  }
  return markers.slice(0, MOST_TAGS);
}

const endsFence = (open: string, [, run = '', rest = '']: RegExpMatchArray): boolean =>
  run.startsWith(open) && rest.trim() === '';

export const hasEndOfFence = (open: string, text: string): boolean =>
  Array.from(text.matchAll(FENCE)).some((line) => endsFence(open, line));

function fenceAround(before: string, after: string): Marker | undefined {
  let open: string | undefined;
  // The line that the place is on does not count: there, it would be the fence's language.
  for (const line of before.slice(0, before.lastIndexOf('\n') + 1).matchAll(FENCE))
    open = open === undefined ? line[1] : endsFence(open, line) ? undefined : open;
  return open !== undefined && after.includes(open)
    ? { kind: 'fence', open, close: open, isLine: true }
    : undefined;
}

/** Signs that may enclose many lines. */
function longQuotesAround(before: string, after: string, triples: string[]): Marker | undefined {
  const used = before.replace(MENTIONED_TRIPLE, '');
  const triple = triples.find((sign) => used.split(sign).length % 2 === 0 && after.includes(sign));
  const [open = triple, close = triple] =
    BRACKETS.find(
      ([start, end]) => before.lastIndexOf(start) > before.lastIndexOf(end) && after.includes(end),
    ) ?? [];
  return open && close ? { kind: 'quotes', open, close } : undefined;
}

/** `head` and `tail` are the rest of the place's line. In a sentence, quotes are punctuation. */
function quotesAround(head: string, tail: string, areNamed: boolean): Marker | undefined {
  const last = [...head.matchAll(QUOTATION)].at(-1);
  const open = last?.[1] ?? last?.[3];
  if (!last || !open || last[2] || last[4]) return undefined;
  const close = CLOSING_QUOTES.get(open) ?? open;
  if (!tail.includes(close)) return undefined;
  const lead = head.slice(0, last.index);
  const endsLine = /^,?\s*$/.test(tail.slice(tail.indexOf(close) + 1));
  const marker: Marker = { kind: 'quotes', open, close };
  if (areNamed || IN_CODE.test(lead) || (endsLine && lead.trim() === '')) return marker;
  return endsLine && /[:：]\s*$/.test(lead) ? { ...marker, isGuess: true } : undefined;
}

function runAround(head: string, tail: string): Marker | undefined {
  const [run] = RUN.exec(head) ?? [];
  return run && tail.startsWith(run) ? { kind: 'banner', open: run, close: run } : undefined;
}

/** Innermost first. */
export function markersAround(before: string, after: string): Marker[] {
  const head = before.slice(before.lastIndexOf('\n') + 1).slice(-LONGEST_LINE);
  const [tail = ''] = after.slice(0, LONGEST_LINE).split('\n');
  const fence = fenceAround(before, after);
  const isCodeBlock = fence !== undefined || (/^ *```/.test(head) && !tail.includes('```'));
  const quotes =
    longQuotesAround(before, after, ['"""', "'''", ...(isCodeBlock ? [] : ['```'])]) ??
    (isCodeBlock && !fence ? undefined : quotesAround(head, tail, NAMES_QUOTES.test(before)));
  // Within CDATA a tag is plain text.
  if (quotes?.open === CDATA) return [quotes];
  const banners = [bannerAround(before, after), ruleAround(before, after)];
  const inner = [runAround(head, tail), quotes, fence, ...banners];
  return [...inner.filter((marker) => marker !== undefined), ...tagsAround(before, after)];
}

export function describeMarker({ kind, open, close }: Marker): string {
  return kind === 'tags' ? `${open} tags` : `${open}…${close} ${kind === 'banner' ? 'markers' : kind}`;
}
