// Finds known secrets in the spellings that secrets.ts leaves out, to keep them out of the first load.
// Each spelling has a name, so that a placeholder can be filled in again exactly.
import { escapeJson } from '@/core/json/json';
import { base64Of } from '@/core/util/base64';
import { cached } from '@/core/util/cached';
import {
  ENCODINGS,
  inReadingOrder,
  isSearchedFor,
  type KnownSecrets,
  type Match,
  searchFor,
  type Stretch,
} from './secrets';

type Encode = (value: string) => string;

const hexOf: Encode = (text) =>
  Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** The characters that depend on the value alone, where it starts `offset` bytes into a group of three. */
const base64At =
  (offset: number): Encode =>
  (value) =>
    base64Of(' '.repeat(offset) + value)
      .replace(/.=+$/, '')
      .slice(offset && offset + 1);

const percent =
  (characters: RegExp): Encode =>
  (value) =>
    value.replace(characters, (character) => hexOf(character).toUpperCase().replace(/../g, '%$&'));
const inUrl = percent(/[^\w.~-]/gu);
const inComponent = percent(/[^\w.~!*'()-]/gu);

const unitOf = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');
const inJson =
  (characters: RegExp): Encode =>
  (value) =>
    escapeJson(value).replace(characters, (character) => `\\u${unitOf(character)}`);

function inHtml(more: Record<string, string>): Encode {
  const entities: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', ...more };
  return (value) => value.replace(/\W/g, (one) => (entities[one] ? `&${entities[one]};` : one));
}

/** Libraries differ in which characters they escape, and how. */
const ESCAPES: Record<string, Encode> = {
  ...Object.fromEntries(ENCODINGS),
  'json-ascii': inJson(/[^ -~]/g),
  'json-go': inJson(/[<>&]/g),
  'json-gson': inJson(/[<>&=']/g),
  'json-dotnet': (value) =>
    escapeJson(value).replace(/\\(["\\])|[<>&'+`]|[^ -~]/g, (whole, escaped?: string) =>
      escaped === '\\' ? whole : `\\u${unitOf(escaped ?? whole).toUpperCase()}`,
    ),
  'url-strict': inUrl,
  'url-path': percent(/[^\w.~/-]/gu),
  'url-whole': percent(/[^\w.~!*'();/?:@&=+$,#-]/gu),
  'url-lower': (value) => inUrl(value).replace(/%../g, (code) => code.toLowerCase()),
  'url-2': (value) => inComponent(inComponent(value)),
  'url-strict-2': (value) => inUrl(inUrl(value)),
  'form-strict': (value) => inUrl(value).replaceAll('%20', '+'),
  html: inHtml({}),
  'html-quot': inHtml({ '"': 'quot' }),
  'html-39': inHtml({ '"': 'quot', "'": '#39' }),
  'html-039': inHtml({ '"': 'quot', "'": '#039' }),
  'html-x27': inHtml({ '"': 'quot', "'": '#x27' }),
  'html-34': inHtml({ '"': '#34', "'": '#39' }),
  'html-go': inHtml({ '"': '#34', "'": '#39', '+': '#43' }),
  'html-handlebars': inHtml({ '"': 'quot', "'": '#x27', '`': '#x60', '=': '#x3D' }),
  'html-mustache': inHtml({ '"': 'quot', "'": '#39', '`': '#x60', '=': '#x3D', '/': '#x2F' }),
  xml: inHtml({ '"': 'quot', "'": 'apos' }),
};

/** A message is JSON, so it escapes each of those once more. */
const ALL_ESCAPES = Object.entries(ESCAPES).flatMap(([name, escape]): [string, Encode][] => [
  [name, escape],
  [`${name}-json`, (value) => escapeJson(escape(value))],
]);

/** Base64 has `+` and `/`, which get escaped in turn. */
function inBase64(offset: number): [string, Encode][] {
  const suffix = offset ? `-${offset}` : '';
  // Each escape asks for the same value in turn.
  let last = { value: '', encoded: '' };
  const encode: Encode = (value) =>
    (last = last.value === value ? last : { value, encoded: base64At(offset)(value) }).encoded;
  return [
    [`base64${suffix}`, encode],
    [`base64url${suffix}`, (value) => encode(value).replaceAll('+', '-').replaceAll('/', '_')],
    ...ALL_ESCAPES.filter(([, escape]) => escape('+/') !== '+/').map(([name, escape]): [string, Encode] => [
      `base64${suffix}-${name}`,
      (value) => escape(encode(value)),
    ]),
  ];
}

/** Equal spellings are searched for once, under the first name. A key of letters and digits has about six. */
export const ALL_ENCODINGS = new Map<string, Encode>([
  ...ENCODINGS,
  ...ALL_ESCAPES,
  ...[0, 1, 2].flatMap(inBase64),
  ['hex', hexOf],
  ['hex-upper', (value) => hexOf(value).toUpperCase()],
]);

/** The end of a line of base64 or hex, as MIME, PEM and the commands wrap them. It may be escaped for JSON. */
const LINE_END = /([\r\n](?<=[\w+/]{60}.)\n?|\\[rn](?<=[\w+/]{60}..)(?:\\n)?)/s;
/** The name of the part of a spelling that is on one line. */
const PART = /^(.+)-from-(\d+)-to-(\d+)$/;

/** The value as a placeholder's encoding spells it, if there is such an encoding. */
export function encodeAs(encoding: string, value: string): string | undefined {
  const [, whole = encoding, from = 0, to = Infinity] = PART.exec(encoding) ?? [];
  return ALL_ENCODINGS.get(whole)?.(value).slice(Number(from), Number(to));
}

/** Finds the spellings that are wrapped over several lines, each as one match for each line. */
function searchWrapped(text: string, search: (text: string) => Match[]): Match[] {
  const pieces = text.split(LINE_END);
  if (pieces.length === 1) return [];
  let [joined, shift] = ['', 0];
  const lines: (Stretch & { shift: number })[] = [];
  for (const [index, piece] of pieces.entries())
    if (index % 2) shift += piece.length;
    else lines.push({ start: joined.length, end: (joined += piece).length, shift });

  let first = 0;
  return search(joined)
    .sort(inReadingOrder)
    .flatMap((match) => {
      while ((lines[first]?.end ?? Infinity) <= match.start) first++;
      let after = first + 1;
      while ((lines[after]?.start ?? Infinity) < match.end) after++;
      if (after === first + 1 || !match.encoding) return [];
      return lines.slice(first, after).map((line) => {
        const [start, end] = [Math.max(line.start, match.start), Math.min(line.end, match.end)];
        const encoding = `${match.encoding}-from-${start - match.start}-to-${end - match.start}`;
        return { ...match, encoding, start: start + line.shift, end: end + line.shift };
      });
    });
}

const searches = new WeakMap<KnownSecrets, (text: string) => Match[]>();

export function findEncoded(text: string, known: KnownSecrets): Match[] {
  if (known.length === 0) return [];
  const search = cached(searches, known, () =>
    searchFor(
      known.filter(({ value }) => isSearchedFor(value)),
      ALL_ENCODINGS,
    ),
  );
  return [...search(text), ...searchWrapped(text, search)].filter(
    ({ encoding }) => encoding && !ENCODINGS.has(encoding),
  );
}
