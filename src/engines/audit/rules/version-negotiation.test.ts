import { expect, test } from 'vitest';
import { replying } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const isUnknown = (message) => JSON.stringify(message).includes('2099-01-01');
const found = (era, outcome, when = isUnknown) =>
  overHttp('version-negotiation', { eras: [era], intercept: replying(when, outcome) });

test('finds initialize that repeats any version, or refuses it', async () => {
  expect(await found('legacy', { result: { protocolVersion: '2099-01-01' } })).toEqual([
    expect.stringMatching(/^warning: .*does not exist/),
  ]);
  expect(await found('legacy', { error: { code: -32602, message: 'No' } })).toEqual([
    expect.stringMatching(/^warning: .*must offer/),
  ]);
});

test('finds an unknown version that is accepted in _meta or in the header', async () => {
  expect(await found('modern', { result: {} })).toEqual([expect.stringMatching(/^warning: .*-32022/)]);
  expect(await found('legacy', { result: {} }, (_, { req }) => isUnknown(req.headers))).toEqual([
    expect.stringMatching(/^warning: .*HTTP 400/),
  ]);
});
