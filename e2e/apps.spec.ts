import { readFileSync } from 'node:fs';
import { pathOf } from '../test-support/paths.mjs';
import { requests, says } from '../test-support/servers/model.mjs';
import { withApps } from './servers/apps.mjs';
import { listen } from './servers/listen.mjs';
import { App } from './support/app';
import { expect, test } from './support/chat';

const lastHeard = (app, name) =>
  app.run(
    (method) => window.heard.findLast((one) => one.method === method)?.params,
    `ui/notifications/${name}`,
  );

test('an App in the explorer and in Chat', async ({ lab, chat, page, serve, visit, endpoint, own }) => {
  await test.step('an App gets its input, result, theme and size, and acts only with approval', async () => {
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
    expect(await app.ask('ui/request-display-mode', { mode: 'fullscreen' })).toEqual({ mode: 'fullscreen' });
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

    const refresh = () => app.ask('tools/call', { name: 'refresh', arguments: { city: 'Lima' } });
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
    const other = app.ask('tools/call', { name: 'weather' });
    expect(await answering(other, 'Refuse', 'weather')).toMatchObject({ code: -32000 });
    await lab.press('Close the App');
    await lab.press('Show the App');
    await expect(app.frame.getByRole('status')).toContainText('Oslo');
    await answering(refresh(), 'Refuse', 'refresh');
    expect(server.received('tools/call')).toHaveLength(4);

    const site = await own(listen());
    const link = () => app.ask('ui/open-link', { url: `${site.origin}/map` });
    expect(await answering(link(), 'Refuse', '/map')).toEqual({ isError: true });
    expect(site.paths).toEqual([]);
    const opening = page.context().waitForEvent('page');
    await answering(link(), 'Approve', '/map');
    const tab = await opening;
    await expect(tab.getByText('reached')).toBeVisible();
    expect(await tab.evaluate(() => window.opener)).toBeNull();
    await tab.close();
    const say = (text) => app.ask('ui/message', { role: 'user', content: [{ type: 'text', text }] });
    await answering(say('Sell it all'), 'Refuse', 'Sell it all');
    await answering(say('Plan a trip'), 'Approve', 'Plan a trip');

    await lab.wire.getByRole('combobox').selectOption('Apps');
    await expect(lab.traffic.filter({ hasText: 'ui/message' })).toHaveCount(2);
    await expect(lab.traffic.filter({ hasNotText: /^App / })).toHaveCount(0);
    await page.getByRole('link', { name: 'Chat' }).click();
    await expect(chat.log).toContainText('Plan a trip');
    await expect(chat.log).not.toContainText('Sell it all');
  });

  await test.step('in Chat an App stays while the log grows, and its message goes to the model', async () => {
    await page.emulateMedia({ colorScheme: 'light' });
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
    const saying = app.ask('ui/message', {
      role: 'user',
      content: [{ type: 'text', text: 'What to wear?' }],
    });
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
});

test('the playground', async ({ lab, page }) => {
  await test.step('a learner’s code runs in a worker, which has no WebRTC and cannot make a frame', async () => {
    await lab.open('#/playground');
    await lab.pasteInEditor(
      `const scope = (0, eval)('this');
console.error('Found: ' + ['RTCPeerConnection', 'webkitRTCPeerConnection', 'document', 'WorkerGlobalScope'].filter((name) => name in scope).join() + '.');`,
    );
    await expect(page.getByText('Found: WorkerGlobalScope.').first()).toBeVisible();
  });

  await test.step('the playground’s starter has an App, which a change to the code redraws', async () => {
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
});
