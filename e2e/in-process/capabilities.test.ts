// The terminal says that it takes questions, and declines those that it has no answer for.
import { expect, test } from 'vitest';
import { startAsking } from '../../test-support/servers/asking.mjs';
import { EVERYTHING } from '../support/processes.mjs';
import { own, runInProcess } from './support';

const SERVER = ['--', process.execPath, EVERYTHING, 'stdio'];

test('the terminal lists the tools that need a client to take questions', async () => {
  const { tools } = JSON.parse((await runInProcess(['list', '--json', ...SERVER])).stdout);
  expect(tools).toHaveLength(16);
  expect(tools.map(({ name }) => name)).toContain('trigger-elicitation-request');
});

test('the terminal declines a question in either era, and says so on stderr', async () => {
  const { url } = await own(startAsking());
  expect(await runInProcess(['call', url, 'form'])).toMatchObject({
    stdout: '{"action":"decline"}',
    stderr: expect.stringContaining('The server asked “How many?”, and MCP Lab declined.'),
  });
  expect(await runInProcess(['call', 'trigger-elicitation-request', ...SERVER])).toMatchObject({
    stdout: expect.stringContaining('declined'),
    stderr: expect.stringContaining('and MCP Lab declined.'),
  });
  expect(await runInProcess(['call', url, 'sampling'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('asked for a model’s reply (sampling), and MCP Lab declined.'),
  });
});
