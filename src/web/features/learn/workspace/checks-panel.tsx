import { Circle, CircleCheck, CircleMinus, CircleX } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Exercise, ServerLanguage } from '@/engines/course/course';
import { type Trial, type Verdict, withoutExceptionText } from '@/engines/course/check/verdict';
import { requirementsOf } from '@/engines/course/learner-cases/requirements';
import { withBlanks } from '@/engines/course/variables/fill';
import { textIn } from '@/engines/course/text/languages';
import { clip } from '@/core/util/format';
import { Note } from '@/web/ui/note';
import { scrollIntoView } from '@/web/ui/scroll-into-view';
import { ProblemText } from '@/web/workbench/code-output';
import { MessageDiffView } from '@/web/workbench/result/message-diff';
import { Pane } from '../blocks/card';
import { InlineText } from '../blocks/inline-text';
import { useLanguageOf } from './language-switch';
import { PointsNote } from './points-note';

const LONGEST_SHOWN = 20_000;
const MOST_CHANGES_SHOWN = 20;
const MARKS = {
  passed: { icon: CircleCheck, label: 'Met:', colour: 'text-ok' },
  missed: { icon: CircleX, label: 'Missed:', colour: 'text-danger' },
  skipped: { icon: CircleMinus, label: 'Not run:', colour: 'text-muted' },
  untried: { icon: Circle, label: 'Not tried yet:', colour: 'text-muted' },
};

function stepTitlesOf(exercise: Exercise, language: ServerLanguage): string[] {
  const { check, variables } = exercise;
  if ('value' in check) return ['End on the value that the task asks for'];
  const steps = 'steps' in check ? check.steps : check.client;
  return [
    ...requirementsOf(exercise, language),
    ...steps.map(({ should }) => textIn(language, withBlanks(should, variables))),
  ];
}

/** As in "2 of 5". */
export function scoreOf(exercise: Exercise, language: ServerLanguage, { trials, isPass }: Verdict): string {
  const passed = trials.filter(({ state }) => state === 'passed').length;
  const total = trials.length || stepTitlesOf(exercise, language).length;
  return isPass && passed < total
    ? `${passed} of ${passed}, ${total - passed} skipped`
    : `${passed} of ${total}`;
}

function Should({ state, should }: { state: keyof typeof MARKS; should: string }): ReactNode {
  const { icon: Icon, label, colour } = MARKS[state];
  return (
    <>
      <Icon size={14} role="img" aria-label={label} className={`mt-0.75 shrink-0 ${colour}`} />
      <span className="min-w-0 wrap-anywhere">
        <InlineText text={should} />
      </span>
    </>
  );
}

type OnLine = (place: { line: number }) => void;

/** What helps with a missed step: what the server raised, and the hint. */
function StepHelp({ trial: { exception, hint }, onLine }: { trial: Trial; onLine: OnLine }): ReactNode {
  return (
    <>
      {exception && (
        <Note tone="danger" role="group" aria-label="Exception" className="my-1">
          <ProblemText problem={exception} onLine={onLine} />
        </Note>
      )}
      {hint && (
        <p className="text-ink">
          <span className="font-medium text-accent">Hint: </span>
          <InlineText text={hint} />
        </p>
      )}
    </>
  );
}

interface ChecksPanelProps {
  exercise: Exercise;
  verdict?: Verdict;
  onLine: OnLine;
  /** The verdict's sentence and the hints, which go above the steps. */
  children: ReactNode;
}

