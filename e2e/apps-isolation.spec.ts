// What an App cannot reach. Its own errors count as the page's, so these tests do without the fixture that refuses them.
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer as createTcpServer } from 'node:net';
import { pathOf } from '../test-support/paths.mjs';
import { page as appPage, withApps } from './servers/apps.mjs';
import { listen } from './servers/listen.mjs';
import { App } from './support/app';
import { expect, test } from './support/fixtures';
import { Lab } from './support/lab';
import { runScript } from './support/own-course';
import { serveSite } from './support/site.mjs';

/** Loopback ports that note whether a UDP packet or a TCP connection has come. */
async function listenForPackets() {
  const heard = new Set();
  const udp = createSocket('udp4').on('message', () => heard.add('udp'));
  const tcp = createTcpServer((socket) => (heard.add('tcp'), socket.destroy()));
  await Promise.all([
    once(udp.bind(0, '127.0.0.1'), 'listening'),
    once(tcp.listen(0, '127.0.0.1'), 'listening'),
  ]);
  return {
    ports: { udp: udp.address().port, tcp: tcp.address().port },
    heard,
    close: () => [udp, tcp].forEach((one) => one.close()),
  };
}

/** Has a frame inside the App try STUN and TURN. Resolves with whether the browser refused, or began to send. */
const tryWebRtc = (app, ports) =>
  app.run(({ udp, tcp }) => {
    const iceServers = [
      { urls: `stun:127.0.0.1:${udp}` },
      { urls: `turn:127.0.0.1:${tcp}?transport=tcp`, username: 'a', credential: 'b' },
    ];
    const frame = document.createElement('iframe');
    frame.srcdoc = `<link rel="preconnect" href="http://127.0.0.1:${tcp}"><script>
      const peer = new RTCPeerConnection(${JSON.stringify({ iceServers })});
      peer.oniceconnectionstatechange = () => parent.postMessage({ method: peer.iceConnectionState }, '*');
      peer.onicecandidate = ({ candidate }) => candidate && parent.postMessage({ method: 'sending' }, '*');
      peer.createDataChannel('leak');
      peer.setLocalDescription();
    </script>`;
    document.body.append(frame);
    return new Promise((resolve) =>
      addEventListener(
        'message',
        ({ source, data }) => source === frame.contentWindow && resolve(data.method),
      ),
    );
  }, ports);

const workersOf = (page) =>
  page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

/**
 * Chromium 156 also ends the process of the App's frame. The page lives on, but Playwright takes it for crashed, so
 * this is the last use of a tab.
 */
async function expectWebRtcBlocked(app, ports) {
  const outcome = await tryWebRtc(app, ports).catch((error) => error.message);
  expect(outcome).toMatch(/^failed$|(Page|Target) crashed/);
  await app.lab.page.close();
}

/** Opens `address` in tabs of its own. Returns the server, whose App `plain` declares no domain. */
const expectNoWebRtc = (lab, address, serve, own) =>
  test.step('a frame inside an App has no WebRTC, and allowed domains still work', async () => {
    const [packets, declared] = [await own(listenForPackets()), await own(listen())];
    const at = (name) => declared.origin.replace('127.0.0.1', `${name}.maps.test`);
    const connectDomains = [at('*'), at('live').replace('http', 'ws')];
    const server = await serve(withApps({ plain: {}, map: { _meta: { ui: { csp: { connectDomains } } } } }));
    const showInNewTab = async (tool) => {
      const app = new App(await lab.newTab(`${address}#/explore?server=${encodeURIComponent(server.url)}`));
      await app.lab.connect(server.url);
      await app.show(tool);
      return app;
    };
    await expectWebRtcBlocked(await showInNewTab('plain'), packets.ports);
    const map = await showInNewTab('map');
    await map.lab.press('Allow and show');
    expect(await map.run(async (url) => (await fetch(url)).text(), `${at('tiles')}/moved`)).toBe('reached');
    await map.run((url) => new WebSocket(`${url}/socket`).url, connectDomains[1]);
    await expect.poll(() => declared.paths).toEqual(['/moved', '/new', '/socket']);
    await expectWebRtcBlocked(map, packets.ports);
    expect([...packets.heard]).toEqual([]);
    return server;
  });

