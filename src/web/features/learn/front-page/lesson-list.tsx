import { ArrowRight, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CourseEntry, LessonEntry } from '@/engines/course/contents';
import { type LessonRef, lessonsOf } from '@/engines/course/learning-path';
import { Badge } from '@/web/ui/badge';
import { lessonHref } from '../library';
import { useLessonProgress } from '../progress';
import { indexIn, useLessonOrder } from '../next-lesson';

interface LessonListProps {
  /** The lesson that is open, or that is to be taken next. */
  current?: LessonEntry;
  /** Titles alone, with no frame. */
  isBrief?: boolean;
}

export function LessonList({ course, ...list }: LessonListProps & { course: CourseEntry }): ReactNode {
  return <Lessons places={lessonsOf([course])} marksDeeper {...list} />;
}

export function PathList(list: LessonListProps): ReactNode {
  return <Lessons places={useLessonOrder().path} isPath {...list} />;
}

/** Below the path, a course shows the lessons that the path leaves out. */
export function OffPathList({ course, ...list }: LessonListProps & { course: CourseEntry }): ReactNode {
  const { path } = useLessonOrder();
  const places = lessonsOf([course]).filter(({ lesson }) => indexIn(path, lesson) < 0);
  return places.length > 0 && <Lessons places={places} {...list} />;
}

interface LessonsProps extends LessonListProps {
  places: LessonRef[];
  isPath?: boolean;
  marksDeeper?: boolean;
}

/** Lessons as links, each with how far the learner has come. */
function Lessons({ places, current, isBrief, isPath, marksDeeper }: LessonsProps): ReactNode {
  const { isDeeper } = useLessonOrder();
  const progressOf = useLessonProgress();
  return (
    <ol className={isBrief ? '' : 'min-w-0 divide-y overflow-hidden rounded-lg border'}>
      {places.map(({ course, lesson }, index) => {
        const { done, total, isDone } = progressOf(course, lesson);
        const isCurrent = lesson === current;
        const look = isDone ? 'bg-ok-soft text-ok' : isCurrent ? 'bg-accent text-on-accent' : 'bg-hover';
        const row = isBrief ? `rounded-md px-2 py-1 ${isCurrent ? 'bg-accent-soft' : ''}` : 'px-3 py-2';
        return (
          <li key={index} className={`relative flex items-center gap-2.5 hover:bg-sunken ${row}`}>
            <span
              aria-hidden
              className={`grid size-6 shrink-0 place-items-center rounded-full text-xs ${look}`}
            >
              {isDone ? <Check size={13} /> : (isPath ? index : course.lessons.indexOf(lesson)) + 1}
            </span>
            <div className="min-w-0 flex-1">
              <a
                href={lessonHref(course, lesson)}
                aria-current={isCurrent ? 'step' : undefined}
                className={`after:absolute after:inset-0 ${isBrief ? '' : 'font-medium'}`}
              >
                {lesson.title}
              </a>
              {!isBrief && lesson.summary && <p className="text-[13px] text-muted">{lesson.summary}</p>}
            </div>
            {marksDeeper && isDeeper({ course, lesson }) && (
              <span className="shrink-0 text-xs text-muted">Going deeper</span>
            )}
            {done > 0 && (
              <Badge tone={isDone ? 'ok' : 'accent'}>{isDone ? 'Done' : `${done} of ${total}`}</Badge>
            )}
          </li>
        );
      })}
    </ol>
  );
}

export function ContinueLink({ to, hasBegun }: { to: LessonRef; hasBegun: boolean }): ReactNode {
  return (
    <a
      href={lessonHref(to.course, to.lesson)}
      className="inline-flex h-8 shrink-0 items-center gap-1.5 rounded-md bg-accent px-3 font-medium text-on-accent outline-offset-2 hover:opacity-90"
    >
      {hasBegun ? 'Continue' : 'Start'}
      <ArrowRight size={15} aria-hidden />
    </a>
  );
}
