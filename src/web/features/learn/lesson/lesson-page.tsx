import { type ReactNode, type RefObject, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { type Exercise, exercisesOf } from '@/engines/course/course';
import { useIsDialogOpen } from '@/web/ui/dialog';
import { Guard } from '@/web/ui/guard';
import { Split } from '@/web/ui/layout/split';
import { useWidth } from '@/web/ui/layout/use-width';
import { lessonHref } from '../library';
import { indexIn, type LessonInCourse, useLessonOrder } from '../next-lesson';
import { LessonHeader, PathLinks } from './lesson-header';
import {
  noteOpened,
  progress,
  READING,
  recordId,
  RecordIdContext,
  tasksOf,
  useLessonProgress,
} from '../progress';
import { LessonContext } from './lesson-context';
import type { ExerciseStates } from './exercise-state';
import { ExerciseWorkspace } from '../workspace/exercise-workspace';
import { type Around, LessonBar, titleOf } from './lesson-bar';
import { type Sections, useSections } from './use-sections';
import { useWarmUp } from './use-warm-up';
import { ArrowLeft, ArrowRight } from 'lucide-react';
import { hrefOf } from '@/web/stores/route';
import { Note } from '@/web/ui/note';
import { CourseMarkdown } from '../course-markdown';
import { ExportProject } from '../export-project/export-project';

const STEP_LINK = 'flex items-center gap-2 rounded-lg border px-3 py-2 font-medium hover:bg-hover';

interface LessonTextProps extends Around {
  scroller: RefObject<HTMLDivElement | null>;
  sections?: Sections;
}

/** The lesson's scrolling text, from its title to the links to other lessons. */
function LessonText({ place, previous, next, scroller, sections }: LessonTextProps): ReactNode {
  const { course, lesson } = place;
  const { done, total, isDone } = useLessonProgress()(course, lesson);
  const hasCases = exercisesOf(lesson).some(({ cases }) => cases);

  return (
    <div
      ref={scroller}
      {...(sections && { role: 'group', 'aria-label': 'Section', tabIndex: 0 })}
      className="relative min-h-0 flex-1 scroll-pt-3 overflow-y-auto presenting:outline-none"
    >
      <div className="@container mx-auto max-w-208 space-y-6 px-4 py-6 wrap-break-word presenting:max-w-7xl presenting:space-y-3 presenting:py-3">
        <div hidden={sections && sections.at > 0}>
          <LessonHeader {...place} />
        </div>
        {sections && sections.at > 0 && <h2 className="sr-only">{lesson.title}</h2>}
        <CourseMarkdown course={course} lesson={lesson} />
        <div hidden={sections && sections.at < sections.count - 1} className="space-y-6">
          <Note role="status" tone={isDone ? 'ok' : 'info'}>
            {isDone ? 'Lesson complete.' : `You have done ${done} of ${total} in this lesson.`}
          </Note>
          {(hasCases || lesson === course.lessons.at(-1)) && (
            <ExportProject course={course} preferred={hasCases ? lesson : undefined} />
          )}
          <nav aria-label="Lessons" className="flex flex-wrap justify-between gap-2">
            {previous && (
              <a href={lessonHref(previous.course, previous.lesson)} className={STEP_LINK}>
                <ArrowLeft size={15} aria-hidden className="shrink-0" />
                {titleOf(previous, place)}
              </a>
            )}
            <a
              href={next ? lessonHref(next.course, next.lesson) : hrefOf(['learn', course.id])}
              className={`${STEP_LINK} ml-auto text-accent`}
            >
              {next ? `Next: ${titleOf(next, place)}` : 'Back to the course'}
              <ArrowRight size={15} aria-hidden className="shrink-0" />
            </a>
          </nav>
          <PathLinks {...place} />
        </div>
      </div>
    </div>
  );
}

const BESIDE_FROM = 1080;

/** Moving an exercise mounts it anew, which would close its dialog. So the move waits until that is closed. */
function useIsBeside(hasRoom: boolean | undefined): boolean | undefined {
  const isDialogOpen = useIsDialogOpen();
  const [isBeside, setBeside] = useState(hasRoom);
  if (isBeside !== hasRoom && (isBeside === undefined || !isDialogOpen)) setBeside(hasRoom);
  return isBeside;
}

/** A lesson's text, with an exercise beside it where there is room. */
export default function LessonPage({ course, lesson }: LessonInCourse): ReactNode {
  const path = useLessonOrder().around({ course, lesson });
  const index = indexIn(path, lesson);
  const around = { place: { course, lesson }, previous: path[index - 1], next: path[index + 1] };
  const idOf = useCallback((task: string) => recordId(course, lesson, task), [course, lesson]);
  const frame = useRef<HTMLDivElement>(null);
  const side = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const hasRoom = width === undefined ? undefined : width >= BESIDE_FROM;
  const isBeside = useIsBeside(hasRoom);

  const scroller = useRef<HTMLDivElement>(null);
  const sections = useSections(scroller, width !== undefined);

  const exercises = exercisesOf(lesson);
  const [chosenId, setChosenId] = useState<string>();
  const beside =
    sections || !isBeside
      ? undefined
      : (exercises.find(({ id }) => id === chosenId) ?? exercises.find(({ isOptional }) => !isOptional));
  const [exerciseStates] = useState<ExerciseStates>(() => new Map());
  const open = useMemo(() => {
    const putBeside = ({ id }: Exercise): void => {
      setChosenId(id);
      side.current?.focus();
    };
    return { course, lesson, beside, putBeside, exerciseStates };
  }, [course, lesson, beside, exerciseStates]);

  useEffect(() => {
    noteOpened(course, lesson);
    if (tasksOf(lesson).includes(READING)) progress.set(idOf(READING), true);
  }, [course, lesson, idOf]);
  useWarmUp(lesson);

  return (
    <div ref={frame} className="flex min-h-0 flex-1 flex-col">
      <LessonBar {...around} sections={sections} />
      <LessonContext value={open}>
        <RecordIdContext value={idOf}>
          {width !== undefined && (
            <Split
              direction="horizontal"
              label="Resize the text"
              firstSize="42%"
              only={beside && hasRoom ? undefined : 'first'}
              first={<LessonText {...around} scroller={scroller} sections={sections} />}
              second={
                beside && (
                  <div ref={side} tabIndex={-1} className="flex min-h-0 flex-1 flex-col">
                    <Guard key={beside.id} what="The exercise">
                      <ExerciseWorkspace exercise={beside} />
                    </Guard>
                  </div>
                )
              }
            />
          )}
        </RecordIdContext>
      </LessonContext>
    </div>
  );
}
