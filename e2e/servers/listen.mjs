import { once } from 'node:events';
import { createServer } from 'node:http';
import { closeServer } from '../../test-support/servers/close-server.mjs';

/** A loopback server that notes each path that it is asked for. */
export async function listen() {
  const paths = [];
  const server = createServer((req, res) => {
    paths.push(req.url);
    if (req.url === '/moved')
      res.writeHead(302, { 'access-control-allow-origin': '*', location: '/new' }).end();
    else res.writeHead(200, { 'access-control-allow-origin': '*' }).end('reached');
  });
  server.on('upgrade', (req, socket) => (paths.push(req.url), socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, paths, close: () => closeServer(server) };
}
