// The project of the lesson "Test and deploy", run as that lesson says. No container image is built:
// the Dockerfile's commands run in a folder, on this machine's Node or Python.
import { exec } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { PYTHON_COMMANDS, pythonProject } from '../../src/engines/course/project/python';
import { typescriptProject } from '../../src/engines/course/project/typescript';
import { readLesson } from '../../src/engines/course/read/read-lesson';
import { pathOf } from '../../test-support/paths.mjs';
import { COMMAND, freePort, runCommand, startProgram } from '../support/processes.mjs';
import { unzipInto } from '../support/unzipped.mjs';

const LESSON = readFileSync(pathOf('public/courses/real-services/06-test-and-deploy.md'), 'utf8');
const exercise = readLesson('lesson.md', LESSON).blocks.find(({ type }) => type === 'exercise');
const cases = exercise.cases.solution;
const INSTALLING = 600_000;
const READY = /(Listening|running) on http/;

const scratch = mkdtempSync(join(tmpdir(), 'mcp-lab real '));
afterAll(() => rmSync(scratch, { recursive: true }), INSTALLING);

/** Rejects unless the line exits with 0. */
const shell = (line, cwd, env) =>
  promisify(exec)(
    line
      .replace(/^mcp-lab/, `"${process.execPath}" "${COMMAND}"`)
      .replace(/^python3/, process.env.PYTHON_2 ?? 'python3'),
    { cwd, env },
  );

const lessonLine = (start) => LESSON.split('\n').find((line) => line.startsWith(start));

async function serve([program, ...args], cwd, env) {
  const port = await freePort();
  const started = await startProgram(program, args, READY, { cwd, env: { ...env, PORT: String(port) } });
  onTestFinished(started.stop);
  return { url: `http://127.0.0.1:${port}/mcp`, stop: started.stop };
}

/** `fetch` cannot set Host. The request's Accept header is wrong, so that no stream is opened. */
const statusOf = (url, headers) =>
  new Promise((resolve, reject) =>
    get(url, { headers: { accept: 'text/plain', ...headers }, agent: false }, (reply) =>
      resolve(reply.resume().statusCode),
    ).on('error', reject),
  );

/** Follows a Dockerfile, with `image` as its WORKDIR. FROM, USER and EXPOSE need a container engine. */
async function followDockerfile(folder, image, env) {
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim().split('\n');
  const ignored = read('.dockerignore').map((line) =>
    RegExp(`^${line.replaceAll('.', '\\.').replace('*', '.*')}$`),
  );
  const context = readdirSync(folder).filter((name) => !ignored.some((pattern) => pattern.test(name)));
  const made = { env: {}, command: [] };
  for (const line of read('Dockerfile')) {
    const [instruction, ...words] = line.split(' ');
    expect(['FROM', 'WORKDIR', 'USER', 'EXPOSE', 'COPY', 'RUN', 'ENV', 'CMD']).toContain(instruction);
    if (instruction === 'COPY')
      for (const name of words[0] === '.' ? context : words.slice(0, -1))
        cpSync(join(folder, name), join(image, name), { recursive: true });
    if (instruction === 'RUN') await shell(words.join(' '), image, env);
    if (instruction === 'ENV')
      Object.assign(made.env, Object.fromEntries(words.map((word) => word.split('='))));
    if (instruction === 'CMD') made.command = JSON.parse(words.join(' '));
  }
  return made;
}

describe.each([
  {
    language: 'TypeScript',
    project: typescriptProject(exercise.solution, { cases }),
    install: ['npm install'],
    stdio: 'node server.js',
    http: 'node production.js',
    baseImage: [],
  },
  {
    language: 'Python',
    project: pythonProject(exercise.python.solution, 'https://lab.example', { cases }),
    install: PYTHON_COMMANDS.pip.install,
    stdio: PYTHON_COMMANDS.pip.stdio,
    http: '.venv/bin/python production.py',
    baseImage: ['python3 -m venv base'],
  },
])('in $language', ({ language, project, install, stdio, http, baseImage }) => {
  const home = join(scratch, language);
  const folder = unzipInto(home, project);
  const passes = async (url) =>
    expect(await runCommand(['test', 'mcp-lab.cases.json', url], { cwd: folder })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('5 passed, 0 failed'),
    });

  beforeAll(async () => {
    for (const line of install) await shell(line, folder);
  }, INSTALLING);

  test('its cases and the audit with calls pass over stdio', async () => {
    const tested = await shell(lessonLine(`mcp-lab test mcp-lab.cases.json -- ${stdio}`), folder);
    expect(tested.stdout).toContain('5 passed, 0 failed');
    const audited = await shell(
      lessonLine(`mcp-lab check --call all --cases mcp-lab.cases.json -- ${stdio}`),
      folder,
    );
    expect(audited.stdout).toMatch(/0 errors, 0 warnings.*2 tools called/);
  });

  test('they pass over HTTP, which refuses web pages and other host names', async () => {
    const { url } = await serve(lessonLine(http).split(' '), folder, process.env);
    await passes(url);
    expect(await runCommand(['check', '--call', 'all', url])).toMatchObject({ code: 0 });
    expect(await statusOf(url, { origin: 'https://other.example' })).toBe(403);
    expect([403, 421]).toContain(await statusOf(url, { host: 'mcp.example.com' }));
  });

  test('the commands of its Dockerfile install and serve it', { timeout: INSTALLING }, async () => {
    expect(LESSON).toContain(`dockerfile\n${readFileSync(join(folder, 'Dockerfile'), 'utf8')}\`\`\``);
    const image = join(home, 'app');
    mkdirSync(image);
    for (const line of baseImage) await shell(line, home);
    cpSync(join(folder, 'README.md'), join(folder, '.env'));
    const env = { ...process.env, PATH: join(home, 'base/bin') + delimiter + process.env.PATH };
    const made = await followDockerfile(folder, image, env);
    expect(existsSync(join(image, '.env'))).toBe(false);
    expect(made.env.BIND_ADDRESS).toBe('0.0.0.0');

    // With no container around it, it must stay on loopback.
    const settings = { BIND_ADDRESS: '127.0.0.1', ALLOWED_HOSTS: '127.0.0.1, mcp.example.com' };
    const { url, stop } = await serve(made.command, image, { ...env, ...made.env, ...settings });
    await passes(url);
    expect([405, 406]).toContain(await statusOf(url, { host: 'mcp.example.com' }));
    expect([403, 421]).toContain(await statusOf(url, { host: 'localhost' }));
    // Uvicorn stops cleanly, and then ends itself with the same signal.
    expect(await stop()).toEqual(language === 'Python' ? [null, 'SIGTERM'] : [0, null]);
  });
});
