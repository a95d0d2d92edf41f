import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packCourse } from '@/engines/class/grading/pack';
import { allStepsOf, possiblePoints } from '@/engines/class/grading/points';
import { ownExercises } from '@/engines/class/own-copy';
import { type Course, type Exercise, offersSolution } from '@/engines/course/course';
import { fingerprintsOf } from '@/engines/course/keep-work';
import { readCourse } from '@/engines/course/read/read-course';
import { loadFiles } from './load-course';

const exercisesIn = ({ lessons }: Course): Exercise[] =>
  lessons.flatMap(({ blocks }) => blocks.filter((block) => block.type === 'exercise'));

/** All that a learner's work depends on. */
const outlineOf = (course: Course): unknown => ({
  about: [course.id, course.title],
  lessons: course.lessons.map(({ id, title, summary, blocks }) => [id, title, summary, blocks.length]),
  exercises: exercisesIn(course).map((one) => ({
    identity: [one.id, one.isNamed, fingerprintsOf(one), possiblePoints(one)],
    starters: [one.code, one.python?.code, one.cases?.code, one.isPythonOnly],
    setup: [one.given, one.python?.given, one.env, one.service, one.bugs, one.hints, one.questions],
    steps: allStepsOf(one).filter(({ hidden }) => !hidden),
  })),
});

describe('the learners’ copy', () => {
  const { files, name } = loadFiles('test-support/fixtures/graded');

  it('has nothing that the fixture marks as private', () => {
    expect(JSON.stringify(files).match(/PRIVATE/g)?.length).toBeGreaterThan(15);
    const packed = packCourse(files, name);
    expect(JSON.stringify(packed)).not.toContain('PRIVATE');
    expect(packed.files['01-fees.md']).toContain('`<!-- code stays -->`');
    const [first] = exercisesIn(packed.course);
    expect(Object.keys(first?.variables ?? {})).toEqual(['most', 'small']);
    expect(first?.packed).toMatchObject({ hidden: 1, points: 10 });
    expect(exercisesIn(packed.course).some(offersSolution)).toBe(false);
  });

  it.each([
    'test-support/fixtures/graded',
    'test-support/fixtures/learner-cases.md',
    ...readdirSync('public/courses', { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map((entry) => `public/courses/${entry.name}`),
  ])('of %s has the same exercises under any name, and no answers', { timeout: 60_000 }, (path) => {
    const full = loadFiles(path);
    const packed = packCourse(full.files, full.name);
    expect(outlineOf(readCourse(packed.files, 'renamed.zip'))).toEqual(
      outlineOf(readCourse(full.files, full.name)),
    );
    expect(Object.values(packed.files).join('\n')).not.toMatch(/```.*\b(solution|right|wrong)\b(?!.*")/);
  });

  it('is refused if a lesson shows the solution of an assignment', () => {
    const solution = exercisesIn(readCourse(files, name))[0]?.python?.solution;
    const leaking = { '01-fees.md': files['01-fees.md'] ?? '', 'key.md': `# Key\n\n~~~\n${solution}\n~~~` };
    expect(() => packCourse(leaking, name)).toThrow('key.md: It still shows the solution of “Free shipping”');
    leaking['01-fees.md'] = leaking['01-fees.md'].replace('assignment: true', '');
    expect(packCourse(leaking, name).warnings).toEqual([expect.stringContaining('key.md')]);
  });

  it('gives work that is found in the full copy, even after an untitled exercise has moved', () => {
    const [, untitled] = exercisesIn(packCourse(files, name).course);
    const added = '~~~js exercise\n7\n~~~\n~~~yaml check\nvalue: 8\n~~~\n~~~js solution\n8\n~~~\n\n$&';
    const full = readCourse(
      { ...files, '01-fees.md': files['01-fees.md']?.replace('Write the', added) ?? '' },
      name,
    );
    const prints = untitled && fingerprintsOf(untitled);
    const work = { lesson: 'fees', id: untitled?.id ?? '', title: '', state: 'passed' as const, prints };
    expect(ownExercises(full, [work]).get(work)).toMatchObject({ id: 'exercise-3', check: { value: 42 } });
  });

  it('needs hidden steps to come last', () => {
    const early = files['01-fees.md']?.replace('points: 2', 'hidden: true') ?? '';
    expect(() => readCourse({ 'a.md': early }, 'a.md')).toThrow('Hidden steps come last');
  });
});
