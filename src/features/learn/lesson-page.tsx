import { ArrowLeft, ArrowRight } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef } from 'react';
import type { Course, Lesson } from '@/course/course';
import { warmUp } from '@/sandbox/sandbox';
import { hrefOf } from '@/stores/route';
import { Note } from '@/ui/note';
import { CourseMarkdown } from './course-markdown';
import { lessonHref } from './library';
import { noteOpened, progress, READING, recordId, RecordIdContext, tasksOf, useStandings } from './progress';

const STEP_LINK = 'flex items-center gap-2 rounded-lg border px-3 py-2 font-medium hover:bg-hover';

export function LessonPage({ course, lesson }: { course: Course; lesson: Lesson }): ReactNode {
  const index = course.lessons.indexOf(lesson);
  const [previous, next] = [course.lessons[index - 1], course.lessons[index + 1]];
  const { done, total, isDone } = useStandings()(course, lesson);
  const idOf = useCallback((task: string) => recordId(course, lesson, task), [course, lesson]);
  const heading = useRef<HTMLHeadingElement>(null);
  const courseHref = hrefOf(['learn', course.id]);

  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    noteOpened(course, lesson);
    if (tasksOf(lesson).includes(READING)) progress.set(idOf(READING), true);
    if (lesson.blocks.some((block) => 'code' in block)) warmUp();
  }, [course, lesson, idOf]);

  return (
    <>
      <header className="space-y-2">
        <p className="text-muted">
          <a href={courseHref} className="link">
            {course.lessons.length > 1 ? course.title : 'Course page'}
          </a>
          {` · Lesson ${index + 1} of ${course.lessons.length}`}
        </p>
        <h2 ref={heading} tabIndex={-1} className="text-3xl font-semibold tracking-tight">
          {lesson.title}
        </h2>
      </header>
      <RecordIdContext value={idOf}>
        <CourseMarkdown course={course} lesson={lesson} />
      </RecordIdContext>
      <Note role="status" tone={isDone ? 'ok' : 'info'}>
        {isDone ? 'Lesson complete.' : `You have done ${done} of ${total} in this lesson.`}
      </Note>
      <nav aria-label="Lessons" className="flex flex-wrap justify-between gap-2">
        {previous && (
          <a href={lessonHref(course, previous)} rel="prev" className={STEP_LINK}>
            <ArrowLeft size={15} aria-hidden />
            {previous.title}
          </a>
        )}
        <a href={next ? lessonHref(course, next) : courseHref} className={`${STEP_LINK} ml-auto text-accent`}>
          {next ? `Next: ${next.title}` : 'Back to the course'}
          <ArrowRight size={15} aria-hidden />
        </a>
      </nav>
    </>
  );
}
