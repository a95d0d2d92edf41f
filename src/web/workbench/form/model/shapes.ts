// Chooses the controls for a schema.
import { cached } from '@/core/util/cached';
import { clip } from '@/core/util/format';
import {
  arrayOf,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  parseJson,
  stringifyExact,
  stringOf,
  stringsOf,
} from '@/core/json/json';
import { Variants, typesOf, valuesOf } from '@/core/schema/variants';
import { makeNamesUnique, summaryOf, valuesText } from './branch-names';

export interface Field {
  name: string;
  required: boolean;
  schema: JsonObject;
}

export interface Choice {
  json: string;
  /** Unique among the choices. */
  text: string;
  label: string;
}

type Tag = [name: string, json: string];

export interface ObjectShape {
  type: 'object';
  name: string;
  fields: Field[];
  /** The constants that tell it from the other branches of its union. */
  tags: Tag[];
  /** The schema for additional properties, if it declares any. */
  others?: JsonObject;
  /** The schema for the names of those members. */
  keys?: JsonObject;
}

export interface ListShape {
  type: 'list';
  name: string;
  /** The schemas of a tuple's places. Empty for a plain list. */
  prefix: JsonObject[];
  /** How many of those places must be filled. */
  least: number;
  /** The schema for the items after them, if it takes any. */
  items?: JsonObject;
}

/** A map has no fields of its own: the user names each member. */
export const isMap = (shape: Shape): boolean =>
  shape.type === 'object' && shape.fields.length === 0 && shape.others !== undefined;

/** One way to fill a field in. `json` is for what the others cannot express. */
export type Shape =
  | { type: 'string' | 'number' | 'json'; name: string }
  | { type: 'choice'; name: string; choices: Choice[] }
  | ListShape
  | ObjectShape;

export interface FieldModel {
  /** At least one. */
  shapes: Shape[];
  isNullable: boolean;
  /** The keywords to tell the user of: title, description, default and bounds. */
  about: JsonObject;
}

export const JSON_SHAPE: Shape = { type: 'json', name: 'JSON' };
const TEXT_SHAPE: Shape = { type: 'string', name: 'text' };
const NUMBER_SHAPE: Shape = { type: 'number', name: 'number' };
const ANY: JsonObject = {};
/** A longer menu is slow to open, and no use. */
const MOST_CHOICES = 2000;
const MOST_BRANCHES = 200;

function choiceOf(value: Json, title: Json | undefined): Choice {
  const json = stringifyExact(value);
  return { json, text: stringOf(value) || json, label: stringOf(title) ?? '' };
}

/** The string "1" and the number 1 must not look alike. */
function distinct(choices: Choice[]): Choice[] {
  const byJson = new Map(choices.map((choice) => [choice.json, choice]));
  return Array.from(byJson.values(), ({ json, text, label }) => {
    const shown = byJson.has(text) || text.startsWith('"') ? json : text;
    return { json, text: shown, label: clip(label || shown, 200) };
  });
}

function othersOf(variant: JsonObject): JsonObject | undefined {
  const others = variant.additionalProperties ?? variant.unevaluatedProperties;
  const patterned = Object.values(objectOf(variant.patternProperties));
  if (patterned.length > 0) return { anyOf: [...patterned, others ?? false].map((schema) => schema ?? true) };
  if (others === undefined) return (variant.propertyNames ?? variant.minProperties) ? ANY : undefined;
  return others === false ? undefined : objectOf(others);
}

function objectShapeOf(variant: JsonObject): ObjectShape {
  const required = new Set(stringsOf(variant.required));
  const others = othersOf(variant);
  const schemas = new Map(Object.entries(objectOf(variant.properties)));
  for (const [name, schema] of Object.entries(objectOf(variant.conditional)))
    if (!schemas.has(name)) schemas.set(name, schema);
  for (const name of [...required, ...stringsOf(variant.offered)])
    if (!schemas.has(name)) schemas.set(name, others);
  const fields = [...schemas]
    .filter(([, schema]) => schema !== false)
    .map(([name, schema]) => ({ name, required: required.has(name), schema: objectOf(schema) }));
  const patterns = Object.keys(objectOf(variant.patternProperties));
  const keys = {
    ...(patterns.length > 0 && { pattern: patterns.join('|') }),
    ...objectOf(variant.propertyNames),
  };
  return { type: 'object', name: stringOf(variant.branchTitle) ?? '', fields, tags: [], others, keys };
}

