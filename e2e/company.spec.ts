// What stands between the command and a company's server: a proxy, a load balancer.
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';
import { runCommand } from './support/processes.mjs';
import { startProxy } from '../test-support/servers/proxy.mjs';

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
