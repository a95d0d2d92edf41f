import { expect, test } from 'vitest';
import { refuse, SOUND, tagged, template } from '#test-support/servers/templates.mjs';
import { expectAll, flagged } from '#test-support/analysed';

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

test('is advice, since a value that was not tried may matter', () =>
  expectAll(RULE, 'info', { secret: template(['mode'], ({ mode }) => (mode === 'xyzzy' ? 'A' : 'B')) }));

test('tries values that tell: small and large, past and future, and those of the description', () => {
  const steered = (name, about, test) =>
    template([`${name}?`], (given) => (test(given[name]) ? 'One ticket.' : 'No tickets.'), {
      about: { [name]: about },
    });
  return expectAll(RULE, 'nothing', {
    recent: steered('days', 'How many days to look back', (days) => Number(days) >= 10),
    large: steered('budget', 'In euros', (budget) => Number(budget) > 5000),
    unnamed: steered('x', 'What to use', (x) => Number(x) > 50),
    named: steered('level', 'Level 7 is special', (level) => level === '7'),
    past: steered('since', 'The first date', (since) => Date.parse(since) < Date.parse('2001-01-01')),
    flag: steered('verbose', 'Whether to say more', (flag) => flag === 'yes'),
    language: steered('lang', 'What to use', (lang) => lang === 'fr'),
    annotated: template(['rank'], ({ rank }) => [
      {
        role: 'user',
        content: { type: 'text', text: 'Hi', annotations: { priority: rank === '1' ? 1 : 0 } },
      },
    ]),
  });
});
