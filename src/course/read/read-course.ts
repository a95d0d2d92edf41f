import { assembleCourse } from './assemble-course';
import type { Course, CourseFiles } from '../course';
import { readOutline } from './read-index';
import { readLesson } from './read-lesson';

/** Throws a CourseError. It can take long, so the page uses worker/course-reader.ts in its place. */
export function readCourse(files: CourseFiles, name: string): Course {
  const outline = readOutline(files, name);
  const lessons = outline.paths.map((path) => readLesson(path, files[path] ?? ''));
  return assembleCourse(files, name, outline, lessons);
}
