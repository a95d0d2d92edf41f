// The keywords that bound one value, and what each of them excludes, in words.
import { clip, formatCount, plural } from '@/core/util/format';
import { isNumber, type JsonNumber, stringifyExact, stringsOf } from '@/core/json/json';
import { byValue } from '@/core/json/json-values';
import type { Type } from '@/core/schema/accepts';
import type { Shape } from '@/core/schema/shapes';

export const NOUNS: Record<Type, string> = {
  null: 'null',
  boolean: 'a boolean',
  integer: 'an integer',
  number: 'a number with a fraction',
  string: 'a string',
  array: 'a list',
  object: 'an object',
};

const SIZES: Partial<Record<Type, [keyword: string, unit: string]>> = {
  string: ['Length', 'character'],
  array: ['Items', 'item'],
  object: ['Properties', 'member'],
};

function excludedSizes(from: Shape, to: Shape): string[] {
  const [keyword, unit] = SIZES[from.type] ?? [];
  if (!unit) return [];
  const [least, most] = [to.least(`min${keyword}`), to.most(`max${keyword}`)];
  const fewest = Math.max(from.least(`min${keyword}`), from.type === 'object' ? from.required.size : 0);
  return [
    ...(least > fewest ? [`${NOUNS[from.type]} of fewer than ${plural(least, unit)}`] : []),
    ...(most < from.most(`max${keyword}`) ? [`${NOUNS[from.type]} of more than ${plural(most, unit)}`] : []),
  ];
}

interface Bound {
  at: JsonNumber;
  isOpen: boolean;
}

/** Below 0 if the first is the tighter. `sign` is 1 for upper bounds, and -1 for lower ones. */
const byTightness = (one: Bound, other: Bound, sign: number): number =>
  sign * byValue(one.at, other.at) || Number(other.isOpen) - Number(one.isOpen);

function boundOf(shape: Shape, side: 'Minimum' | 'Maximum', sign: number): Bound | undefined {
  const exclusive = shape.given(`exclusive${side}`);
  const plain = shape.exactNumbers(side.toLowerCase());
  return [
    ...plain.map((at) => ({ at, isOpen: exclusive.includes(true) })),
    ...exclusive.filter(isNumber).map((at) => ({ at, isOpen: true })),
  ].sort((a, b) => byTightness(a, b, sign))[0];
}

function excludedNumbers(from: Shape, to: Shape): string[] {
  const beyond = (side: 'Minimum' | 'Maximum', sign: number, word: string): string[] => {
    const [old, bound] = [boundOf(from, side, sign), boundOf(to, side, sign)];
    if (!bound || (old && byTightness(old, bound, sign) <= 0)) return [];
    const at = String(bound.at);
    return [bound.isOpen ? `a number of ${at} or ${word}` : `a number ${word} ${at}`];
  };
  const steps = [...from.numbers('multipleOf'), ...(from.type === 'integer' ? [1] : [])];
  return [
    ...beyond('Minimum', -1, 'below'),
    ...beyond('Maximum', 1, 'above'),
    ...to
      .numbers('multipleOf')
      .filter((step) => !steps.some((old) => Number.isInteger(old / step)))
      .map((step) => `a number that is not a multiple of ${step}`),
  ];
}

/** Which values of `from` the bounds of `to` may exclude. Both have the same type. Members and items are not compared. */
export function excludedByBounds(from: Shape, to: Shape): string[] {
  const added = (keyword: string): string[] =>
    stringsOf(to.given(keyword)).filter((one) => !from.given(keyword).includes(one));
  const { values } = to;
  if (values && values.length > 5) return [`a value other than the ${formatCount(values.length)} listed`];
  if (values) return [`a value other than ${clip(values.map((one) => stringifyExact(one)).join(', '), 200)}`];
  if (from.type === 'integer' || from.type === 'number') return excludedNumbers(from, to);
  const phrases = excludedSizes(from, to);
  if (from.type === 'string')
    phrases.push(
      ...added('pattern').map((pattern) => `a string that does not match ${clip(pattern, 100)}`),
      ...added('format').map((format) => `a string that is not in the format ${clip(format, 40)}`),
    );
  const isUnique = (shape: Shape): boolean => shape.given('uniqueItems').includes(true);
  if (from.type === 'array' && isUnique(to) && !isUnique(from) && from.most('maxItems') > 1)
    phrases.push('a list that repeats an item');
  return phrases;
}
