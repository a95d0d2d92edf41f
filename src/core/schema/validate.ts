import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import { cached } from '@/core/util/cached';
import { clip } from '@/core/util/format';
import { isObject, type Json, type JsonObject, numberOf } from '@/core/json/json';
import { unsupportedDraftNote, draftOf } from './drafts';

export interface Validation {
  problems: string[];
  /** Why the value could not be checked against its schema. */
  notChecked?: string;
}

const MOST_MISMATCHES = 8;
const MOST_READ = 200;
const LONGEST_MISMATCH = 400;
const NOT_CHECKED =
  'Not checked: the schema is invalid, has a pattern that JavaScript cannot run, refers to another document, or uses $dynamicRef.';
/** These only say that something below them failed. */
const SUMMARIES = ['properties', 'items', 'prefixItems', '$ref', 'allOf', 'additionalProperties', 'if'];
const validators = new WeakMap<JsonObject, Validator>();

function validatorFor(schema: JsonObject): Validator {
  const [text, draft] = [JSON.stringify(schema), draftOf(schema)];
  // The validator would ignore this keyword, and so let anything through.
  if (!draft || text.includes('"$dynamicRef":"')) throw new Error('The schema is not supported.');
  // A copy, because the validator writes into its schema.
  const copy: Schema = JSON.parse(text);
  return new Validator(copy, draft.validatedAs, false);
}

/** With no prototype, a name such as `constructor` is present only if it was given. */
function bare(value: Json): Json {
  if (Array.isArray(value)) return value.map(bare);
  if (!isObject(value)) return numberOf(value) ?? value;
  const copy: JsonObject = Object.create(null);
  for (const [name, member = null] of Object.entries(value)) copy[name] = bare(member);
  return copy;
}

function describe({ instanceLocation, keyword, error }: OutputUnit): string {
  const path = decodeURI(instanceLocation).split('/').slice(1).join('.');
  const name = path || 'The value';
  const [found, ...wanted] = Array.from(error.matchAll(/"([^"]*)"/g), ([, word]) => word);
  if (keyword === 'required') return `${path && `${path}.`}${found} is required, and is missing.`;
  if (keyword === 'type') return `${name} should be of type ${wanted.join(' or ')}, and is of type ${found}.`;
  if (keyword === 'anyOf' || keyword === 'oneOf')
    return `${name} fits none of the forms that the schema allows, or more than one.`;
  if (keyword === 'false') return `${name} is not in the schema.`;
  return `${name}: ${error.replace(/^Instance/, 'it')}`;
}

/** Where the value is clearly meant for one branch of a union, only that branch's errors are reported. Otherwise the union's own is. */
function throughUnions(errors: OutputUnit[]): OutputUnit[] {
  let kept = errors;
  for (const union of errors.filter(({ keyword }) => keyword === 'anyOf' || keyword === 'oneOf')) {
    const branchOf = ({ keywordLocation, instanceLocation }: OutputUnit): string | undefined =>
      keywordLocation.startsWith(`${union.keywordLocation}/`) &&
      `${instanceLocation}/`.startsWith(`${union.instanceLocation}/`)
        ? keywordLocation.slice(union.keywordLocation.length).split('/')[1]
        : undefined;
    const rulesOut = ({ keyword, instanceLocation }: OutputUnit): boolean =>
      keyword === 'const' || (keyword === 'type' && instanceLocation === union.instanceLocation);
    const ruledOut = new Set(kept.filter(rulesOut).map(branchOf));
    const [meant, ...others] = new Set(
      kept.map(branchOf).filter((branch) => branch !== undefined && !ruledOut.has(branch)),
    );
    const isClear = meant !== undefined && others.length === 0;
    kept = kept.filter((error) =>
      error === union ? !isClear : branchOf(error) === undefined || (isClear && branchOf(error) === meant),
    );
  }
  return kept;
}

/**
 * How a value departs from a schema, in plain words. It needs no `eval`, and fetches no `$ref`.
 * A schema can make it run for minutes, so the page calls it only in a worker.
 */
export function mismatches(schema: JsonObject, value: Json): string[] {
  try {
    const validator = cached(validators, schema, () => validatorFor(schema));
    const errors = throughUnions(validator.validate(bare(value)).errors.slice(0, MOST_READ));
    // The validator also counts a property that fails its own schema as an additional one.
    const failsItsOwn = (place: string): boolean =>
      errors.some(
        (other) => other.keyword !== 'false' && `${other.instanceLocation}/`.startsWith(`${place}/`),
      );
    return errors
      .filter(({ keyword }) => !SUMMARIES.includes(keyword))
      .filter(({ keyword, instanceLocation }) => keyword !== 'false' || !failsItsOwn(instanceLocation))
      .slice(0, MOST_MISMATCHES)
      .map((error) => clip(describe(error), LONGEST_MISMATCH));
  } catch {
    return [NOT_CHECKED];
  }
}

/** The same, with a check that could not be made kept apart from the problems. */
export function validate(schema: JsonObject, value: Json): Validation {
  const problems = mismatches(schema, value);
  return problems.includes(NOT_CHECKED)
    ? { problems: [], notChecked: unsupportedDraftNote(schema) ?? NOT_CHECKED }
    : { problems };
}