/** The fields that take only listed values, with those values. */
function listedIn({ fields }: ObjectShape, reader: Variants): Map<string, Json[]> {
  const listed = new Map<string, Json[]>();
  for (const { name, schema } of fields) {
    const lists = reader.of(schema).map(valuesOf);
    if (lists.length > 0 && lists.every((values) => values !== undefined)) listed.set(name, lists.flat());
  }
  return listed;
}

/** Gives each branch its tags and a name. A constant that all share, such as `confirm: true`, is no tag. */
function labelBranches(shapes: Shape[], reader: Variants): void {
  const objects = shapes.filter((shape) => shape.type === 'object');
  const listed = objects.map((shape) => listedIn(shape, reader));
  const texts = listed.map(
    (own) => new Map([...own].map(([name, values]) => [name, stringifyExact(values)])),
  );
  const uses = new Map<string, number>();
  for (const { name } of objects.flatMap(({ fields }) => fields)) uses.set(name, (uses.get(name) ?? 0) + 1);
  objects.forEach((shape, at) => {
    const otherBranches = texts.toSpliced(at, 1);
    reader.spend(listed[at]?.size ?? 0);
    const own = [...(listed[at] ?? [])].filter(
      ([name]) =>
        otherBranches.length === 0 || otherBranches.some((other) => other.get(name) !== texts[at]?.get(name)),
    );
    const isShared = (name: string): boolean => otherBranches.some((other) => other.has(name));
    const required = new Set(shape.fields.filter((field) => field.required).map(({ name }) => name));
    const constants = own.filter(([, values]) => values.length === 1);
    const distinguishing = constants.filter(([name]) => required.has(name) || isShared(name));
    shape.tags = (distinguishing.length > 0 ? distinguishing : constants).map(([name, [value]]) => [
      name,
      stringifyExact(value),
    ]);
    // An enum tells a branch apart too, but which of its values to send is for the user to say.
    const enums = own.filter(([name]) => isShared(name)).map(([, values]) => valuesText(values));
    const words = [
      shape.tags.map(([name, json]) => stringOf(parseJson(json)) ?? `${name}: ${json}`),
      enums,
      shape.fields.map(({ name }) => name).filter((name) => uses.get(name) !== objects.length),
    ].find(({ length }) => length > 0);
    shape.name ||=
      words?.join(', ') ?? (isMap(shape) ? `map of ${summaryOf(shape.others, reader)}` : 'object');
  });
  for (const shape of shapes) {
    if (shape.type !== 'list') continue;
    const places = shape.prefix.map((schema) => summaryOf(schema, reader));
    shape.name = places.length > 0 ? `[${places.join(', ')}]` : `list of ${summaryOf(shape.items, reader)}`;
  }
  makeNamesUnique(shapes, (shape) =>
    shape.type === 'object'
      ? shape.fields.map(({ name, schema }) => `${name}: ${summaryOf(schema, reader)}`).join(', ')
      : '',
  );
}

function impliedType(variant: JsonObject): string {
  if (variant.properties ?? variant.conditional) return 'object';
  return (variant.items ?? variant.prefixItems) ? 'array' : 'any';
}

/** Draft 2020-12 writes a tuple with `prefixItems` and `items`, and earlier ones with `items` and `additionalItems`. */
function listShapeOf(variant: JsonObject): Shape {
  const isOlder = Array.isArray(variant.items);
  const prefix = arrayOf(isOlder ? variant.items : variant.prefixItems).map(objectOf);
  const rest = isOlder ? variant.additionalItems : (variant.items ?? variant.unevaluatedItems);
  if (prefix.length === 0 && !isObject(rest)) return JSON_SHAPE;
  const isClosed = rest === false || (prefix.length > 0 && Number(variant.maxItems) <= prefix.length);
  const least = Number(variant.minItems ?? 0);
  return { type: 'list', name: '', prefix, least, items: isClosed ? undefined : objectOf(rest) };
}

