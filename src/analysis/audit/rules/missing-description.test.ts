import { expect, test } from 'vitest';
import { SOUND } from '../../../../e2e/servers/templates.mjs';
import { flagged } from '../../../../e2e/support/analysed';

const RULE = 'missing-description';

test('advises on a prompt or an argument that says nothing of itself', async () => {
  expect(
    await flagged(RULE, {
      SOUND,
      mute: { ...SOUND, listed: { description: undefined } },
      blank: { ...SOUND, about: { text: ' ' } },
    }),
  ).toEqual(['mute', 'blank.text']);
});
