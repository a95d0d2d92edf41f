import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedBytes, forAnyDamage, isExplained, RUNS, sample } from '#test-support/damage';
import { CourseError, exercisesOf } from '../course';
import { unpack } from '../files/gather';
import { readCourse } from './read-course';
import { readLesson } from './read-lesson';

test('a damaged lesson is refused with its cause, or has each block on one of its lines', () => {
  forAnyDamage([sample('course-1.md')], (text) => {
    let lesson;
    try {
      lesson = readLesson('a.md', text);
    } catch (error) {
      expect(error).toBeInstanceOf(CourseError);
      return void expect(error.message).toSatisfy(isExplained);
    }
    const lines = text.split(/\r\n?|\n/).length;
    for (const { line, lastLine } of lesson.blocks)
      expect(1 <= line && line <= lastLine && lastLine <= lines).toBe(true);
  });
});

const COPY = readFileSync('e2e/stored/learners-copy-1.zip');
const open = (bytes) => readCourse(unpack('copy.zip', bytes).files, 'copy.zip');

test('the stored learners’ copy opens, with its points and its count of hidden steps', () => {
  const { id, lessons } = open(COPY);
  expect([id, ...lessons.flatMap(exercisesOf).map(({ packed }) => [packed.points, packed.hidden])]).toEqual([
    'shipping',
    [10, 1],
    [4, 0],
    [1, 0],
  ]);
});

test('a damaged zip of a course is refused with its cause, or has lessons', () => {
  const property = fc.property(damagedBytes(COPY), (bytes) => {
    let course;
    try {
      course = open(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(CourseError);
      return void expect(error.message).toSatisfy(isExplained);
    }
    expect(course.lessons.length).toBeGreaterThan(0);
  });
  fc.assert(property, RUNS);
});
