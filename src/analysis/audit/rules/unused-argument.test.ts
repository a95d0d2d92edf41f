import { expect, test } from 'vitest';
import { refuse, SOUND, tagged, template } from '../../../../e2e/servers/templates.mjs';
import { flagged } from '../../../../e2e/support/analysed';

const RULE = 'unused-argument';

test('finds an argument that changes nothing, even beside a counter', async () => {
  expect(
    await flagged(RULE, {
      ignored: template(['text', 'tone?'], ({ text }) => tagged(text)),
      counted: template(['text'], (_, { state }) => `Request ${state.received.length}: say hello.`),
      listed: template(['style'], ({ style }) =>
        ['plain', 'rich'].includes(style) ? 'Hi' : refuse('Expected one of "plain"|"rich"'),
      ),
      timed: template(
        ['text'],
        (_, { state }) => `At ${new Date(state.received.length * 700).toISOString()}`,
      ),
    }),
  ).toEqual(['ignored.tone', 'counted.text', 'listed.style', 'timed.text']);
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
      shifted: template(['days'], ({ days }, { state }) =>
        /^\d$/.test(days)
          ? `From ${new Date(days * 864e5 + state.received.length).toISOString()}`
          : refuse('No'),
      ),
      measured: template(['text'], ({ text }) => `It has ${text.length} characters.`),
      gate: template(['id'], ({ id }) => (id === 'K' ? 'The record.' : refuse('No')), {
        values: { id: ['K'] },
      }),
      random: template(['topic'], (_, { state }) => 'ha'.repeat(state.received.length)),
    }),
  ).toEqual([]);
});
