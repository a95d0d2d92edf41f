// Which environment variables the command's children get.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { pathOf } from '../test-support/paths.mjs';
import { runCommand } from './support/processes.mjs';

const SHELL = {
  PATH: process.env.PATH,
  HOME: '/home/someone',
  https_proxy: 'http://127.0.0.1:9',
  SSL_CERT_DIR: '/certificates',
  CLOUD_PASSWORD: 'from-the-shell',
  WANTED: 'wanted',
  MCP_LAB_CLIENT_SECRET: 'client-secret',
  MCP_LAB_MODEL_KEY: 'model-key',
};
const { MCP_LAB_CLIENT_SECRET: _secret, MCP_LAB_MODEL_KEY: _key, ...FULL } = SHELL;
const { CLOUD_PASSWORD: _password, WANTED: _wanted, ...SHORT } = FULL;

function write(name, text, options) {
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(test.info().outputPath(name), text, options);
  return test.info().outputPath(name);
}
const run = (...args) => runCommand(args, { env: SHELL });
const saving = () =>
  `require('node:fs').writeFileSync(${JSON.stringify(test.info().outputPath('seen'))}, JSON.stringify(process.env));`;
// macOS adds a variable of its own to every process.
const seen = () =>
  JSON.parse(readFileSync(test.info().outputPath('seen'), 'utf8'), (name, value) =>
    name.startsWith('__CF') ? undefined : value,
  );
const server = (kind) => [
  process.execPath,
  '--require',
  write('save.cjs', saving()),
  pathOf('e2e/servers/stdio.mjs'),
  kind,
];
function configured(kind, entry) {
  const [command, ...args] = server(kind);
  const file = write('mcp.json', JSON.stringify({ mcpServers: { one: { command, args, ...entry } } }));
  return ['--config', file, '--server', 'one'];
}

test('a configured server gets the short list, its envFile, its env and -e, in that order', async () => {
  const envFile = write('.env', 'A=file\nB=file\nC=file\n');
  const entry = { envFile, env: { B: 'env', C: 'env', D: '${FILLED}' } };
  const added = ['-e', 'C=a=b', '--env', 'WANTED', '-e', 'EMPTY=', '-e', 'FILLED=1'];
  expect((await run('list', ...configured('legacy', entry), ...added)).code).toBe(0);
  expect(seen()).toEqual({
    ...SHORT,
    A: 'file',
    B: 'env',
    C: 'a=b',
    D: '1',
    FILLED: '1',
    WANTED: 'wanted',
    EMPTY: '',
  });
});

test('a command after -- keeps the environment, without MCP Lab’s secrets, also under record', async () => {
  expect((await run('list', '-e', 'MORE=1', '--', ...server('legacy'))).code).toBe(0);
  expect(seen()).toEqual({ ...FULL, MORE: '1' });
  expect((await run('record', test.info().outputPath('r.jsonl'), '--', ...server('crashes'))).code).toBe(7);
  expect(seen()).toEqual(FULL);
});

test('only a failed start with the short list mentions -e', async () => {
  expect((await run('list', ...configured('crashes'))).stderr).toMatch(/code 7.*-e NAME.*\n.*no database/);
  expect((await run('list', '--', ...server('crashes'))).stderr).toContain('code 7. Its last output');
  expect((await run('get', 'quit', ...configured('legacy'))).stderr).toContain('code 3. Its last output');
});

test('a configured server that stays silent as it starts gets the mention of -e too', async () => {
  const silent = configured('legacy', { args: ['--eval', 'process.stdin.resume()'] });
  expect((await run('list', ...silent, '--timeout', '0.1', '--max-time', '0.2')).stderr).toContain('-e NAME');
});

test('a variable that cannot be passed is refused, and no value is repeated', async () => {
  for (const [args, cause] of [
    [['-e', 'UNSET', '--', 'node'], 'not set'],
    [['-e', 'KEY =model-key', '--', 'node'], 'NAME=VALUE'],
    [['-e', 'MCP_LAB_MODEL_KEY', '--', 'node'], 'own secret'],
    [configured('legacy', { env: { KEY: '${MCP_LAB_MODEL_KEY}' } }), 'own secret'],
    [['builtin:helpdesk', '-e', 'WANTED'], 'for a stdio server'],
  ]) {
    const { code, stderr } = await run('list', ...args);
    expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).not.toContain('model-key');
  }
});

test('course verify gives Python the short list and -e, and mentions -e when it does not start', async () => {
  const python = write('python.cjs', `#!${process.execPath}\n${saving()} process.exit(4);`, { mode: 0o755 });
  const blocks = [
    // Only the given Python runs code for mcp 1.x.
    ...['exercise', 'solution'].map((kind) => `python ${kind}\nfrom mcp.server.fastmcp import FastMCP`),
    'yaml check\nsteps: [{ should: List, send: tools/list, text: knock, hint: Add a tool. }]',
  ];
  const course = write('course.md', ['# Door', ...blocks.map((text) => `~~~${text}\n~~~`)].join('\n\n'));
  const { stdout } = await run('course', 'verify', course, '--python', python, '-e', 'WANTED');
  expect(stdout).toMatch(/code 4.*-e NAME/);
  expect(seen()).toEqual({ ...SHORT, WANTED: 'wanted' });
});
