// The built-in lessons in Python, in the command's sandbox. The page runs the same worker.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test, vi } from 'vitest';
import { SITE_LESSONS } from '#test-support/site-lessons';
import { checkExercise } from '@/engines/course/check/check';
import { withCases } from '@/engines/course/learner-cases/requirements';
import { setSandboxHost } from '@/engines/sandbox/host';
import { validateInTime } from '../validate';
import { inChildProcess } from './child-process';
import { loadPythonFiles } from './python-files';

vi.setConfig({ testTimeout: 120_000 });
beforeAll(() => setSandboxHost(inChildProcess, validateInTime, loadPythonFiles));

const LESSONS = SITE_LESSONS.map((place) => ({
  ...place,
  count: readFileSync(place.file, 'utf8').match(/^`+python exercise/gm)?.length,
})).filter(({ count }) => count);

test('many lessons have Python', () => expect(LESSONS.length).toBeGreaterThan(20));

test.each(LESSONS)('$name is passed with its solution in Python', async ({ lesson, count }) => {
  const headlines: string[] = [];
  for (const block of lesson.blocks) {
    if (block.type !== 'exercise' || !block.python) continue;
    const answer = { language: 'python', code: block.python.solution } as const;
    headlines.push((await checkExercise(withCases(block, block.cases?.solution), answer)).headline);
  }
  expect(headlines).toEqual(Array.from({ length: count ?? 0 }, () => expect.stringMatching(/^Passed/)));
});
