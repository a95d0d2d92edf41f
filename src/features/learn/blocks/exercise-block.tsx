import { Check, CircleCheck, CircleX, Eye, Lightbulb } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { checkExercise } from '@/course/check';
import type { Exercise } from '@/course/course';
import type { Trial } from '@/course/verdict';
import { clip } from '@/lib/format';
import { playgroundHref } from '@/stores/playground';
import { Button } from '@/ui/button';
import { ScreenLink } from '../screen-link';
import { Pane } from './card';
import { CodeCard } from './code-card';
import { InlineText } from './inline-text';

const LONGEST_SHOWN = 20_000;

function TrialView({ trial: { should, sent, expected, received, miss } }: { trial: Trial }): ReactNode {
  const Icon = miss ? CircleX : CircleCheck;
  return (
    <details open={miss !== undefined}>
      <summary className="py-0.5">
        <Icon
          size={14}
          role="img"
          aria-label={miss ? 'Missed:' : 'Met:'}
          className={`mr-1.5 inline align-[-2px] ${miss ? 'text-danger' : 'text-ok'}`}
        />
        <InlineText text={should} />
      </summary>
      <div className="my-2 flex gap-2 max-md:flex-col">
        {sent && <Pane label="Sent">{sent}</Pane>}
        <Pane label="Expected">{expected}</Pane>
        <Pane label="Came back">{clip(received, LONGEST_SHOWN)}</Pane>
      </div>
    </details>
  );
}

export function ExerciseBlock({ exercise }: { exercise: Exercise }): ReactNode {
  const { hints, solution, check } = exercise;
  const [shownHints, setShownHints] = useState(0);
  return (
    <CodeCard
      block={exercise}
      verb="Check"
      icon={Check}
      judge={(code) => checkExercise(exercise, code)}
      actions={(code, replace) => (
        <>
          {hints.length > 0 && (
            <Button
              inPalette={`Hint: ${exercise.title}`}
              icon={Lightbulb}
              disabled={shownHints >= hints.length}
              onClick={() => setShownHints(shownHints + 1)}
            >
              Hint
            </Button>
          )}
          <Button
            inPalette={`Show solution: ${exercise.title}`}
            tone="quiet"
            icon={Eye}
            onClick={() => replace(solution)}
          >
            Show solution
          </Button>
          {'steps' in check && (
            <ScreenLink href={playgroundHref(code)} className="order-last ml-auto text-xs">
              Open in playground
            </ScreenLink>
          )}
        </>
      )}
    >
      {(verdict, output) => (
        <>
          <div aria-live="polite" className="space-y-1.5 empty:mb-0">
            {hints.slice(0, shownHints).map((hint, index) => (
              <p key={index} className="rounded-md bg-accent-soft px-2.5 py-1.5">
                <span className="mr-2 font-medium">{`Hint ${index + 1} of ${hints.length}`}</span>
                <InlineText text={hint} />
              </p>
            ))}
          </div>
          {verdict && verdict.trials.length > 0 && (
            <div>
              {verdict.trials.map((trial, index) => (
                <TrialView key={index} trial={trial} />
              ))}
            </div>
          )}
          {verdict && verdict.output.length > 0 && output}
        </>
      )}
    </CodeCard>
  );
}
