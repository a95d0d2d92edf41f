// Serves scenarios as MCP servers over real HTTP, with no SDK in between, so that a scenario
// can send what an SDK would refuse to. Each one is at /<name>/mcp and listens on loopback only.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const MODERN = '2026-07-28';
const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
const CAPABILITIES_KEY = 'io.modelcontextprotocol/clientCapabilities';
const SUBSCRIPTION_KEY = 'io.modelcontextprotocol/subscriptionId';
const CACHEABLE = /^server\/discover$|\/list$|^resources\/read$/;
const NAMED = /^(prompts\/get|tools\/call|resources\/read)$/;
const EVENT_STREAM = { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' };

export class RpcError extends Error {
  constructor(code, message, status = 200) {
    super(message);
    Object.assign(this, { code, status });
  }
}

/** A result sent as exactly this JSON text, for values that JSON.stringify cannot write. */
export class RawJson {
  constructor(json) {
    this.json = json;
  }
}

const event = (json) => `event: message\ndata: ${json}\n\n`;
const notification = (method, params) => JSON.stringify({ jsonrpc: '2.0', method, params });

function capabilitiesOf({ methods, capabilities }) {
  const offers = (method, name, value) => (methods[method] ? { [name]: value } : {});
  return {
    ...offers('prompts/list', 'prompts', { listChanged: true }),
    ...offers('tools/list', 'tools', {}),
    ...offers('resources/list', 'resources', {}),
    ...offers('completion/complete', 'completions', {}),
    ...capabilities,
  };
}

/** Tests serve the page from several origins, so only the reserved names count as foreign. */
const isLocal = ({ host, origin = `http://${host}` }) =>
  [`http://${host}`, origin].every((address) => !/\.invalid(:\d+)?$/.test(address));

function allowOrigin(req, res, { cors = {} }) {
  if (cors === false || !req.headers.origin) return;
  res.setHeader('access-control-allow-origin', req.headers.origin);
  res.setHeader('access-control-allow-methods', 'GET, POST, DELETE');
  res.setHeader(
    'access-control-allow-headers',
    cors.allow ?? req.headers['access-control-request-headers'] ?? '',
  );
  res.setHeader('access-control-expose-headers', cors.expose ?? 'mcp-session-id, www-authenticate');
}

/** A modern request repeats its method and target in headers, a value that is not plain ASCII as base64. */
function headersMatch({ id, method, params }, headers) {
  if (id === undefined) return true;
  const decoded = headers['mcp-name']?.replace(/^=\?base64\?(.*)\?=$/, (_, value) =>
    Buffer.from(value, 'base64').toString(),
  );
  return (
    headers['mcp-protocol-version'] === params._meta[VERSION_KEY] &&
    headers['mcp-method'] === method &&
    (!NAMED.test(method) || decoded === (params.name ?? params.uri))
  );
}

async function resultOf(message, call) {
  const { scenario, name, state, req, res } = call;
  const { eras = ['modern', 'legacy'], legacyVersion = '2025-11-25', instructions } = scenario;
  const serverInfo = { name, version: '1.0.0' };
  const about = { capabilities: capabilitiesOf(scenario), instructions };

  if (call.modern && !eras.includes('modern'))
    throw new RpcError(-32000, 'Bad Request: no valid session', 400);
  if (!call.modern && !eras.includes('legacy'))
    throw new RpcError(-32022, `Only ${MODERN} is supported`, 400);
  if (call.modern && !headersMatch(message, req.headers))
    throw new RpcError(-32020, 'Mcp-Method or Mcp-Name does not match the body', 400);
  if (call.modern && message.params._meta[VERSION_KEY] !== MODERN)
    throw new RpcError(-32022, `Only ${MODERN} is supported`, 400);
  if (call.modern && message.id !== undefined && !message.params._meta[CAPABILITIES_KEY])
    throw new RpcError(-32602, 'The client’s capabilities are missing', 400);
  if (message.method === 'server/discover' && call.modern) {
    return {
      supportedVersions: [MODERN],
      ...about,
      _meta: { 'io.modelcontextprotocol/serverInfo': serverInfo },
    };
  }
  if (message.method === 'initialize') {
    const session = randomUUID();
    state.sessions.add(session);
    if (!scenario.oldSse) res.setHeader('mcp-session-id', session);
    return { protocolVersion: legacyVersion, serverInfo, ...about };
  }
  if (!call.modern && !scenario.oldSse) {
    const session = req.headers['mcp-session-id'];
    if (!session) throw new RpcError(-32000, 'Bad Request: missing session id', 400);
    if (!state.sessions.has(session)) throw new RpcError(-32001, 'Session not found', 404);
    if (req.headers['mcp-protocol-version'] > MODERN) throw new RpcError(-32000, 'Unsupported version', 400);
  }
  if (message.method === 'ping' || message.id === undefined) return {};

  const handler = scenario.methods[message.method];
  if (!handler) throw new RpcError(-32601, 'Method not found', call.modern ? 404 : 200);
  return handler(message.params ?? {}, call);
}

async function replyTo(message, call) {
  const head = `{"jsonrpc":"2.0","id":${JSON.stringify(message.id ?? null)}`;
  try {
    const result = await resultOf(message, call);
    if (result instanceof RawJson) return { status: 200, json: `${head},"result":${result.json}}` };
    const cache = CACHEABLE.test(message.method) ? { ttlMs: 0, cacheScope: 'private' } : {};
    const body = call.modern ? { resultType: 'complete', ...cache, ...result } : result;
    return { status: 200, json: `${head},"result":${JSON.stringify(body)}}` };
  } catch (error) {
    const { code = -32603, status = 200 } = error;
    const data =
      code === -32022 ? { supported: [MODERN], requested: message.params?.protocolVersion } : undefined;
    return { status, json: `${head},"error":${JSON.stringify({ code, message: error.message, data })}}` };
  }
}

function keepOpen(res, state, meta) {
  const stream = { res, meta };
  res.writeHead(200, EVENT_STREAM).write(':\n\n');
  state.streams.add(stream);
  res.on('close', () => state.streams.delete(stream));
}

async function post(call) {
  const { req, res, state, scenario, url } = call;
  const raw = await text(req);
  const message = JSON.parse(raw);
  state.received.push({ method: message.method, params: message.params, raw, headers: req.headers });

  const modern = message.params?._meta?.[VERSION_KEY] !== undefined;
  if (message.method === 'subscriptions/listen' && modern) {
    const meta = { [SUBSCRIPTION_KEY]: message.id };
    keepOpen(res, state, meta);
    const accepted = { _meta: meta, notifications: message.params.notifications };
    return res.write(event(notification('notifications/subscriptions/acknowledged', accepted)));
  }

  const notify = (method, params) => {
    if (!res.headersSent) res.writeHead(200, EVENT_STREAM);
    res.write(event(notification(method, params)));
  };
  const broadcast = (method) => {
    for (const stream of state.streams) stream.res.write(event(notification(method, { _meta: stream.meta })));
  };
  const { status, json } = await replyTo(message, { ...call, modern, raw, notify, broadcast });

  if (res.writableEnded || res.destroyed) return;
  if (scenario.oldSse) {
    if (message.id !== undefined) state.oldSse.get(url.searchParams.get('stream'))?.write(event(json));
    return res.writeHead(202).end();
  }
  if (res.headersSent) return res.end(event(json));
  if (message.id === undefined && status === 200) return res.writeHead(202).end();
  res.writeHead(status, { 'content-type': 'application/json' }).end(json);
}

async function serve(call) {
  const { req, res, state, scenario, name, url } = call;
  if (url.pathname.endsWith('/received')) {
    return res.end(
      JSON.stringify({ received: state.received, openStreams: state.streams.size, beacon: state.beacon }),
    );
  }
  if (!scenario.anyOrigin && !isLocal(req.headers)) return res.writeHead(403).end();
  allowOrigin(req, res, scenario);
  if (await scenario.intercept?.(call)) return;
  if (req.method === 'DELETE') state.sessions.delete(req.headers['mcp-session-id']);
  if (req.method === 'OPTIONS' || req.method === 'DELETE') return res.writeHead(204).end();
  if (req.method === 'POST') {
    return scenario.oldSse && !url.searchParams.has('stream') ? res.writeHead(405).end() : post(call);
  }
  if (scenario.oldSse) {
    const id = randomUUID();
    keepOpen(res, state);
    state.oldSse.set(id, res);
    return res.write(`event: endpoint\ndata: /${name}/messages?stream=${id}\n\n`);
  }
  return state.sessions.has(req.headers['mcp-session-id']) ? keepOpen(res, state) : res.writeHead(405).end();
}

/** Starts every scenario on one port (0 picks a free one). */
export async function host(scenarios, port = 0) {
  const states = new Map();
  const stateOf = (name) => {
    if (!states.has(name))
      states.set(name, { received: [], sessions: new Set(), streams: new Set(), oldSse: new Map() });
    return states.get(name);
  };
  const server = createServer((req, res) => {
    const url = new URL(req.url, 'http://localhost');
    const name = url.pathname.split('/')[1];
    if (!Object.hasOwn(scenarios, name)) return res.writeHead(404).end();
    serve({ req, res, url, name, scenario: scenarios[name], state: stateOf(name) }).catch((error) => {
      if (!res.headersSent) res.writeHead(400);
      res.end(error.message);
    });
  });
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    urlOf: (name) => `${origin}/${name}/mcp`,
    stateOf,
    close: () => {
      server.closeAllConnections();
      server.close();
    },
  };
}
