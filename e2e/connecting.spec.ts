import { RpcError } from '../test-support/servers/host.mjs';
import { answering, methods, showing } from '../test-support/servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { createLibrary, startSdkOne } from '../test-support/servers/sdk-one.mjs';
import { expect, test } from './support/fixtures';
import { freePort } from './support/processes.mjs';

const refusing = (status, headers, body) => ({
  intercept: answering(({ req }) => req.method !== 'OPTIONS', status, headers, body),
  methods: {},
});

async function expectWorking(lab) {
  await lab.get('echo', { text: 'hi' });
  await expect(lab.messages).toContainText('echo got {"text":"hi"}');
}

for (const how of ['a static host', 'the command']) {
  const isStatic = how === 'a static host';

  test.describe(`from ${how}`, () => {
    test.beforeEach(async ({ page, command }) => {
      if (isStatic) return;
      await page.goto((await command()).link);
      await expect(page).not.toHaveURL(/token/);
    });

    test('servers that are hard to reach', async ({ lab, page, visit }) => {
      for (const [scenario, advice] of [
        [
          'no-cors',
          /CORS blocks this page.*Access-Control-Allow-Origin: http:\/\/127.*mcp-lab http:\/\/127/s,
        ],
        ['hidden-session', /session header is hidden.*Access-Control-Expose-Headers: Mcp-Session-Id/s],
      ]) {
        await test.step(`${scenario} ${isStatic ? 'names the fix' : 'works through the relay'}`, async () => {
          await visit(scenario);
          if (isStatic) return expect(lab.alert).toContainText(advice);
          await expectWorking(lab);
          await expect(lab.header).toContainText('via relay');
        });
      }

      await test.step('old-preflight, slash-redirect and no-get-stream connect', async () => {
        await visit('old-preflight');
        await expect(
          isStatic
            ? page.getByText(/preflight does not allow the Mcp-Method/)
            : lab.header.getByText('via relay'),
        ).toBeVisible();
        await expectWorking(lab);
        await visit('slash-redirect');
        await expect(lab.header.getByRole('status')).toHaveText('slash-redirect · 2026-07-28');
        await expectWorking(lab);
        await visit('no-get-stream');
        await expect(page.getByText(/Live updates are off/)).toBeVisible();
        await expectWorking(lab);
      });

      await test.step('web-page, broken and a closed port each get their cause', async () => {
        await visit('web-page');
        await expect(lab.alert).toContainText('This address serves a web page, not MCP');
        await visit('broken');
        await expect(lab.alert).toContainText(/HTTP 500.*database is locked/s);
        await expect(lab.alert).not.toContainText('HTTP 405');
        const port = await freePort();
        await lab.connect(`127.0.0.1:${port}/mcp`);
        await expect(lab.alert).toContainText(`Nothing is listening at 127.0.0.1:${port}`);
        await expect(lab.alert).not.toContainText('Access-Control');
      });

      await test.step('forgetful: the next Get succeeds on the first press', async () => {
        const server = await visit('forgetful');
        await expectWorking(lab);
        await lab.field('text').fill('again');
        await lab.press('Get');
        await expect(lab.messages).toContainText('again');
        expect(server.received('initialize')).toHaveLength(2);
      });

      await test.step('bearer asks for credentials, which stay masked and in the tab', async () => {
        await visit('bearer');
        await expect(lab.alert).toContainText(/requires credentials.*no OAuth metadata.*well-known/s);
        await lab.press('Add credentials');
        await lab.press('Add a header');
        await page.getByLabel('Header name').fill('Authorization');
        await page.getByLabel('Header value').fill('Bearer letmein');
        await lab.press('Save and connect');
        await expectWorking(lab);
        await lab.press('Show this exchange');
        await lab.wire.getByText(/^POST http/).click();
        await expect(lab.wire).toContainText('authorization: Bearer ••••••');
        const stored = () => page.evaluate(() => JSON.stringify(localStorage));
        expect(await stored()).not.toContain('letmein');

        await page.reload();
        await expect(lab.option('echo')).toBeVisible();
        await lab.press('Server settings');
        await page.getByLabel('Remember').check();
        await lab.press('Save and connect');
        expect(await stored()).toContain('letmein');
      });
    });
  });
}

