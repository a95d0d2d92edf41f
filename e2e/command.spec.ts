import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { WebSocket } from 'ws';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { runCommand, startNode } from './support/processes.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';

async function upstream(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, stop: () => closeServer(server) };
}

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function rawGet(origin, path, headers = {}) {
  const [response] = await once(request(origin, { path, headers }).end(), 'response');
  return { status: response.statusCode, body: await text(response) };
}

const echoHeaders = (req, res) => res.setHeader('set-cookie', 'a=b').end(JSON.stringify(req.headers));
const relayTo = ({ origin, token }, url, init = {}) =>
  fetch(`${origin}/relay?url=${encodeURIComponent(url)}`, {
    ...init,
    headers: { 'Mcp-Lab-Token': token, ...init.headers },
  });

test('--help, --version and mistakes', async () => {
  expect(await runCommand(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('--no-open'),
  });
  expect(await runCommand(['--version'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
  });
  for (const [args, words] of [
    [['--port', 'x'], 'A port is a number'],
    [['ftp://127.0.0.1'], 'not an http or https address'],
    [['--'], 'Name the command'],
  ]) {
    expect(await runCommand(['--no-open', ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
  }
});

test('a busy default port moves on, and a busy --port is an error', async ({ command }) => {
  const portOf = ({ origin }) => Number(new URL(origin).port);
  const first = portOf(await command([], { port: [] }));
  expect(portOf(await command([], { port: [] }))).toBeGreaterThan(first);
  expect(await runCommand(['--no-open', '--port', String(first)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Port ${first} is in use`),
  });
});

test('it opens connected to its URL, which a link with a wrong token does not', async ({
  lab,
  page,
  serve,
  command,
}) => {
  const [mine, other] = [await serve('no-cors'), await serve('plain')];
  const { link, origin } = await command([mine.url]);
  await page.goto(link);
  await expect(lab.header).toContainText('via relay');
  await page.goto(`${origin}/#/explore?token=wrong&server=${encodeURIComponent(other.url)}`);
  await expect(page.getByText('Press Connect to reach this server')).toBeVisible();
  expect(other.state.received).toEqual([]);
  await lab.connect(mine.url);
  await expect(lab.header).toContainText('via relay');
});

test('a hidden tab gives up its relayed stream, and catches up when shown', async ({
  lab,
  page,
  serve,
  command,
}) => {
  const server = await serve('no-cors');
  await page.goto((await command([server.url])).link);
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await expect(lab.option('echo')).toBeVisible();
  await expect.poll(() => server.state.streams.size).toBe(1);
  await setHidden(true);
  await expect.poll(() => server.state.streams.size).toBe(0);
  await setHidden(false);
  await expect.poll(() => server.state.streams.size).toBe(1);
  await expect.poll(() => server.received('prompts/list').length).toBe(2);
});

test('the development server has the relay too', async ({ own }) => {
  const vite = await own(
    startNode([pathOf('node_modules/vite/bin/vite.js')], /(http:\/\/127\.0\.0\.1:\d+)\/#\S*token=(\w+)&/),
  );
  const target = await own(upstream((_, res) => res.end('relayed')));
  expect(await (await relayTo({ origin: vite.match[1], token: vite.match[2] }, target.url)).text()).toBe(
    'relayed',
  );
});

test.describe('the relay', () => {
  test('passes Authorization on, and neither its token nor cookies', async ({ command, own }) => {
    const [lab, target] = [await command(), await own(upstream(echoHeaders))];
    const response = await relayTo(lab, target.url, {
      method: 'POST',
      body: '{}',
      headers: { authorization: 'Bearer A b', cookie: 'c=d', origin: lab.origin },
    });
    const seen = await response.json();
    expect(seen.authorization).toBe('Bearer A b');
    expect(Object.keys(seen).filter((name) => ['cookie', 'origin', 'mcp-lab-token'].includes(name))).toEqual(
      [],
    );
    expect(response.headers.has('set-cookie')).toBe(false);
  });

  test('keeps credentials on a redirect within an origin, and drops them across origins', async ({
    command,
    own,
  }) => {
    const [lab, far] = [await command(), await own(upstream(echoHeaders))];
    const places = { '/within': '/echo', '/across': far.url };
    const near = await own(
      upstream((req, res) =>
        places[req.url] ? res.writeHead(307, { location: places[req.url] }).end() : echoHeaders(req, res),
      ),
    );
    const headers = { authorization: 'Bearer secret', 'x-tenant': 'secret' };
    const seenAfter = async (path) =>
      (await relayTo(lab, near.url + path, { method: 'POST', body: '{}', headers })).json();
    expect(await seenAfter('within')).toMatchObject({ ...headers, 'content-length': '2' });
    expect(JSON.stringify(await seenAfter('across'))).not.toContain('secret');
  });

  test('streams, passes on an abort, and unpacks gzip', async ({ command, own }) => {
    let isOpen = false;
    const target = await own(
      upstream((req, res) => {
        if (req.url === '/gzip')
          return res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('unpacked'));
        isOpen = true;
        res.on('close', () => (isOpen = false));
        res.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: first\n\n');
      }),
    );
    const lab = await command();
    expect(await (await relayTo(lab, `${target.url}gzip`)).text()).toBe('unpacked');
    const reader = (await relayTo(lab, target.url)).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe('data: first\n\n');
    expect(isOpen).toBe(true);
    await reader.cancel();
    await expect.poll(() => isOpen).toBe(false);
  });
});

test.describe('guards', () => {
  test('it listens on 127.0.0.1 alone', async ({ command }) => {
    const { origin } = await command();
    // Another loopback address reaches a server that listens on every interface, and not this one.
    await expect(
      fetch(origin.replace('127.0.0.1', '127.0.0.2'), { signal: AbortSignal.timeout(5000) }),
    ).rejects.toThrow();
    expect((await fetch(origin)).status).toBe(200);
  });

  test('Host, Origin and token are each checked', async ({ command, own }) => {
    let reached = 0;
    const target = await own(upstream((_, res) => res.end(String(++reached))));
    const { origin, token } = await command();
    const path = `/relay?url=${target.url}`;
    const statusWith = async (headers, at = path) =>
      (await rawGet(origin, at, { 'Mcp-Lab-Token': token, ...headers })).status;
    expect(await statusWith({ host: `rebound.test:${new URL(origin).port}` })).toBe(403);
    expect(await statusWith({ host: 'rebound.test' }, '/')).toBe(403);
    for (const other of ['http://site.test', 'http://127.0.0.1:1', 'null'])
      expect(await statusWith({ origin: other })).toBe(403);
    for (const at of [path, '/launch', '/stdio', '/process']) {
      expect(await statusWith({ 'Mcp-Lab-Token': 'x'.repeat(token.length) }, at)).toBe(401);
      expect((await rawGet(origin, at)).status).toBe(401);
    }
    expect(await statusWith({}, '/relay?url=data:,x')).toBe(400);
    expect(reached).toBe(0);
    expect(await statusWith({ origin })).toBe(200);
  });

  test('a WebSocket is checked in the same way', async ({ command }) => {
    const { origin, token } = await command([
      '--',
      process.execPath,
      pathOf('e2e/servers/stdio.mjs'),
      'legacy',
    ]);
    const outcomeWith = (path, protocol, headers) => {
      const socket = new WebSocket(origin.replace('http', 'ws') + path, protocol, { headers });
      return once(socket, 'open').then(
        () => socket.close() ?? 'open',
        ({ message }) => message.slice(-3),
      );
    };
    for (const path of ['/relay', '/stdio']) {
      expect(await outcomeWith(path, token, { host: 'rebound.test' })).toBe('403');
      expect(await outcomeWith(path, token, { origin: 'http://127.0.0.1:1' })).toBe('403');
      expect(await outcomeWith(path, 'x'.repeat(token.length), { origin })).toBe('401');
      expect(await outcomeWith(path, [], { origin })).toBe('401');
      expect(await outcomeWith(path, token, { origin })).toBe('open');
    }
  });

  test('no file outside dist/web is served', async ({ command }) => {
    const { origin } = await command();
    for (const path of [
      '/../cli/mcp-lab.js',
      '/%2e%2e/cli/mcp-lab.js',
      '/..%2fcli/mcp-lab.js',
      '/assets/..%5c..%5ccli/mcp-lab.js',
      '/../../package.json',
      `/${pathOf('package.json')}`,
    ]) {
      expect([400, 404], path).toContain((await rawGet(origin, path)).status);
    }
  });

  test('a page cannot choose a command', async ({ command }) => {
    const choice = { command: 'echo', args: ['chosen'] };
    const post = ({ origin, token }, path) =>
      fetch(`${origin}${path}?command=echo`, {
        method: 'POST',
        headers: { 'Mcp-Lab-Token': token },
        body: JSON.stringify(choice),
      });
    const without = await command();
    for (const path of ['/stdio', '/process/restart']) expect((await post(without, path)).status).toBe(404);

    const lab = await command(['--', process.execPath, pathOf('e2e/servers/stdio.mjs'), 'legacy']);
    await post(lab, '/process/restart');
    const state = await (
      await fetch(`${lab.origin}/process`, { headers: { 'Mcp-Lab-Token': lab.token } })
    ).json();
    expect(state.command).toMatch(/stdio\.mjs'? legacy$/);
  });
});
