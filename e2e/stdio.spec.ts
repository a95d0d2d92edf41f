import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { projectIn } from './support/project.mjs';

const stdio = (kind) => ['--', process.execPath, pathOf('e2e/servers/stdio.mjs'), kind];
const processOf = (page) => page.getByRole('region', { name: 'Process' });

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

for (const [kind, version] of [
  ['modern', '2026-07-28'],
  ['legacy', '2025-06-18'],
]) {
  test(`a ${kind} process shows its output and exit code, restarts, and ends with the command`, async ({
    lab,
    page,
    command,
  }) => {
    const { link, stop } = await command(stdio(kind), { env: { ...process.env, GREETING: 'inherited' } });
    await page.goto(link);
    await expect(lab.header).toContainText(`${kind} · ${version}`);
    await expect(processOf(page)).toContainText(/stderr: pid \d+, greeting inherited/);
    await expect(processOf(page)).toContainText('stdout, not JSON-RPC: Starting up…');
    const pid = async () => Number(/pid (\d+)/.exec(await processOf(page).innerText())?.[1]);
    const first = await pid();
    await lab.get('quit');
    await expect(processOf(page)).toContainText('Exited with code 3');
    await lab.press('Restart');
    await expect(processOf(page)).toContainText(new RegExp(`Running.*pid (?!${first},)\\d+`));
    await lab.get('hello');
    await expect(lab.messages).toContainText('Hello');

    if (kind === 'modern')
      await test.step('the running process stays in the menu after everything is erased', async () => {
        await expect(processOf(page)).toBeVisible();
        await lab.press('Your work');
        await lab.press('Erase everything');
        await Promise.all([page.waitForEvent('load'), lab.press('Erase it all')]);
        await expect(lab.option('summarize')).toBeVisible();
        await lab.chooseServer('From the command line');
        await expect(processOf(page)).toBeVisible();
      });

    await expect(processOf(page)).toContainText(/pid \d+/);
    const second = await pid();
    expect(isAlive(second)).toBe(true);
    await stop();
    expect(isAlive(second)).toBe(false);
  });
}

test('processes that misbehave', async ({ lab, page, command }) => {
  const node = (file, ...args) => ({ command: process.execPath, args: [pathOf(file), ...args] });
  const odd = ['dies-on-discover', 'ignores-discover'];
  const mcpServers = {
    absent: { command: 'no-such-program' },
    spoiling: node('test-support/servers/spoiling.mjs'),
    ...Object.fromEntries(odd.map((kind) => [kind, node('e2e/servers/stdio.mjs', kind)])),
  };
  const { path } = projectIn(test.info().outputPath('project'), { 'mcp.json': { mcpServers } });
  await page.clock.install();
  await page.goto((await command(['--config', path('mcp.json'), ...stdio('crashes')])).link);

  await test.step('a process that cannot run says why', async () => {
    await expect(processOf(page)).toContainText(/Exited with code 7.*Error: no database/);
    await expect(lab.alert).toContainText('process has ended');
    await lab.chooseServer(/^absent/);
    await expect(processOf(page)).toContainText('no-such-program was not found');

    // Each command line has an address of its own, and so its own stored work.
    const { link } = await command(stdio('legacy'));
    await lab.connect(/stdio:\w+/.exec(decodeURIComponent(link))[0]);
    await expect(lab.alert).toContainText('not the one running now');
  });

  for (const kind of odd)
    await test.step(`a server that ${kind.replaceAll('-', ' ')} connects, and long integers reach it`, async () => {
      await lab.chooseServer(new RegExp(`^${kind}`));
      if (kind === 'ignores-discover') {
        await expect(processOf(page)).toContainText(/ignores-discover.*Starting up…/s);
        await expect(lab.traffic.first()).toContainText('server/discover');
        // Past the time that a process gets to answer it.
        await page.clock.fastForward(10_000);
      }
      await expect(lab.header).toContainText(`${kind} · 2025-06-18`);
      await page.goto(`${page.url()}&prompt=hello&args=${encodeURIComponent('{"n":12345678901234567890}')}`);
      await lab.press('Get');
      await expect(lab.messages).toContainText('"n":12345678901234567890');
      await expect(processOf(page)).toContainText('{"level":"info"');
    });

  await test.step('a process is shown as stdio, with each problem in its stdout', async () => {
    await lab.chooseServer(/^spoiling/);
    await expect(page.getByRole('region', { name: 'Overview' })).toContainText(
      /Transportstdio.*Opened withinitialize/,
    );
    await lab.get('latin1');
    await expect(lab.messages).toContainText(/not UTF-8.*Arrived in K\uFFFDln/s);
    await lab.get('nan');
    await expect(lab.alert).toContainText(/not JSON: it has "NaN".*"mean":NaN/s);
    await lab.press('Show this exchange');
    await expect(lab.wire.getByRole('group', { name: 'Entry' })).toContainText('"mean":NaN');
    await expect(lab.wire).not.toContainText(/POST|HTTP/);
  });
});
