// Patterns say what a reply must be like, and leave the rest open, so that any right solution passes.
// They have no regular expressions, since a course could hang the page with one.
import { clip, plural } from '@/lib/format';
import { arrayOf, isObject, type Json, kindOf, objectOf, parseJson } from '@/lib/json';

/** The first way in which a value misses a pattern, as a sentence. */
type Miss = string | undefined;
type Operator = (value: Json | undefined, operand: Json, where: string) => Miss;

const show = (value: Json | undefined): string =>
  value === undefined ? 'missing' : clip(JSON.stringify(value), 200);
const asText = (value: Json | undefined): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
const textsOf = (operand: Json): string[] => (Array.isArray(operand) ? operand : [operand]).map(asText);

function firstMiss<T>(items: T[], missOf: (item: T, index: number) => Miss): Miss {
  for (const [index, item] of items.entries()) {
    const miss = missOf(item, index);
    if (miss) return miss;
  }
  return undefined;
}

const eachText =
  (holds: (text: string, part: string) => boolean, fault: string): Operator =>
  (value, operand, where) =>
    firstMiss(textsOf(operand), (part) =>
      holds(asText(value), part) ? undefined : `${where} should ${fault.replace('…', () => show(part))}.`,
    );

function lengthMiss(value: Json | undefined, wanted: Json[], where: string): Miss {
  if (!Array.isArray(value)) return `${where} should be a list, and is ${kindOf(value)}.`;
  if (value.length === wanted.length) return undefined;
  return `${where} should have ${plural(wanted.length, 'item')}, and has ${value.length}.`;
}

const some: Operator = (value, operand, where) => {
  const items = arrayOf(value);
  if (items.some((item) => !missOf(item, operand, where))) return undefined;
  // The item that was meant says more than "none of them".
  const { name } = objectOf(operand);
  const meant = items.findIndex((item) => name !== undefined && objectOf(item).name === name);
  const wanted =
    typeof name === 'string'
      ? `named ${show(name)}`
      : `like ${clip(describePattern(operand).replace(/\s+/g, ' '), 200)}`;
  return meant < 0
    ? `${where} should have an item ${wanted}.`
    : missOf(items[meant], operand, `${where}[${meant}]`);
};

const OPERATORS = new Map<string, Operator>(
  Object.entries<Operator>({
    $contains: eachText((text, part) => text.includes(part), 'contain …'),
    $lacks: eachText((text, part) => !text.includes(part), 'not contain …'),
    $once: eachText((text, part) => text.split(part).length === 2, 'contain … exactly once'),
    $inOrder(value, operand, where) {
      let from = 0;
      return firstMiss(textsOf(operand), (part, index) => {
        const at = asText(value).indexOf(part, from);
        from = at + part.length;
        const after = index > 0 ? ` after ${show(textsOf(operand)[index - 1])}` : '';
        return at < 0 ? `${where} should contain ${show(part)}${after}.` : undefined;
      });
    },
    $some: some,
    $anyOrder: (value, operand, where) =>
      lengthMiss(value, arrayOf(operand), where) ??
      firstMiss(arrayOf(operand), (item) => some(value, item, where)),
    $json(value, operand, where) {
      const parsed = typeof value === 'string' ? parseJson(value) : undefined;
      return parsed === undefined
        ? `${where} should be JSON text.`
        : missOf(parsed, operand, `${where}’s JSON`);
    },
    $not: (value, operand, where) =>
      missOf(value, operand, where) ? undefined : `${where} should not be ${show(value)}.`,
    $maxLength(value, operand, where) {
      const { length } = Array.isArray(value) ? value : asText(value);
      return length <= Number(operand)
        ? undefined
        : `${where} is ${length} long. The most is ${show(operand)}.`;
    },
    $minLength(value, operand, where) {
      const { length } = Array.isArray(value) ? value : asText(value);
      if (value === undefined) return `${where} is missing.`;
      return length >= Number(operand)
        ? undefined
        : `${where} is ${length} long. The least is ${show(operand)}.`;
    },
  }),
);

/** An object needs only the fields that the pattern names. A list needs the same items in the same order. */
export function missOf(value: Json | undefined, pattern: Json, where: string): Miss {
  if (Array.isArray(pattern))
    return (
      lengthMiss(value, pattern, where) ??
      firstMiss(pattern, (item, index) => missOf(arrayOf(value)[index], item, `${where}[${index}]`))
    );
  if (!isObject(pattern))
    return value === pattern ? undefined : `${where} should be ${show(pattern)}, and is ${show(value)}.`;
  return firstMiss(Object.entries(pattern), ([key, operand = null]) => {
    const operator = OPERATORS.get(key);
    if (operator) return operator(value, operand, where);
    if (!isObject(value)) return `${where} should be an object, and is ${kindOf(value)}.`;
    return missOf(Object.hasOwn(value, key) ? value[key] : undefined, operand, `${where}.${key}`);
  });
}

const IN_WORDS: Record<string, string> = {
  $contains: 'contains',
  $lacks: 'does not contain',
  $once: 'contains exactly once',
  $inOrder: 'contains, in this order',
  $some: 'has an item like',
  $anyOrder: 'has, in any order',
  $json: 'is JSON text for',
  $not: 'is anything but',
  $maxLength: 'is at most this long',
  $minLength: 'is at least this long',
};

/** A pattern for a learner to read: indented JSON, with its operators in words. */
export function describePattern(pattern: Json): string {
  return JSON.stringify(pattern, null, 2).replace(
    /^( *)"(\$\w+)":/gm,
    (_, indent: string, name: string) => `${indent}${IN_WORDS[name]}:`,
  );
}

/** A misspelt operator would be taken for a field, and no answer could pass. */
export function patternFault(pattern: Json | undefined): string | undefined {
  if (typeof pattern !== 'object' || pattern === null) return undefined;
  return firstMiss(Object.entries(pattern), ([key, operand]) => {
    if (key.startsWith('$') && !OPERATORS.has(key))
      return `${key} is not an operator. They are ${[...OPERATORS.keys()].join(', ')}.`;
    if (key === '$anyOrder' && !Array.isArray(operand)) return '$anyOrder takes a list.';
    if (/^\$m..Length$/.test(key) && typeof operand !== 'number') return `${key} takes a number.`;
    return patternFault(operand);
  });
}

/** Whether two values are the same, whatever the order of their fields. */
export function isSameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (!isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSameJson(a[key], b[key]))
  );
}
