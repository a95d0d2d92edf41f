import { expect, test } from '../support/fixtures';
import { addOwnCourse, openOwnLesson, run, runScript } from '../support/own-course';
import { pathOf } from '../../test-support/paths.mjs';
import { serveSite } from '../support/site.mjs';

test('the line that a lesson shows starts the command from the teacher’s host', async ({
  page,
  own,
}, testInfo) => {
  const folder = testInfo.outputPath('site');
  await runScript('write-site', folder);
  await expect(runScript('write-site', folder)).rejects.toThrow('is not an empty folder');
  const { url } = await own(serveSite(addOwnCourse(folder)));
  await page.goto(`${url}#/learn`);
  await openOwnLesson(page);
  const shown = page.locator('.lesson .live').filter({ hasText: '-- node server.js' });
  const [, tarball] = /^npx (\S+) -- node server\.js$/.exec((await shown.innerText()).trim());
  expect(tarball).toContain(`${url}mcp-lab-`);

  const env = { ...process.env, npm_config_cache: testInfo.outputPath('npm'), npm_config_yes: 'true' };
  const quiet = {
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    npm_config_noproxy: '127.0.0.1',
  };
  const server = [process.execPath, pathOf('e2e/servers/stdio.mjs'), 'modern'];
  const { stdout } = await run('npx', [tarball, 'list', '--json', '--', ...server], {
    cwd: folder,
    env: { ...env, ...quiet },
  });
  expect(JSON.parse(stdout).prompts.length).toBeGreaterThan(0);
});
