import { getRequestListener } from '@hono/node-server';
import type { ViteDevServer } from 'vite';
import { randomId } from '@/lib/random';
import { HELPDESK_ADDRESS } from '@/mcp/address';
import { createEndpoints, ENDPOINT_PATHS, launchPath } from './endpoints';

/** Gives Vite's development server the command's endpoints, and returns the path that carries their token. */
export function attachEndpoints(vite: ViteDevServer): string {
  const token = randomId();
  const listener = getRequestListener(createEndpoints({ token, server: HELPDESK_ADDRESS }).fetch, {
    overrideGlobalObjects: false,
  });
  vite.middlewares.use((request, response, next) => {
    if (ENDPOINT_PATHS.includes(request.url?.split('?')[0] ?? '')) void listener(request, response);
    else next();
  });
  return launchPath(token, HELPDESK_ADDRESS);
}
