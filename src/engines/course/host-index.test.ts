import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forAnyDamage, isExplained, sample } from '#test-support/damage';
import { CourseError } from './course';
import { HOST_INDEX, readHostIndex } from './host-index';

test('our index lists folders that are there', () => {
  const listed = readHostIndex(readFileSync(`public/${HOST_INDEX}`, 'utf8')).courses;
  expect(listed).toContain('prompts');
  expect(listed.filter((name) => !existsSync(`public/courses/${name}/course.md`))).toEqual([]);
});

test('a name may be a number, and counts once', () => {
  expect(readHostIndex('courses: [101, a.zip, 101]').courses).toEqual(['101', 'a.zip']);
  expect(readHostIndex('courses:')).toEqual({ courses: [], path: [] });
});

test('a slip gets its line', () => {
  expect(() => readHostIndex('# Ours\ncourse: [a]')).toThrow('index.yaml, line 2: course is not a field');
  expect(() => readHostIndex('format:\u00A01\ncourses: [a]')).toThrow('no-break spaces');
});

test('the stored index opens, and a damaged one is refused with its cause or lists names', () => {
  const text = sample('courses-index-1.yaml');
  expect(readHostIndex(text)).toEqual({
    path: ['basics', 'tools/first-tool'],
    courses: ['basics', 'tools', 'our-course', 'https://courses.example/sums.zip'],
  });
  forAnyDamage([text], (typed) => {
    let index;
    try {
      index = readHostIndex(typed);
    } catch (error) {
      expect(error).toBeInstanceOf(CourseError);
      return void expect(error.message).toSatisfy(isExplained);
    }
    for (const name of [...index.courses, ...index.path]) expect(name).toMatch(/\S/);
  });
});

test('an index that is nested too deeply says so', () => {
  expect(() => readHostIndex('{'.repeat(20_000))).toThrow('nested too deeply');
});
