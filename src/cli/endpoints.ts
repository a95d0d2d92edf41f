// What the command adds to the page, behind its guards. sockets.ts has the WebSockets.
import type { HttpBindings } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { NO_PROCESS, RELAY_ERROR_HEADER, STALE_TOKEN, TOKEN_HEADER } from '@/mcp/transport/relay';
import { foreignPart, isToken } from './guards';
import { relayOverHttp } from './relay';
import type { StdioServer } from './stdio/stdio-server';

export interface Launch {
  token: string;
  /** The server that the command was started for. */
  server: string;
  stdio?: StdioServer;
}

type Env = { Bindings: HttpBindings };

export const ENDPOINT_PATHS = ['/launch', '/relay', '/stdio', '/process', '/process/restart'];

export function launchPath(token: string, server: string): string {
  return `/#/explore?token=${token}&server=${encodeURIComponent(server)}`;
}

const ownPageOnly: MiddlewareHandler<Env> = async (context, next) => {
  const part = foreignPart(context.env.incoming);
  if (part) return context.text(`This ${part} is not allowed.`, 403);
  await next();
  // Inside another site's frame, the page could be clicked into using its token.
  context.header('X-Frame-Options', 'SAMEORIGIN');
  return undefined;
};

function requireToken(token: string): MiddlewareHandler<Env> {
  return async (context, next) => {
    if (isToken(context.req.header(TOKEN_HEADER), token)) return next();
    return context.text(`Send this launch's token in the ${TOKEN_HEADER} header.`, 401, {
      [RELAY_ERROR_HEADER]: STALE_TOKEN,
    });
  };
}

export function createEndpoints({ token, server, stdio }: Launch): Hono<Env> {
  const app = new Hono<Env>().use(ownPageOnly);
  for (const path of ENDPOINT_PATHS) app.use(path, requireToken(token));
  app.get('/launch', (context) => context.json({ server }));
  app.all('/relay', (context) => relayOverHttp(context.req.raw, () => context.env.outgoing.destroy()));
  if (!stdio)
    return app.all('/stdio', (context) =>
      context.text('No command was given.', 404, { [RELAY_ERROR_HEADER]: NO_PROCESS }),
    );

  app.all('/stdio', (context) => context.text('This endpoint is a WebSocket.', 426));
  app.get('/process', (context) =>
    context.req.query('revision') === String(stdio.state.revision)
      ? context.body(null, 204)
      : context.json(stdio.state),
  );
  // It takes no input: the only command that can run is the one on our own command line.
  return app.post('/process/restart', async (context) => {
    await stdio.restart();
    return context.body(null, 204);
  });
}
