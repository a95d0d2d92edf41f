// What a model reads in a schema, place by place: the names, and the words that go with them.
import { arrayOf, isObject, type Json, type JsonObject, objectOf } from '@/core/json/json';
import { sortedText } from '@/core/json/sorted-json';
import { tupleOf } from '@/core/schema/accepts';
import type { SchemaDocument } from '@/core/schema/document';
import { own } from '@/core/schema/references';
import { ANY_ITEM, ANY_MEMBER, stepTo } from './losses';

export type Edit =
  | { path: string; of: 'added' | 'removed'; description: string }
  | { path: string; of: 'text'; keyword: string; before: string; after: string };

type Found = (Json | undefined)[];

const KEYWORDS = ['description', 'title', 'default', 'examples', 'deprecated'];
const MOST_PLACES = 20_000;

/** Every schema that applies to the same value as these, through references and combinations. */
function inPlace(document: SchemaDocument, schemas: Found): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) {
    if (!(schema.$ref ?? schema.then ?? schema.else ?? schema.allOf ?? schema.anyOf ?? schema.oneOf))
      continue;
    const branches = [schema.allOf, schema.anyOf, schema.oneOf].flatMap(arrayOf);
    for (const part of [document.resolve(schema), schema.then, schema.else, ...branches])
      if (isObject(part)) found.add(part);
  }
  return [...found];
}

function textOf(schemas: JsonObject[], keyword: string): string {
  if (schemas.every((schema) => schema[keyword] === undefined)) return '';
  const values = schemas.map((schema) => schema[keyword]).filter((value) => value !== undefined);
  const texts = values.map((value) =>
    typeof value === 'string' && keyword !== 'default' ? value : sortedText(value),
  );
  return [...new Set(texts)].sort().join('\n');
}

const namesIn = (schemas: JsonObject[]): Set<string> =>
  new Set(schemas.flatMap(({ properties }) => Object.keys(objectOf(properties))));

/** A definition that is used in several places is reported at the first. */
export function editsBetween(older: SchemaDocument, newer: SchemaDocument): Edit[] {
  const edits: Edit[] = [];
  const seen = new Set<string>();
  const places: [path: string, was: Found, is: Found][] = [['', [older.root], [newer.root]]];
  for (const [path, ...sides] of places) {
    const [was, is] = [inPlace(older, sides[0]), inPlace(newer, sides[1])];
    if (was.length === 0 || is.length === 0) continue;
    const telling = (schemas: JsonObject[]): JsonObject[] =>
      schemas.filter((schema) => schema.$ref === undefined || Object.keys(schema).length > 1);
    const key = `${older.keyOf(telling(was))}|${newer.keyOf(telling(is))}`;
    if (seen.has(key) || seen.size > MOST_PLACES) continue;
    seen.add(key);
    for (const keyword of KEYWORDS) {
      const texts = { before: textOf(was, keyword), after: textOf(is, keyword) };
      if (texts.before !== texts.after) edits.push({ path, of: 'text', keyword, ...texts });
    }
    const enter = (step: string, pick: (schema: JsonObject) => Json | undefined): void => {
      if (was.some(pick)) places.push([path + step, was.map(pick), is.map(pick)]);
    };
    const [oldNames, newNames] = [namesIn(was), namesIn(is)];
    for (const name of new Set([...oldNames, ...newNames])) {
      const pick = ({ properties }: JsonObject): Json | undefined => own(properties, name);
      if (oldNames.has(name) && newNames.has(name)) enter(stepTo(name), pick);
      else {
        const description = textOf(inPlace(newer, is.map(pick)), 'description');
        edits.push({ path: path + stepTo(name), of: newNames.has(name) ? 'added' : 'removed', description });
      }
    }
    const listed = Math.max(...is.map((schema) => tupleOf(schema).length));
    for (let index = 0; index < listed; index++) enter(`[${index}]`, (schema) => tupleOf(schema)[index]);
    enter(ANY_ITEM, ({ items }) => items);
    enter(ANY_MEMBER, ({ additionalProperties }) => additionalProperties);
  }
  return edits;
}
