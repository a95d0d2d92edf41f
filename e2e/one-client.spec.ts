// The page and the terminal declare the same capabilities, so a server shows both the same interface.
import { writeFileSync } from 'node:fs';
import { startAsking } from '../test-support/servers/asking.mjs';
import { expect, test } from './support/fixtures';
import { EVERYTHING, runCommand } from './support/processes.mjs';

const SERVER = ['--', process.execPath, EVERYTHING, 'stdio'];

test('the terminal lists the tools that need a client to take questions', async () => {
  const { tools } = JSON.parse((await runCommand(['list', '--json', ...SERVER])).stdout);
  expect(tools).toHaveLength(16);
  expect(tools.map(({ name }) => name)).toContain('trigger-elicitation-request');
});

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

test('the terminal declines a question in either era, and says so on stderr', async ({ own }) => {
  const { url } = await own(startAsking());
  expect(await runCommand(['call', url, 'form'])).toMatchObject({
    stdout: '{"action":"decline"}',
    stderr: expect.stringContaining('The server asked “How many?”, and MCP Lab declined.'),
  });
  expect(await runCommand(['call', 'trigger-elicitation-request', ...SERVER])).toMatchObject({
    stdout: expect.stringContaining('declined'),
    stderr: expect.stringContaining('and MCP Lab declined.'),
  });
  expect(await runCommand(['call', url, 'sampling'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('asked for a model’s reply (sampling), and MCP Lab declined.'),
  });
});
