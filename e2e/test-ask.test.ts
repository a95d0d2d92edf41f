// `mcp-lab test` with cases that ask, on the scripted endpoint.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fails, MODELS, requests, says, serveModel } from '../test-support/servers/model.mjs';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, EVERYTHING, runCommand } from './support/processes.mjs';

const KEY = 'key-of-the-model-81723';
const SAMPLE = JSON.parse(readFileSync(pathOf('e2e/stored/cases-3-ask.json'), 'utf8')).cases;
const [FINDS] = SAMPLE;
const ADDS = { name: 'Adds', tool: 'add_numbers', arguments: { a: 5, b: 2 }, expect: [{ text: '7' }] };
const lookUp = (id) => requests(['look_up_order', JSON.stringify({ order_id: id })]);
const always = (reply) => Array(500).fill(reply);

async function testing(cases, script, key = KEY) {
  const endpoint = await serveModel(script, { key: KEY });
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-ask-'));
  onTestFinished(async () => {
    await endpoint.close();
    rmSync(folder, { recursive: true });
  });
  const [path, xml] = ['cases.json', 'report.xml'].map((name) => join(folder, name));
  writeFileSync(path, JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases }));
  const options = { env: { HOME: folder, MCP_LAB_MODEL_KEY: key } };
  const words = ['test', path, 'builtin:helpdesk', '--junit', xml];
  const model = ['--model', endpoint.url, '--model-name', MODELS[0]];
  return {
    path,
    received: endpoint.received,
    junit: () => readFileSync(xml, 'utf8'),
    run: (...args) => runCommand([...words, ...model, ...args], options),
    runOn: (server) => runCommand(['test', path, ...model, ...server], options),
    runBare: (...args) => runCommand([...words, ...args], options),
    start: () => spawn(process.execPath, [COMMAND, ...words, ...model], options),
  };
}

test('the stored sample runs, and --json keeps each conversation', async () => {
  let found = 0;
  const reply = (res, body) => {
    const { role, content } = body.messages.at(-1);
    if (role === 'tool') return says('An Office Chair.')(res, body);
    if (content.includes('OK')) return says('OK\n')(res, body);
    const isWrong = content.includes('A-1001') && found++ === 0;
    return (isWrong ? says('No idea.') : lookUp(/A-\d+/.exec(content)[0]))(res, body);
  };
  const { run, received, junit } = await testing(SAMPLE, always(reply));
  const { code, stdout, stderr } = await run('--json');
  expect([code, stderr]).toEqual([0, expect.stringContaining('7 runs, at most 8 requests')]);
  expect(received).toHaveLength(8);
  expect(received.some(({ body }) => 'temperature' in body)).toBe(false);
  const { cases, wrongChoices } = JSON.parse(stdout);
  expect(cases[0].models).toMatchObject([
    { model: MODELS[0], status: 'passed', passed: 4, atLeast: 4, tokens: { input: 6000, output: 170 } },
  ]);
  expect(cases[1].models[0].runs[0].conversation).toMatchObject([
    { role: 'user', text: 'What did I order in A-1002?' },
    {
      role: 'assistant',
      calls: [{ tool: 'look_up_order', result: expect.stringContaining('Office chair') }],
    },
    { role: 'assistant', text: 'An Office Chair.' },
  ]);
  expect(wrongChoices.rows).toEqual([
    { expected: 'look_up_order', chosen: null, counts: [1], cases: ['Finds it'] },
  ]);
  expect(junit()).toMatch(/classname="ask".*\n\s*<system-out>scripted-large: +4 of 5/);
});

