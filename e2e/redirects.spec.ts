import { answering, methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

async function connectWithKey(lab, url) {
  await lab.address.fill(url);
  await lab.press('Server settings');
  await lab.press('Add a header');
  await lab.page.getByLabel('Header name').fill('X-Api-Key');
  await lab.page.getByLabel('Header value').fill('hush-key');
  await lab.press('Save and connect');
}

test('a redirect of a request that has a key', async ({ lab, serve }) => {
  await lab.open();

  await test.step('a key goes to another origin only after a yes', async () => {
    const far = await serve('plain');
    const near = await serve({
      intercept: answering(({ req }) => req.method !== 'OPTIONS', 307, { location: far.url }),
      methods: {},
    });
    const keysSeen = () => new Set(far.state.received.map(({ headers }) => headers['x-api-key']));
    await connectWithKey(lab, near.url);
    await expect(lab.dialog).toContainText(new RegExp(`on to ${far.origin}.*x-api-key`, 's'));
    await lab.expectAccessible();
    await lab.press('Go on without them');
    await expect(lab.option('echo')).toBeVisible();
    expect(keysSeen()).toEqual(new Set([undefined]));

    await lab.press('Connect');
    await lab.press('Send them there');
    await lab.get('echo', { text: 'hi' });
    await expect(lab.messages).toContainText('echo got');
    expect(far.received('prompts/get')[0].headers['x-api-key']).toBe('hush-key');
  });

  await test.step('a redirect within the origin needs no question, even where the key is checked first', async () => {
    const keyFirst = ({ req, res, url }) => {
      if (req.method === 'OPTIONS') return false;
      if (!req.headers['x-api-key']) return res.writeHead(401).end();
      return url.pathname.endsWith('/mcp') && res.writeHead(307, { location: '/custom/mcp/' }).end();
    };
    for (const scenario of ['slash-redirect', { intercept: keyFirst, methods: methods() }]) {
      const server = await serve(scenario);
      await connectWithKey(lab, server.url);
      await expect.poll(() => server.received('prompts/list')[0]?.headers['x-api-key']).toBe('hush-key');
      await expect(lab.option('echo')).toBeVisible();
    }
  });
});
