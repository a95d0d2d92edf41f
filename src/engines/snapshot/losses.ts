// What one schema allows and another does not. No loss means that the second is shown to allow all
// that the first does. A loss is proved by a value that both have judged, or by the structure where
// nothing else bears on it. Whatever lies between is a loss that is not proved.
import { clip } from '@/core/util/format';
import { ExactJson, isObject, type Json, type JsonObject, stringifyExact } from '@/core/json/json';
import { isSameScalar } from '@/core/json/json-values';
import { nodesIn } from '@/core/json/json-nodes';
import { type Answer, Judge, tupleOf } from '@/core/schema/accepts';
import { type SchemaDocument, type Schemas, TooComplex } from '@/core/schema/document';
import { own } from '@/core/schema/references';
import { NOUNS, excludedByBounds } from './bounds';
import { Samples } from '@/core/schema/samples';
import { isAnything, type Shape, type Shapes } from '@/core/schema/shapes';

export const ANY_ITEM = '[]';
export const ANY_MEMBER = '.*';
export const stepTo = (name: string): string =>
  /^[\w$-]+$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;

export interface Loss {
  /** From the root, as in `.filter.tags[]`. */
  path: string;
  /** `value`: the second schema refuses `what`. `name`: it does not know the member. `absence`: it requires the member. `choice`: it requires `what`. */
  of: 'value' | 'name' | 'absence' | 'choice' | 'unknown';
  what?: string;
  isProved: boolean;
  /** Makes a value that may show the loss. It holds every required member, so it is made on demand. */
  sample?: () => Json | undefined;
}

/** A definition's losses are listed wherever it is used, which multiplies them. Past this many, each use gets the first. */
const MOST_REPEATED = 1000;
/** The values in all the samples that are tried for the losses of one shape. */
const MOST_TRIED = 50_000;

function lost(what: string, isProved: boolean, sample?: Json): Loss {
  return { path: '', of: 'value', what, isProved, sample: () => sample };
}

const keyOf = ({ path, of, what }: Loss): string => JSON.stringify([path, of, what]);

/** One of each, the proved ones first. */
function distinct(losses: Loss[]): Loss[] {
  if (losses.length < 2) return losses;
  const byKey = new Map<string, Loss>();
  for (const loss of losses.toSorted((a, b) => Number(b.isProved) - Number(a.isProved)))
    if (!byKey.has(keyOf(loss))) byKey.set(keyOf(loss), loss);
  return [...byKey.values()];
}

function below(step: string, losses: Loss[], wrap: (sample: Json) => Json): Loss[] {
  return losses.map((loss) => ({
    ...loss,
    path: step + loss.path,
    sample: () => {
      const inner = loss.sample?.();
      return inner === undefined ? undefined : wrap(inner);
    },
  }));
}

const REFERENCES = new Set(['$ref', '$dynamicRef', '$recursiveRef']);

/** Stops at the first difference, so that a deep schema is not read again at each of its levels. */
function areAlikeWithoutReferences(a: Json | undefined, b: Json | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => areAlikeWithoutReferences(item, b[at]));
  if (!isObject(a) || !isObject(b)) return isSameScalar(a, b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => !REFERENCES.has(key) && areAlikeWithoutReferences(a[key], own(b, key)))
  );
}

/** Equal, in any two documents, for rules that are written alike and refer to what is written alike. */
function fingerprint(document: SchemaDocument, rule: Json): string {
  const reached = new Set<Json>([rule]);
  for (const schema of reached)
    for (const { value } of nodesIn(schema))
      if (isObject(value)) document.step(() => reached.add(document.resolve(value) ?? null));
  return JSON.stringify([...reached], function (this: JsonObject, key, value: Json) {
    const original = this[key];
    if (original instanceof ExactJson) return [original.text];
    return (key === 'description' || key === 'title') && typeof value === 'string' ? undefined : value;
  });
}

