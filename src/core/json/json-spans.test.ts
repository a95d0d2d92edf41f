import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAnyDamage, RUNS, sample } from '#test-support/damage';
import { ExactJson, parseJson, stringifyExact } from './json';
import { childSpans, closedContainerAt, rootSpan, textAt } from './json-spans';
import { replaceAt } from './json-text';

function rebuild(text, span) {
  const children = childSpans(text, span);
  if (text[span.start] === '[') return children.map((child) => rebuild(text, child));
  if (text[span.start] === '{')
    return Object.fromEntries(children.map((child) => [child.key, rebuild(text, child)]));
  return JSON.parse(text.slice(span.start, span.end));
}

test('spans find what JSON.parse finds, however the text is spaced', () => {
  const property = fc.property(
    fc.jsonValue({ stringUnit: 'binary' }),
    fc.constantFrom('', ' ', '\t', '\r\n'),
    (value, space) => {
      const text = space + JSON.stringify(value, null, space) + space;
      expect(JSON.stringify(rebuild(text, rootSpan(text)))).toBe(JSON.stringify(value));
    },
  );
  fc.assert(property, { ...RUNS, numRuns: Math.max(500, RUNS.numRuns) });
});

test('in any text a container is found closed or not, and JSON that is still sound is read as JSON.parse does', () => {
  forAnyDamage([sample('cases-2.json'), '[1, "a\\"", {"b": [null]}]'], (text) => {
    const end = closedContainerAt(text, Math.max(0, text.search(/[[{]/)));
    if (end !== undefined) expect(text[end - 1]).toMatch(/[\]}]/);
    const value = parseJson(text);
    if (value !== undefined)
      expect(JSON.stringify(rebuild(text, rootSpan(text)))).toBe(JSON.stringify(value));
  });
});

test('reading and replacing leave every other character alone', () => {
  const text = '{"id": 1, "a": ["]\\"", {"n": 12345678901234567890}], "id": 2}';
  expect(textAt(text, ['a', 1, 'n'])).toBe('12345678901234567890');
  expect(textAt(text, ['a', 2])).toBeUndefined();
  expect(replaceAt(text, ['id'], '"x"')).toBe(text.replace('2}', '"x"}'));
});

test('exact JSON is written as it stands', () => {
  expect(stringifyExact({ a: new ExactJson('[1e400,"$&"]'), b: 'b' })).toBe('{"a":[1e400,"$&"],"b":"b"}');
});
