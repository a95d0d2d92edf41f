// Prompts, tools, templates and a server's questions are all described as JSON Schema, and so share one form.
import { arrayOf, isObject, type Json, type JsonObject, objectOf, stringOf, stringsOf } from '@/lib/json';
import { templateVariables } from '@/mcp/primitives/uri-template';
import type { Item, PromptArgument } from '@/mcp/primitives/items';
import { membersOf } from './members';

export interface Field {
  name: string;
  required: boolean;
  schema: JsonObject;
}

export interface FormModel {
  /** The whole schema, which `$ref` points into. */
  root: JsonObject;
  fields: Field[];
}

export interface Choice {
  json: string;
  label: string;
}

/** One way to fill a field in. `json` is for what the others cannot express. */
export type Shape =
  | { type: 'string' | 'number' | 'null' | 'json' }
  | { type: 'choice'; choices: Choice[] }
  | { type: 'list'; items: JsonObject }
  | { type: 'object'; fields: Field[]; title?: string };

/** Bounds the work on a schema that refers to itself. */
const MOST_STEPS = 32;

function lookUp(root: JsonObject, ref: string): Json | undefined {
  if (ref !== '#' && !ref.startsWith('#/')) return undefined;
  const keys = ref
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('%20', ' ').replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<Json | undefined>(
    (part, key) => (Array.isArray(part) ? part[Number(key)] : objectOf(part)[key]),
    root,
  );
}

/** Follows `$ref`, and an `allOf` of one. Keywords beside them win. */
function resolve(value: Json | undefined, root: JsonObject): JsonObject {
  let schema = objectOf(value);
  for (let step = 0; step < MOST_STEPS; step++) {
    const { $ref, ...besideRef } = schema;
    const { allOf, ...besideAllOf } = schema;
    if (typeof $ref === 'string') schema = { ...objectOf(lookUp(root, $ref)), ...besideRef };
    else if (Array.isArray(allOf) && allOf.length === 1) schema = { ...objectOf(allOf[0]), ...besideAllOf };
    else break;
  }
  return schema;
}

function fieldsOf(schema: JsonObject, root: JsonObject): Field[] {
  const required = new Set(stringsOf(schema.required));
  return Object.entries(objectOf(schema.properties)).map(([name, value]) => ({
    name,
    required: required.has(name),
    schema: resolve(value, root),
  }));
}

function choice(value: Json, title: Json | undefined): Choice {
  const json = JSON.stringify(value);
  return { json, label: stringOf(title) ?? (stringOf(value) || json) };
}

function shapeOfType(type: string, schema: JsonObject, root: JsonObject): Shape {
  if (type === 'string' || type === 'null') return { type };
  if (type === 'number' || type === 'integer') return { type: 'number' };
  if (type === 'boolean') return { type: 'choice', choices: [choice(true, null), choice(false, null)] };
  if (type === 'array' && isObject(schema.items) && !schema.prefixItems)
    return { type: 'list', items: resolve(schema.items, root) };
  const fields = type === 'object' ? fieldsOf(schema, root) : [];
  return fields.length > 0 ? { type: 'object', fields, title: stringOf(schema.title) } : { type: 'json' };
}

export function shapesOf(schema: JsonObject, root: JsonObject): Shape[] {
  const shapes: Shape[] = [];
  const choices: Choice[] = [];
  const queue = [schema];
  let unions = 0;
  for (const part of queue) {
    const branches = arrayOf(part.anyOf ?? part.oneOf);
    if (part.const !== undefined) choices.push(choice(part.const, part === schema ? null : part.title));
    else if (Array.isArray(part.enum))
      part.enum.forEach((value, index) => choices.push(choice(value, arrayOf(part.enumNames)[index])));
    else if (branches.length > 0 && !part.properties && unions++ < MOST_STEPS) {
      for (const branch of branches) queue.push({ type: part.type, ...resolve(branch, root) });
    } else {
      const types = stringsOf([part.type ?? (part.properties ? 'object' : 'any')].flat());
      shapes.push(...types.map((type) => shapeOfType(type, part, root)));
    }
  }
  if (choices.length > 0) shapes.unshift({ type: 'choice', choices });
  return shapes.some(({ type }) => type !== 'null') ? shapes : [...shapes, { type: 'json' }];
}

