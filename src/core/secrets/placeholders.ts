// `{{secret:NAME}}` stands for a secret in what is stored, exported, reported or sent to a model.
import { checksumOf } from '@/core/util/checksum';
import { encodeAs, findEncoded } from './encoded-secrets';
import {
  findKnown,
  inReadingOrder,
  joinSecrets,
  type KnownSecrets,
  MASK,
  type Match,
  replaceStretches,
} from './secrets';
import { findVendorKeys } from './vendor-keys';

/** In a case, `{{name}}` stands for a value that an earlier case saved. */
export const VALUE_NAME = '[A-Za-z]\\w*';
export const SAVED_VALUE = new RegExp(String.raw`\{\{(${VALUE_NAME})\}\}`, 'g');
const AFTER_BRACES = String.raw`(?=!*(?:secret:|${VALUE_NAME}\}\}))`;
/** With a `!` after the braces it is ordinary text, without that one `!`. */
const PLACEHOLDER = new RegExp(String.raw`\{\{!${AFTER_BRACES}|\{\{secret:(\w+)(?::([\w-]+))?\}\}`, 'g');
const NEEDS_ESCAPE = new RegExp(String.raw`\{\{${AFTER_BRACES}`, 'g');

export const placeholderOf = ({ name, encoding }: Pick<Match, 'name' | 'encoding'>): string =>
  `{{secret:${name}${encoding ? `:${encoding}` : ''}}}`;

export const savedValuesIn = (text: string): string[] =>
  Array.from(text.matchAll(SAVED_VALUE), ([, name = '']) => name);

/** Keeps text that only looks like a placeholder from being filled in. */
export const escapePlaceholders = (text: string): string => text.replace(NEEDS_ESCAPE, '{{!');

/** Undoes `escapePlaceholders` for secrets alone, in a text whose secrets were replaced before it was escaped. */
export const unescapeSecrets = (text: string): string =>
  text.replace(/\{\{!(?=secret:\w+(?::[\w-]+)?\}\})/g, '{{');

/** Whether the text has a placeholder, or an escaped one. */
export const hasPlaceholderSyntax = (text: string): boolean => text.search(PLACEHOLDER) >= 0;

/** The names of the text's placeholders that have no value. */
export const missingSecrets = (text: string, known: KnownSecrets = []): string[] =>
  [...new Set(Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name ?? []).flat())].filter(
    (name) => !known.some((secret) => secret.name === name),
  );

/** `escaped` is what the start of an escaped placeholder becomes. */
function fill(text: string, known: KnownSecrets, escaped: string): string {
  return text.replace(PLACEHOLDER, (whole, name: string | undefined, encoding: string | undefined) => {
    if (name === undefined) return escaped;
    const value = known.find((secret) => secret.name === name)?.value;
    return (value === undefined || encoding === undefined ? value : encodeAs(encoding, value)) ?? whole;
  });
}

/** Undoes `redact` for the secrets that are known. Other placeholders stay. */
export const fillPlaceholders = (text: string, known: KnownSecrets): string => fill(text, known, '{{!');

/** The same for a text that went through `escapePlaceholders` first. */
export const fillAndUnescape = (text: string, known: KnownSecrets): string => fill(text, known, '{{');

export const renamePlaceholders = (text: string, newNames: Map<string, string>): string =>
  text.replace(PLACEHOLDER, (whole, name = '', encoding?: string) =>
    newNames.has(name) ? placeholderOf({ name: newNames.get(name) ?? name, encoding }) : whole,
  );

export const maskPlaceholders = (text: string): string =>
  text.replace(PLACEHOLDER, (whole, name: string | undefined) => (name ? MASK : whole));

const VENDOR_NAME = /^KEY_[\dA-F]{8}$/;

/** No setting names such a key. So its name comes from its value, and is the same in every run. */
const vendorName = (key: string): string => `KEY_${checksumOf(key).toUpperCase()}`;

export const isVendorName = (name: string): boolean => VENDOR_NAME.test(name);

export const vendorSecrets = (text: string): Match[] =>
  findVendorKeys(text).map(({ start, end, value }) => ({ start, end, value, name: vendorName(value) }));

/** The known secrets, and the vendors' keys that these texts hold. */
export const withVendorKeys = (known: KnownSecrets, ...texts: string[]): KnownSecrets =>
  joinSecrets(known, ...texts.map(vendorSecrets));

/** The places where the text has a secret for certain. None overlaps another, so each can be filled in again. */
export function certainSecrets(text: string, known: KnownSecrets): Match[] {
  let reach = 0;
  return [...findKnown(text, known), ...findEncoded(text, known), ...vendorSecrets(text)]
    .sort(inReadingOrder)
    .filter(({ start, end }) => start >= reach && (reach = end));
}

/** Replaces each secret by its placeholder, and changes nothing else. */
export const redact = (text: string, known: KnownSecrets): string =>
  replaceStretches(text, certainSecrets(text, known), placeholderOf);
