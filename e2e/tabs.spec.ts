// Many tabs of one `mcp-lab`. A browser gives all of them together six HTTP connections to each origin.
import { expect, test } from './support/fixtures';
import { Lab } from './support/lab';
import { pathOf } from '../test-support/paths.mjs';

/** Past the browser's six for each kind of server, and 21 in all. */
const TABS_EACH = 7;

// A small window has less to draw.
test.use({ viewport: { width: 390, height: 500 } });

test('21 tabs work: on a process, through the relay, and directly', async ({ context, serve, command }) => {
  test.slow();
  const [relayed, direct] = [await serve('no-cors'), await serve('legacy-only')];
  const { link } = await command(['--', process.execPath, pathOf('e2e/servers/stdio.mjs'), 'modern']);
  for (const server of [undefined, relayed, direct]) {
    const prompt = server ? 'echo' : 'hello';
    let lab;
    for (let count = 0; count < TABS_EACH; count++) {
      const address = lab?.page.url();
      lab = new Lab(await context.newPage());
      await lab.page.goto(address ?? link);
      if (server && !address) {
        await expect(lab.option('hello')).toBeVisible();
        await lab.connect(server.url);
      }
      await expect(lab.option(prompt)).toBeVisible();
    }
    if (server) await expect.poll(() => server.state.streams.size).toBe(TABS_EACH);
    await lab.get(prompt, server && { text: 'Hello' });
    await expect(lab.messages).toContainText('Hello');
  }
});
