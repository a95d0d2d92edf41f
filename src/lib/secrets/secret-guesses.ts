// Text that looks like a credential. A guess is put before the user; it plays no part in comparing or sending.
import { isSecretName, isSecretParameter, PARAMETER } from './secret-names';
import { MASK, type Stretch, withoutScheme } from './secrets';

export interface Guess extends Stretch {
  value: string;
  /** What it looks like, or the name of its field. */
  name: string;
  /** `shape`: the value itself looks like a credential. `name`: only a name or a word beside it suggests one. */
  basis: 'shape' | 'name';
}

const LABEL = String.raw`(?:password|passwd|secret|api[ _-]?key|access[ _-]?token)\\?["']?`;
const VALUE = String.raw`(?=[\w!#%+/.~-]{0,80}\d)[\w!#%+/.~-]{8}[\w!#%+/.~-]*(?:(?:[@$*^]|&(?![\w.-]+=))[\w!#%+/.~-]*)*`;
const labelled = (link: string): RegExp =>
  new RegExp(String.raw`(?<=${LABEL}${link} ?\\?["']?)${VALUE}`, 'gi');

/** A long run is written `x{8}x*`: with `x{8,}`, megabytes of it overflow the stack. */
const SHAPES: [name: string, pattern: RegExp, basis?: Guess['basis']][] = [
  [
    'a private key',
    /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s{0,9}(?:Proc-Type|DEK-Info):.{0,80}){0,2}[\w+/=\s]*/g,
  ],
  ['an API key', /\b(?:sk-(?=[\w-]{0,80}\d)[\w-]{20}[\w-]*|[sr]k_(?:live|test)_\w{16}\w*|AIza[\w-]{35})/g],
  ['an AWS access key', /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  [
    'an access token',
    /\b(?:gh[pousr]_\w{30}\w*|github_pat_\w{30}\w*|glpat-[\w-]{20}[\w-]*|xox[abprs]-[\w-]{10}[\w-]*)/g,
  ],
  ['a signed token', /(?<![\w-])eyJ[\w-]{8}[\w-]*\.eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*/g],
  ['a bearer token', /(?<=\bBearer )(?=[\w.~+/-]{0,80}\d)[\w.~+/-]{16}[\w.~+/-]*=*/g],
  ['a password in an address', /(?<=:\/\/[^\s:/@"]{1,64}:)[^\s/@"<>{}$]{3,128}(?=@)/g],
  ['a password or key', labelled(' ?[:=]')],
  ['a password or key', labelled(' is'), 'name'],
];

/** In each, the first group is the name and the second the value: in JSON, in JSON inside a string, and in an address. */
const NAMED: [pattern: RegExp, suggestsSecret: (name: string) => boolean, closing: string][] = [
  [/"([\w-]{1,64})"\s*:\s*"([^"\\]*(?:\\.[^"\\]*)*)"/g, isSecretName, '"'],
  [/\\"([\w-]{1,64})\\" ?: ?\\"((?:[^"\\]|\\\\(?:\\.|[^"\\])){0,4096})\\"/g, isSecretName, '\\"'],
  [PARAMETER, isSecretParameter, ''],
];

/** Credentials in free text, by their shape. */
export function findShapes(text: string): Guess[] {
  // A line break that is written as an escape would hide where the next word begins.
  const spaced = text.replace(/\\+[nrt]?/g, (escape) =>
    /\w/.test(escape) ? '\n'.repeat(escape.length) : escape,
  );
  // Most texts hold nothing, and matchAll copies its pattern each time.
  const present = SHAPES.filter(([, pattern]) => spaced.search(pattern) >= 0);
  return present.flatMap(([name, pattern, basis = 'shape']) =>
    Array.from(spaced.matchAll(pattern), ({ 0: { length }, index: start }) => ({
      start,
      end: start + length,
      value: text.slice(start, start + length),
      name,
      basis,
    })),
  );
}

/** Ours or a case's, perhaps at the end of a sentence. */
const ONLY_A_MASK = new RegExp(String.raw`^(${MASK}|\{\{\*\}\})[.,;)]?$`);

function named(name: string, whole: string, end: number): Guess[] {
  const value = withoutScheme(whole);
  return value === '' || ONLY_A_MASK.test(value)
    ? []
    : [{ start: end - value.length, end, value, name, basis: 'name' }];
}

/** `field` names the field whose value the whole text is. */
export function findGuesses(text: string, field = ''): Guess[] {
  const inFields = NAMED.flatMap(([pattern, suggestsSecret, closing]) =>
    [...text.matchAll(pattern)].flatMap(({ 0: pair, 1: name = '', 2: value = '', index }) =>
      suggestsSecret(name) ? named(name, value, index + pair.length - closing.length) : [],
    ),
  );
  return [...findShapes(text), ...inFields, ...(isSecretName(field) ? named(field, text, text.length) : [])];
}