/** Where each branch of a union requires other members, no one of those is required: the choice between them is. */
function withChoice(losses: Loss[], shape: Shape, candidates: Shape[]): Loss[] {
  if (candidates.length < 2) return losses;
  const lacking = candidates.map(({ required }) =>
    [...required].filter(
      (name) => !shape.required.has(name) && !candidates.every((one) => one.required.has(name)),
    ),
  );
  if (lacking.some((names) => names.length === 0)) return losses;
  const paths = new Set(lacking.flat().map(stepTo));
  const options = [...new Set(lacking.map((names) => names.join(' with ')))];
  const what = clip(`one of ${options.slice(0, -1).join(', ')} and ${options.at(-1)}`, 200);
  return losses.map((loss) =>
    loss.of === 'absence' && paths.has(loss.path) ? { ...loss, path: '', of: 'choice', what } : loss,
  );
}

class Comparison {
  private readonly fromJudge: Judge;
  private readonly toJudge: Judge;
  private readonly samples: Samples;
  private readonly known = new Map<string, Loss[]>();
  /** The pairs in `known` that have no loss, in the order in which they were begun. */
  private readonly clean: string[] = [];
  private repeated = 0;

  constructor(
    private readonly from: Shapes,
    private readonly to: Shapes,
    private readonly isInput: boolean,
  ) {
    this.fromJudge = new Judge(this.from.document);
    this.toJudge = new Judge(this.to.document, !isInput);
    this.samples = new Samples(this.from, this.fromJudge);
  }

  compare(first: Schemas, second: Schemas): Loss[] {
    const from = first.map((schema) => this.from.document.direct(schema));
    const to = second.map((schema) => this.to.document.direct(schema));
    if (isAnything(to) && !from.includes(this.from.document.root)) return [];
    const key = `${this.from.document.keyOf(from)}|${this.to.document.keyOf(to)}`;
    const known = this.known.get(key);
    if (known) return (this.repeated += known.length) > MOST_REPEATED ? known.slice(0, 1) : known;
    if (areAlikeWithoutReferences(from, to)) return [];
    // A pair that is met again inside itself is taken to hold, which ends the recursion.
    this.known.set(key, []);
    const begun = this.clean.push(key) - 1;
    const losses = this.orUnknown(() => {
      const shapes = this.from.of(from);
      return distinct(shapes.flatMap((shape) => this.ofShape(shape, from, to)));
    });
    // What passed only because this pair was taken to hold must be worked out again.
    if (losses.length > 0)
      for (const other of this.clean.splice(begun))
        if (this.known.get(other)?.length === 0) this.known.delete(other);
    this.known.set(key, losses);
    return losses;
  }

  private orUnknown(work: () => Loss[]): Loss[] {
    try {
      return this.from.document.step(work);
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
      return [{ path: '', of: 'unknown', isProved: false }];
    }
  }

  private ofShape(shape: Shape, from: Schemas, to: Schemas): Loss[] {
    const shows = (value: Json | undefined): boolean =>
      value !== undefined &&
      this.toJudge.acceptsAll(to, value) === false &&
      this.fromJudge.acceptsAll(from, value) === true;
    let room = MOST_TRIED;
    const isShown = ({ sample }: Loss): boolean => {
      const value = room > 0 ? sample?.() : undefined;
      if (value !== undefined) room -= nodesIn(value).length;
      return shows(value);
    };
    const candidates = this.to.of(to).filter(({ type }) => type === shape.type);
    const { values } = shape;
    if (values) return this.ofValues(shape, values, candidates, from, to);

    const against =
      candidates.length === 1
        ? candidates
        : candidates.filter((candidate) => !this.from.areApart(shape, candidate, this.to));
    const outcomes: Loss[][] = [];
    for (const candidate of against.length > 0 ? against : candidates) {
      const losses = this.ofPair(shape, candidate, from.includes(this.from.document.root));
      if (losses.length === 0) return [];
      outcomes.push(losses);
    }
    // With only one alternative to compare with, the losses are often proved already, and need no more samples.
    const only = candidates.length === 1 ? outcomes[0] : undefined;
    if (only?.every((loss) => !loss.isProved && isShown(loss)))
      return only.map((loss) => ({ ...loss, isProved: true }));
    const isEvident = this.from.rulesOf(shape).length === 0 && this.samples.isFillable(shape);
    if (isEvident && only?.every(({ isProved }) => isProved)) return only;
    const tried = this.samples.near(shape, candidates);
    const example = tried.find(shows);
    if (example === undefined && this.isSettledBy(tried, shape, candidates, from)) return [];
    const [nearest] = outcomes.toSorted((a, b) => a.length - b.length);
    if (!nearest) return [lost(NOUNS[shape.type], example !== undefined || isEvident, example)];

    const isPlain = isEvident && against.length <= 1;
    const gone = outcomes.map((losses) => new Set(losses.filter(({ of }) => of === 'name').map(keyOf)));
    const isGoneFromAll = (loss: Loss): boolean =>
      loss.of === 'name' && gone.every((keys) => keys.has(keyOf(loss)));
    const judged = (losses: Loss[]): Loss[] =>
      withChoice(losses, shape, against).map((loss) => ({
        ...loss,
        isProved: (loss.isProved && (isPlain || isGoneFromAll(loss))) || isShown(loss),
      }));
    if (against.length === 0 && candidates.length > 1)
      return [lost(this.formOf(shape), example !== undefined || isEvident, example)];
    room = MOST_TRIED;
    const ofNearest = judged(nearest);
    for (const outcome of new Set([nearest, ...outcomes])) {
      const losses = outcome === nearest ? ofNearest : judged(outcome);
      if (losses.some(({ isProved }) => isProved)) return losses;
    }
    return example === undefined ? ofNearest : [lost(clip(stringifyExact(example), 100), true, example)];
  }