function shapeOfType(type: string, variant: JsonObject): Shape {
  if (type === 'string') return TEXT_SHAPE;
  if (type === 'number' || type === 'integer') return NUMBER_SHAPE;
  if (type === 'array') return listShapeOf(variant);
  const shape = type === 'object' ? objectShapeOf(variant) : undefined;
  return shape?.fields.length || shape?.others ? shape : JSON_SHAPE;
}

function modelOf(schema: JsonObject, reader: Variants): FieldModel {
  const variants = reader.of(schema);
  const found = new Set<Shape>();
  const choices: Choice[] = [];
  let isNullable = false;
  for (const variant of variants) {
    const values = valuesOf(variant);
    if (values && values.length > MOST_CHOICES) {
      found.add(values.every((value) => typeof value === 'string') ? TEXT_SHAPE : JSON_SHAPE);
    } else if (values) {
      reader.spend(values.length);
      const titles =
        values.length === 1 && variant.branchTitle ? [variant.branchTitle] : arrayOf(variant.enumNames);
      choices.push(...values.map((value, at) => choiceOf(value, titles[at])));
    } else {
      for (const type of new Set(typesOf(variant).length > 0 ? typesOf(variant) : [impliedType(variant)])) {
        if (type === 'null') isNullable = true;
        else if (type === 'boolean') choices.push(choiceOf(true, null), choiceOf(false, null));
        else found.add(shapeOfType(type, variant));
      }
    }
    if (variants.length > 1) reader.spend(Object.keys(objectOf(variant.properties)).length);
  }
  const menu: Shape[] =
    choices.length > 0 ? [{ type: 'choice', name: 'choice', choices: distinct(choices) }] : [];
  const isTooMany = found.size > MOST_BRANCHES || choices.length > MOST_CHOICES;
  // Copies, since each gets a name of its own.
  const shapes = isTooMany ? [] : [...menu, ...found].map((shape) => ({ ...shape }));
  if (shapes.length > 1) labelBranches(shapes, reader);

  const [only, ...more] = variants.filter(({ type }) => type !== 'null');
  // Of several variants, only what they all say describes the field.
  const about = Object.entries(only ?? schema).filter(([key, value]) =>
    more.every((other) => other[key] === value),
  );
  return { shapes: shapes.length > 0 ? shapes : [JSON_SHAPE], isNullable, about: Object.fromEntries(about) };
}

const modelsByRoot = new WeakMap<JsonObject, WeakMap<JsonObject, FieldModel>>();

/** Remembered, since every item of a list asks about the same schema. */
export function describeField(schema: JsonObject, root: JsonObject): FieldModel {
  const models = cached(modelsByRoot, root, () => new WeakMap<JsonObject, FieldModel>());
  return cached(models, schema, () => readField(schema, root));
}

function readField(schema: JsonObject, root: JsonObject): FieldModel {
  try {
    return modelOf(schema, new Variants(root));
  } catch {
    // Too intricate, or too deep for the stack.
    return { shapes: [JSON_SHAPE], isNullable: false, about: schema };
  }
}

/** Arguments are always an object, so even a branch with no fields is one. Empty where fields cannot express them. */
export function rootShapesOf(root: JsonObject): ObjectShape[] {
  try {
    const reader = new Variants(root);
    const variants = reader
      .of(root)
      .filter((variant) => typesOf(variant).length === 0 || typesOf(variant).includes('object'));
    if (variants.length > MOST_BRANCHES || variants.some(valuesOf)) return [];
    const shapes = variants.map((variant) => {
      const shape = objectShapeOf(variant);
      if (variants.length > 1) reader.spend(shape.fields.length);
      return shape;
    });
    if (shapes.length > 1) labelBranches(shapes, reader);
    // Nothing is known of such arguments, as when their schema is in another document.
    const isFree = (shape: ObjectShape): boolean =>
      isMap(shape) && Object.keys(shape.others ?? {}).length === 0;
    return shapes.every(isFree) ? [] : shapes;
  } catch {
    return [];
  }
}
