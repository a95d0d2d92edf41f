import { expect, test } from 'vitest';
import { resource, tool } from '#test-support/servers/definitions.mjs';
import { linesOn } from '#test-support/audited';

test('estimates the whole, and names the largest first', async () => {
  const tools = [tool('small'), tool('large', { description: 'word '.repeat(1000) })];
  expect(await linesOn('token-cost', { tools })).toEqual([
    expect.stringMatching(/^info the server: .*2 tools .* 1,000 tokens .* large 1,000, small \d\d\.$/),
  ]);
  expect(await linesOn('token-cost', { tools: [], resources: [resource('x:1')] })).toEqual([]);
});