  /** Names a branch of a union by the members that tell it from the others. */
  private formOf(shape: Shape): string {
    const tags = [...shape.required].map((name) => {
      const [only, ...more] = this.from.of(shape.member(name)).flatMap((one) => one.values ?? [null, null]);
      return more.length === 0 ? `${name}: ${stringifyExact(only)}` : name;
    });
    return tags.length > 0 ? `an object with ${clip(tags.join(', '), 200)}` : NOUNS[shape.type];
  }

  /** Numbers with only bounds are settled by the samples, which come from every stretch between those. */
  private isSettledBy(tried: Json[], shape: Shape, candidates: Shape[], from: Schemas): boolean {
    if (shape.type !== 'integer' && shape.type !== 'number') return false;
    const steps = shape.numbers('multipleOf');
    // An integer `multipleOf` allows no number with a fraction.
    if (shape.type === 'number' && steps.some(Number.isInteger)) return true;
    return (
      this.from.rulesOf(shape).length === 0 &&
      candidates.every(
        (candidate) => candidate.numbers('multipleOf').length + this.to.rulesOf(candidate).length === 0,
      ) &&
      tried.every((value) => this.fromJudge.acceptsAll(from, value) !== undefined)
    );
  }

  private ofValues(shape: Shape, values: Json[], candidates: Shape[], from: Schemas, to: Schemas): Loss[] {
    // A rule that cannot be judged, such as a format, is no loss if both schemas have it.
    const isAlike = (candidate: Shape): boolean =>
      this.addedRules(shape, candidate).length === 0 &&
      ['format', 'pattern'].every((key) =>
        candidate.given(key).every((one) => shape.given(key).includes(one)),
      );
    const losses = values.flatMap((value) => {
      const is = this.toJudge.acceptsAll(to, value);
      if (is === true || (is === undefined && candidates.some(isAlike))) return [];
      const was = this.fromJudge.acceptsAll(from, value);
      if (was === false) return [];
      const isListed = was === true || this.from.rulesOf(shape).length === 0;
      return [lost(clip(stringifyExact(value), 100), is === false && isListed, value)];
    });
    const isWholeType = shape.type === 'boolean' && losses.length === 2;
    return isWholeType ? losses.slice(0, 1).map((loss) => ({ ...loss, what: NOUNS.boolean })) : losses;
  }

  private addedRules(from: Shape, to: Shape): string[] {
    const kept = new Set(this.from.rulesOf(from).map((rule) => fingerprint(this.from.document, rule)));
    return this.to
      .rulesOf(to)
      .filter((rule) => !kept.has(fingerprint(this.to.document, rule)))
      .map((rule) => `a value that its “${Object.keys(rule)[0]}” refuses`);
  }

