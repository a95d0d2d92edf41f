import { expect, test } from 'vitest';
import { range } from '#test-support/servers/parts.mjs';
import fc from 'fast-check';
import { diffMessages, diffWords, isChange } from './diff';
import { detailedMessagesOf } from './messages';

const text = fc.string({
  unit: fc.constantFrom('a', 'b1', ' ', '\n', '\r', '.', '😀', '中', '{{*}}'),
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

test.each([
  [['Be brief today.'], ['You are a pirate.', 'Be warm today.'], ['added', 'changed']],
  [['You are a pirate.', 'Be brief today.'], ['Be warm today.'], ['removed', 'changed']],
  [
    ['One red fox', 'Two old owls'],
    ['New', 'One tan fox', 'Also new', 'Two shy owls'],
    ['added', 'changed', 'added', 'changed'],
  ],
  [['请简短地总结这封邮件'], ['你是一名助手', '请详细地总结这封邮件'], ['added', 'changed']],
])('an edited message is paired with the one that it resembles (%#)', (before, after, statuses) => {
  expect(diffMessages(list(...before), list(...after)).map(({ status }) => status)).toEqual(statuses);
});

test('every message of two lists is in one row, in order', () => {
  const texts = fc.array(fc.constantFrom('a b', 'a c', 'd', 'd e', ''), { maxLength: 6 });
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const rows = diffMessages(list(...before), list(...after));
      const side = (name) => rows.flatMap((row) => row[name]?.text ?? []);
      expect([side('before'), side('after')]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});

test.each([
  ['请用三句话总结这封邮件。', '请用五句话总结这封邮件。', '三', '五'],
  ['メールを三行で要約して', 'メールを五行で要約して', '三', '五'],
  ['订单A-1001已发货', '订单A-1002已发货', 'A-1001', 'A-1002'],
  ['สรุปใน3บรรทัด', 'สรุปใน5บรรทัด', '3', '5'],
  ['यह किताब है', 'यह कहानी है', 'किताब', 'कहानी'],
])('in %s only what changed is marked', (one, other, before, after) => {
  expect(diffWords(one, other).filter(isChange)).toEqual([{ before, after }]);
});

test('a change beside the text is a change, and another order of keys is none', () => {
  const statusOf = (...blocks) =>
    diffMessages(...blocks.map((block) => detailedMessagesOf({ content: [block] }, 'tool')))[0].status;
  const hello = { type: 'text', text: 'Hello' };
  const link = { type: 'resource_link', uri: 'a://b', name: 'b' };
  const embedded = (more) => ({ type: 'resource', resource: { uri: 'a://b', text: 'Hi', ...more } });
  const noted = (annotations) => ({ ...hello, annotations });
  expect([
    statusOf(noted({ priority: 1 }), noted({ priority: 0 })),
    statusOf(hello, noted({ audience: ['user'] })),
    statusOf({ ...link, size: 1 }, { ...link, size: 2 }),
    statusOf(embedded({}), embedded({ _meta: { a: 1 } })),
    statusOf(noted({ priority: 1, audience: [] }), noted({ audience: [], priority: 1 })),
  ]).toEqual(['changed', 'changed', 'changed', 'changed', 'same']);
});
