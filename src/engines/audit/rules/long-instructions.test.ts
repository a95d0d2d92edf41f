import { expect, test } from 'vitest';
import { SOUND } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';

const RULE = 'long-instructions';

test.each([
  ['a'.repeat(2049), ['the server']],
  ['a'.repeat(2048), []],
  ['😀'.repeat(2048), []],
  [undefined, []],
])('counts characters against 2,048 (%#)', async (instructions, expected) => {
  expect(await flagged(RULE, { SOUND }, { instructions })).toEqual(expected);
});
