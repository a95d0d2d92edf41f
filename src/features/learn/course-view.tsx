import { ArrowRight, Check, Link2, ListChecks, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '@/lib/format';
import { inspect } from '@/lib/outgoing';
import { publicAddress } from '@/mcp/address';
import { knownSecrets } from '@/stores/known-secrets';
import { absoluteLink, hrefOf, navigate } from '@/stores/route';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { CopyButton } from '@/ui/copy-button';
import { letOut } from '@/workbench/outgoing/let-out';
import { screenAddress } from '@/workbench/outgoing/links';
import { CourseMarkdown } from './course-markdown';
import { lessonHref, removeCourse, type Shelved } from './library';
import { useStandings } from './progress';
import { Verification } from './verification';

/** A course's lessons, and how far the learner has come. */
export function CourseView({ shelved: { course, source } }: { shelved: Shelved }): ReactNode {
  const standingOf = useStandings(course);
  const [verification, setVerification] = useState<{ round: number; of: typeof course }>();
  const { lessons } = course;
  const finished = lessons.filter((lesson) => standingOf(lesson).isDone).length;
  const next = lessons.find((lesson) => !standingOf(lesson).isDone);
  const hasBegun = lessons.some((lesson) => standingOf(lesson).done > 0);
  const link = async (): Promise<string | undefined> => {
    const url = source?.url;
    if (!url) return absoluteLink(hrefOf(['learn', course.id]));
    const outgoing = inspect((screen) => screenAddress(url, screen), knownSecrets());
    const address = await letOut(outgoing, { subject: 'this link', verb: 'Copy' });
    return address && absoluteLink(hrefOf(['learn'], { course: address }));
  };

  return (
    <div role="group" aria-label={course.title} className="space-y-4">
      <header className="space-y-1">
        <p className="eyebrow">{source ? 'Imported course' : 'Course'}</p>
        <h2 className="text-2xl font-semibold tracking-tight">{course.title}</h2>
        {source && (
          <p className="text-xs text-muted">From {source.url ? publicAddress(source.url) : source.name}</p>
        )}
      </header>
      {course.introduction && <CourseMarkdown course={course} />}
      <div className="flex flex-wrap items-center gap-3">
        {next && (
          <a
            href={lessonHref(course, next)}
            className="inline-flex h-8 items-center gap-1.5 rounded-md bg-accent px-3 font-medium text-on-accent hover:opacity-90"
          >
            {hasBegun ? 'Continue' : 'Start'}
            <ArrowRight size={15} aria-hidden />
          </a>
        )}
        <span className="text-muted">{`${finished} of ${plural(lessons.length, 'lesson')} complete`}</span>
      </div>
      <ol className="divide-y overflow-hidden rounded-lg border">
        {lessons.map((lesson, index) => {
          const { done, total, isDone } = standingOf(lesson);
          const look = isDone
            ? 'bg-ok-soft text-ok'
            : lesson === next
              ? 'bg-accent text-on-accent'
              : 'bg-hover';
          return (
            <li key={lesson.id} className="relative flex items-center gap-3 px-3 py-2.5 hover:bg-sunken">
              <span
                aria-hidden
                className={`grid size-7 shrink-0 place-items-center rounded-full text-xs ${look}`}
              >
                {isDone ? <Check size={14} /> : index + 1}
              </span>
              <div className="min-w-0 flex-1">
                <a
                  href={lessonHref(course, lesson)}
                  aria-current={lesson === next ? 'step' : undefined}
                  className="font-medium after:absolute after:inset-0"
                >
                  {lesson.title}
                </a>
                {lesson.summary && <p className="text-muted">{lesson.summary}</p>}
              </div>
              {done > 0 && (
                <Badge tone={isDone ? 'ok' : 'accent'}>{isDone ? 'Done' : `${done} of ${total}`}</Badge>
              )}
            </li>
          );
        })}
      </ol>
      <div className="flex flex-wrap gap-1">
        <Button
          inPalette
          small
          tone="quiet"
          icon={ListChecks}
          onClick={() => setVerification({ round: (verification?.round ?? 0) + 1, of: course })}
        >
          Verify course
        </Button>
        {(!source || source.url) && (
          <CopyButton inPalette label="Copy link" icon={Link2} showsLabel text={link} />
        )}
        {source && (
          <Button
            small
            tone="quiet"
            icon={Trash2}
            title="Your progress and code are kept"
            onClick={() => void removeCourse(course).then(() => navigate(hrefOf(['learn'])))}
          >
            Remove
          </Button>
        )}
      </div>
      {verification?.of === course && <Verification key={verification.round} course={course} />}
    </div>
  );
}