test('two models stand side by side, each must pass, and what one says stays text', async () => {
  const wrong = [says('\x1b[2Jhello'), requests(['\x1b[31mred', '{}'])];
  const reply = (res, body) =>
    (body.model === MODELS[0] ? lookUp('A-1001') : (wrong.shift() ?? requests(['add_numbers', '{}'])))(
      res,
      body,
    );
  const { run, junit } = await testing([FINDS], always(reply));
  const { code, stdout } = await run('--model-name', MODELS[1]);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /scripted-large: +5 of 5 \(needs 4\), 6,170 tokens, [\d.,]+ m?s\n +scripted-small: +0 of 5/,
  );
  expect(stdout).toMatch(
    /Expected +Chosen +scripted-large +scripted-small\n +look_up_order +add_numbers +0 +3\n/,
  );
  expect(stdout).toContain('The model asked for an unknown tool.');
  expect(stdout).not.toContain('\x1b');
  expect(junit()).toContain('<failure message="scripted-small: ');
});

test('with no model such a case is not run, and --no-ask skips it', async () => {
  const { run, runBare, received, junit } = await testing([FINDS, ADDS], []);
  expect(await runBare()).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('1 passed, 0 failed, 1 not run.'),
    stderr: expect.stringContaining('--no-ask'),
  });
  expect(junit()).toContain('<error ');
  expect(await run('--no-ask')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^skipped Finds it/),
  });
  expect(junit()).toContain('<skipped ');
  expect(received).toEqual([]);
});

test('a refused key is "not run", is not tried on and on, and is not printed', async () => {
  const key = 'a-wrong-key-55021';
  const { run, received, junit } = await testing([{ ...FINDS, runs: 200, atLeast: 1 }], [], key);
  const { code, stdout, stderr } = await run('--json');
  expect([code, JSON.parse(stdout).cases[0]]).toMatchObject([
    2,
    { status: 'not-run', reason: expect.stringMatching(/refused the key.*MCP_LAB_MODEL_KEY/) },
  ]);
  expect(received.length).toBeLessThanOrEqual(6);
  expect(stdout + stderr + junit()).not.toContain(key);
});

test('a server’s log is shown only where the cause may be in it', async () => {
  const server = ['--', process.execPath, EVERYTHING, 'stdio'];
  const asks = { name: 'Asks', ask: 'Hi', calls: [] };
  const alone = await (await testing([asks], [fails(500, 'Out of memory')])).runOn(server);
  expect([alone.code, alone.stdout]).toEqual([2, expect.stringContaining('The endpoint failed')]);
  expect(alone.stderr).not.toContain('still running');
  const calls = { name: 'Calls', tool: 'absent', expect: [] };
  const both = await (await testing([asks, calls], [fails(500, 'Out of memory')])).runOn(server);
  expect(both.stderr).toContain('still running. Its last output:');
});

test('--update --mask asks once, and leaves such a case as it is', async () => {
  const ask = { ...FINDS, runs: 1, atLeast: 1 };
  const { run, path, received } = await testing([ask, { ...ADDS, expect: [] }], always(lookUp('A-7')));
  expect(await run('--update', '--mask')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('updated Adds'),
  });
  expect(JSON.parse(readFileSync(path, 'utf8')).cases[0]).toEqual(ask);
  expect(received).toHaveLength(1);
  const audited = await runCommand(['check', 'builtin:helpdesk', '--call', 'read-only', '--cases', path]);
  expect([audited.stdout, audited.stderr]).toEqual([
    expect.stringMatching(/^0 errors.* tools called\.$/m),
    '',
  ]);
});

test.each([
  ['an answer', () => {}],
  ['the end of Retry-After', fails(429, 'Slow down', null, { 'retry-after': '55' })],
])('Ctrl+C does not wait for %s', async (_, reply) => {
  const { start, received } = await testing(
    [{ ...FINDS, runs: 1, atLeast: 1 }, FINDS].map((one, at) => ({ ...one, name: `${at}` })),
    always(reply),
  );
  const child = start();
  onTestFinished(() => void child.kill('SIGKILL'));
  await expect.poll(() => received.length, { timeout: 25_000 }).toBeGreaterThan(0);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([2, null]);
  expect(received.length).toBeLessThanOrEqual(4);
});
