// Entries of a configuration that share a command each keep their own work. The other orders and
// projects are in src/web/stores/servers/offered-servers.test.ts.
import { realpathSync } from 'node:fs';
import { environments, storedAddress } from '../test-support/config-entries.mjs';
import { expect, test } from './support/fixtures';
import { freePort } from './support/processes.mjs';
import { projectIn } from './support/project.mjs';

test('work stays with its entry when the other is moved or removed', async ({ lab, page, command }) => {
  const { path, write } = projectIn(test.info().outputPath('project'));
  const port = ['--port', String(await freePort())];
  async function start(config, server) {
    write('mcp.json', config);
    const started = await command(['--config', path('mcp.json'), '--server', server], { port });
    // On the page's origin, but not the page.
    await page.goto(`${started.origin}/icon.svg`);
    return started;
  }
  async function expectWork({ link }, who, server) {
    await page.goto(link);
    await lab.pick('greet');
    await expect(lab.field('who')).toHaveValue(who);
    await lab.press('Get');
    await expect(lab.messages).toContainText(`Hello, ${who} ${server}`);
  }

  const first = await start(environments('production'), 'production');
  const args = [realpathSync(path('server.mjs'))];
  await page.evaluate(
    (all) => {
      const set = (key, data) => localStorage.setItem(`mcp-lab:${key}`, JSON.stringify({ version: 1, data }));
      for (const [address, name, who] of all) {
        set(`server:${address}`, { name, connectedAt: 1 });
        set(`draft:${JSON.stringify([address, 'prompt', 'greet'])}`, JSON.stringify({ who }));
      }
    },
    [
      [storedAddress(args), 'staging', 's'],
      [storedAddress(args, 'production'), 'production', 'p'],
    ],
  );
  await expectWork(first, 'p', 'production');
  await first.stop();
  await expectWork(await start(environments('production', 'staging'), 'staging'), 's', 'staging');
});
