import { embed, say, showing } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

const nested = (depth) =>
  embed({
    uri: `deep://${depth}`,
    mimeType: 'application/json',
    text: '['.repeat(depth) + ']'.repeat(depth),
  });

test('the page outlasts a server that passes its limits', async ({ lab, page, visit }) => {
  await page.clock.install();

  await test.step('deep-json is shown as text with a note, and a tree goes 200 levels deep', async () => {
    await visit('deep-json');
    await lab.get('show');
    await expect(lab.messages).toContainText(/deeper than 200 levels.*\[\[\[\[/);
    await visit({ methods: showing(() => ({ messages: [nested(200), nested(201)] })) });
    await expect(lab.header).toContainText('custom');
    await lab.get('show');
    await expect(lab.messages).toContainText(['[ 1 item ]', 'deeper than 200 levels']);
  });

  for (const type of ['text/event-stream', 'application/json']) {
    await test.step(`an endless ${type} body is cut off at 64 MiB, and the next request works`, async () => {
      let calls = 0;
      const get = (_, { res }) => {
        if (calls++ > 0) return { messages: [say('Fine.')] };
        const pour = (error) => error || res.write('x'.repeat(2 ** 20), pour);
        res.writeHead(200, { 'content-type': type }).write('data: ', pour);
        return new Promise(() => {});
      };
      await visit({ methods: showing(get) });
      await lab.get('show');
      await expect(lab.alert).toContainText('larger than 64 MiB');
      await lab.press('Get');
      await expect(lab.messages).toContainText('Fine.');
    });
  }

  await test.step('a flood past the wire log’s cap says how many entries went', async () => {
    await visit('flood', '?n=51000');
    await lab.get('show');
    await expect(lab.messages).toContainText('Flood over.');
    await expect(lab.wire).toContainText(/50,000 entries · the oldest 1,00\d are gone/);
    expect(await lab.traffic.count()).toBeLessThan(60);
  });

  await test.step('progress resets the silence timer', async () => {
    let report;
    const get = ({ _meta: { progressToken } }, { notify }) => {
      report = (progress) => notify('notifications/progress', { progressToken, progress, total: 9 });
      return new Promise(() => {});
    };
    await visit({ methods: showing(get) });
    await lab.get('show');
    await expect.poll(() => report).toBeDefined();
    for (const step of [1, 2, 3]) {
      await page.clock.fastForward(30_000);
      report(step);
      await expect(lab.result).toContainText(`${step} of 9`);
    }
    await page.clock.fastForward(60_000);
    await expect(lab.alert).toContainText('silent for 60 s');
  });

  await test.step('a viewer that fails takes down only its own message', async () => {
    await page.route('**/markdown-viewer-*.js', (route) => route.abort());
    await visit({
      methods: showing(() => ({
        messages: [
          say('Prose'),
          embed({ uri: 'a://b', mimeType: 'application/json', text: '{"still":"here"}' }),
        ],
      })),
    });
    await lab.get('show');
    await lab.result.getByRole('switch', { name: 'Markdown' }).click();
    await expect(lab.messages).toContainText(['could not be shown', 'still: "here"']);
  });
});
