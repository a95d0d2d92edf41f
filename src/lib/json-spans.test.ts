import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ExactJson, stringifyExact } from './json';
import { childSpans, replaceAt, rootSpan, textAt } from './json-spans';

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
  fc.assert(property, { seed: 1, numRuns: 500 });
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
