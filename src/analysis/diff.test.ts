import { expect, test } from 'vitest';
import { range } from '../../e2e/servers/parts.mjs';
import fc from 'fast-check';
import { diffMessages, diffWords, isChange } from './diff';

const text = fc.string({
  unit: fc.constantFrom('a', 'b1', ' ', '\n', '\r', '.', '😀', '{{*}}'),
  maxLength: 30,
});
const list = (...texts) => texts.map((body) => ({ role: 'user', type: 'text', text: body }));

test('the hunks of any two texts join up to those texts', () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const hunks = diffWords(before, after);
      expect([hunks.map((hunk) => hunk.before).join(''), hunks.map((hunk) => hunk.after).join('')]).toEqual([
        before,
        after,
      ]);
    }),
    { seed: 1 },
  );
});

test('a time is one word, and a replaced phrase is one change', () => {
  expect(
    diffWords('At 10:15:02, be very brief.', 'At 10:15:07, be quite thorough.').filter(isChange),
  ).toEqual([
    { before: '10:15:02', after: '10:15:07' },
    { before: 'very brief', after: 'quite thorough' },
  ]);
});

test('texts that share nothing are one change, however long', () => {
  const [before, after] = ['a', 'b'].map((letter) => range(20_000, (i) => letter + i).join('\n'));
  expect(diffWords(before, after)).toEqual([{ before, after }]);
});

test('an inserted message leaves the later ones the same', () => {
  const rows = diffMessages(list('a', 'b', 'c', 'd', 'e'), list('new', 'a', 'B', 'c', 'e'));
  expect(rows.map(({ status }) => status)).toEqual(['added', 'same', 'changed', 'same', 'removed', 'same']);
});
