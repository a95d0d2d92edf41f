import { expect, test } from 'vitest';
import { embed, say } from '#test-support/servers/parts.mjs';
import { refuse, SOUND, template } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';

const RULE = 'unmarked-input';

test('advises on free text among the prompt’s own words, and on nothing that is set apart', async () => {
  expect(
    await flagged(RULE, {
      SOUND,
      bare: template(['a'], ({ a }) => `Summarize: ${a}`),
      ownMessage: template(['a'], ({ a }) => [say('Summarize the next message.'), say(a)]),
      resource: template(['a'], ({ a }) => [embed({ uri: 'a://b', text: `Note: ${a}` })]),
      checked: template(['a'], ({ a }) => (a === 'brief' ? `Be ${a}.` : refuse('No')), {
        values: { a: ['brief'] },
      }),
    }),
  ).toEqual(['bare.a']);
});