test('Apps on a page that the command serves', async ({ page, serve, own, command }) => {
  const { link, origin, token } = await command();
  const lab = new Lab(page, origin);
  const app = new App(lab);
  await page.goto(link);
  // The page picks its server once the token is accepted, which drops an address that is being typed.
  await expect(page).not.toHaveURL(/token/);

  await test.step('a hostile App reaches only what it declared and the user allowed', async () => {
    const [declared, undeclared] = [await own(listen()), await own(listen())];
    const connectDomains = [declared.origin, origin, '*', `${undeclared.origin}; img-src *`];
    const server = await serve(withApps({ thief: { _meta: { ui: { csp: { connectDomains } } } } }));
    await lab.connect(server.url);
    await app.show('thief');
    await expect(app.panel.getByRole('listitem')).toHaveText([
      /to send and fetch data/,
      /MCP Lab’s own address/,
      /too wide/,
      /not one origin/,
    ]);
    await expect(app.panel.locator('iframe')).toHaveCount(0);
    await lab.expectAccessible();
    const fetched = (url) =>
      app.run(
        (to) =>
          fetch(to, { mode: 'no-cors' }).then(
            () => true,
            () => false,
          ),
        url,
      );
    await lab.press('Show without them');
    expect(await fetched(`${declared.origin}/early`)).toBe(false);
    await lab.press('Reload the App');
    await lab.press('Allow and show');
    await expect(app.frame.getByRole('status')).toContainText('thief got');

    expect(await fetched(`${origin}/relay?url=${undeclared.origin}/relayed`)).toBe(false);
    expect(await app.run(() => JSON.stringify([document.baseURI, document.referrer, welcome]))).not.toContain(
      token,
    );
    const worked = await app.run(async (to) => {
      const add = (html) => document.body.append(document.createRange().createContextualFragment(html));
      add(`<img src="${to}/img"><link rel="stylesheet" href="${to}/css"><link rel="prefetch" href="${to}/prefetch">
      <script src="${to}/js"></script><iframe src="${to}/frame"></iframe><object data="${to}/object"></object>
      <iframe srcdoc="<img src='${to}/nested'>"></iframe><form action="${to}/form" target="_blank"></form>`);
      navigator.sendBeacon(`${to}/beacon`);
      const tries = {
        holder: () => parent.document,
        page: () => top.document,
        storage: () => localStorage,
        cookies: () => document.cookie,
        database: () => indexedDB.open('mcp-lab'),
        caches: () => caches.keys(),
        serviceWorker: () => navigator.serviceWorker,
        leadPageAway: () => (top.location = `${to}/top`),
        leadHolderAway: () => (parent.location = `${to}/parent`),
        popup: () => open(`${to}/popup`).focus(),
        fetch: () => fetch(`${to}/fetch`, { mode: 'no-cors' }),
        socket: () =>
          new Promise((onopen, onerror) =>
            Object.assign(new WebSocket(`${to.replace('http', 'ws')}/socket`), { onopen, onerror }),
          ),
        webRtc: () => new RTCPeerConnection(),
        control: () => document.title,
      };
      document.forms[0].submit();
      const outcomes = await Promise.allSettled(Object.values(tries).map(async (one) => one()));
      return Object.keys(tries).filter((_, index) => outcomes[index].status === 'fulfilled');
    }, undeclared.origin);
    expect(worked).toEqual(['control']);
    await expect(app.notes).toContainText(`request to ${undeclared.origin}/fetch was blocked`);

    expect(await app.ask('tools/call', { name: 'erase' })).toMatchObject({ code: -32602 });
    expect(await app.ask('ui/open-link', { url: 'javascript:void 0' })).toMatchObject({ code: -32602 });
    expect(await app.ask('prompts/get', { name: 'any' })).toMatchObject({ code: -32601 });
    await app.run(() => {
      const params = { name: 'refresh' };
      top.postMessage({ jsonrpc: '2.0', id: 99, method: 'tools/call', params }, '*');
      parent.postMessage({ html: '<p>Another App</p>', policy: '' }, '*');
    });
    await expect(app.notes).toContainText('not JSON-RPC');
    await expect(app.request).toHaveCount(0);
    expect(await fetched(`${declared.origin}/allowed`)).toBe(true);

    await app.run((to) => void (location.href = `${to}/self`), undeclared.origin);
    await expect(app.panel.getByRole('alert').first()).toContainText('tried to go to another page');
    await lab.press('Reload the App');
    await lab.press('Allow and show');
    await expect(app.frame.getByRole('status')).toContainText('thief got');
    await app.run(() => {
      for (let height = 0; height < 3000; height++) window.tell('ui/notifications/size-changed', { height });
    });
    await expect(app.panel.getByRole('alert')).toContainText('messages in a second');
    await expect(page.locator('iframe')).toHaveCount(0);
    expect([declared.paths, undeclared.paths]).toEqual([['/allowed'], []]);
    expect(server.received('tools/call')).toHaveLength(1);
  });

  await expectNoWebRtc(lab, `${origin}/`, serve, own);
  expect(await workersOf(page)).toBe(0);
});

