// The page and the terminal declare the same capabilities, so a server shows both the same interface.
import { writeFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { EVERYTHING, runCommand } from './support/processes.mjs';

const SERVER = ['--', process.execPath, EVERYTHING, 'stdio'];

test('a snapshot from the page is the one that the terminal takes', async ({ lab, page, command }) => {
  await page.goto((await command(SERVER)).link);
  await lab.press('Changes');
  const { bytes } = await lab.saved(lab.button('Save a snapshot'));
  expect((await runCommand(['snapshot', ...SERVER])).stdout).toBe(bytes.toString());
  const path = test.info().outputPath('page.json');
  writeFileSync(path, bytes);
  const { code, stdout } = await runCommand(['diff', path, '--json', ...SERVER]);
  expect([code, JSON.parse(stdout).changes]).toEqual([0, []]);
});
