// The courses that this browser has: those that the site lists, and then the imported ones.
import { create } from 'zustand';
import type { Course, Lesson } from '@/course/course';
import { firstLessonIds, lessonIdsOf } from '@/course/lesson-ids';
import { pause, shared } from '@/lib/async';
import { useLargeWrites } from '@/stores/large-records';
import { hrefOf } from '@/stores/route';
import { usePreview } from './library/preview';
import { removedCourses } from './library/removed-courses';
import { type Listed, loadListed } from './library/site-courses';
import { held, lessonIdsIn, openStored, type Source, unstoreCourse } from './library/stored-courses';

/** For how long the site's courses wait for the imported ones. */
const PATIENCE_MS = 1500;

export interface Shelved {
  course: Course;
  /** Where an imported course came from. */
  source?: Source;
  /** `mcp-lab course serve` shows it. */
  isPreview?: boolean;
}

interface Library {
  /** Missing until it has loaded. */
  courses?: Shelved[];
  /** The imported courses have been read too. */
  isWhole?: boolean;
  /** Why courses that the site lists are missing. It names each. */
  trouble?: string;
}

export const useLibrary = create<Library>(() => ({}));

let listed: Listed | undefined;

export const isListed = (id: string): boolean =>
  !!listed?.courses.some(({ plain }) => plain.course.id === id);

/** An id goes to the course that is being written, else to an imported one, and else to the site's. */
export function publish(): Shelved[] {
  if (!listed) return [];
  const { course: written } = usePreview.getState();
  const preview = written ? [{ course: written, source: { name: written.title }, isPreview: true }] : [];
  const imported = [...held].sort(([a], [b]) => a.localeCompare(b)).map(([, shelved]) => shelved);
  const ours = listed.courses.map(({ plain, aside }) => (held.has(plain.course.id) ? aside : plain));
  const courses = [...preview, ...[...ours, ...imported].filter(({ course }) => course.id !== written?.id)];
  useLibrary.setState({ courses, trouble: listed.troubles.join(' ') || undefined });
  return courses;
}

/** Reads storage afresh, since another tab or a restored workspace may have changed it. */
export const loadLibrary = shared(async (): Promise<Shelved[]> => {
  const opening = openStored();
  listed = await loadListed();
  await Promise.race([opening, pause(PATIENCE_MS).then(publish)]);
  await opening;
  const courses = publish();
  useLibrary.setState({ isWhole: true });
  return courses;
});

// Undo writes courses too.
useLargeWrites.subscribe(() => void openStored().then(publish));
usePreview.subscribe(publish);

/** Progress stays, and is there again if the course is. */
export async function removeCourse(course: Course): Promise<void> {
  const kept = held.get(course.id);
  if (!kept) return;
  const { source, ownId } = kept;
  removedCourses.set(course.id, { source, ownId, title: course.title, lessonIds: lessonIdsIn(course) });
  await unstoreCourse(course);
  publish();
}

/** A README's lesson has one id where the first release imported it, and another elsewhere. Links give either. */
function lessonIn({ lessons }: Course, id: string): Lesson | undefined {
  const paths = lessons.map(({ file }) => file);
  const first = firstLessonIds(paths, true);
  return (
    lessons.find((lesson) => lesson.id === id) ??
    lessons[lessonIdsOf(paths).indexOf(id)] ??
    lessons.find(({ file }) => first[file] === id)
  );
}

/** A link to a lesson of the site still leads there while an imported course has its course's id. */
export function findLesson(
  courses: Shelved[],
  courseId: string,
  lessonId: string,
): { course: Course; lesson: Lesson } | undefined {
  return [courseId, `${courseId}.site`].flatMap((id) => {
    const course = courses.find((shelved) => shelved.course.id === id)?.course;
    const lesson = course && lessonIn(course, lessonId);
    return lesson ? [{ course, lesson }] : [];
  })[0];
}

export const lessonHref = (course: Course, lesson: { id: string }): string =>
  hrefOf(['learn', course.id, lesson.id]);

export async function listLessons(): Promise<{ title: string; href: string }[]> {
  return (await loadLibrary()).flatMap(({ course }) =>
    course.lessons.map((lesson) => ({ title: lesson.title, href: lessonHref(course, lesson) })),
  );
}