/** Every step of the check, beside the exchange of one: the first that missed, until another is picked. */
export function ChecksPanel({ exercise, verdict, onLine, children }: ChecksPanelProps): ReactNode {
  const [picked, setPicked] = useState<Trial>();
  const language = useLanguageOf(exercise);
  const steps = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (verdict) steps.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [verdict]);
  const trials = verdict?.trials ?? [];
  const firstMiss = trials.find(({ miss }) => miss);
  const shown =
    trials.find((trial) => trial === picked) ??
    firstMiss ??
    trials.findLast(({ state }) => state === 'passed');

  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto text-[13px] leading-5 @xl:flex-row">
      <div
        ref={steps}
        role="group"
        aria-label="Steps"
        tabIndex={0}
        className="min-w-0 scroll-py-2 space-y-1.5 p-2 @xl:flex-5 @xl:overflow-y-auto"
      >
        {children}
        {/* Beside the verdict, since the step itself may be far down the list. */}
        {firstMiss && (
          <div className="px-2 wrap-anywhere empty:hidden">
            {firstMiss !== trials[0] && (
              <p className="text-muted">
                {`In step ${trials.indexOf(firstMiss) + 1}: `}
                <InlineText text={firstMiss.should} />
              </p>
            )}
            <StepHelp trial={firstMiss} onLine={onLine} />
          </div>
        )}
        <ol>
          {trials.length === 0 &&
            stepTitlesOf(exercise, language).map((should, index) => (
              <li key={index} className="flex gap-2 px-2 py-0.5 text-muted">
                <Should state="untried" should={should} />
              </li>
            ))}
          {trials.map((trial, index) => (
            <li key={index} className={`rounded-md ${trial === shown ? 'bg-hover' : ''}`}>
              <button
                type="button"
                aria-current={trial === shown}
                onClick={() => setPicked(trial)}
                className="flex w-full gap-2 rounded-md px-2 py-0.5 text-left hover:bg-hover"
              >
                <Should state={trial.state} should={trial.should} />
              </button>
              <div className="pr-2 pb-0.5 pl-7.5 wrap-anywhere text-muted empty:hidden">
                {trial.skipped && (
                  <p>
                    {trial.isUnchecked ? 'Not checked' : 'Skipped'}: <InlineText text={trial.skipped} />
                  </p>
                )}
                {trial === shown && trial.miss && trial !== firstMiss && (
                  <>
                    <p>{withoutExceptionText(trial.miss, trial)}</p>
                    <StepHelp trial={trial} onLine={onLine} />
                  </>
                )}
              </div>
            </li>
          ))}
        </ol>
        <PointsNote exercise={exercise} />
      </div>
      {shown && (
        <div
          key={trials.indexOf(shown)}
          role="group"
          aria-label={`Exchange of step ${trials.indexOf(shown) + 1}`}
          className="min-w-0 space-y-2 border-t p-2 @xl:flex-4 @xl:overflow-y-auto @xl:border-t-0 @xl:border-l"
        >
          {shown.sent && <Pane label="Sent">{clip(shown.sent, LONGEST_SHOWN)}</Pane>}
          {shown.requests && (
            <Pane label="Requests to the service">{clip(shown.requests, LONGEST_SHOWN)}</Pane>
          )}
          {shown.diff?.slice(0, MOST_CHANGES_SHOWN).map((row, index) => (
            <MessageDiffView key={index} row={row} />
          ))}
          <Pane label="Expected">{shown.expected}</Pane>
          {shown.printed && <Pane label="Your output">{clip(shown.printed, LONGEST_SHOWN)}</Pane>}
          {shown.received && <Pane label="Received">{clip(shown.received, LONGEST_SHOWN)}</Pane>}
        </div>
      )}
    </div>
  );
}

/** The first `count` of an exercise's hints. */
export function Hints({ hints, count }: { hints: string[]; count: number }): ReactNode {
  return (
    <div aria-live="polite" className="space-y-1.5 empty:mb-0">
      {hints.slice(0, count).map((hint, index) => (
        <p key={index} ref={scrollIntoView} className="rounded-md bg-accent-soft px-2.5 py-1.5 wrap-anywhere">
          <span className="mr-2 font-medium">{`Hint ${index + 1} of ${hints.length}`}</span>
          <InlineText text={hint} />
        </p>
      ))}
    </div>
  );
}
