// What stands between the command and a company's server: a proxy, a load balancer.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { freePort, runCommand } from './support/processes.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';

/** Forwards every request to the one server, whatever host it names. */
async function startProxy({ origin }, status) {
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

test('a proxy is used, for loopback only when NO_PROXY is set, and is named when it fails', async ({
  serve,
  own,
}) => {
  const server = await serve('plain');
  const proxy = await own(startProxy(server));
  const list = (env) => runCommand(['list', server.url], { env: { HTTP_PROXY: proxy.url, ...env } });
  expect([(await list({})).code, (await list({ NO_PROXY: '127.0.0.1' })).code, proxy.seen]).toEqual([
    0,
    0,
    [],
  ]);
  expect((await list({ NO_PROXY: '' })).code).toBe(0);
  expect(proxy.seen).toContain(server.url);

  const refusing = await own(startProxy(server, 407));
  for (const url of [refusing.url, `http://user:hidden@127.0.0.1:${await freePort()}`]) {
    const { code, stderr } = await list({ NO_PROXY: '', HTTP_PROXY: url });
    expect([code, stderr]).toEqual([2, expect.stringContaining(`proxy at ${new URL(url).host}`)]);
    expect(stderr).toMatch(url === refusing.url ? /HTTP 407/ : /ECONNREFUSED/);
    expect(stderr).toContain('Check HTTP_PROXY,');
    expect(stderr).not.toContain('hidden');
  }

  const ALL_PROXY = proxy.url.replace('http:', 'socks5:');
  expect(await list({ NO_PROXY: '', HTTP_PROXY: '', ALL_PROXY })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('ALL_PROXY names a SOCKS proxy, and SOCKS is not supported.'),
  });
});

test('a proxy needs no scheme, NO_PROXY takes a range, and npm’s variables play no part', async ({
  serve,
  own,
}) => {
  const server = await serve('plain');
  const proxy = await own(startProxy(server));
  const list = async (env) => (await runCommand(['list', server.url], { env })).code;
  const HTTP_PROXY = new URL(proxy.url).host;
  expect(await list({ HTTP_PROXY, NO_PROXY: '127.0.0.0/8' })).toBe(0);
  expect(await list({ HTTP_PROXY: '', NO_PROXY: '', npm_config_proxy: proxy.url })).toBe(0);
  expect(proxy.seen).toEqual([]);
  expect(await list({ HTTP_PROXY, NO_PROXY: '10.0.0.0/8', npm_config_no_proxy: '*' })).toBe(0);
  expect(proxy.seen).toContain(server.url);
});

const STICKY = {
  eras: ['legacy'],
  cors: false,
  intercept({ req, res }) {
    if (!req.headers['mcp-session-id']) return void res.setHeader('set-cookie', 'node=a; Path=/');
    return !req.headers.cookie?.includes('node=a') && res.writeHead(404).end('Session not found');
  },
  methods: methods(),
};

test('the command and its relay send a cookie back, through a proxy too', async ({
  lab,
  page,
  serve,
  own,
  command,
}) => {
  const server = await serve(STICKY);
  expect(await runCommand(['get', server.url, 'echo', 'text=a'])).toMatchObject({ code: 0 });
  const proxy = await own(startProxy(server));
  await page.goto((await command([server.url], { env: { HTTP_PROXY: proxy.url, NO_PROXY: '' } })).link);
  await lab.get('echo', { text: 'b' });
  await expect(lab.messages).toContainText('echo got');
  expect(proxy.seen).toContain(server.url);
});

test('Try …/sse keeps the token just entered, and User-Agent is flagged', async ({ lab, page, serve }) => {
  const server = await serve({
    oldSse: true,
    intercept({ req, res, url }) {
      if (req.method === 'OPTIONS') return false;
      if (req.headers.authorization !== 'Bearer letmein')
        return res.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
      return !/\/(sse|messages)$/.test(url.pathname) && res.writeHead(404).end();
    },
    methods: methods(),
  });
  await lab.connect(`${server.origin}/custom`);
  await lab.press('Add credentials');
  await page.getByLabel('Bearer token').fill('letmein');
  await lab.press('Add a header');
  await page.getByLabel('Header name').fill('User-Agent');
  await page.getByLabel('Header value').fill('mine');
  await expect(lab.dialog).toContainText('send their own User-Agent');
  await lab.press('Save and connect');
  await lab.press(`Try ${server.origin}/custom/sse`);
  await expect(lab.option('echo')).toBeVisible();
});
