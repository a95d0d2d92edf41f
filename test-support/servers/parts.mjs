// Small pieces that scenarios are built from.
import { text as bodyOf } from 'node:stream/consumers';
import { RpcError } from './host.mjs';

export const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';
export const WAV = 'UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQQAAACAgICA';

export const base64 = (value) => Buffer.from(value).toString('base64');
export const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const say = (text, role = 'user') => ({ role, content: { type: 'text', text } });
export const embed = (resource) => ({ role: 'user', content: { type: 'resource', resource } });
export const prompt = (name, ...args) => ({ name, arguments: args.map((arg) => ({ name: arg })) });

export const ECHO = {
  name: 'echo',
  title: 'Echo',
  description: 'Returns its arguments as it received them.',
  arguments: [{ name: 'text', required: true }, { name: 'tone' }],
};

export const echoBack = ({ name, arguments: args }) => ({
  messages: [say(`${name} got ${JSON.stringify(args)}`)],
});

/** A well-behaved server with one prompt, `echo`; a scenario overrides what it is about. */
export const methods = (overrides) => ({
  'prompts/list': () => ({ prompts: [ECHO] }),
  'prompts/get': (params) => {
    if (params.name === 'echo' && params.arguments?.text === undefined) {
      throw new RpcError(-32602, 'Missing required argument: text');
    }
    return echoBack(params);
  },
  ...overrides,
});

/** A server with one prompt, `show`, that takes no arguments. */
export const showing = (get) => ({
  'prompts/list': () => ({ prompts: [{ name: 'show' }] }),
  'prompts/get': get,
});

export const suggesting = (values) => ({ completion: { values } });

/** An `intercept` that answers the requests `when` picks with a fixed HTTP reply. */
export const answering =
  (when, status, headers = {}, body = '') =>
  (call) =>
    when(call) && call.res.writeHead(status, headers).end(body);

export const object = (properties) => ({ type: 'object', properties, required: Object.keys(properties) });
export const words = (text) => ({ content: [{ type: 'text', text }] });
/** A strict server of prompts, from `{name: [arguments, fill]}`. An argument is `'name'` or `'name?'`, with its description. */
export const templates = (table) => ({
  'prompts/list': () => ({
    prompts: Object.entries(table).map(([name, [args]]) => ({
      name,
      description: 'A template.',
      arguments: Object.entries(args).map(([key, description]) => ({
        name: key.replace('?', ''),
        description,
        required: !key.endsWith('?'),
      })),
    })),
  }),
  'prompts/get': ({ name, arguments: given = {} }) => {
    if (!Object.hasOwn(table, name)) throw new RpcError(-32602, 'Unknown prompt');
    const [args, fill] = table[name];
    const missing = Object.keys(args).find((key) => !key.endsWith('?') && given[key] === undefined);
    const unknown = Object.keys(given).find((key) => !(key in args || `${key}?` in args));
    if (missing ?? unknown) throw new RpcError(-32602, `Bad argument: ${missing ?? unknown}`);
    return { messages: [say(fill(given))] };
  },
});

export const escapeTags = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A tool that is described in full, so that the audit has nothing else to say of it. */
export const tide = (changes) => ({
  name: 'tide',
  description: 'Gives the tide at a port.',
  inputSchema: object({ port: { type: 'string', description: 'A port' } }),
  ...changes,
});
export const offering = (tool = tide(), call = () => words('High at noon')) => ({
  'tools/list': () => ({ tools: [tool] }),
  'tools/call': call,
});

const JSON_TYPE = { 'content-type': 'application/json' };

/** Reads a request's message, and leaves it there for the host to read again. */
async function peek(req) {
  const raw = await bodyOf(req);
  req[Symbol.asyncIterator] = async function* () {
    yield raw;
  };
  return JSON.parse(raw);
}

/** An `intercept` that sees each posted message. */
export const onMessage = (handle) => async (call) =>
  call.req.method === 'POST' && handle(await peek(call.req), call);

/** An `intercept` that gives the messages that `when` picks this result or error. */
export const replying = (when, outcome, status = 200) =>
  onMessage(
    (message, call) =>
      when(message, call) &&
      call.res
        .writeHead(status, JSON_TYPE)
        .end(JSON.stringify({ jsonrpc: '2.0', id: message.id, ...outcome })),
  );

/** An `intercept` that makes a server its own issuer, whose one valid token is `letmein`. `resource` and `issuer` change the metadata. */
export const signingIn =
  ({
    resource,
    issuer,
    accepts = (token) => token === 'Bearer letmein',
    refusal = 401,
    challenges = true,
  } = {}) =>
  ({ req, res, url, name, state }) => {
    const base = `http://${req.headers.host}/${name}`;
    const json = (body) => res.writeHead(200, JSON_TYPE).end(JSON.stringify(body));
    const step = url.pathname.split('/').at(-1);
    (state.steps ??= []).push({ step, method: req.method, headers: req.headers });
    if (req.method === 'OPTIONS') return false;
    if (step === 'metadata')
      return json({ resource: `${base}/mcp`, authorization_servers: [base], ...resource?.(base) });
    if (step === 'openid-configuration')
      return json({
        issuer: base,
        authorization_endpoint: `${base}/authorize`,
        token_endpoint: `${base}/token`,
        registration_endpoint: `${base}/register`,
        jwks_uri: `${base}/keys`,
        subject_types_supported: ['public'],
        id_token_signing_alg_values_supported: ['RS256'],
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        ...issuer?.(base),
      });
    if (step !== 'mcp') return res.writeHead(404).end();
    const token = req.headers.authorization;
    if (token && accepts(token)) return false;
    const challenge = challenges ? { 'www-authenticate': `Bearer resource_metadata="${base}/metadata"` } : {};
    return res.writeHead(token ? refusal : 401, challenge).end();
  };
