import { expect, test } from 'vitest';
import { samples } from '#test-support/servers/wire-samples.mjs';
import { answering } from '#test-support/servers/parts.mjs';
import { auditOf, overHttp, serve } from '#test-support/wire';

test('a foreign Host that is accepted is an error', async () => {
  expect(await overHttp('foreign-origin', samples['any-origin'])).toEqual([
    expect.stringMatching(/^error: .*DNS rebinding/),
  ]);
});

test('with Host checked, a foreign Origin is a warning only where CORS lets it read', async () => {
  const checksHost = {
    anyOrigin: true,
    intercept: answering(({ req }) => !req.headers.host.startsWith('127.'), 421),
  };
  expect(await overHttp('foreign-origin', checksHost)).toEqual([expect.stringMatching(/^warning: .*CORS/)]);
  expect(await overHttp('foreign-origin', { ...checksHost, cors: false })).toEqual([
    expect.stringMatching(/^info: /),
  ]);
});

test('no header, cookie or query of the user’s goes with a foreign Host', async () => {
  const foreign = [];
  const intercept = ({ req, res }) => {
    res.setHeader('set-cookie', 'node=private');
    if (req.headers.host.endsWith('.invalid')) foreign.push(JSON.stringify([req.url, req.headers]));
  };
  const { address } = await serve({ anyOrigin: true, intercept });
  await auditOf(
    { address: `${address}?key=private` },
    { header: ['Authorization: Bearer private', 'X-Team: private'] },
  );
  expect(foreign).toEqual([expect.not.stringContaining('private')]);
});
