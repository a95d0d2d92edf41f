import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { closeServer } from '../../test-support/servers/close-server.mjs';

const SUB_PATH = '/class/lab';

/**
 * Serves dist/web as a plain static host would: under a sub-path, with no special headers.
 * Scripts whose paths match the `emptied` of the result are served empty.
 */
export async function serveSite(root = fileURLToPath(new URL('../../dist/web', import.meta.url)), port = 0) {
  const site = { emptied: undefined };
  const app = new Hono().use(
    `${SUB_PATH}/*`,
    async (context, next) =>
      site.emptied?.test(context.req.path)
        ? context.body('', 200, { 'content-type': 'text/javascript' })
        : next(),
    serveStatic({ root, rewriteRequestPath: (path) => path.slice(SUB_PATH.length) }),
  );
  const server = serve({ fetch: app.fetch, port, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    close: () => closeServer(server),
  });
}
