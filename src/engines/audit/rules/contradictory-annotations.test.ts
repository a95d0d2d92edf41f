import { expect, test } from 'vitest';
import { tool } from '#test-support/servers/definitions.mjs';
import { linesOn } from '#test-support/audited';

test('advises on a tool that is both read-only and destructive, and on no default', async () => {
  const tools = [
    tool('both', { annotations: { readOnlyHint: true, destructiveHint: true } }),
    tool('reads', { annotations: { readOnlyHint: true } }),
    tool('wipes', { annotations: { readOnlyHint: false, destructiveHint: true } }),
  ];
  expect(await linesOn('contradictory-annotations', { tools })).toEqual([
    expect.stringMatching('^info both'),
  ]);
});