  private ofPair(from: Shape, to: Shape, isRoot: boolean): Loss[] {
    const phrases = [...excludedByBounds(from, to), ...this.addedRules(from, to)];
    const shows = (one: Json): Answer =>
      this.toJudge.acceptsAll(to.parts, one) === false && this.fromJudge.acceptsAll(from.parts, one);
    // With two causes, a sample would not tell which of them it shows.
    const sample = phrases.length === 1 ? this.samples.near(from, [to]).find(shows) : undefined;
    const inner = from.type === 'object' ? this.ofMembers(from, to, isRoot) : this.ofItems(from, to);
    // A list of like items comes in every length, whether or not an item can be made up.
    const isProved =
      from.type === 'array' &&
      !to.values &&
      from.parts.every((part) => tupleOf(part).length === 0 && !part.uniqueItems) &&
      this.samples.canFill(from.item(0)) &&
      this.addedRules(from, to).length === 0;
    // Where an item or a member is lost, that may be all that the sample shows.
    const shown = inner.length === 0 ? sample : undefined;
    return [...phrases.map((phrase) => lost(phrase, isProved, shown)), ...inner];
  }

  private ofItems(from: Shape, to: Shape): Loss[] {
    if (from.type !== 'array') return [];
    const listed = Math.max(0, ...[...from.parts, ...to.parts].map((part) => tupleOf(part).length));
    const losses: Loss[][] = [];
    for (let index = 0; index <= listed && index < from.most('maxItems'); index++) {
      if (this.from.of(from.item(index)).length === 0) break;
      const wrap = (item: Json): Json =>
        this.samples.listOf(from, Math.max(index + 1, from.least('minItems'))).toSpliced(index, 1, item);
      const inner = this.compare(from.item(index), to.item(index));
      losses.push(below(index < listed ? `[${index}]` : ANY_ITEM, inner, wrap));
    }
    return losses.flat();
  }

  /** Callers send, and programs read, the members that a schema names. So a new name alone is no loss. */
  private ofMembers(from: Shape, to: Shape, isRoot: boolean): Loss[] {
    const [names, known, required] = [from.names, to.names, from.required];
    const wrap = (name: string) => (member: Json) => this.samples.objectWith(from, [[name, member]]);
    const readable = (schemas: Schemas): Schemas => schemas.filter((one) => this.isInput || one !== false);
    const isFreeForm = !isRoot && to.given('properties').length === 0;
    const losses = [...to.required]
      .filter((name) => !required.has(name))
      .map((name): Loss => ({
        path: stepTo(name),
        of: 'absence',
        isProved: true,
        sample: () => this.samples.objectWith(from),
      }));

    for (const name of new Set([...names, ...required, ...known])) {
      const [was, is] = [from.member(name), to.member(name)];
      if (was.includes(false) || (!names.has(name) && !required.has(name) && isAnything(was))) continue;
      if (this.isInput && names.has(name) && !known.has(name) && (!isFreeForm || is.includes(false))) {
        const member = this.samples.one(was);
        const sample = (): Json | undefined => (member === undefined ? undefined : wrap(name)(member));
        losses.push({ path: stepTo(name), of: 'name', isProved: true, sample });
      } else
        for (const loss of below(
          stepTo(name),
          this.compare(was, known.has(name) ? is : readable(is)),
          wrap(name),
        ))
          losses.push(loss);
    }

    let other = 'other';
    while (names.has(other) || known.has(other)) other += '_';
    const [was, is] = [from.given('additionalProperties'), readable(to.given('additionalProperties'))];
    if (is.includes(false) && !was.includes(false)) {
      const sample = wrap(other)(this.samples.one(was) ?? null);
      const hasRoom = from.most('maxProperties') > required.size;
      return [...losses, lost('members that it does not name', hasRoom, sample)];
    }
    const byPattern =
      from.given('patternProperties').length > 0 && to.given('patternProperties').length === 0;
    if (byPattern && !isAnything(is))
      losses.push(lost('the members that “patternProperties” allowed', false));
    return [...losses, ...below(ANY_MEMBER, this.compare(was, is), wrap(other))];
  }
}

/**
 * As an `input`, a member that is no longer named is a loss, since the server will ignore it. As a
 * `result`, a member that `to` does not name is none, since a program ignores it.
 */
export function lossesBetween(from: Shapes, to: Shapes, reading: 'input' | 'result'): Loss[] {
  for (const { document } of [from, to]) document.resetSteps();
  return new Comparison(from, to, reading === 'input').compare([from.document.root], [to.document.root]);
}