test('an HTTPS page says why it cannot reach plain HTTP, or the local network', async ({ lab, page }) => {
  await page.route('https://lab.example/**', async (route) =>
    route.fulfill({
      response: await route.fetch({
        url: route.request().url().replace('https://lab.example/', lab.siteUrl),
      }),
    }),
  );
  await page.goto('https://lab.example/');
  await lab.connect('http://server.test:8080/mcp');
  await expect(lab.alert).toContainText('blocks an HTTPS page from using a plain HTTP server');
  await lab.connect(`http://127.0.0.1:${await freePort()}/mcp`);
  await expect(lab.alert).toContainText(/Either nothing is listening.*local network/s);
  // The page may still be loading its later scripts.
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a tool call that may have run is never sent again', async ({ lab, page, visit, command }) => {
  await page.goto((await command()).link);
  await expect(page).not.toHaveURL(/token/);
  const tools = {
    'tools/list': () => ({ tools: [{ name: 'pay', inputSchema: { type: 'object' } }] }),
    'tools/call': (_, { res }) => res.destroy(),
  };
  // Chromium itself resends a request that dies on a reused connection.
  const server = await visit({
    intercept: ({ res }) => void res.setHeader('connection', 'close'),
    methods: methods(tools),
  });
  await lab.pick('pay', 'Tools');
  await lab.press('Call');
  await expect(lab.alert).toContainText('got no answer');
  await expectWorking(lab);
  expect(server.received('tools/call')).toHaveLength(1);

  const ranAndFailed = () =>
    Promise.reject(new RpcError(-32000, 'Charged, but: invalid session at the bank', 400));
  const bank = await visit({ methods: { ...tools, 'tools/call': ranAndFailed } });
  await expect(lab.option('echo')).toBeHidden();
  await lab.pick('pay', 'Tools');
  await lab.press('Call');
  await expect(lab.alert).toContainText('Charged');
  expect(bank.received('tools/call')).toHaveLength(1);
});

for (const scenario of ['plain', 'legacy-only', 'old-sse']) {
  test(`switching from ${scenario}, or closing its tab, leaves no stream open`, async ({
    lab,
    page,
    visit,
  }) => {
    const server = await visit({ ...scenarios[scenario] });
    const streams = () => server.state.streams.size;
    await expect.poll(streams).toBe(1);
    await lab.connect('builtin:helpdesk');
    await expect.poll(streams).toBe(0);
    await lab.connect(server.url);
    await expect.poll(streams).toBe(1);
    await page.close();
    await expect.poll(streams).toBe(0);
  });
}

test('a connection recovers from a server that breaks off', async ({ lab, page, visit, own }) => {
  await test.step('a tool call whose stream ends early is sent again only on request', async () => {
    let calls = 0;
    const cutOnce = (_, { res }) =>
      calls++ === 0
        ? res.writeHead(200, { 'content-type': 'text/event-stream' }).end('id: 1\ndata:\n\n')
        : { content: [{ type: 'text', text: 'Paid.' }] };
    await visit({
      methods: {
        'tools/list': () => ({ tools: [{ name: 'pay', inputSchema: { type: 'object' } }] }),
        'tools/call': cutOnce,
      },
    });
    await lab.pick('pay', 'Tools');
    await lab.press('Call');
    await expect(lab.alert).toContainText(/dropped.*may have run/s);
    expect(calls).toBe(1);
    await lab.press('Send it again');
    await expect(lab.messages).toContainText('Paid.');
  });

  await test.step('a restarted server’s lists reload by themselves, with selection and draft kept', async () => {
    const first = await startSdkOne();
    await lab.connect(first.url);
    await lab.get('review', { book: 'Emma' });
    await expect(lab.messages).toHaveCount(2);
    await first.stop();
    await lab.press('Get');
    await expect(lab.alert).toContainText('got no answer');
    await expect(lab.header).toContainText('not answering');
    await own(startSdkOne({ port: first.port, build: () => createLibrary('fresh') }));
    await expect(lab.option('fresh')).toBeVisible();
    await lab.press('Get');
    await expect(lab.messages.last()).toContainText('Review Emma.');
  });

  await test.step('silence ends a handshake or a request at the time-out, and the connection goes on', async () => {
    const setTimeOut = async () => {
      await lab.press('Server settings');
      await page.getByLabel('Time-out').fill('1');
      await lab.press('Save and connect');
    };
    await visit({ intercept: ({ req }) => req.method === 'POST', methods: {} });
    await setTimeOut();
    await expect(lab.alert).toContainText('silent for 1 s');

    await page.clock.install();
    let calls = 0;
    await visit({ methods: showing(() => (calls++ === 0 ? new Promise(() => {}) : { messages: [] })) });
    await lab.get('show');
    await expect.poll(() => calls).toBe(1);
    await page.clock.fastForward(45_000);
    await expect(lab.button('Cancel')).toBeVisible();
    await page.clock.fastForward(15_000);
    await expect(lab.result).toContainText('silent for 60 s');
    await lab.press('Get');
    await expect(lab.result).toContainText('empty list');
  });
});

