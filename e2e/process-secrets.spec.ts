// A key that a server is given reaches nothing that the page shows of it or exports.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { KEY, SHELL, WAYS } from './support/given-key.mjs';
import { COMMAND, runCommand } from './support/processes.mjs';

function write(name, contents) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const path = test.info().outputPath(name);
  writeFileSync(path, contents);
  return path;
}
const read = (path) => readFileSync(path, 'utf8');
for (const [way, give] of Object.entries(WAYS)) {
  test(`a key in ${way} reaches neither the top bar nor an export`, async ({ lab, page, command }) => {
    const [server, env] = give(KEY, write);
    const { link, origin, token } = await command(server, {
      env: { ...SHELL, ...env, OTHER_TOKEN: 'not-for-the-page' },
    });
    await page.goto(link);
    await lab.pick('tide', 'Tools');
    await lab.press('Call');
    await expect(lab.result).toContainText(KEY);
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

    expect(texts.slice(1).filter((text) => !text.includes('{{secret:API_KEY}}'))).toEqual([]);
    expect(texts.join() + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain(KEY);
    const told = await fetch(`${origin}/launch`, { headers: { 'Mcp-Lab-Token': token } });
    expect(await told.text()).not.toContain('not-for-the-page');
  });
}

for (const way of ['the shell', '--api-key'])
  test(`a key in ${way} is left out of a recording’s export`, async ({ lab, page }) => {
    const [server, env] = WAYS[way](KEY);
    const file = write('host.jsonl', '');
    await runCommand(['call', 'tide', '--', process.execPath, COMMAND, 'record', file, ...server], {
      env: { ...SHELL, ...env, OTHER_TOKEN: 'not-for-the-file' },
    });
    expect(read(file)).not.toContain('not-for-the-file');
    await lab.open('#/recording');
    await page.getByLabel('Open a recording').setInputFiles(file);
    const log = (await lab.saved(await lab.reviewed('Export the log'))).bytes.toString();
    expect(log).toContain('/v1/{{secret:API_KEY}}/tides');
    expect(log).not.toContain(KEY);
  });
