// What an import asks before it goes on. Each resolves with undefined if the learner closes it or leaves.
import { ArrowUp, Folder, Languages, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { nameOf } from '@/engines/course/files/paths';
import { plural } from '@/core/util/format';
import { publicAddress } from '@/core/mcp';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import type { Incoming } from '../library/stored-courses';
import { create } from 'zustand';
import type { FolderNeeded, LanguageNeeded } from '@/engines/course/files/limits';
import { useRoute } from '@/web/stores/route';

export const useQuestion = create<{ question?: ReactNode; dismiss?: () => void }>(() => ({}));

const dismiss = (): void => useQuestion.getState().dismiss?.();
useRoute.subscribe(dismiss);

function ask<Answer>(draw: (answer: (given?: Answer) => void) => ReactNode): Promise<Answer | undefined> {
  dismiss();
  return new Promise((resolve) => {
    const answer = (given?: Answer): void => {
      useQuestion.setState({}, true);
      resolve(given);
    };
    useQuestion.setState({ question: draw(answer), dismiss: answer });
  });
}

const MOST_FOLDERS = 500;

interface ChoicesProps {
  icon: LucideIcon;
  choices: { value: string; name: string; count: number }[];
  onPick: (value: string) => void;
}

function Choices({ icon: Icon, choices, onPick }: ChoicesProps): ReactNode {
  return (
    <ul className="max-h-[50dvh] divide-y overflow-y-auto rounded-lg border">
      {choices.map(({ value, name, count }) => (
        <li key={value}>
          <button
            type="button"
            className="flex w-full items-center gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-sunken"
            onClick={() => onPick(value)}
          >
            <Icon size={15} className="shrink-0 text-muted" aria-hidden />
            <span className="min-w-0 flex-1 font-medium wrap-anywhere">{name}</span>{' '}
            <span className="text-[13px] text-muted">{plural(count, 'Markdown file')}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export const askLanguage = ({ message, languages }: LanguageNeeded): Promise<string | undefined> =>
  ask((answer) => (
    <Dialog title="Pick a language" onClose={() => answer()}>
      <p role="alert" className="text-muted wrap-anywhere">
        {message} To have more than one, import it again.
      </p>
      <Choices
        icon={Languages}
        choices={languages.map(({ code, ...rest }) => ({ value: code, ...rest }))}
        onPick={answer}
      />
    </Dialog>
  ));

export const askFolder = (
  need: FolderNeeded,
  canGoUp: boolean,
): Promise<{ path: string } | 'up' | undefined> =>
  ask((answer) => (
    <Dialog title="Pick a folder" onClose={() => answer()}>
      <p role="alert" className="text-muted wrap-anywhere">
        {need.message}
      </p>
      <Choices
        icon={Folder}
        choices={need.folders
          .slice(0, MOST_FOLDERS)
          .map(({ path, count }) => ({ value: path, name: nameOf(path.slice(0, -1)) || 'Top', count }))}
        onPick={(path) => answer({ path })}
      />
      {need.folders.length > MOST_FOLDERS && (
        <p className="text-muted">
          These are the first {MOST_FOLDERS}. For another, unzip it and pick that folder.
        </p>
      )}
      {canGoUp && (
        <Button icon={ArrowUp} onClick={() => answer('up')}>
          Up one folder
        </Button>
      )}
    </Dialog>
  ));

function CourseVersion({ label, of: { course, source } }: { label: string; of: Incoming }): ReactNode {
  return (
    <div className="min-w-0 rounded-lg border p-3 wrap-anywhere">
      <p className="eyebrow">{label}</p>
      <p className="font-semibold">{course.title}</p>
      <p className="text-[13px] text-muted">
        {`${plural(course.lessons.length, 'lesson')}, from ${source.url ? publicAddress(source.url) : source.name}`}
      </p>
    </div>
  );
}

export const askUpdate = (own: Incoming, incoming: Incoming): Promise<'update' | 'both' | undefined> =>
  ask((answer) => (
    <Dialog title="You have a course with this id" onClose={() => answer()}>
      <div className="grid gap-3 sm:grid-cols-2">
        <CourseVersion label="Yours" of={own} />
        <CourseVersion label="New" of={incoming} />
      </div>
      <p className="text-muted">
        Update takes the new lessons, and keeps your progress and code. Keep both adds it as another course,
        with no progress.
      </p>
      <div className="flex gap-2">
        <Button data-deliberate tone="primary" onClick={() => answer('update')}>
          Update
        </Button>
        <Button onClick={() => answer('both')}>Keep both</Button>
      </div>
    </Dialog>
  ));
