// Every starter fails, every solution passes, and each other answer gets its verdict, in both languages.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { upgradePython } from '../../src/engines/course/python-upgrade';
import { pathOf } from '../../test-support/paths.mjs';
import { runCommand } from '../support/processes.mjs';

const COURSES = pathOf('public/courses');
const courses = readdirSync(COURSES).filter((name) => !name.includes('.'));

const LONG = { timeout: 600_000 };

function pythonIn(variable) {
  expect(process.env[variable], `Set ${variable} to a Python that has mcp`).toBeTruthy();
  return process.env[variable];
}

/** How many labels a lesson's printer finishes before its cancellation arrives depends on the machine's load. */
const withoutTiming = (sent, received) =>
  sent?.includes('"cancelled-') ? received?.replace(/(?<=printed\\": )\d+/g, 'N') : received;

/** By file and line: what the check sent to each Python solution, and what came back. */
const exchangesIn = (checks, place) =>
  Object.fromEntries(
    checks
      .filter(({ text }) => text.startsWith('The solution') && text.endsWith(` in ${place} passes`))
      .map(({ file, line, trials }) => [
        `${file}:${line}`,
        trials.map(({ sent, received }) => ({ sent, received: withoutTiming(sent, received) })),
      ]),
  );

test.each(courses)(
  'the course %s verifies, with the same replies in the sandbox as on native Python',
  LONG,
  async (name) => {
    const folder = `${COURSES}/${name}`;
    const { code, stdout } = await runCommand([
      'course',
      'verify',
      folder,
      '--json',
      '--no-mutations',
      '--python',
      pythonIn('PYTHON_2'),
    ]);
    const { checks, notRun } = JSON.parse(stdout);
    expect([checks.filter(({ problem }) => problem), notRun, code]).toEqual([[], [], 0]);

    const inSandbox = exchangesIn(checks, 'Python');
    const lessons = readdirSync(folder).filter((file) => file.endsWith('.md'));
    const solutions = lessons.flatMap(
      (file) => readFileSync(`${folder}/${file}`, 'utf8').match(/```python exercise/g) ?? [],
    );
    expect(Object.keys(inSandbox)).toHaveLength(solutions.length);
    expect(inSandbox).toEqual(exchangesIn(checks, 'native Python'));
  },
);

test('a course for mcp 1.x verifies with --python, and only with it', LONG, async () => {
  const verify = (...words) =>
    runCommand(['course', 'verify', pathOf('e2e/fixtures/python-1-course'), '--no-mutations', ...words]);
  expect(await verify('--python', pythonIn('PYTHON'))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Verified: (\d+) of \1 checks passed.$/m),
  });
  expect(await verify()).toMatchObject({ code: 2, stdout: expect.stringContaining('written for mcp 1.x') });
  expect(await verify('--python', pythonIn('PYTHON_2'))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Give --python a Python that has mcp 1.x.'),
  });
});

test('its solutions pass on mcp 2.x once they are upgraded', LONG, async () => {
  const course = pathOf('e2e/fixtures/python-1-course');
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const server = join(folder, 'server.py');
  const codes = [];
  for (const file of readdirSync(course).filter((name) => /^\d/.test(name))) {
    const [, solution] = /```python solution.*\n([^]*?)```/.exec(readFileSync(join(course, file), 'utf8'));
    writeFileSync(server, upgradePython(solution));
    const check = [
      'course',
      'check',
      file.replace(/^\d+-|\.md$/g, ''),
      '--course',
      course,
      '--language',
      'python',
    ];
    codes.push((await runCommand([...check, '--', pythonIn('PYTHON_2'), server])).code);
  }
  expect(codes).toEqual([0, 0, 0]);
});

test('at least 15 lessons have Python', () => {
  const lessons = readdirSync(COURSES, { recursive: true }).filter((path) => path.endsWith('.md'));
  const inPython = lessons.filter((path) =>
    readFileSync(`${COURSES}/${path}`, 'utf8').includes('```python solution'),
  );
  expect(inPython.length).toBeGreaterThanOrEqual(15);
});
