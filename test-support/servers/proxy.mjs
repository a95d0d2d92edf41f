import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { closeServer } from './close-server.mjs';

/** Forwards every request to the one server, whatever host it names. */
export async function startProxy({ origin }, status) {
  const seen = [];
  const server = createServer((req, res) => {
    seen.push(req.url);
    if (status) return res.writeHead(status).end();
    const { method, headers } = req;
    const onward = request(origin + new URL(req.url).pathname, { method, headers }, (answer) =>
      answer.pipe(res.writeHead(answer.statusCode, answer.headers)),
    );
    req.pipe(onward).on('error', () => res.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, seen, stop: () => closeServer(server) };
}
