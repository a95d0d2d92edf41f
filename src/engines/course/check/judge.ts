// Decides whether what code did is what a lesson asks for. check.ts runs the code.
import { type Json, objectOf, parseJson } from '@/core/json/json';
import { clip } from '@/core/util/format';
import type { Language, Output, Value } from '@/engines/sandbox/messages';
import { adviceOnText } from './text-mistakes';
import type { ClientStep } from '../course';
import { ValueName } from '@/engines/steps/value-name';
import { describePattern } from '@/engines/steps/describe-pattern';
import { missOf } from '@/engines/steps/pattern';
import { extraFieldOf, isSameJson } from '@/engines/steps/same-json';
import { missOfClientRequests } from './missing-request';
import { pretty, type Trial, trialOf } from './verdict';

const linesOf = (text: string): string[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());

export function printed(output: Output[]): string {
  return output.flatMap(({ level, message }) => (level === 'note' ? [] : [message])).join('\n');
}

/** The first line that differs. Spaces at the end of a line cannot be seen, so they do not count. */
export function differingLine(actual: string, expected: string): number | undefined {
  const [got, wanted] = [linesOf(actual), linesOf(expected)];
  const index = (got.length > wanted.length ? got : wanted).findIndex((_, at) => got[at] !== wanted[at]);
  return index < 0 ? undefined : index + 1;
}

const LOSSY_ADVICE = new Map([
  ['a promise', 'An await may be missing.'],
  ['a function', 'It may need to be called.'],
  ['a Map', 'Spread it into a list, or use an object.'],
  ['a Set', 'Spread it into a list: [...set].'],
]);

function missOfLossy(lossy: Value['lossy']): string {
  if (!lossy)
    return 'The value contains something that JSON cannot represent, such as a BigInt or a circular reference.';
  const where = lossy.path.reduce(
    (place, key) => (typeof key === 'number' ? place.item(key) : place.field(key)),
    ValueName.root('The value'),
  );
  const advice = LOSSY_ADVICE.get(lossy.kind) ?? 'Look for a missing return or a misspelled name.';
  return `${where.name} is ${lossy.kind}, which JSON cannot represent. ${advice}`;
}

function missOfValue(
  value: Value | undefined,
  json: Json | undefined,
  expected: Json,
  language: Language,
): string {
  if (language === 'python' && (!value || ['None', 'undefined'].includes(value.shown)))
    return 'The last line has no value. End with the answer itself, not print(…), and look for a missing return.';
  if (language === 'python' && value && json === undefined)
    return `The value is ${clip(value.shown, 80)}, which JSON cannot represent. ${value.shown.includes('<coroutine') ? 'An await may be missing.' : 'Use lists, dicts, strings and numbers.'}`;
  if (value?.shown === 'undefined')
    return 'The last line has no value. End with the answer itself, not console.log(…), and put an object in parentheses.';
  if (json === undefined) return missOfLossy(value?.lossy);
  const miss =
    missOf(json, expected, 'The value') ??
    extraFieldOf(json, expected, 'The value') ??
    'The value is not the expected one.';
  const mistake = adviceOnText(JSON.stringify(json), language, JSON.stringify(expected));
  return mistake ? `${miss} ${mistake}` : miss;
}

export function judgeValue(
  value: Value | undefined,
  expected: Json,
  language: Language = 'typescript',
): Trial {
  const json = value?.json === undefined ? undefined : parseJson(value.json);
  return trialOf({
    should: 'End with the expected value',
    expected: pretty(expected),
    received:
      json === undefined ? (value?.shown ?? (language === 'python' ? 'None' : 'undefined')) : pretty(json),
    miss: isSameJson(json, expected) ? undefined : missOfValue(value, json, expected, language),
  });
}

/** `lines` are the messages that the client wrote. */
export function judgeClient(steps: ClientStep[], lines: string[], output: Output[]): Trial[] {
  const requests = lines.flatMap((line) => {
    const { id, method, params } = objectOf(parseJson(line));
    return id === undefined || method === undefined ? [] : [{ method, params }];
  });
  const text = printed(output);
  return steps.map(({ should, name, hint, sent, output: wanted }) =>
    trialOf({
      should,
      name,
      hint,
      expected: describePattern({ sent, output: wanted }),
      sent: sent === undefined ? undefined : pretty(requests),
      printed: wanted === undefined ? undefined : text || 'Nothing',
      received: '',
      miss: missOfClientRequests(requests, sent) ?? missIfGiven(text, wanted, 'The output'),
    }),
  );
}

export const missIfGiven = (value: Json, pattern: Json | undefined, where: string): string | undefined =>
  pattern === undefined ? undefined : missOf(value, pattern, where);
