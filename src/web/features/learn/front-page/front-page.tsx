import type { ReactNode } from 'react';
import { plural } from '@/core/util/format';
import type { CourseEntry, LessonEntry } from '@/engines/course/contents';
import { type LessonRef, lessonsOf } from '@/engines/course/learning-path';
import { hrefOf } from '@/web/stores/route';
import { Note } from '@/web/ui/note';
import { useCourseProgress, useIsLastOpened, useLessonProgress } from '../progress';
import { ImportPanel } from '../import/import-panel';
import type { LibraryCourse } from '../library';
import { indexIn, positionOf, useLessonOrder } from '../next-lesson';
import { OfflinePanel } from '../offline/offline-panel';
import { PageTitle } from '../page-title';
import { ClassPanel } from '../report/class-panel';
import { ContinueLink, OffPathList, PathList } from './lesson-list';

const ROW = 'grid gap-x-6 gap-y-2 sm:grid-cols-[11rem_1fr]';

function CourseRow({
  course,
  source,
  isPreview,
  next,
}: LibraryCourse<CourseEntry> & { next?: LessonEntry }): ReactNode {
  const { completed, next: unfinished, hasBegun } = useCourseProgress(course);
  const { path } = useLessonOrder();
  // The page's main Continue follows the path, so an imported course needs its own.
  const ownNext = source && !(next && course.lessons.includes(next)) && unfinished;
  return (
    <div role="group" aria-label={course.title} className={ROW}>
      <div className="min-w-0 sm:pt-2">
        {source && <p className="eyebrow">{isPreview ? 'Preview' : 'Imported course'}</p>}
        <h3 className="text-base font-semibold">
          <a href={hrefOf(['learn', course.id])} className="underline-offset-2 hover:underline">
            {course.title}
          </a>
        </h3>
        <p className="text-[13px] text-muted">{completed}</p>
        {course.lessons.some((lesson) => indexIn(path, lesson) >= 0) && (
          <p className="text-[13px] text-muted">Its lessons on the path are listed above.</p>
        )}
        {ownNext && (
          <div className="mt-2">
            <ContinueLink to={{ course, lesson: ownNext }} hasBegun={hasBegun} />
          </div>
        )}
      </div>
      <OffPathList course={course} current={next} />
    </div>
  );
}

/** Learn's front page: the lesson to continue with, the path, and then every course. */
export function FrontPage({ courses }: { courses: LibraryCourse<CourseEntry>[] }): ReactNode {
  const progressOf = useLessonProgress();
  const isLastOpened = useIsLastOpened();
  const order = useLessonOrder();
  const { path } = order;
  const places = lessonsOf(courses.map(({ course }) => course));
  const isDone = ({ course, lesson }: LessonRef): boolean => progressOf(course, lesson).isDone;
  const last =
    places.find(({ course, lesson }) => isLastOpened(course, lesson)) ??
    places.findLast(({ course, lesson }) => progressOf(course, lesson).done > 0);
  // A finished lesson that goes deeper leads back to the path.
  const around = last ? (order.isDeeper(last) ? [last] : order.around(last)) : [];
  const onward = around.slice(indexIn(around, last?.lesson));
  // The first unfinished lesson: from the last one on, else before it, else in any course.
  const next = [...onward, ...around, ...path, ...places].find((place) => !isDone(place));
  // Below the path, an imported course would seem to be part of "Going deeper".
  const isAbovePath = ({ source }: LibraryCourse<CourseEntry>): boolean => path.length > 0 && !!source;
  const rowsOf = (some: typeof courses): ReactNode =>
    some.map((one) => <CourseRow key={one.course.id} {...one} next={next?.lesson} />);

  return (
    <div className="space-y-8">
      <header className="space-y-3">
        <PageTitle>Learn MCP</PageTitle>
        <p className="text-muted">
          Short lessons, each with something to build, in Python or TypeScript, and a check that tries it.
          Your work is saved in this browser.
        </p>
        {next ? (
          <div className="flex items-center gap-4 rounded-lg bg-accent-soft p-4">
            <ContinueLink to={next} hasBegun={last !== undefined} />
            <div className="min-w-0">
              <p className="text-base font-semibold">{next.lesson.title}</p>
              <p className="text-[13px] text-muted">{`${next.course.title} · ${positionOf(next, order)}`}</p>
            </div>
          </div>
        ) : (
          places.length > 0 && <Note tone="ok">You have finished every lesson.</Note>
        )}
        <div role="group" aria-label="All courses" className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <span className="mr-auto text-muted">
            {`Lessons finished: ${places.filter(isDone).length} of ${places.length}`}
          </span>
        </div>
        <div className="space-y-2 border-y py-3">
          <OfflinePanel />
          <ClassPanel />
        </div>
      </header>
      {rowsOf(courses.filter(isAbovePath))}
      {path.length > 0 && (
        <>
          <div role="group" aria-label="The path" className={ROW}>
            <div className="sm:pt-2">
              <h3 className="text-base font-semibold">The path</h3>
              <p className="text-[13px] text-muted">{`${path.filter(isDone).length} of ${plural(path.length, 'lesson')} complete`}</p>
            </div>
            <PathList current={next?.lesson} />
          </div>
          <div className="border-t pt-6">
            <h3 className="text-lg font-semibold">Going deeper</h3>
            <p className="text-muted">The other lessons of each course. No lesson on the path needs them.</p>
          </div>
        </>
      )}
      {rowsOf(courses.filter((one) => !isAbovePath(one)))}
      <ImportPanel />
    </div>
  );
}
