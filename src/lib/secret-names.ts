// Credentials that are known by the name of their field. secrets.ts knows them by their shape.
import { MASK } from './secrets';

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_.]/g, ' ')
    .toLowerCase();

const SECRET_ENDING =
  /(^| )((api|access|private|secret|subscription|client) ?(key|token)|token|secret|pass(word|wd|phrase)|credentials?|cookie|auth(orization)?)$/;
/** Not after `token` or `auth`: `token0` and `token_value` are often a currency and its price. */
const SECRET_WITH_SUFFIX = /(^| )(password|secret|(api|secret) ?key)( (value|hash|base|base64)| ?\d+)$/;
const PAGING_TOKEN = /(page|next|progress|continuation|sync) token$/;

/** By its last words, so that `author`, `issue_key` and `token_type` are ordinary names. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  return (SECRET_ENDING.test(words) && !PAGING_TOKEN.test(words)) || SECRET_WITH_SUFFIX.test(words);
}

/** In an address, a few more names are nearly always credentials. */
export const isSecretParameter = (name: string): boolean =>
  isSecretName(name) || /^(key|code|sig|signature|pwd|pat|code_verifier|client_assertion)$/i.test(name);

const SCHEME = /^(Bearer|Basic|Token) /i;

export const withoutScheme = (value: string): string => value.replace(SCHEME, '');

/** A header can have any name, so its value counts too. Versions, model names and UUIDs have no run of 20 characters. */
export const isSecretHeader = (name: string, value: string): boolean =>
  isSecretName(name) || /^(x-)?key$/i.test(name) || SCHEME.test(value) || /[a-z\d]{20}/i.test(value);

/** Masks the string values of JSON members with a secret's name, also in JSON that is itself inside a string. */
export function maskJsonFields(json: string): string {
  const mask =
    (quote: string) =>
    (member: string, name: string, colon: string): string =>
      isSecretName(name) ? `${quote}${name}${quote}${colon}${quote}${MASK}${quote}` : member;
  return json
    .replace(/"([\w-]{1,64})"(\s*:\s*)"[^"\\]*(?:\\.[^"\\]*)*"/g, mask('"'))
    .replace(/\\"([\w-]{1,64})\\"( ?: ?)\\"(?:[^"\\]|\\\\(?:\\.|[^"\\])){0,4096}\\"/g, mask('\\"'));
}

/** Masks the secret parameters of an address, a query string or a form body. */
export function maskParameters(text: string): string {
  return text.replace(/(?<=^|[?&])([\w.-]+)=[^&#"\\\s]*/g, (pair, name: string) =>
    isSecretParameter(name) ? `${name}=${MASK}` : pair,
  );
}
