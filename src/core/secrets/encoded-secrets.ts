// Finds known secrets in the spellings that secrets.ts leaves out, to keep them out of the first load.
// Each spelling has a name, so that a placeholder can be filled in again exactly.
import { escapeJson } from '@/core/json/json';
import { base64Of } from '@/core/util/base64';
import { cached } from '@/core/util/cached';
import { ENCODINGS, isSearchedFor, type KnownSecrets, type Match, searchFor } from './secrets';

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
  const [suffix, encode] = [offset ? `-${offset}` : '', base64At(offset)];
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

const searches = new WeakMap<KnownSecrets, (text: string) => Match[]>();

export function findEncoded(text: string, known: KnownSecrets): Match[] {
  const search = cached(searches, known, () =>
    searchFor(
      known.filter(({ value }) => isSearchedFor(value)),
      ALL_ENCODINGS,
    ),
  );
  return search(text).filter(({ encoding }) => encoding && !ENCODINGS.has(encoding));
}