/** Whether a shape's control can show this value. */
export function fits(shape: Shape, json: string): boolean {
  if (shape.type === 'choice') return shape.choices.some((option) => option.json === json);
  const starts = { string: /^"/, number: /^["\d-]/, null: /^null$/, list: /^\[/, object: /^\{/, json: /^/ };
  return starts[shape.type].test(json);
}

/** The fields that can have one value only, which is how a union tells its objects apart. */
export function tagsOf(shape: Shape): [name: string, json: string][] {
  return (shape.type === 'object' ? shape.fields : []).flatMap(({ name, schema }): [string, string][] => {
    const only = schema.const ?? (arrayOf(schema.enum).length === 1 ? arrayOf(schema.enum)[0] : undefined);
    return only === undefined ? [] : [[name, JSON.stringify(only)]];
  });
}

/** The index of the shape that suits a value best, or -1 when none can show it. */
export function bestFit(shapes: Shape[], json: string): number {
  const members = json.startsWith('{') ? membersOf(json) : new Map<string, string>();
  const score = (shape: Shape): number => {
    if (!fits(shape, json)) return -Infinity;
    if (shape.type !== 'object')
      return shape.type === 'json' || (shape.type === 'number' && json.startsWith('"')) ? -1 : 0;
    const tags = tagsOf(shape).filter(([name, value]) => members.get(name) === value);
    return tags.length * 1000 + shape.fields.filter(({ name }) => members.has(name)).length;
  };
  const scores = shapes.map(score);
  const best = Math.max(...scores);
  return best === -Infinity ? -1 : scores.indexOf(best);
}

/** What a schema asks for beyond text, in a few words. */
export function constraintsOf(schema: JsonObject, root: JsonObject): string[] {
  const branches = arrayOf(schema.anyOf)
    .map((branch) => resolve(branch, root))
    .filter(({ type }) => type !== 'null');
  const { type, format, minimum, maximum } = { ...(branches.length === 1 ? branches[0] : {}), ...schema };
  return [
    (type === 'integer' || type === 'number') && type,
    stringOf(format),
    minimum !== undefined && `at least ${JSON.stringify(minimum)}`,
    maximum !== undefined && `at most ${JSON.stringify(maximum)}`,
  ].filter((words) => typeof words === 'string');
}

export function formOfSchema(root: JsonObject): FormModel {
  return { root, fields: fieldsOf(resolve(root, root), root) };
}

function formOfStrings(list: PromptArgument[]): FormModel {
  const fields = list.map(({ name, required, title, description }) => ({
    name,
    required,
    schema: { type: 'string', ...(title && { title }), ...(description && { description }) },
  }));
  const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
  const required = fields.filter((field) => field.required).map(({ name }) => name);
  return { root: { type: 'object', properties, required, additionalProperties: false }, fields };
}

function isInQuery(template: string, variable: string): boolean {
  return templateVariables(template.match(/\{[?&#][^{}]*\}/g)?.join('') ?? '').includes(variable);
}

export function formOfItem(item: Item): FormModel {
  if (item.kind === 'tool') return formOfSchema(item.inputSchema);
  if (item.kind === 'prompt') return formOfStrings(item.arguments);
  return formOfStrings(
    item.isTemplate
      ? templateVariables(item.id).map((name) => ({ name, required: !isInQuery(item.id, name) }))
      : [],
  );
}

export function defaultsOf({ fields }: FormModel): string {
  return JSON.stringify(
    Object.fromEntries(fields.map(({ name, schema }) => [name, schema.default])),
    null,
    2,
  );
}
