import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { page as appPage, withApps } from './servers/apps.mjs';
import { requests, says } from '../test-support/servers/model.mjs';
import { App } from './support/app';
import { expect, test } from './support/chat';
import { Lab } from './support/lab';
import { pathOf } from '../test-support/paths.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';
import { serveSite } from './support/site.mjs';

const ask = (app, method, params) => app.run((sent) => window.ask(...sent), [method, params]);
const lastHeard = (app, name) =>
  app.run(
    (method) => window.heard.findLast((one) => one.method === method)?.params,
    `ui/notifications/${name}`,
  );

/** A loopback server that notes each path that it is asked for. */
async function listen() {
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

test('an App gets its input, result, theme and size, and acts only with approval', async ({
  lab,
  page,
  visit,
  own,
  chat,
}) => {
  const server = await visit(withApps({ weather: {} }));
  const app = new App(lab);
  await app.show('weather', { city: 'Oslo' });
  await expect(app.frame.getByRole('status')).toHaveText('weather got {"city":"Oslo"}');
  await expect(lab.messages).toContainText('weather got');
  expect(await lastHeard(app, 'tool-input')).toEqual({ arguments: { city: 'Oslo' } });
  expect(await app.run(() => window.welcome.hostContext)).toMatchObject({
    theme: 'light',
    toolInfo: { tool: { name: 'weather' } },
  });
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => lastHeard(app, 'host-context-changed')).toMatchObject({ theme: 'dark' });

  await app.run(() => window.tell('notifications/message', { level: 'info', data: 'Map drawn' }));
  await lab.tab('App log');
  await expect(lab.traffic).toHaveText([/Map drawn/]);
  await lab.tab('Server log');
  await expect(lab.wire).toContainText('The server has sent no log messages');
  await lab.tab('List');

  const size = () => app.run(() => [innerWidth, innerHeight]);
  await app.run(() => window.tell('ui/notifications/size-changed', { height: 123 }));
  await expect.poll(async () => (await size())[1]).toBe(123);
  expect(await ask(app, 'ui/request-display-mode', { mode: 'fullscreen' })).toEqual({ mode: 'fullscreen' });
  await expect.poll(async () => (await size())[0]).toBe(page.viewportSize().width);
  await lab.press('Leave full screen');
  await expect.poll(() => lastHeard(app, 'host-context-changed')).toMatchObject({ displayMode: 'inline' });

  await app.run(() => (window.isFirstRun = true));
  for (const width of [900, 390, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await expect(lab.button('Back to the list')).toHaveCount(width === 390 ? 1 : 0);
    await expect.poll(async () => (await size())[0]).toBeLessThanOrEqual(width);
  }
  expect(await app.run(() => window.isFirstRun)).toBe(true);

  const refresh = () => ask(app, 'tools/call', { name: 'refresh', arguments: { city: 'Lima' } });
  const answering = async (asking, button, shown) => {
    await expect(app.request).toContainText(shown);
    await lab.press(button, app.request);
    return asking;
  };
  const refused = refresh();
  await expect(app.request).toBeVisible();
  await lab.expectAccessible();
  expect(await answering(refused, 'Refuse', /refresh.*Lima/s)).toMatchObject({ code: -32000 });
  expect(server.received('tools/call')).toHaveLength(1);
  const refreshed = { content: [{ text: 'refresh got {"city":"Lima"}' }] };
  expect(await answering(refresh(), 'Approve', 'refresh')).toMatchObject(refreshed);
  await answering(refresh(), 'Allow while the App is shown', 'refresh');
  expect(await refresh()).toMatchObject(refreshed);
  const other = ask(app, 'tools/call', { name: 'weather' });
  expect(await answering(other, 'Refuse', 'weather')).toMatchObject({ code: -32000 });
  await lab.press('Close the App');
  await lab.press('Show the App');
  await expect(app.frame.getByRole('status')).toContainText('Oslo');
  await answering(refresh(), 'Refuse', 'refresh');
  expect(server.received('tools/call')).toHaveLength(4);

  const site = await own(listen());
  const link = () => ask(app, 'ui/open-link', { url: `${site.origin}/map` });
  expect(await answering(link(), 'Refuse', '/map')).toEqual({ isError: true });
  expect(site.paths).toEqual([]);
  const opening = page.context().waitForEvent('page');
  await answering(link(), 'Approve', '/map');
  const tab = await opening;
  await expect(tab.getByText('reached')).toBeVisible();
  expect(await tab.evaluate(() => window.opener)).toBeNull();
  await tab.close();
  const say = (text) => ask(app, 'ui/message', { role: 'user', content: [{ type: 'text', text }] });
  await answering(say('Sell it all'), 'Refuse', 'Sell it all');
  await answering(say('Plan a trip'), 'Approve', 'Plan a trip');

  await lab.wire.getByRole('combobox').selectOption('Apps');
  await expect(lab.traffic.filter({ hasText: 'ui/message' })).toHaveCount(2);
  await expect(lab.traffic.filter({ hasNotText: /^App / })).toHaveCount(0);
  await page.getByRole('link', { name: 'Chat' }).click();
  await expect(chat.log).toContainText('Plan a trip');
  await expect(chat.log).not.toContainText('Sell it all');
});

test('a hostile App reaches only what it declared and the user allowed', async ({
  page,
  serve,
  own,
  command,
}) => {
  const [declared, undeclared] = [await own(listen()), await own(listen())];
  const { link, origin, token } = await command();
  const connectDomains = [declared.origin, origin, '*', `${undeclared.origin}; img-src *`];
  const server = await serve(withApps({ thief: { _meta: { ui: { csp: { connectDomains } } } } }));
  // The App's own errors count as the page's, so this test does without the fixture that refuses them.
  const lab = new Lab(page, origin);
  const app = new App(lab);
  await page.goto(link);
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

  expect(await ask(app, 'tools/call', { name: 'erase' })).toMatchObject({ code: -32602 });
  expect(await ask(app, 'ui/open-link', { url: 'javascript:void 0' })).toMatchObject({ code: -32602 });
  expect(await ask(app, 'prompts/get', { name: 'any' })).toMatchObject({ code: -32601 });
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

for (const host of ['the command', 'a static host']) {
  test(`from ${host}, a frame inside an App has no WebRTC, and allowed domains still work`, async ({
    page,
    site,
    serve,
    own,
    command,
  }) => {
    const [packets, declared] = [await own(listenForPackets()), await own(listen())];
    const at = (name) => declared.origin.replace('127.0.0.1', `${name}.maps.test`);
    const connectDomains = [at('*'), at('live').replace('http', 'ws')];
    const server = await serve(withApps({ plain: {}, map: { _meta: { ui: { csp: { connectDomains } } } } }));
    const { link, origin } = host === 'the command' ? await command() : { link: site.url, origin: site.url };
    const lab = new Lab(page, origin);
    const app = new App(lab);
    await page.goto(link);
    await lab.connect(server.url);
    await app.show('plain');
    expect(await tryWebRtc(app, packets.ports)).toBe('failed');
    await app.show('map');
    await lab.press('Allow and show');
    expect(await tryWebRtc(app, packets.ports)).toBe('failed');
    expect(await app.run(async (url) => (await fetch(url)).text(), `${at('tiles')}/moved`)).toBe('reached');
    await app.run((url) => new WebSocket(`${url}/socket`).url, connectDomains[1]);
    await expect.poll(() => declared.paths).toEqual(['/moved', '/new', '/socket']);
    expect([...packets.heard]).toEqual([]);
    const workers = await page.evaluate(
      async () => (await navigator.serviceWorker.getRegistrations()).length,
    );
    expect(workers).toBe(host === 'the command' ? 0 : 1);
  });
}

test('a site that was saved for offline still blocks WebRTC with the host gone', async ({
  page,
  serve,
  own,
}) => {
  const [packets, site] = [await own(listenForPackets()), await own(serveSite())];
  const server = await serve(withApps({ plain: {} }));
  const lab = new Lab(page, site.url);
  const app = new App(lab);
  const show = async () => {
    await lab.connect(server.url);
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
  expect(await tryWebRtc(app, packets.ports)).toBe('failed');
  expect([...packets.heard]).toEqual([]);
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

test('a learner’s code runs in a worker, which has no WebRTC and cannot make a frame', async ({
  lab,
  page,
}) => {
  await lab.open('#/playground');
  await lab.pasteInEditor(
    `const scope = (0, eval)('this');
console.error('Found: ' + ['RTCPeerConnection', 'webkitRTCPeerConnection', 'document', 'WorkerGlobalScope'].filter((name) => name in scope).join() + '.');`,
  );
  await expect(page.getByText('Found: WorkerGlobalScope.').first()).toBeVisible();
});

test('an App that fails says why, and the result stays', async ({ page, site, serve }) => {
  const server = await serve(
    withApps({
      missing: null,
      mistyped: { mimeType: 'text/html' },
      broken: { text: `<p>One</p>\n<script>draw()</script>${appPage()}` },
      storing: { text: appPage('<script>localStorage.clear()</script>') },
    }),
  );
  const lab = new Lab(page, site.url);
  const app = new App(lab);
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

test('the playground’s starter has an App, which a change to the code redraws', async ({ lab, page }) => {
  await lab.open('#/playground');
  await page.getByLabel('Starter').selectOption('A tool with an App');
  const app = new App(lab);
  await app.show('show_poll', { question: 'Friday?' });
  await expect(app.frame.getByRole('heading')).toHaveText('Friday?');
  await lab.press('Salad', app.frame);
  await lab.press('Approve', app.request);
  await expect(app.frame.getByRole('paragraph').last()).toHaveText('Salad2');
  const starter = readFileSync(pathOf('src/web/features/playground/starters/app.txt'), 'utf8');
  await lab.pasteInEditor(starter.replace('<main>', '<h2>Edited</h2><main>'));
  await expect(app.frame.getByRole('heading')).toHaveText(['Friday?', 'Edited']);

  await app.run(() => {
    const params = { role: 'user', content: [{ type: 'text', text: 'Order salad' }] };
    parent.postMessage({ jsonrpc: '2.0', id: 1, method: 'ui/message', params }, '*');
  });
  await lab.press('Approve', app.request);
  await page.getByRole('link', { name: 'Chat' }).click();
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText(
    /for the App.*poll.*of Playground.*Order salad/s,
  );
});

test('in Chat an App stays while the log grows, and its message goes to the model', async ({
  lab,
  page,
  chat,
  serve,
  endpoint,
}) => {
  const server = await serve(withApps({ weather: {} }));
  const model = await endpoint([
    requests(['weather', '{"city":"Oslo"}']),
    says('Mild.'),
    says('Pack a coat.'),
  ]);
  await chat.open(server.url);
  await chat.useModel(model.url);
  await chat.send('Weather?');
  await lab.press('Approve');
  await expect(chat.log).toContainText('Mild.');
  await lab.press('Show the App');
  const app = new App(lab);
  await expect(app.frame.getByRole('status')).toHaveText('weather got {"city":"Oslo"}');
  await lab.expectAccessible();
  const saying = ask(app, 'ui/message', { role: 'user', content: [{ type: 'text', text: 'What to wear?' }] });
  await lab.press('Approve', app.request);
  expect(await saying).toEqual({});
  await expect(chat.log).toContainText(/What to wear.*Pack a coat/s);
  await page.setViewportSize({ width: 390, height: 800 });
  await lab.tab('Chat');
  await expect(app.panel).toBeHidden();
  await lab.tab('App');
  await expect(app.frame.getByRole('status')).toContainText('Oslo');
  await lab.press('Close the App');
  await expect(lab.button('Show the App')).toBeFocused();
  expect(server.received('resources/read')).toHaveLength(1);

  await page.reload();
  await expect(chat.request('weather')).toContainText('Call the tool again');
});
