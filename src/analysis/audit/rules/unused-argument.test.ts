import { expect, test } from 'vitest';
import { refuse, SOUND, tagged, template } from '../../../../e2e/servers/templates.mjs';
import { flagged } from '../../../../e2e/support/analysed';

const RULE = 'unused-argument';

test('finds an argument that changes nothing, even beside a counter', async () => {
  expect(
    await flagged(RULE, {
      ignored: template(['text', 'tone?'], ({ text }) => tagged(text)),
      counted: template(['text'], (_, { state }) => `Request ${state.received.length}: say hello.`),
    }),
  ).toEqual(['ignored.tone', 'counted.text']);
});

test('passes arguments that steer the reply without appearing in it', async () => {
  const either = (test) => (test ? 'Be thorough.' : 'Be brief.');
  expect(
    await flagged(RULE, {
      SOUND,
      flag: template(['long?'], ({ long }) => either(long === 'true')),
      present: template(['long?'], ({ long }) => either(long)),
      described: template(['depth'], ({ depth }) => either(depth === 'deep'), {
        about: { depth: 'Either shallow or deep' },
      }),
      completed: template(['depth'], ({ depth }) => either(depth === 'c'), {
        values: { depth: ['a', 'b', 'c'] },
      }),
      measured: template(['text'], ({ text }) => `It has ${text.length} characters.`),
      gate: template(['id'], ({ id }) => (id === 'K' ? 'The record.' : refuse('No')), {
        values: { id: ['K'] },
      }),
      random: template(['topic'], (_, { state }) => 'ha'.repeat(state.received.length)),
    }),
  ).toEqual([]);
});
