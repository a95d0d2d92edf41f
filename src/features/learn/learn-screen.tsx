import { BookX } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { messageOf } from '@/lib/format';
import { hrefOf, navigate, useRoute } from '@/stores/route';
import { Button } from '@/ui/button';
import { EmptyState, Loading } from '@/ui/empty-state';
import { Note } from '@/ui/note';
import { onDemand } from '@/ui/on-demand';
import { ImportPanel } from './import-panel';
import { importUrl, loadLibrary, type Shelved, useLibrary } from './library';
import { FrontPage } from './shelf/front-page';

const CourseView = onDemand('The course', async () => ({
  default: (await import('./course-view')).CourseView,
}));
const LessonPage = onDemand('The lesson', () => import('./lesson/lesson-page'));

const ALL_COURSES = (
  <a href="#/learn" className="link block">
    All courses
  </a>
);

/** Fetches the course that a link names, then goes to it. */
function HostedCourse({ address, lesson }: { address: string; lesson: string | null }): ReactNode {
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    importUrl(address).then(
      (id) => isWanted && navigate(hrefOf(lesson ? ['learn', id, lesson] : ['learn', id]), 'replace'),
      (error: unknown) => setTrouble(messageOf(error)),
    );
    return () => void (isWanted = false);
  }, [address, lesson]);
  if (!trouble) return <Loading>Fetching the course…</Loading>;
  return (
    <EmptyState icon={BookX} title="The course in this link could not be opened">
      <p role="alert">{trouble}</p>
      {ALL_COURSES}
    </EmptyState>
  );
}

function CoursePage({ shelved }: { shelved: Shelved }): ReactNode {
  return (
    <div className="space-y-10">
      <CourseView shelved={shelved} />
      <ImportPanel />
      {ALL_COURSES}
    </div>
  );
}

function Page({ courseId, lessonId }: { courseId?: string; lessonId?: string }): ReactNode {
  const { courses } = useLibrary();
  if (!courses) return <Loading />;
  if (courseId === undefined) return <FrontPage courses={courses} />;
  const shelved = courses.find(({ course }) => course.id === courseId);
  if (shelved && lessonId === undefined) return <CoursePage shelved={shelved} />;
  return (
    <EmptyState
      icon={BookX}
      title={
        shelved ? `This course has no lesson named ${lessonId}` : `There is no course named ${courseId} here`
      }
    >
      {!shelved && (
        <p>An imported course stays in the browser that imported it. Ask for its file or its link.</p>
      )}
      {ALL_COURSES}
    </EmptyState>
  );
}

export default function LearnScreen(): ReactNode {
  const { path, params } = useRoute();
  const [, courseId, lessonId] = path;
  const hosted = params.get('course');
  const { courses, trouble } = useLibrary();
  useEffect(() => void loadLibrary(), []);
  useEffect(() => (lessonId === undefined ? undefined : LessonPage.preload()), [lessonId]);

  const course = courses?.find((shelved) => shelved.course.id === courseId)?.course;
  const lesson = course?.lessons.find(({ id }) => id === lessonId);
  if (course && lesson && hosted === null)
    return <LessonPage key={path.join('/')} course={course} lesson={lesson} />;
  return (
    // The key starts each page at its top.
    <div key={path.join('/')} className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-208 space-y-6 px-4 py-8 wrap-break-word">
        {trouble && (
          <Note role="alert" tone="danger">
            <p className="mb-1">The built-in course did not load. {trouble}</p>
            <Button small onClick={() => void loadLibrary()}>
              Try again
            </Button>
          </Note>
        )}
        {hosted === null ? (
          <Page courseId={courseId} lessonId={lessonId} />
        ) : (
          <HostedCourse key={hosted} address={hosted} lesson={params.get('lesson')} />
        )}
      </div>
    </div>
  );
}
