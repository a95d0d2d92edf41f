import { isObject, kindOf, parseJson } from '@/lib/json';
import { mismatches } from '@/lib/json-schema';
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
  return [
    ...mismatches(root, given).filter((text) => !ownWords.includes(text)),
    ...unknown.map((name) => `${name} is unknown: the server does not list it.`),
  ];
}
