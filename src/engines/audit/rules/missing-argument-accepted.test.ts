import { expect, test } from 'vitest';
import { refuse, SOUND, template } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';

const RULE = 'missing-argument-accepted';

test('names each required argument that can be left out', async () => {
  const fill = ({ a, b }) => (a === undefined ? refuse('a is required') : `${a} ${b ?? ''}`);
  expect(await flagged(RULE, { half: template(['a', 'b'], fill, { isLax: true }) })).toEqual(['half.b']);
});

test('passes a refusal, an optional argument, and a server that asks the user for the value', async () => {
  const asking = {
    resultType: 'input_required',
    inputRequests: { a: { method: 'elicitation/create', params: {} } },
  };
  expect(
    await flagged(RULE, {
      SOUND,
      optional: template(['a?'], ({ a = 'all' }) => `List ${a}`),
      asks: template(['a'], ({ a }) => a ?? asking, { isLax: true }),
    }),
  ).toEqual([]);
});
