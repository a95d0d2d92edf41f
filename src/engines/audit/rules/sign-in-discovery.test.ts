import { expect, test } from 'vitest';
import { samples } from '#test-support/servers/wire-samples.mjs';
import { signingIn } from '#test-support/servers/parts.mjs';
import { auditOf, overHttp, serve } from '#test-support/wire';

const found = (changes, options) => overHttp('sign-in-discovery', { intercept: signingIn(changes) }, options);

test('finds issuers that are no list, with credentials and without', async () => {
  for (const header of [[], ['Authorization: Bearer letmein']])
    expect(await overHttp('sign-in-discovery', samples['issuers-as-text'], { header })).toEqual([
      expect.stringMatching(/^error: .*authorization_servers.*must be a list/),
    ]);
});

test.each([
  [{ resource: (base) => ({ resource: `${base}/api` }) }, /^error: .*metadata is for .*\/api/],
  [{ resource: (base) => ({ authorization_servers: [new URL(base).origin] }) }, /^error: .*has no metadata/],
  [{ issuer: (base) => ({ issuer: `${base}/v2` }) }, /^error: .*its own metadata says/],
  [{ issuer: () => ({ token_endpoint: undefined }) }, /^error: .*token_endpoint is missing/],
  [{ issuer: () => ({ token_endpoint: 'http://auth.invalid/token' }) }, /^error: .*not HTTPS/],
  [{ issuer: () => ({ code_challenge_methods_supported: ['plain'] }) }, /^error: .*S256/],
  [{ issuer: () => ({ registration_endpoint: undefined }) }, /^info: .*client ID/],
  [{ challenges: false }, /^info: .*users must set a header/],
])('reports the first step that fails: %#', async (changes, said) => {
  expect(await found(changes)).toEqual([expect.stringMatching(said)]);
});

test('passes sound metadata, registers nothing, and sends the issuer no token', async () => {
  const server = await serve({ intercept: signingIn() });
  const { findings } = await auditOf(server, { header: ['Authorization: Bearer letmein'] });
  expect(findings.filter(({ finding }) => finding.severity !== 'info')).toEqual([]);
  const steps = server.state.steps.filter(({ step }) => step !== 'mcp');
  expect(steps.map(({ step, method, headers }) => [method, step, headers.authorization])).toEqual([
    ['GET', 'metadata', undefined],
    ['GET', 'openid-configuration', undefined],
  ]);
});