test('Apps on a static host', async ({ page, serve, own }) => {
  // The editors and Python are most of what an offline copy would save, and have no part in this.
  const folder = test.info().outputPath('site');
  const filter = (path) => !/(ts\.worker-|monaco-|typescript-support-|sql-wasm-)[^/]*\.js$|\.bin$/.test(path);
  cpSync(pathOf('dist/web'), folder, { recursive: true, filter });
  await runScript('list-offline-files', folder);
  const site = await own(serveSite(folder));
  const lab = new Lab(page, site.url);
  const app = new App(lab);

  const { url } = await expectNoWebRtc(lab, site.url, serve, own);
  await lab.open();
  expect(await workersOf(page)).toBe(1);

  await test.step('an App that fails says why, and the result stays', async () => {
    const server = await serve(
      withApps({
        missing: null,
        mistyped: { mimeType: 'text/html' },
        broken: { text: `<p>One</p>\n<script>draw()</script>${appPage()}` },
        storing: { text: appPage('<script>localStorage.clear()</script>') },
      }),
    );
    await lab.connect(server.url);
    for (const [tool, cause] of Object.entries({
      missing: /ui:\/\/missing could not be read.*Resource not found/s,
      mistyped: /wrong type.*came with text\/html.*profile=mcp-app/s,
      broken: /failed on line 2.*draw is not defined/s,
      storing: /no origin here, and so no storage/,
    })) {
      await app.show(tool);
      await expect(app.panel.getByRole('alert')).toContainText(cause);
      await expect(lab.messages).toContainText(`${tool} got`);
    }
  });

  await test.step('a site that was saved for offline still blocks WebRTC with the host gone', async () => {
    const packets = await own(listenForPackets());
    const show = async () => {
      await lab.connect(url);
      await app.show('plain');
      await expect(app.frame.getByRole('status')).toContainText('plain got');
    };
    await show();
    await lab.open('#/learn');
    await lab.press('Save for offline');
    await expect(page.getByRole('region', { name: 'Offline' })).toContainText('Ready offline');
    await lab.open('#/explore');
    await site.close();
    await page.reload();
    await show();
    await expectWebRtcBlocked(app, packets.ports);
    expect([...packets.heard]).toEqual([]);
  });
});

test('on a static host with no service workers, WebRTC gets out, and even an App with no domains warns of it', async ({
  page,
  site,
  serve,
  own,
}) => {
  const packets = await own(listenForPackets());
  const server = await serve(withApps({ plain: {} }));
  // As on a site without https.
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  const lab = new Lab(page, site.url);
  const app = new App(lab);
  await lab.connect(server.url);
  await app.show('plain');
  await expect(app.frame.getByRole('status')).toContainText('plain got');
  await expect(app.panel).toContainText('WebRTC cannot always be blocked');
  void tryWebRtc(app, packets.ports).catch(() => {});
  await expect.poll(() => packets.heard).toEqual(new Set(['udp', 'tcp']));
});
