import { expect, test } from 'vitest';
import { signingIn } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const found = (changes) => overHttp('made-up-token', { intercept: signingIn(changes) });

test('finds a made-up token that is accepted, or that gets 500', async () => {
  expect(await found({ accepts: () => true })).toEqual([expect.stringMatching(/^error: .*accepts/)]);
  expect(await found({ refusal: 500 })).toEqual([expect.stringMatching(/^warning: .*HTTP 500/)]);
});

test('passes 401, and 403 from a server that takes a fixed key', async () => {
  expect(await found()).toEqual([]);
  expect(await found({ refusal: 403, challenges: false })).toEqual([]);
});
