import { expect, test } from 'vitest';
import { resource, tool } from '#test-support/servers/definitions.mjs';
import { findingsOn, linesOn } from '#test-support/audited';

const RULE = 'duplicate-name';

test('finds a name on two pages and a URI twice, and lets resources share a name', async () => {
  const methods = {
    'tools/list': ({ cursor }) =>
      cursor ? { tools: [tool('a')] } : { tools: [tool('a'), tool('A')], nextCursor: '2' },
  };
  const resources = ['x:1', 'x:2', 'x:2', 'x:2'].map((uri) => resource(uri));
  expect(await findingsOn(RULE, { resources }, { methods })).toMatchObject([
    { tool: 'a', prompt: null, message: expect.stringContaining('2 times') },
    { resource: 'x:2', prompt: null, message: expect.stringContaining('3 times') },
  ]);
});

test('a page that comes again is a problem of paging, and no duplicate', async () => {
  const scenario = { methods: { 'tools/list': () => ({ tools: [tool('a')], nextCursor: 'same' }) } };
  expect(await linesOn(RULE, {}, scenario)).toEqual([]);
  expect(await linesOn('off-spec', {}, scenario)).toEqual([expect.stringContaining('repeats the cursor')]);
});
