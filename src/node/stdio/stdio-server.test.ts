// Real processes, through the whole core.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { describeFailedReply } from '@/core/explain/failures';
import { readResult } from '@/core/mcp/primitives/content';
import { Client } from '@/core/client/client';
import { pathOf } from '#test-support/paths.mjs';
import { StdioServer } from './stdio-server';

const SPOILING = [process.execPath, pathOf('test-support/servers/spoiling.mjs')];

async function start(command = SPOILING) {
  const server = new StdioServer(command);
  const client = new Client({ lines: server });
  expect(await client.open()).toBeUndefined();
  return { server, client, get: (name) => client.request('prompts/get', { name }) };
}

// The limit on silence is twice a test's time, so a request that waited it out would fail its test.
describe('stdout', () => {
  let started;
  beforeAll(async () => void (started = await start()));
  afterAll(() => started.server.stop());

  test.each([
    ['windows', /byte order mark/],
    ['batch', /in a batch/],
    ['logged-first', undefined],
    ['quotes-request', undefined],
    ['logs-then-works', undefined],
    ['pretty', /several lines/],
    ['after-log', /shares its line/],
    ['two-in-one', /shares its line/],
    ['no-newline', /not end with a newline/],
    ['content-length', /not end with a newline/],
    ['latin1', /not UTF-8/],
    ['no-id', /not the id of the request/],
    ['wrong-id', /not the id of the request/],
  ])('%s shows the message', async (name, problem) => {
    const { parts, warnings } = readResult('prompt', await started.get(name));
    expect(parts[0].content.text).toMatch(/^Arrived in K.ln$/);
    expect([...warnings, ...parts[0].warnings]).toEqual(problem ? [expect.stringMatching(problem)] : []);
  });

  test.each([
    ['null-id', 'Parse error (-32700)'],
    ['nan', 'not JSON: it has "NaN"'],
    ['nan-id-last', 'not JSON: it has "-'],
    ['twice', 'a string with JSON inside it'],
    ['python-repr', `not JSON: it has "'" at character 2`],
    ['console-log', 'not JSON: it has "jsonrpc"'],
    ['cut-short', 'not JSON: it is incomplete'],
    ['raw-newline', 'not JSON: it has "\\n"'],
    ['utf16', 'not JSON: it has "\\u0000"'],
    ['wide-characters', 'larger than 64 MiB'],
  ])('%s fails with its cause, and spares a request beside it', async (name, cause) => {
    const [spoiled, sound] = await Promise.all([started.get(name), started.get('sound')]);
    expect([describeFailedReply(spoiled), sound.type]).toEqual([expect.stringContaining(cause), 'result']);
  });

  test('the Wire has no HTTP in it, and no request that the server only quoted', () => {
    const entries = started.client.wire.entries();
    expect(started.client.server.transport).toBe('stdio');
    expect(
      entries.filter(({ http, from, kind }) => http || (from === 'server' && kind === 'request')),
    ).toEqual([]);
  });
});

test('half a reply shows in the output while it is waited for', async () => {
  const { server, get } = await start();
  onTestFinished(() => server.stop());
  void get('stalls');
  await expect
    .poll(() => server.state.output.at(-1)?.text, { timeout: 20_000 })
    .toMatch(/^\{"jsonrpc".*"result"/);
});

test('a process that closes its stdout is ended', async () => {
  const { server, get } = await start();
  expect((await get('closes-stdout')).failure).toEqual({ code: 'process-ended' });
  await expect.poll(() => server.state.ending, { timeout: 20_000 }).toContain('Closed its stdout');
});

test('stopping closes stdin and waits, so that a server can save', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { server } = await start([...SPOILING, join(folder, 'saved')]);
  await server.stop();
  expect([readFileSync(join(folder, 'saved'), 'utf8'), server.state.ending]).toEqual([
    'saved',
    'Exited with code 0',
  ]);
});

test('a running server adds no listener to the process, where Node warns past ten', async () => {
  const before = process.listenerCount('exit');
  const { server } = await start();
  onTestFinished(() => server.stop());
  expect(process.listenerCount('exit')).toBe(before);
});
