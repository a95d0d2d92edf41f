import { expect, test } from 'vitest';
import { startProxy } from '../../test-support/servers/proxy.mjs';
import { freePort } from '../support/processes.mjs';
import { own, runInProcess, serve } from './support';

test('a proxy is used, for loopback only when NO_PROXY is set, and is named when it fails', async () => {
  const server = await serve('plain');
  const proxy = await own(startProxy(server));
  const list = (env) => runInProcess(['list', server.url], { env: { HTTP_PROXY: proxy.url, ...env } });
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

test('a proxy needs no scheme, NO_PROXY takes a range, and npm’s variables play no part', async () => {
  const server = await serve('plain');
  const proxy = await own(startProxy(server));
  const list = async (env) => (await runInProcess(['list', server.url], { env })).code;
  const HTTP_PROXY = new URL(proxy.url).host;
  expect(await list({ HTTP_PROXY, NO_PROXY: '127.0.0.0/8' })).toBe(0);
  expect(await list({ HTTP_PROXY: '', NO_PROXY: '', npm_config_proxy: proxy.url })).toBe(0);
  expect(proxy.seen).toEqual([]);
  expect(await list({ HTTP_PROXY, NO_PROXY: '10.0.0.0/8', npm_config_no_proxy: '*' })).toBe(0);
  expect(proxy.seen).toContain(server.url);
});
