// The practice service on a learner's machine: the downloaded projects, and the command.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { pythonProject } from '../../src/engines/course/project/python';
import { typescriptProject } from '../../src/engines/course/project/typescript';
import { readLesson } from '../../src/engines/course/read/read-lesson';
import { sampleSetupOf } from '../../src/engines/course/setup';
import { pathOf } from '../../test-support/paths.mjs';
import { freePort, runCommand, startProgram } from '../support/processes.mjs';
import { unzipInto } from '../support/unzipped.mjs';

const PYTHON = process.env.PYTHON_2 ?? 'python3';
const COURSE = pathOf('test-support/fixtures/services.md');
const [parcels, client, database] = readLesson('services.md', readFileSync(COURSE, 'utf8')).blocks;

const scratch = mkdtempSync(join(tmpdir(), 'mcp-lab real '));
symlinkSync(pathOf('node_modules'), join(scratch, 'node_modules'), 'junction');
afterAll(() => rmSync(scratch, { recursive: true }));
const unzip = (project) => unzipInto(mkdtempSync(join(scratch, 'project ')), project);
const inNode = () => unzip(typescriptProject(parcels.solution, sampleSetupOf(parcels, 'typescript')));
const inPython = (exercise, isClient) =>
  unzip(
    pythonProject(exercise.python.solution, 'https://lab.example', {
      ...sampleSetupOf(exercise, 'python'),
      isClient,
    }),
  );
const check = (cwd, ...server) =>
  runCommand(['course', 'check', 'services', '--course', COURSE, ...server], { cwd });

async function start(cwd, program, args, ready = /http:\/\/127\S+(?=\s)/) {
  const { match, stop } = await startProgram(program, args, ready, { cwd });
  onTestFinished(stop);
  return match[0];
}

test('course verify holds on the user’s Python', async () => {
  const { code, stdout } = await runCommand([
    'course',
    'verify',
    '--no-mutations',
    '--python',
    PYTHON,
    COURSE,
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^Verified/)]);
});

test('course check starts the service, and judges the requests', async () => {
  for (const result of [
    await check(inNode(), '--', process.execPath, 'server.js'),
    await check(inPython(parcels), '--language', 'python', '--', PYTHON, 'server.py'),
  ])
    expect([result.code, result.stdout]).toEqual([0, expect.stringContaining('met 4 checks.')]);
});

test('on a server that the learner started, a step with requests is not checked', async () => {
  const folder = inPython(parcels);
  const service = await start(folder, PYTHON, ['practice_service.py', '0']);
  const env = join(folder, '.env');
  writeFileSync(env, readFileSync(env, 'utf8').replace(/http:\S+/, service));
  const port = await freePort();
  const url = await start(folder, PYTHON, ['serve_http.py', '--port', String(port)]);
  await vi.waitFor(() => fetch(url, { method: 'OPTIONS' }), { timeout: 60_000 });
  const { code, stdout } = await check(folder, url, '--language', 'python');
  expect(stdout).toMatch(/– Escape the id\n +Not checked: [^]*met 3 checks, with 1 not checked/);
  expect(code).toBe(0);
});

test('the service answers alike in both projects', async () => {
  const origins = [
    await start(inNode(), process.execPath, ['practice-service.js', '0']),
    await start(inPython(parcels), PYTHON, ['practice_service.py', '0']),
  ];
  const { PARCELS_KEY } = sampleSetupOf(parcels, 'python').env;
  const escaped = encodeURIComponent(PARCELS_KEY.replace('key ', 'A/1 é?'));
  for (const [status, path, init] of [
    [401, '/parcels', { headers: { authorization: 'old' } }],
    [200, `/parcels/${escaped}`],
    [404, '/parcels/A/1'],
    [404, '/parcels/%zz'],
    [429, '/parcels/BUSY'],
    [200, '/parcels/BUSY'],
    [429, '/parcels/BUSY'],
    [200, '/parcels?city=Hull&cursor=c100&limit=500'],
    [200, '/parcels?q=p-29&limit=3'],
    [400, '/parcels?cursor=2'],
    [400, '/parcels?limit=0'],
    [201, '/notes', { method: 'POST', body: '{"urgent":true,"text":"é"}' }],
    [404, '/notes', { method: 'POST', body: '[1]' }],
  ]) {
    const [node, python] = await Promise.all(
      origins.map(async (origin) => {
        const reply = await fetch(origin + path, {
          headers: { authorization: `Bearer ${PARCELS_KEY}` },
          ...init,
        });
        return [
          reply.status,
          reply.headers.get('content-type'),
          reply.headers.get('retry-after'),
          await reply.text(),
        ];
      }),
    );
    expect([path, node[0], python]).toEqual([path, status, node]);
  }
});

test('the projects run SQLite, a client, and a server with its .env', () => {
  const run = (cwd, program, ...args) => spawnSync(program, args, { cwd, encoding: 'utf8' }).stdout.trim();
  const withSqlite = unzip(typescriptProject(database.code));
  expect(JSON.parse(readFileSync(join(withSqlite, 'package.json'), 'utf8')).dependencies).toHaveProperty([
    'sql.js',
  ]);
  expect(run(withSqlite, process.execPath, 'server.js')).toBe("O'Neill");
  expect(run(inPython(client, true), PYTHON, 'client.py')).toBe('7');
  expect(run(inNode(), process.execPath, '--env-file=.env', '-p', 'process.env.PARCELS_KEY')).toMatch(
    /^key w\w+$/,
  );
});
