import { isObject, kindOf, parseJson } from '@/lib/json';
import { mismatches } from '@/lib/json-schema';
import { childSpans, rootSpan } from '@/lib/json-spans';
import { MASK } from '@/lib/secrets';
import type { FormModel } from './form-model';

/** What the server is likely to object to. A warning never stops a request. */
export function warningsFor({ root, fields }: FormModel, json: string): string[] {
  const value = parseJson(json);
  if (!isObject(value)) return [`The arguments are ${kindOf(value)}. They should be an object.`];
  // With no prototype, a name such as `constructor` is present only if it was given.
  const given: typeof value = Object.assign(Object.create(null), value);
  const known = new Set(fields.map(({ name }) => name));
  const unknown = root.additionalProperties ? [] : Object.keys(given).filter((name) => !known.has(name));
  const ownWords = unknown.map((name) => `${name} is not in the schema.`);
  const seen = new Set<unknown>();
  const repeated = childSpans(json, rootSpan(json)).filter(({ key }) => seen.has(key) || !seen.add(key));
  return [
    ...new Set(repeated.map(({ key }) => `${key} is given more than once. Most servers take the last.`)),
    ...Object.keys(given)
      .filter((name) => JSON.stringify(given[name]).includes(MASK))
      .map(
        (name) => `${name} holds ${MASK}, which stands for a masked value. Type the real one in its place.`,
      ),
    ...mismatches(root, given).filter((text) => !ownWords.includes(text)),
    ...unknown.map((name) => `${name} is unknown: the server does not list it.`),
  ];
}
