import { expect, test } from 'vitest';
import { replying } from '#test-support/servers/parts.mjs';
import { auditOf, overHttp, serve } from '#test-support/wire';

const error = { code: -32602, message: 'No' };

test.each([
  [({ method, params }) => method === 'tools/list' && !params, /^error: .*no params/],
  [({ params }) => params?._meta?.progressToken, /^error: .*progress token/],
  [({ method }) => method === 'ping', /^warning: .*to ping/],
])('finds a valid request that is refused: %#', async (when, said) => {
  expect(await overHttp('request-refused', { intercept: replying(when, { error }) })).toEqual([
    expect.stringMatching(said),
  ]);
});

test('a limit on requests is no refusal', async () => {
  const intercept = replying(({ method }) => method === 'ping', { error }, 429);
  const { findings, skipped } = await auditOf(await serve({ intercept }));
  expect(findings.filter(({ finding }) => finding.rule === 'request-refused')).toEqual([]);
  expect(skipped).toEqual([{ what: 'the answer to ping', reason: expect.stringMatching(/429/) }]);
});
