// Which of a field's shapes holds a value, and what choosing another does to it.
import type { JsonObject } from '@/core/json/json';
import { entriesOf, membersOf, objectText, withMember } from '@/core/json/json-text';
import { describeField, isMap, type ObjectShape, type Shape } from './shapes';

const STARTS = { string: /^"/, number: /^["\d-]/, list: /^\[/, object: /^\{/, json: /^/ };
/** What counts for and against a shape, for each part of a value. */
const COSTS = { tag: -1_000_000, unlisted: 1000, wrong: 1, vague: 0.0001 };
/** How many parts of a value are looked at, for each shape. */
const MOST_PARTS = 500;

/** Whether a shape's control can show this value. */
function fits(shape: Shape, json: string): boolean {
  return shape.type === 'choice'
    ? shape.choices.some((choice) => choice.json === json)
    : STARTS[shape.type].test(json);
}

/** How badly a shape suits a value, down to its items and members. */
function costOf(shape: Shape, json: string, root: JsonObject, left = { parts: MOST_PARTS }): number {
  if (!fits(shape, json)) return Infinity;
  if (shape.type === 'json') return COSTS.vague * 2;
  if (shape.type === 'number' && json.startsWith('"')) return COSTS.wrong;
  if (shape.type !== 'object' && shape.type !== 'list') return 0;

  const costOfPart = (schema: JsonObject | undefined, part: string): number => {
    if (!schema) return COSTS.wrong;
    if (left.parts-- <= 0) return 0;
    const { shapes, isNullable } = describeField(schema, root);
    if (isNullable && part === 'null') return 0;
    // A nested tag counts only for its own union, so its negative cost is not passed up.
    const least = Math.max(0, Math.min(...shapes.map((each) => costOf(each, part, root, left))));
    if (least < Infinity) return least;
    return shapes.every(({ type }) => type === 'choice') ? COSTS.unlisted : COSTS.wrong;
  };
  const costOfEntry = ([name, part]: [string, string], at: number): number => {
    if (shape.type === 'list') return costOfPart(shape.prefix[at] ?? shape.items, part);
    if (shape.tags.some(([tag, value]) => tag === name && value === part)) return COSTS.tag;
    const field = shape.fields.find((each) => each.name === name);
    return field ? costOfPart(field.schema, part) : COSTS.vague + costOfPart(shape.others, part);
  };
  return entriesOf(json)
    .slice(0, MOST_PARTS)
    .reduce((sum, entry, at) => sum + costOfEntry(entry, at), 0);
}

/** The index of the shape that suits a value best, or -1 when none can show it. Among equals, `preferred` wins. */
export function bestFit(shapes: Shape[], json: string, root: JsonObject, preferred?: number): number {
  if (shapes.length === 1) return shapes.findIndex((shape) => fits(shape, json));
  const costs = shapes.map((shape) => costOf(shape, json, root));
  const least = Math.min(...costs);
  if (least === Infinity) return -1;
  return preferred !== undefined && (costs[preferred] ?? Infinity) < least + COSTS.wrong / 2
    ? preferred
    : costs.indexOf(least);
}

/** What an item of a list starts as. Where nothing neutral exists, it is left out until it is filled in. */
export function blankOf(shape: Shape | undefined): string | undefined {
  if (shape?.type === 'string') return '""';
  if (shape?.type === 'list') return '[]';
  if (shape?.type === 'choice') return shape.choices[0]?.json;
  return shape?.type === 'object' ? objectText(shape.tags) : undefined;
}

/** Sets one member. The first to be filled in brings the branch's tags, which can be unset afterwards. */
export function withField(
  { tags }: ObjectShape,
  json: string | undefined,
  name: string,
  value: string | undefined,
): string {
  const isFirst = value !== undefined && (json === undefined || json === '{}');
  return withMember(isFirst ? objectText(tags) : json, name, value);
}

/** The value under another branch: its tags, and what was filled in that is not the old branch's alone. */
export function switched(from: Shape, to: ObjectShape, json: string | undefined, root: JsonObject): string {
  if (from.type !== 'object' || isMap(from) || !json?.startsWith('{')) return objectText(to.tags);
  const dropped = new Set(from.fields.map(({ name }) => name));
  const members = membersOf(json);
  for (const { name, schema } of to.fields) {
    const value = members.get(name);
    // Drop a value that this branch does not list, such as the old branch's kind: it would select that branch again.
    const isUnlisted = (shape: Shape): boolean => shape.type === 'choice' && !fits(shape, value ?? '');
    if (value === 'null' || (value && !describeField(schema, root).shapes.every(isUnlisted)))
      dropped.delete(name);
  }
  for (const [name] of [...from.tags, ...to.tags]) dropped.add(name);
  return objectText([...to.tags, ...[...members].filter(([name]) => !dropped.has(name))]);
}

/** Whether going from one value to the other loses more than a branch's tags. */
export function losesWork(from: Shape, before: string | undefined, after: string | undefined): boolean {
  if (before === undefined || before === blankOf(from)) return false;
  if (from.type !== 'object' || !after?.startsWith('{')) return true;
  const [kept, tags] = [membersOf(after), new Map(from.tags)];
  return [...membersOf(before)].some(([name, json]) => !tags.has(name) && kept.get(name) !== json);
}
