// The engine of grading in real child processes, on any Node.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runAnswers } from '@/engines/class/grading/run-answers';
import type { Rerun } from '@/engines/class/standing';
import { exercisesOf } from '@/engines/course/course';
import { readLesson } from '@/engines/course/read/read-lesson';
import { setSandboxHost } from '@/engines/sandbox/host';
import type { Program } from '@/engines/sandbox/messages';
import { validateInTime } from '../validate';
import { inChildProcess } from './child-process';
import { loadPythonFiles } from './python-files';

vi.setConfig({ testTimeout: 120_000 });

async function run(fences: string[], program: Program) {
  const lesson = readLesson('a.md', fences.map((fence) => `~~~${fence}\n~~~\n`).join(''));
  const jobs = exercisesOf(lesson).map((exercise) => ({ exercise, program: { ...program, author: 'Ada' } }));
  const results: Rerun[] = [];
  const problems = await runAnswers(jobs, { onResult: (_, rerun) => results.push(rerun) });
  return { results, problems };
}

test('a step earns its points only if it is met for each item', async () => {
  setSandboxHost(inChildProcess, validateInTime, loadPythonFiles);
  const check = {
    variables: { day: { oneOf: ['Mon', 'Tue'], each: true } },
    client: ['first', 'second', 'third'].map((word, at) => ({
      should: `Print ${word}`,
      points: 2 ** at,
      output: { $contains: `${word} {{day}}` },
    })),
  };
  const { results } = await run(
    [
      'js exercise\n0',
      'js given name="server.js"\n0',
      `yaml check\n${JSON.stringify(check)}`,
      'js solution\nconsole.log("first Mon, first Tue, second Mon, second Tue, third Mon, third Tue")',
    ],
    { language: 'typescript', code: 'console.log("first Tue, second Mon, third Mon, third Tue")' },
  );
  expect(results).toMatchObject([
    {
      points: { earned: 4, possible: 7 },
      feedback: [expect.stringContaining('Print first'), expect.stringContaining('Print second')],
    },
  ]);
});

test('a learner whose Python does not start gets no result, and not zero', async () => {
  let boots = 0;
  setSandboxHost(inChildProcess, validateInTime, async () => {
    const files = await loadPythonFiles();
    // The first is for the solution.
    return boots++ === 0 ? files : { ...files, wasm: files.wasm.slice(0, 1000) };
  });
  expect(
    await run(['python exercise\n0', 'yaml check\nvalue: 2', 'python solution\n2'], {
      language: 'python',
      code: '1 + 1',
    }),
  ).toEqual({ results: [], problems: [expect.stringContaining('the sandbox did not start')] });
});

test('code reaches no network, through a module or through what Node’s fetch is built on', async () => {
  setSandboxHost(inChildProcess, validateInTime, loadPythonFiles);
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.end('HTTP/1.1 204 No Content\r\n\r\n')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const code = `const load = 'imp' + 'ort("node:http")';
    const get = (http) => new Promise((done, fail) => http.get('${origin}', done).on('error', fail));
    new Headers();
    const dispatcher = globalThis[Symbol.for('undici.globalDispatcher.1')];
    const tries = {
      control: async () => eval('1'),
      eval: async () => get(await (0, eval)(load)),
      function: async () => get(await Function('return ' + load)()),
      later: async () => get(await Promise.resolve(load).then(eval)),
      fetch: async () => fetch('${origin}'),
      dispatcher: async () => dispatcher.request({ origin: '${origin}', path: '/', method: 'GET' }),
    };
    const worked = [];
    for (const [name, one] of Object.entries(tries)) await one().then(() => worked.push(name), () => {});
    throw new Error(worked.join());`;
  const { results } = await run(['js exercise\n0', 'yaml check\nvalue: 1', 'js solution\n1'], {
    language: 'typescript',
    code,
  });
  expect([results[0].problem, connections]).toEqual(['control', 0]);
});
