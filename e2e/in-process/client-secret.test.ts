// MCP_LAB_CLIENT_SECRET goes only to the issuer that MCP_LAB_ISSUER names.
import { expect, test } from 'vitest';
import { ownIssuer } from '../../test-support/servers/own-issuer.mjs';
import { loginInProcess, pathTo, runInProcess, serve } from './support';

const SECRET = 'the-secret-of-the-company';
const ELSEWHERE = 'http://127.0.0.1/company';

const envWith = (issuer) => ({
  XDG_CONFIG_HOME: pathTo('config'),
  MCP_LAB_CLIENT_ID: 'ci',
  MCP_LAB_CLIENT_SECRET: SECRET,
  MCP_LAB_ISSUER: issuer,
});

async function guarded({ metadata, token } = {}) {
  const scenario = ownIssuer({
    token,
    metadata: (issuer) => ({
      revocation_endpoint: `${issuer}/revoke`,
      token_endpoint_auth_methods_supported: ['client_secret_post', 'none'],
      ...metadata,
    }),
  });
  const { url } = await serve(scenario);
  return {
    scenario,
    issuer: url.replace(/mcp$/, scenario.tenant),
    run: (name, issuer) => runInProcess([name, url], { env: envWith(issuer) }),
    login: async (issuer) => (await loginInProcess([url, '--client-id', 'ci'], envWith(issuer))).code,
    /** The steps that got the secret since this was last asked. */
    gotSecret: () =>
      scenario.steps
        .splice(0)
        .filter(({ params, headers }) => params.client_secret || headers.authorization)
        .map(({ step, params }) => params.grant_type ?? step),
  };
}

test('list', async () => {
  const { run, issuer, gotSecret } = await guarded();
  for (const named of [undefined, '', ELSEWHERE]) {
    const { code, stderr } = await run('list', named);
    expect([code, gotSecret()]).toEqual([2, []]);
    expect(stderr).toContain(`The server names ${issuer}.`);
    expect(stderr).toContain('set MCP_LAB_ISSUER');
  }
  expect([(await run('list', `${issuer}/`)).code, gotSecret()]).toEqual([0, ['client_credentials']]);
});

test('metadata that only claims to be the named issuer’s does not get it', async () => {
  const { run, gotSecret } = await guarded({ metadata: { issuer: ELSEWHERE } });
  expect([(await run('list', ELSEWHERE)).code, gotSecret()]).toEqual([2, []]);
});

test('login and logout', async () => {
  const { login, run, issuer, gotSecret } = await guarded();
  for (const named of [undefined, ELSEWHERE]) {
    expect(await login(named)).toBe(0);
    expect((await run('logout', named)).stderr).toContain('MCP_LAB_ISSUER does not name it');
    expect(gotSecret()).toEqual([]);
  }
  await login(issuer);
  await run('logout', issuer);
  expect(gotSecret()).toEqual(['authorization_code', 'revoke']);
});

test('a refresh, whose tokens stay until the issuer is named', async () => {
  const { login, run, issuer, scenario, gotSecret } = await guarded({
    token: (params, json) =>
      params.client_secret === SECRET
        ? json({ access_token: 'letmein', refresh_token: 'again', token_type: 'Bearer' })
        : json({ error: 'invalid_client' }, 401),
  });
  await login(issuer);
  expect(gotSecret()).toEqual(['authorization_code']);
  const { intercept } = scenario;
  // The access token counts as expired until the secret has come again.
  scenario.intercept = (call) => {
    const isRenewed = scenario.steps.some(({ params }) => params.client_secret);
    if (call.url.pathname.endsWith('/custom/mcp') && !isRenewed) delete call.req.headers.authorization;
    return intercept(call);
  };
  for (const named of [undefined, ELSEWHERE]) {
    expect(await run('list', named)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('MCP_LAB_ISSUER'),
    });
    expect(gotSecret()).toEqual([]);
  }
  await run('list', issuer);
  expect(gotSecret()).toEqual(['refresh_token']);
});
