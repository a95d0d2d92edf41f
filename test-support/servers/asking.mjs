// A server on the current SDK that uses what 2026-07-28 changed: input rounds, mirrored headers and subscriptions.
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { createMcpHandler, fromJsonSchema, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { closeServer } from './close-server.mjs';

const QUESTIONS = {
  form: {
    method: 'elicitation/create',
    params: {
      mode: 'form',
      message: 'How many?',
      requestedSchema: { type: 'object', properties: { count: { type: 'integer', default: 3 } } },
    },
  },
  url: {
    method: 'elicitation/create',
    params: { mode: 'url', message: 'Pay first.', url: 'http://pay.test/checkout?order=1' },
  },
  sampling: {
    method: 'sampling/createMessage',
    params: { maxTokens: 9, messages: [{ role: 'user', content: { type: 'text', text: 'Name a colour.' } }] },
  },
};

const asking =
  (kind, finish) =>
  (...args) => {
    const answer = args.at(-1).mcpReq.inputResponses?.[kind];
    return answer
      ? finish(JSON.stringify(answer))
      : inputRequired({ inputRequests: { [kind]: QUESTIONS[kind] } });
  };

export async function startAsking() {
  let ticks = 0;
  const said = (text) => ({ content: [{ type: 'text', text }] });
  const handler = createMcpHandler(() => {
    const server = new McpServer(
      { name: 'asking', version: '1' },
      { capabilities: { resources: { subscribe: true } } },
    );
    for (const kind of Object.keys(QUESTIONS)) server.registerTool(kind, {}, asking(kind, said));
    const inputSchema = fromJsonSchema({
      type: 'object',
      properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
    });
    server.registerTool('regional', { inputSchema }, ({ region }) => said(`Ran in ${region}`));
    server.registerResource(
      'guarded',
      'notes://guarded',
      {},
      asking('form', (text) => ({ contents: [{ uri: 'notes://guarded', text }] })),
    );
    server.registerResource('clock', 'notes://clock', {}, ({ href }) => ({
      contents: [{ uri: href, text: `Tick ${ticks}` }],
    }));
    return server;
  });
  const app = new Hono().use(cors()).all('/mcp', ({ req }) => handler.fetch(req.raw));
  const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    tick() {
      ticks++;
      handler.notify.resourceUpdated('notes://clock');
    },
    stop: () => Promise.all([handler.close(), closeServer(server)]),
  };
}
