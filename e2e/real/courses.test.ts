// Every starter fails, every solution passes, and each other answer gets its verdict, in both languages.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pathOf, runCommand } from '../support/processes.mjs';

const COURSES = pathOf('public/courses');
const courses = readdirSync(COURSES).filter((name) => !name.includes('.'));

test.each(courses)('the course %s verifies, with Python’s real SDK', { timeout: 600_000 }, async (name) => {
  expect(process.env.PYTHON, 'Set PYTHON to a Python that has mcp').toBeTruthy();
  expect(
    await runCommand(['course', 'verify', `${COURSES}/${name}`, '--python', process.env.PYTHON]),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Verified: (\d+) of \1 checks held.\n$/),
  });
});

test('at least 15 lessons have Python', () => {
  const lessons = readdirSync(COURSES, { recursive: true }).filter((path) => path.endsWith('.md'));
  const inPython = lessons.filter((path) =>
    readFileSync(`${COURSES}/${path}`, 'utf8').includes('```python solution'),
  );
  expect(inPython.length).toBeGreaterThanOrEqual(15);
});
