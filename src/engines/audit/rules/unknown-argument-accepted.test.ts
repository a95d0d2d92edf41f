import { expect, test } from 'vitest';
import { SOUND, template } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';

const RULE = 'unknown-argument-accepted';

test('advises only where a name could be mistyped unnoticed', async () => {
  const lax = { isLax: true };
  expect(
    await flagged(RULE, {
      SOUND,
      lax: template(['a?'], ({ a = '' }) => a, lax),
      none: template([], () => 'Hello', lax),
    }),
  ).toEqual(['lax']);
});
