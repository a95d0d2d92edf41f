import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import open from 'open';
import { randomId } from '@/lib/random';
import { HELPDESK_ADDRESS, publicAddress } from '@/mcp/address';
import { createEndpoints, launchPath } from './endpoints';
import { EXIT } from './exit-codes';
import { exitOnInterrupt } from './interrupt';
import { acceptSockets } from './sockets';
import { StdioServer } from './stdio/stdio-server';
import { DEFAULT_PORT, type Target } from './target';

const PORTS_TO_TRY = 50;
const LOOPBACK = '127.0.0.1';

export interface ServeOptions {
  port?: number;
  open: boolean;
}

async function listen(server: Server, wanted: number | undefined): Promise<number> {
  for (let port = wanted ?? DEFAULT_PORT; ; port++) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      const address = server.address();
      return typeof address === 'object' && address ? address.port : port;
    } catch (error) {
      if (!(error instanceof Error && 'code' in error && error.code === 'EADDRINUSE')) throw error;
      if (wanted !== undefined || port === DEFAULT_PORT + PORTS_TO_TRY) {
        throw new Error(`Port ${port} is in use. Stop what uses it, or choose another with --port.`, {
          cause: error,
        });
      }
    }
  }
}

export async function serve(target: Target | undefined, options: ServeOptions): Promise<void> {
  const server = createServer();
  const port = await listen(server, options.port);
  const launch = {
    token: randomId(),
    server: target?.address ?? HELPDESK_ADDRESS,
    stdio:
      target?.command &&
      new StdioServer(target.command, (ending) => console.error(`The server’s process: ${ending}.`)),
  };
  const app = createEndpoints(launch).use(
    serveStatic({ root: fileURLToPath(new URL('../web', import.meta.url)) }),
  );
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => void listener(request, response));
  server.on('upgrade', acceptSockets(launch));

  exitOnInterrupt(EXIT.clean, () => launch.stdio?.stop());

  const address = `http://${LOOPBACK}:${port}${launchPath(launch.token, publicAddress(launch.server))}`;
  if (options.port === undefined && port !== DEFAULT_PORT)
    console.error(
      `Port ${DEFAULT_PORT} is in use. The browser keeps each port’s work apart, so work saved there does not show here.`,
    );
  console.error('MCP Lab is running. Open this address, and press Ctrl+C here to stop.');
  console.log(address);
  if (options.open)
    await open(address).catch(() => console.error('No browser could be opened. Open the address yourself.'));
}