test('a failure to connect says what to do next', async ({ lab, visit, serve }) => {
  await test.step('each refusal gets its cause and evidence', async () => {
    const version = JSON.stringify({
      jsonrpc: '2.0',
      id: null,
      error: { code: -32022, message: 'No', data: { supported: ['2099-01-01'] } },
    });
    for (const [scenario, words] of [
      [refusing(403, {}, 'Staff only'), /refused access.*Staff only/s],
      [
        { ...refusing(429, { 'retry-after': '30' }, 'Slow down'), cors: { expose: 'retry-after' } },
        /limiting requests.*Slow down.*in 30 s/s,
      ],
      [refusing(400, {}, version), /no protocol version in common.*2099-01-01/s],
      [
        { eras: ['legacy'], legacyVersion: '2019-01-01', methods: {} },
        /no protocol version in common.*2019-01-01/s,
      ],
      [
        { intercept: answering(({ req }) => req.method === 'OPTIONS', 401), methods: methods() },
        /refused the browser’s CORS preflight/,
      ],
      [
        refusing(200, { 'content-type': 'application/json' }, '{"status":"ok"}'),
        /not an MCP message.*"status":"ok"/s,
      ],
    ]) {
      await visit(scenario);
      await expect(lab.alert).toContainText(words);
    }
  });

  await test.step('a wrong path offers /mcp and /sse, and a stray slash is forgiven', async () => {
    const elsewhere = ({ req, url }) => req.method !== 'OPTIONS' && url.pathname !== '/custom/mcp';
    const server = await serve({ intercept: answering(elsewhere, 404), methods: methods() });
    await lab.connect(`${server.origin}/custom`);
    await expect(lab.alert).toContainText('no MCP endpoint at this path');
    await expect(lab.button(`Try ${server.origin}/custom/sse`)).toBeVisible();
    await lab.press(`Try ${server.url}`);
    await expect(lab.option('echo')).toBeVisible();
    await lab.connect(`  ${server.url.replace('http://', '')}/ `);
    await expect(lab.address).toHaveValue(`${server.url}/`);
    await expectWorking(lab);
  });

  await test.step('the advised CORS headers let a call with an Mcp-Param header through', async () => {
    await visit('no-cors');
    const [, allow] = /Allow-Headers: (.*)/.exec(await lab.alert.innerText());
    const inputSchema = { type: 'object', properties: { n: { type: 'integer', 'x-mcp-header': 'N' } } };
    const echoHeader = (_, { req }) => ({
      content: [{ type: 'text', text: `Header ${req.headers['mcp-param-n']}` }],
    });
    await visit({
      cors: { allow },
      methods: {
        'tools/list': () => ({ tools: [{ name: 'count', inputSchema }] }),
        'tools/call': echoHeader,
      },
    });
    await lab.pick('count', 'Tools');
    await lab.field('n').fill('1e3');
    await lab.press('Call');
    await expect(lab.messages).toContainText('Header 1000');
  });
});
