// A key that a server is given reaches nothing that the page shows of it or exports.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';

const [KEY, SECOND_KEY] = ['tide-7Hq2/mZ+9=', 'moon-4Rt8/kB+3='];
const NAMED = '{{secret:API_KEY}}/{{secret:SECOND_KEY}}';
const SERVER = [process.execPath, pathOf('e2e/servers/echoes-key.mjs')];
const SHELL = { PATH: process.env.PATH };

function write(name, contents) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const path = test.info().outputPath(name);
  writeFileSync(path, contents);
  return path;
}
const read = (path) => readFileSync(path, 'utf8');
/** Each gives the server its two keys in two ways. It returns the words that name the server, and what the shell has. */
const WAYS = {
  'env and envFile'() {
    const [command, ...args] = SERVER;
    const tides = {
      command,
      args,
      env: { API_KEY: KEY },
      envFile: write('.env', `SECOND_KEY=${SECOND_KEY}\n`),
    };
    return [['--config', write('mcp.json', JSON.stringify({ mcpServers: { tides } })), '--server', 'tides']];
  },
  '--api-key and the shell': () => [['--', ...SERVER, '--api-key', KEY], { SECOND_KEY }],
};

for (const [way, give] of Object.entries(WAYS)) {
  test(`keys in ${way} reach neither the top bar nor an export`, async ({ lab, page, command }) => {
    const [server, env] = give();
    const { link, origin, token } = await command(server, {
      env: { ...SHELL, ...env, OTHER_TOKEN: 'not-for-the-page' },
    });
    await page.goto(link);
    await lab.pick('tide', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText(`${KEY}/${SECOND_KEY}`);
    await expect(lab.address).toHaveValue(/echoes-key/);
    const texts = [await lab.address.inputValue()];
    const keep = async (button) => texts.push((await lab.saved(button)).bytes.toString());

    await lab.press('Save as a case');
    await lab.press('Save');
    await lab.press('Done');
    await lab.press('Show this exchange');
    await keep(await lab.reviewed('Export the log'));
    await lab.press('Cases');
    await lab.press('Run all cases');
    await lab.press('Call and run');
    await expect(page.getByText('1 passed, 0 failed.')).toBeVisible();
    await keep(lab.button('Export cases'));
    await lab.press('Changes');
    await keep(await lab.reviewed('Save a snapshot'));
    await lab.press('Your work');
    await keep(lab.button('Export', lab.dialog));

    expect(texts.slice(1).filter((text) => !text.includes(NAMED))).toEqual([]);
    const kept = texts.join() + (await page.evaluate(() => JSON.stringify(localStorage)));
    for (const key of [KEY, SECOND_KEY]) expect(kept).not.toContain(key);
    const told = await fetch(`${origin}/launch`, { headers: { 'Mcp-Lab-Token': token } });
    expect(await told.text()).not.toContain('not-for-the-page');
  });
}

test('keys in --api-key and the shell are left out of a recording’s export', async ({ lab, page }) => {
  const [server, env] = WAYS['--api-key and the shell']();
  const file = write('host.jsonl', '');
  await runCommand(['call', 'tide', '--', process.execPath, COMMAND, 'record', file, ...server], {
    env: { ...SHELL, ...env, OTHER_TOKEN: 'not-for-the-file' },
  });
  expect(read(file)).not.toContain('not-for-the-file');
  await lab.open('#/recording');
  await page.getByLabel('Open a recording').setInputFiles(file);
  const log = (await lab.saved(await lab.reviewed('Export the log'))).bytes.toString();
  expect(log).toContain(`/v1/${NAMED}/tides`);
  for (const key of [KEY, SECOND_KEY]) expect(log).not.toContain(key);
});
