import { expect, test } from 'vitest';
import fc from 'fast-check';
import { fits, maskDifferences, withMasksOf } from './masks';

test.each([
  ['At {{*}}.', 'At 10:15.', true],
  ['At {{*}}.', 'At .', true],
  ['At {{*}}.', 'At 10\nand more.', false],
  ['ab{{*}}bc', 'abc', false],
  ['(a+){{*}}[', '(a+)x[', true],
  [`${'{{*}}a'.repeat(200)}b`, 'a'.repeat(5000), false],
])('%#: a mask covers any text within a line', (pattern, text, expected) => {
  expect(fits(pattern, text)).toBe(expected);
});

test('masks outlive a change around them', () => {
  expect(withMasksOf('Sent {{*}}.\nBe brief.', 'Hello.\nSent 1 May, 10:15.\nBe brief.')).toBe(
    'Hello.\nSent {{*}}.\nBe brief.',
  );
  expect(withMasksOf('Sent at {{*}}. Be brief.', 'Sent at 10:15 PM. Be kind.')).toBe(
    'Sent at {{*}}. Be kind.',
  );
});

test('what is masked or accepted then fits', () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'b', '1', ' ', '.'), maxLength: 20 });
  fc.assert(
    fc.property(line, line, line, (first, second, third) => {
      const pattern = maskDifferences(first, second);
      expect([fits(pattern, first), fits(pattern, second), fits(withMasksOf(pattern, third), third)]).toEqual(
        [true, true, true],
      );
    }),
    { seed: 1 },
  );
});
