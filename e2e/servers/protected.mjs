// An MCP server guarded by a real authorization server, both on loopback.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { closeServer } from '../../test-support/servers/close-server.mjs';
import { createLibrary, startSdkOne } from '../../test-support/servers/sdk-one.mjs';

const signingKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

/** One page with one button stands in for signing in and agreeing. */
async function interact(provider, req, res) {
  if (req.method === 'GET')
    return res
      .setHeader('content-type', 'text/html')
      .end('<form method="post"><button>Allow</button></form>');
  const { params } = await provider.interactionDetails(req, res);
  const grant = new provider.Grant({ accountId: 'tester', clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  grant.addResourceScope(params.resource, params.scope);
  await provider.interactionFinished(req, res, {
    login: { accountId: 'tester' },
    consent: { grantId: await grant.save() },
  });
}

async function startAuthorizationServer({ cors, clients }) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}/tenant`;
  const provider = new Provider(issuer, {
    clients,
    jwks: { keys: [signingKey] },
    cookies: { keys: ['for tests'] },
    scopes: ['openid', 'read', 'write'],
    ttl: {
      AccessToken: 600,
      ClientCredentials: 600,
      Grant: 600,
      Interaction: 600,
      RefreshToken: 600,
      Session: 600,
    },
    pkce: { required: () => true },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    clientBasedCORS: () => cors,
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    interactions: { url: (_, { uid }) => `/interaction/${uid}` },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: !clients },
      revocation: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({
          audience,
          scope: 'read write',
          accessTokenFormat: 'opaque',
        }),
      },
    },
  });
  const grants = [];
  provider.on('grant.success', ({ oidc }) => grants.push(oidc.params.grant_type));
  const handle = provider.callback();
  server.on('request', (req, res) => {
    if (req.url.startsWith('/interaction/')) return void interact(provider, req, res);
    if (cors && req.url === '/tenant/reg') {
      res.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
      if (req.method === 'OPTIONS') return res.writeHead(204).end();
    }
    if (!req.url.startsWith('/tenant/')) return res.writeHead(404).end();
    req.originalUrl = req.url;
    req.url = req.url.slice('/tenant'.length);
    void handle(req, res);
  });
  return { issuer, provider, grants, stop: () => closeServer(server) };
}

/** Every request needs the scope `read`, and the prompt `edit` needs `write`. With `clients`, nobody can register. */
export async function startProtected({ cors = true, clients } = {}) {
  const { issuer, provider, grants, stop } = await startAuthorizationServer({ cors, clients });
  const seenTokens = new Set();
  const expired = new Set();
  const goodbyes = [];

  const guard = async (req, res) => {
    if (req.url === '/metadata') {
      return res.end(
        JSON.stringify({ resource: mcp.url, authorization_servers: [issuer], scopes_supported: ['read'] }),
      );
    }
    const refuse = (status, details = '') =>
      res
        .writeHead(status, {
          'www-authenticate': `Bearer ${details}resource_metadata="${new URL('/metadata', mcp.url)}"`,
        })
        .end();
    const value = req.headers.authorization?.replace('Bearer ', '');
    const token =
      value &&
      !expired.has(value) &&
      ((await provider.AccessToken.find(value)) ?? (await provider.ClientCredentials.find(value)));
    if (!token || token.aud !== mcp.url) return refuse(401);
    seenTokens.add(value);
    if (req.method === 'DELETE') goodbyes.push(value);
    if (req.method === 'POST') req.body = await json(req);
    return (
      req.body?.params?.name === 'edit' &&
      !token.scopes.has('write') &&
      refuse(403, 'error="insufficient_scope", scope="write", ')
    );
  };
  const mcp = await startSdkOne({ cors, guard, build: () => createLibrary('edit') });

  return {
    url: mcp.url,
    grants,
    seenTokens,
    /** The token of each DELETE that was let in. */
    goodbyes,
    isValid: async (token) => Boolean(await provider.AccessToken.find(token)),
    expireTokens: () => seenTokens.forEach((token) => expired.add(token)),
    stop: () => Promise.all([stop(), mcp.stop()]),
  };
}
