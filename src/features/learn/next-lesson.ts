// Which lesson comes before or after another, and where to go on from.
import type { Course, Lesson } from '@/course/course';
import type { Shelved } from './library';

export interface Place {
  course: Course;
  lesson: Lesson;
}

export const placesIn = (courses: Shelved[]): Place[] =>
  courses.flatMap(({ course }) => course.lessons.map((lesson) => ({ course, lesson })));

/** The built-in courses follow one another. An imported one stands alone. */
export function pathThrough(courses: Shelved[], course: Course): Place[] {
  const own = courses.filter((shelved) => shelved.course === course);
  return placesIn(own[0]?.source ? own : courses.filter(({ source }) => !source));
}

/** The first unfinished place from `from` on, and failing that the first before it. */
export function firstUnfinished<T>(places: T[], from: number, isDone: (place: T) => boolean): T | undefined {
  return [...places.slice(from), ...places.slice(0, from)].find((place) => !isDone(place));
}
