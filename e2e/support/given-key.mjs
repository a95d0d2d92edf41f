// The ways in which a stdio server is given a key. `write(name, contents)` writes a file and returns its path.
import { pathOf } from '../../test-support/paths.mjs';

export const KEY = 'tide-7Hq2/mZ+9=';
export const SERVER = [process.execPath, pathOf('e2e/servers/echoes-key.mjs')];
export const SHELL = { PATH: process.env.PATH };

export const configured = (write, entry) => [
  '--config',
  write(
    'mcp.json',
    JSON.stringify({ mcpServers: { tides: { command: SERVER[0], args: [SERVER[1]], ...entry } } }),
  ),
  '--server',
  'tides',
];

/** Each gives the words that name the server, and what the shell has. */
export const WAYS = {
  env: (key, write) => [configured(write, { env: { API_KEY: key } })],
  envFile: (key, write) => [configured(write, { envFile: write('.env', `API_KEY=${key}\n`) })],
  'the shell': (key) => [['--', ...SERVER], { API_KEY: key }],
  '--api-key': (key) => [['--', ...SERVER, '--api-key', key]],
};
