// The project that a Python learner downloads, on both versions of the real SDK.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { configurationFor, HOST_NAMES, launchOf } from '../../src/engines/course/project/hosts';
import { pythonProject } from '../../src/engines/course/project/python';
import { pathOf } from '../../test-support/paths.mjs';
import { freePort, runCommand } from '../support/processes.mjs';
import { unzipInto } from '../support/unzipped.mjs';

const LAB = 'https://lab.example';

function sdk(major, python, course) {
  const lesson = readFileSync(pathOf(`${course}/01-first-tool.md`), 'utf8');
  const [starter, solution] = ['exercise', 'solution'].map(
    (part) => lesson.split(`\`\`\`python ${part}\n`)[1].split('```')[0],
  );
  return { major, python, starter, solution };
}
const SDKS = [
  sdk(1, process.env.PYTHON ?? 'python3', 'e2e/fixtures/python-1-course'),
  sdk(2, process.env.PYTHON_2 ?? 'python3', 'public/courses/tools'),
];

const scratch = mkdtempSync(join(tmpdir(), 'mcp-lab real '));
afterAll(() => rmSync(scratch, { recursive: true }));
const download = (code) =>
  unzipInto(mkdtempSync(join(scratch, 'project ')), pythonProject(code, `${LAB}/class/#/learn`));
const check = (...server) =>
  runCommand(['course', 'check', 'tools/first-tool', '--language', 'python', ...server]);

const initialize = (url, origin) =>
  fetch(url, {
    method: 'POST',
    headers: { origin, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'page', version: '1' } },
    }),
  });
const preflight = (url, origin) =>
  fetch(url, {
    method: 'OPTIONS',
    headers: {
      origin,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'content-type,mcp-protocol-version,mcp-session-id',
      'access-control-request-private-network': 'true',
    },
  });
const soon = (attempt) => vi.waitFor(attempt, { timeout: 60_000, interval: 300 });

/** Starts serve_http.py in a process group of its own, as a terminal does. */
async function serve(python, code) {
  const folder = download(code);
  const port = await freePort();
  const child = spawn(python, ['serve_http.py', '--port', String(port)], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  let stderr = '';
  let isClosed = false;
  child.stderr.on('data', (chunk) => (stderr += chunk));
  // The server's process shares stderr, so this waits for it too.
  const closed = once(child, 'close').then(() => (isClosed = true));
  onTestFinished(async () => {
    if (!isClosed) process.kill(-Number(child.pid), 'SIGKILL');
    await closed;
  });
  const url = `http://127.0.0.1:${port}/mcp`;
  return {
    url,
    stderr: () => stderr,
    save: (text) => writeFileSync(join(folder, 'server.py'), text),
    answers: (text) => soon(async () => expect(await (await initialize(url, LAB)).text()).toContain(text)),
    async pressCtrlC() {
      process.kill(-Number(child.pid), 'SIGINT');
      await closed;
    },
  };
}

describe.each(SDKS)('with mcp $major', ({ major, python, starter, solution }) => {
  test('over HTTP it lets in the lab’s page and no other, and serves each save', async () => {
    const { url, save, answers, pressCtrlC } = await serve(python, starter);

    const reply = await soon(() => initialize(url, LAB));
    expect(await reply.text()).toContain('"name":"shop"');
    expect(reply.headers.get('access-control-allow-origin')).toBe(LAB);
    expect(reply.headers.get('access-control-expose-headers')).toContain('Mcp-Session-Id');
    const allowed = await preflight(url, LAB);
    expect(allowed.status).toBe(200);
    expect(allowed.headers.get('access-control-allow-private-network')).toBe('true');

    for (const other of ['https://other.example', `${LAB}.other.example`, 'http://localhost:5173', 'null']) {
      const refused = await initialize(url, other);
      expect([refused.status, refused.headers.get('access-control-allow-origin')], other).toEqual([
        403,
        null,
      ]);
      expect((await preflight(url, other)).status, other).toBe(400);
    }

    expect(await check(url)).toMatchObject({ code: 1, stdout: expect.stringContaining('Not yet') });
    save('mcp = Missing()\n');
    await answers('did not start. NameError');
    save(SDKS.find((other) => other.major !== major).solution);
    await answers(`This project has mcp ${major}.`);
    save('mcp = "no server"\n');
    await answers('needs mcp = MCPServer');
    save(solution);
    await answers('"name":"shop"');
    expect(await check(url)).toMatchObject({ code: 0, stdout: expect.stringContaining('Passed') });
    await pressCtrlC();
  });

  const LOOP = 'print("looping", file=sys.stderr, flush=True)\nwhile True: pass';
  const withCode = (code) => solution.replace('if __name__', `import sys\n${code}\nif __name__`);
  const inTool = (kind) => withCode(`@mcp.tool()\n${kind} spin():\n${LOOP.replace(/^/gm, '    ')}`);

  test.each(['def', 'async def'])('Ctrl+C ends an endless loop in a tool that is %s', async (kind) => {
    const { url, answers, stderr, pressCtrlC } = await serve(python, inTool(kind));
    await answers('"name":"shop"');
    const call = runCommand(['call', url, 'spin']);
    await soon(() => expect(stderr()).toContain('looping'));
    await pressCtrlC();
    // In 2.x a plain def has a thread of its own, so the server can still stop by itself.
    if (kind === 'async def') expect(stderr()).toContain('Does it have an endless loop?');
    expect((await call).code).not.toBe(0);
  });

  test('a save replaces a server that loops as it starts', async () => {
    const { save, answers, stderr } = await serve(python, withCode(LOOP));
    await soon(() => expect(stderr()).toContain('looping'));
    save(solution);
    await answers('"name":"shop"');
  });

  test.each(HOST_NAMES)('over stdio it starts from the configuration for %s', async (host) => {
    const folder = download(solution);
    // In the place of the learner's own environment, one that has the SDK already.
    mkdirSync(join(folder, '.venv/bin'), { recursive: true });
    writeFileSync(join(folder, '.venv/bin/python'), `#!/bin/sh\nexec '${python}' "$@"\n`, { mode: 0o755 });
    const file = join(scratch, `${host} ${major}.json`);
    writeFileSync(file, configurationFor(host, 'shop', launchOf('pip', folder, 'server.py')));
    expect(await check('--config', file, '--server', 'shop')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Passed'),
    });
  });
});
