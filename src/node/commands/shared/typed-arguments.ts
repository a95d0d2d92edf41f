// Turns NAME=VALUE words, or --args, into the JSON text that is sent.
import { ExactJson, isObject, parseJson, stringifyExact } from '@/core/json/json';
import { didYouMean } from '@/core/util/nearest';
import { numberIn } from '@/core/json/numbers';
import { typeOf } from '@/core/schema/accepts';
import { readTypedJson } from '@/core/json/typed-json';
import { describeType, type Parameter } from './parameters';

/** JSON text from --args, or the text of each NAME=VALUE. */
export type TypedArguments = string | Map<string, string>;

export function readArguments(pairs: string[], typed: string | undefined): TypedArguments {
  if (typed !== undefined) {
    if (pairs.length > 0)
      throw new Error('Give the arguments either as NAME=VALUE or with --args, not both.');
    if (typed.trim() === '') throw new Error('--args is empty. For no arguments, write {}, or leave it out.');
    const { json, problem } = readTypedJson(typed);
    if (json === undefined) throw new Error(`--args: ${problem}`);
    if (!isObject(parseJson(json))) throw new Error('--args takes a JSON object, such as {"text": "Hello"}.');
    return json;
  }
  const args = new Map<string, string>();
  for (const pair of pairs) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined)
      throw new Error(`“${pair}” is not NAME=VALUE. Put quotes around a value with spaces.`);
    if (args.has(name)) throw new Error(`The argument ${name} is given twice.`);
    args.set(name, value);
  }
  return args;
}

/** With every value as text. */
export const asText = (args: TypedArguments): string =>
  typeof args === 'string' ? args : JSON.stringify(Object.fromEntries(args));

/** The text as JSON, with the spellings that a shell user may expect: `True`, `+5`, `007` and `.5`. */
function literalOf(typed: string): string | undefined {
  const text = typed.trim();
  if (/^(true|false|null)$/i.test(text)) return text.toLowerCase();
  return /^[[{]/.test(text) ? readTypedJson(text).json : numberIn(text);
}

/** Undefined when the text cannot be of the parameter's type. Where text will do, it stays text. */
export function valueFor({ types, values }: Parameter, text: string): string | undefined {
  if (types.includes('string') || values.includes(text)) return JSON.stringify(text);
  const literal = literalOf(text);
  if (literal === undefined) return undefined;
  // Whether a number is whole is for the server to judge.
  const allowed = [...types, ...values.map(typeOf)].map((type) => (type === 'integer' ? 'number' : type));
  return allowed.includes(typeOf(parseJson(literal) ?? null).replace('integer', 'number'))
    ? literal
    : undefined;
}

function describeMismatch(parameter: Parameter): string {
  const { name, types } = parameter;
  const sample = types.includes('array') ? '["a", "b"]' : types.includes('object') && '{"a": 1}';
  const advice = sample ? ` Write it in JSON, as in: ${name}='${sample}'` : '';
  return `${name} should be ${describeType(parameter)}. Its value is not, and is sent as text.${advice}`;
}

/** Each value takes its parameter's type. One that cannot is sent as text, with a warning, for the server to judge. */
export function withTypes(
  args: TypedArguments,
  parameters: Parameter[],
): { json: string; warnings: string[] } {
  if (typeof args === 'string') return { json: args, warnings: [] };
  const warnings: string[] = [];
  const members = Array.from(args, ([name, text]) => {
    const parameter = parameters.find((one) => one.name === name);
    const json = parameter && valueFor(parameter, text);
    if (json !== undefined) return [name, new ExactJson(json)];
    const names = parameters.map((one) => one.name);
    const meant = parameter ? undefined : didYouMean(name, names);
    if (meant) warnings.push(`The schema has no argument ${name}. ${meant}`);
    else if (parameter && parameter.types.length + parameter.values.length > 0)
      warnings.push(describeMismatch(parameter));
    else if (literalOf(text) !== undefined)
      warnings.push(
        `The schema gives no type for ${name}, so it is sent as text. For another type, use --args.`,
      );
    return [name, text];
  });
  return { json: stringifyExact(Object.fromEntries(members)), warnings };
}
