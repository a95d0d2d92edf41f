import { expect, onTestFinished, test } from 'vitest';
import { explainFailure } from '@/core/explain/failures';
import { aborted, deferred } from '@/core/util/async';
import { host } from '#test-support/servers/host.mjs';
import { ownIssuer } from '#test-support/servers/own-issuer.mjs';
import { Connection } from '../session/connection';

async function visit({ url }) {
  const { headers } = await fetch(url, { redirect: 'manual' });
  return { url, answer: new URL(headers.get('location')).searchParams };
}

/** One user at one server. Each `open` is a new connection, and resolves with the words of its failure. */
async function setUp(behaviour, options = {}) {
  const scenario = ownIssuer(behaviour);
  // Without metadata, the endpoints are at the origin's root.
  const served = await host({ it: scenario, register: scenario, authorize: scenario, token: scenario });
  onTestFinished(served.close);
  const user = { credentials: {}, scenario, url: served.urlOf('it') };
  const store = { load: () => user.credentials, save: (saved) => (user.credentials = saved) };
  user.signIn = { redirectUrl: 'http://127.0.0.1:1/back', store, authorize: visit, ...options };
  user.sent = (wanted) => scenario.steps.filter(({ step }) => step === wanted);
  user.open = async (more) => {
    const connection = (user.connection = new Connection({
      url: user.url,
      fetch,
      signIn: user.signIn,
      ...more,
    }));
    onTestFinished(() => connection.close());
    const failure = await connection.open();
    return failure && Object.values(explainFailure(failure)).join('\n');
  };
  return user;
}

test('a typed client’s secret never goes to a new issuer, however often it is tried', async () => {
  const user = await setUp({}, { clientId: 'typed', clientSecret: 'hush' });
  expect(await user.open()).toBeUndefined();
  user.scenario.tenant = 'b';
  user.credentials = { ...user.credentials, tokens: undefined };
  for (let count = 0; count < 2; count++)
    expect(await user.open()).toMatch(/another authorization server.*it\/a.*it\/b/s);
  expect(user.scenario.steps.filter(({ path }) => /\/b\/\w+$/.test(path))).toEqual([]);
});

test('a registered client registers again with a new issuer', async () => {
  const user = await setUp();
  await user.open();
  user.scenario.tenant = 'b';
  user.credentials = { ...user.credentials, tokens: undefined };
  expect(await user.open()).toBeUndefined();
  expect(user.sent('token').map(({ path, params }) => [path, params.client_id])).toEqual([
    ['/it/a/token', 'client1'],
    ['/it/b/token', 'client2'],
  ]);
});

test.each([
  ['another issuer', () => ({ iss: 'http://127.0.0.1:2' }), false],
  ['an issuer that differs by a slash', (issuer) => ({ iss: `${issuer}/` }), false],
  ['no issuer, where one was promised', () => ({}), false],
  ['the right issuer', (issuer) => ({ iss: issuer }), true],
])('an error answer with %s', async (_, issOf, isShown) => {
  const user = await setUp({
    metadata: () => ({ authorization_response_iss_parameter_supported: true }),
    answer: (issuer) => ({ error: 'access_denied', error_description: 'Phone-us', ...issOf(issuer) }),
  });
  const words = await user.open();
  expect(words).toContain(isShown ? 'sign-in was refused' : 'not come from the issuer');
  const wire = JSON.stringify(user.connection.wire.entries());
  expect([words, wire].map((text) => text.includes('Phone-us'))).toEqual([isShown, isShown]);
});

test.each([undefined, ['plain']])(
  'metadata whose PKCE methods are %j is refused before registering',
  async (methods) => {
    const user = await setUp({ metadata: () => ({ code_challenge_methods_supported: methods }) });
    expect(await user.open()).toContain('code_challenge_methods_supported');
    expect(user.sent('register')).toEqual([]);
  },
);

test.each([true, false])('resource is sent, with metadata: %s', async (hasMetadata) => {
  const user = await setUp({ hasMetadata });
  expect(await user.open({ url: `${user.url}?key=hush` })).toBeUndefined();
  expect([...user.sent('authorize'), ...user.sent('token')].map(({ params }) => params.resource)).toEqual([
    user.url,
    user.url,
  ]);
});

test('issuers that differ by a slash are named, with the document to fix', async () => {
  const words = await (await setUp({ metadata: (issuer) => ({ issuer: `${issuer}/` }) })).open();
  expect(words).toMatch(
    /differ by a trailing slash.*it\/metadata names.*openid-configuration says.*authorization_servers/s,
  );
  expect(words).not.toMatch(/register/i);
});

test.each(['a code', 'a refresh token'])('the time-out covers the swap of %s', async (what) => {
  const user = await setUp({ token: () => new Promise(() => {}) });
  if (what !== 'a code') {
    const issuer = user.url.replace('mcp', 'a');
    user.credentials = {
      client: { client_id: 'c', issuer },
      tokens: { access_token: 'old', refresh_token: 'r', issuer },
    };
  }
  expect(await user.open({ silenceMs: 2000 })).toMatch(
    /authorization server was silent for 2 s.*\/token did not answer/s,
  );
  expect(user.sent('authorize')).toHaveLength(what === 'a code' ? 1 : 0);
});

test.each([
  [
    'the token endpoint',
    () => ({
      token: ({ client_id: id }, json) =>
        id === 'client1' ? json({ error: 'invalid_client' }, 401) : undefined,
    }),
  ],
  [
    'the sign-in page',
    () => {
      const answers = [{ error: 'invalid_client' }];
      return { answer: () => answers.pop() };
    },
  ],
])('after invalid_client from %s it registers again', async (_, behaviour) => {
  const user = await setUp(behaviour());
  expect(await user.open()).toBeUndefined();
  expect(user.sent('token').at(-1).params.client_id).toBe('client2');
});

test('a server that knows no client is given up on', async () => {
  const user = await setUp({ answer: () => ({ error: 'invalid_client' }) });
  expect(await user.open()).toContain('invalid_client');
  expect(user.sent('register')).toHaveLength(2);
});

test('the user is no longer asked once every request that wanted it is cancelled', async () => {
  const user = await setUp();
  await user.open();
  user.credentials = {};
  const asked = deferred();
  user.signIn.authorize = (_, unwanted) => {
    asked.resolve(unwanted);
    return aborted(unwanted);
  };
  const cancel = new AbortController();
  const replying = user.connection.request('prompts/list', {}, { signal: cancel.signal });
  const unwanted = await asked.promise;
  expect(unwanted.aborted).toBe(false);
  cancel.abort();
  expect([(await replying).type, unwanted.aborted]).toEqual(['cancelled', true]);
});
