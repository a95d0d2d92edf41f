// The drafts of JSON Schema, and what each keyword may hold in them. A test compares this with the official meta-schemas.
import { clip } from '@/core/util/format';
import { isNumber, isObject, type Json, type JsonObject } from '@/core/json/json';
import { childrenOf, type JsonNode } from '@/core/json/json-nodes';

export interface Keyword {
  /** Ends the sentence "It must be …". */
  wants: string;
  accepts: (value: Json) => boolean;
  /** The schemas in a value that it accepts. */
  schemasIn?: (node: JsonNode) => JsonNode[];
}

export interface SchemaDraft {
  name: string;
  /** The rules by which a value is validated. Draft 7 only adds keywords to draft 6. */
  validatedAs: '4' | '7' | '2019-09' | '2020-12';
  /** Missing for a draft that the official SDK does not know. */
  keywords?: Map<string, Keyword>;
}

const TYPES: Json[] = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

const isString = (value: Json): boolean => typeof value === 'string';
const isSetOf = (value: Json | undefined, accepts: Keyword['accepts']): value is Json[] =>
  Array.isArray(value) && value.every(accepts) && new Set(value).size === value.length;
const isNames = (value: Json | undefined): boolean => isSetOf(value, isString);
const isType = (value: Json): boolean => TYPES.includes(value);
export const isSchema = (value: Json | undefined): boolean => isObject(value) || typeof value === 'boolean';

const text: Keyword = { wants: 'a string', accepts: isString };
const flag: Keyword = { wants: 'true or false', accepts: (value) => typeof value === 'boolean' };
const number: Keyword = { wants: 'a number', accepts: isNumber };
const list: Keyword = { wants: 'a list', accepts: Array.isArray };
const count: Keyword = {
  wants: 'a whole number, 0 or more',
  accepts: (value) => isNumber(value) && Number.isInteger(Number(value)) && Number(value) >= 0,
};
export const SCHEMA: Keyword = {
  wants: 'a schema, such as {"type": "string"}',
  accepts: isSchema,
  schemasIn: (node) => [node],
};
const schemaList: Keyword = {
  wants: 'a list of one or more schemas',
  accepts: (value) => Array.isArray(value) && value.length > 0,
  schemasIn: childrenOf,
};
const schemaMap: Keyword = { wants: 'an object of schemas', accepts: isObject, schemasIn: childrenOf };
const schemaOrList: Keyword = {
  wants: 'a schema, or a list of one or more',
  accepts: (value) => isSchema(value) || schemaList.accepts(value),
  schemasIn: (node) => (Array.isArray(node.value) ? childrenOf(node) : [node]),
};
const types: Keyword = {
  wants: 'string, number, integer, boolean, object, array or null, or a list of different ones',
  accepts: (value) => isType(value) || (isSetOf(value, isType) && value.length > 0),
};
const names: Keyword = {
  wants: 'a list of names, each once, on the object that has those properties',
  accepts: isNames,
};
const namesMap: Keyword = {
  wants: 'an object of lists of names',
  accepts: (value) => isObject(value) && Object.values(value).every(isNames),
};
const dependencies: Keyword = {
  wants: 'an object of schemas or lists of names',
  accepts: (value) => isObject(value) && Object.values(value).every((one) => isSchema(one) || isNames(one)),
  schemasIn: (node) => childrenOf(node).filter(({ value }) => isSchema(value)),
};
const matching = (wants: string, pattern: RegExp): Keyword => ({
  wants,
  accepts: (value) => typeof value === 'string' && pattern.test(value),
});
const each = (words: string, keyword: Keyword): [string, Keyword][] =>
  words.split(' ').map((name) => [name, keyword]);

const DRAFT_6: [string, Keyword][] = [
  ...each('$id $schema $ref title description pattern format', text),
  ...each('maximum minimum exclusiveMaximum exclusiveMinimum', number),
  ...each('maxLength minLength maxItems minItems maxProperties minProperties', count),
  ...each('additionalItems additionalProperties contains propertyNames not', SCHEMA),
  ...each('allOf anyOf oneOf', schemaList),
  ...each('definitions properties patternProperties', schemaMap),
  ...each('enum examples', list),
  ['uniqueItems', flag],
  ['multipleOf', { wants: 'a number above 0', accepts: (value) => isNumber(value) && Number(value) > 0 }],
  ['type', types],
  ['required', names],
  ['items', schemaOrList],
  ['dependencies', dependencies],
];

const DRAFT_7: [string, Keyword][] = [
  ...DRAFT_6,
  ...each('$comment contentMediaType contentEncoding', text),
  ...each('if then else', SCHEMA),
  ['readOnly', flag],
];

const DRAFT_2019: [string, Keyword][] = [
  ...DRAFT_7,
  ...each('$defs dependentSchemas', schemaMap),
  ...each('unevaluatedItems unevaluatedProperties contentSchema', SCHEMA),
  ...each('maxContains minContains', count),
  ...each('deprecated writeOnly', flag),
  ['$id', matching('a URI with no fragment. To name a place, use $anchor', /^[^#]*#?$/)],
  ['$anchor', matching('a plain name', /^[A-Za-z][-\w.:]*$/)],
  ['dependentRequired', namesMap],
];

const DRAFT_2020: [string, Keyword][] = [
  ...DRAFT_2019.filter(([name]) => name !== 'additionalItems'),
  ...each('$anchor $dynamicAnchor', matching('a plain name', /^[A-Za-z_][-\w.]*$/)),
  ['$dynamicRef', text],
  ['prefixItems', schemaList],
  ['items', { ...SCHEMA, wants: 'one schema. For a tuple, use prefixItems' }],
];

const DRAFTS = new Map<string, SchemaDraft>([
  ['draft/2020-12', { name: '2020-12', validatedAs: '2020-12', keywords: new Map(DRAFT_2020) }],
  ['draft/2019-09', { name: '2019-09', validatedAs: '2019-09', keywords: new Map(DRAFT_2019) }],
  ['draft-07', { name: 'draft-07', validatedAs: '7', keywords: new Map(DRAFT_7) }],
  ['draft-06', { name: 'draft-06', validatedAs: '7', keywords: new Map(DRAFT_6) }],
  ['draft-04', { name: 'draft-04', validatedAs: '4' }],
]);

export const draftAt = (address: string): SchemaDraft | undefined =>
  DRAFTS.get(/^https?:\/\/json-schema\.org\/(.+)\/schema#?$/.exec(address)?.[1] ?? '');

/** Undefined for a draft that is not supported. With none named, MCP means 2020-12. */
export const draftOf = ({ $schema }: JsonObject): SchemaDraft | undefined =>
  typeof $schema === 'string' ? draftAt($schema) : DRAFTS.get('draft/2020-12');

export function unsupportedDraftNote(schema: JsonObject): string | undefined {
  if (draftOf(schema)) return undefined;
  const name = clip(JSON.stringify(schema.$schema), 120);
  return `Not checked: the schema’s dialect, ${name}, is not supported. Drafts 4, 6, 7, 2019-09 and 2020-12 are.`;
}
