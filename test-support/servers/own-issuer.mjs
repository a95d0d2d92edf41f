// A scenario that is its own authorization server, and can be made to misbehave at each step.
import { text } from 'node:stream/consumers';
import { methods } from './parts.mjs';

/**
 * `metadata`, `resource` and `answer` change those documents, and `token` takes over the token endpoint.
 * Its sign-in page answers at once, and refuses the scope `admin`. `steps` has what each step was sent.
 */
export function ownIssuer({ metadata, answer, token, scopes, hasMetadata = true, resource } = {}) {
  const steps = [];
  const scenario = { steps, tenant: 'a', methods: methods() };
  scenario.intercept = async ({ req, res, url, name }) => {
    const home = `http://${req.headers.host}/${name}`;
    const issuer = `${home}/${scenario.tenant}`;
    const step = url.pathname.split('/').at(-1);
    const json = (body, status = 200) =>
      res.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (req.method === 'OPTIONS') return false;
    if (url.pathname === `/${name}/mcp`) {
      const challenge = `Bearer resource_metadata="${home}/metadata"`;
      return (
        req.headers.authorization !== 'Bearer letmein' &&
        res.writeHead(401, { 'www-authenticate': challenge }).end()
      );
    }
    const body = await text(req);
    const params =
      step === 'register' ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body || url.search));
    steps.push({ step, path: url.pathname, params, headers: req.headers });
    if (step === 'register')
      return json({ ...params, client_id: `client${steps.filter((one) => one.step === step).length}` });
    if (step === 'token')
      return (await token?.(params, json)) ?? json({ access_token: 'letmein', token_type: 'Bearer' });
    if (step === 'authorize') {
      const outcome = params.scope?.includes('admin') ? { error: 'invalid_scope' } : { code: 'granted' };
      const query = new URLSearchParams({ state: params.state, ...(answer?.(issuer, params) ?? outcome) });
      return res.writeHead(302, { location: `${params.redirect_uri}?${query}` }).end();
    }
    if (!hasMetadata) return res.writeHead(404).end();
    if (step === 'metadata')
      return json({
        resource: `${home}/mcp`,
        authorization_servers: [issuer],
        scopes_supported: scopes,
        ...resource?.(issuer),
      });
    return json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      registration_endpoint: `${issuer}/register`,
      jwks_uri: `${issuer}/keys`,
      subject_types_supported: ['public'],
      id_token_signing_alg_values_supported: ['RS256'],
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      ...metadata?.(issuer),
    });
  };
  return scenario;
}
