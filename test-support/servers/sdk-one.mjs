// A server as most in the field are built: on the 1.x SDK, with sessions.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { completable } from '@modelcontextprotocol/sdk/server/completable.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';
import { closeServer } from './close-server.mjs';

export function createLibrary(extraPrompt) {
  const server = new McpServer({ name: 'library', version: '1.2.3' });
  const books = ['Dune', 'Dubliners', 'Emma'];
  const book = completable(z.string(), (typed) => books.filter((title) => title.startsWith(typed)));
  server.registerPrompt(
    'review',
    { description: 'Reviews a book.', argsSchema: { book } },
    ({ book: title }) => ({
      messages: [
        {
          role: 'user',
          content: {
            type: 'resource',
            resource: { uri: `books://${title}`, mimeType: 'text/plain', text: `All about ${title}` },
          },
        },
        { role: 'user', content: { type: 'text', text: `Review ${title}.` } },
      ],
    }),
  );
  if (extraPrompt) server.registerPrompt(extraPrompt, {}, () => ({ messages: [] }));
  return server;
}

/** `guard` may answer a request itself, and then returns true. */
export async function startSdkOne({ port = 0, build = createLibrary, guard, cors = true } = {}) {
  const sessions = new Map();
  const handle = async (req, res) => {
    if (cors) {
      res.setHeader('access-control-allow-origin', '*');
      res.setHeader('access-control-allow-methods', '*');
      res.setHeader('access-control-allow-headers', req.headers['access-control-request-headers'] ?? '');
      res.setHeader('access-control-expose-headers', 'mcp-session-id, www-authenticate');
      if (req.method === 'OPTIONS') return res.writeHead(204).end();
    }
    if (await guard?.(req, res)) return;
    const id = req.headers['mcp-session-id'];
    if (id)
      return sessions.has(id) ? sessions.get(id).handleRequest(req, res, req.body) : res.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (given) => sessions.set(given, transport),
    });
    await build().connect(transport);
    await transport.handleRequest(req, res, req.body);
  };
  const server = createServer((req, res) => void handle(req, res)).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    port: server.address().port,
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    stop: () => closeServer(server),
  };
}
