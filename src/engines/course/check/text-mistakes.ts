import { clip } from '@/core/util/format';
import type { ServerLanguage } from '../course';

const COMMON_MISTAKES: [ServerLanguage, RegExp, string][] = [
  ['typescript', /\$\{[\w.]+\}/, 'A value is filled in only between backticks, not between quotes.'],
  ['typescript', /\[object Promise\]/, 'An await may be missing.'],
  ['typescript', /\[object (Map|Set)( Iterator)?\]/, 'Make a list from it first, as in [...map.keys()].'],
  ['typescript', /\[object Object\]/, 'An object becomes text with JSON.stringify.'],
  ['typescript', /\b(undefined|NaN)\b/, 'A value may be missing, or its name misspelled.'],
  ['python', /\{[a-z_]+\}/, 'A value is filled in only if the string starts with an f.'],
  ['python', /<coroutine object/, 'An await may be missing.'],
  ['python', /^null$/, 'A return may be missing.'],
];

/** Advice for a text that shows a common mistake, such as "[object Object]". Ignores what the check itself `sent`. */
export function adviceOnText(text: string, language: ServerLanguage, sent = ''): string | undefined {
  for (const [own, trace, advice] of COMMON_MISTAKES) {
    const found = own === language ? trace.exec(text)?.[0] : undefined;
    if (found && !sent.includes(found)) return `The text has “${clip(found, 40)}” in it. ${advice}`;
  }
  return undefined;
}
