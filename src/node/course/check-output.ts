// What `course check` prints of an exercise's verdict.
import { describeProblem, type Trial, type Verdict } from '@/engines/course/check/verdict';
import { clip } from '@/core/util/format';
import type { Redactor } from '@/core/secrets/outgoing';
import { oneLine } from '../terminal';

const LONGEST_SHOWN = 600;

function linesOf(trial: Trial): string[] {
  const {
    state,
    should,
    miss,
    hint,
    skipped,
    isUnchecked,
    sent,
    requests,
    received,
    printed,
    exception,
    diff = [],
  } = trial;
  if (state === 'passed') return [`  ✓ ${should}`];
  if (state === 'skipped')
    return [`  – ${should}`, `    ${isUnchecked ? 'Not checked' : 'Skipped'}: ${skipped}`];
  const raised = exception ? [`Raised: ${describeProblem(exception)}`] : [];
  const upstream = requests ? [`Requests to the service: ${requests}`] : [];
  const changes = diff.map(
    ({ before, after }) => `Expected “${before?.text ?? ''}”, and got “${after?.text ?? ''}”`,
  );
  const exchange = [
    ...(sent ? [`Sent: ${sent}`] : []),
    ...upstream,
    ...changes,
    ...(received ? [`Received: ${received}`] : []),
    ...(printed ? [`Your output: ${printed}`] : []),
    ...raised,
  ].map((text) => clip(oneLine(text), LONGEST_SHOWN));
  return [
    `  ✗ ${should}`,
    ...[miss, ...exchange, hint && `Hint: ${hint}`].flatMap((text) => (text ? [`    ${oneLine(text)}`] : [])),
  ];
}

type Shown = Pick<Verdict, 'isPass' | 'headline' | 'trials'>;

export type ExerciseResult = Shown & { title: string };

export const describeResult = ({ title, trials, headline }: ExerciseResult): string =>
  [title, ...trials.flatMap(linesOf), oneLine(headline)].join('\n');

export function redactVerdict({ isPass, headline, trials }: Verdict, redactor: Redactor): Shown {
  const where = { where: 'What was received' };
  return {
    isPass,
    headline: redactor(headline, where),
    trials: trials.map((trial) => ({
      ...trial,
      received: redactor(trial.received, where),
      requests: trial.requests && redactor(trial.requests, where),
      miss: trial.miss && redactor(trial.miss, where),
      exception: trial.exception && { ...trial.exception, message: redactor(trial.exception.message, where) },
    })),
  };
}
