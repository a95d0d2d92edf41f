// Where one learner stands on one exercise: what their report says, and what running its code showed.
import type { Answers, Exercise } from '@/engines/course/course';
import { givesServer } from '@/engines/course/learner-cases/requirements';
import type { Program } from '@/engines/sandbox/messages';
import { plural } from '@/core/util/format';
import type { Points } from './grading/points';
import type { Work } from './report-file';
import { isSameCode } from './same-code';

/** From the best to the worst. Of two merged reports, the better counts. */
export const STANDINGS = [
  'confirmed',
  'claimed',
  'self-reported',
  'refuted',
  'failing',
  'started',
  'untouched',
] as const;
export type Standing = (typeof STANDINGS)[number];

export const WORDS: Record<Standing, string> = {
  confirmed: 'Passed, checked again',
  'self-reported': 'Passed, self-reported',
  claimed: 'Passed, not checked again',
  refuted: 'Says passed, but fails',
  failing: 'Failing',
  started: 'Started, never checked',
  untouched: 'Not started',
};

export const isStuck = (standing: Standing): boolean => standing === 'failing' || standing === 'refuted';

export interface Rerun extends Pick<Work, 'missed' | 'problem'> {
  isPass: boolean;
  /** It met every step that the learner could see, so their report's pass is true. */
  missesOnlyHidden?: boolean;
  points?: Points;
  /** For the learner: what stopped the code, and each step that it missed. */
  feedback?: string[];
}

export interface Cell extends Pick<Work, 'missed' | 'problem'> {
  standing: Standing;
  work: Work;
  /** The code equals the teacher's solution, apart from formatting and comments. */
  isSolution?: boolean;
}

export const SAME_AS_SOLUTION = 'Same as the solution';

/** Where no step was reached. */
export const failureLabelOf = ({ triedOwnServer, state }: Work): string =>
  triedOwnServer && state !== 'passed' ? 'Their own server does not connect' : 'The code does not run';

/** Why it fails, if it does. */
function reasonOf({ missed, problem, work }: Cell): string | undefined {
  return missed ?? (problem && `${failureLabelOf(work)}: ${problem}`);
}

/** As in "Failing: Lists add" or "Passed, checked again (same as the solution)". */
export function describeCell(cell: Cell | undefined): string {
  const reason = cell && reasonOf(cell);
  const flag = cell?.isSolution ? ` (${SAME_AS_SOLUTION.toLowerCase()})` : '';
  return `${WORDS[cell?.standing ?? 'untouched']}${flag}${reason ? `: ${reason}` : ''}`;
}

/** As in "3 tries, 1 hint, solution shown". */
export function effortOf({ tries, hints, sawSolution }: Work): string {
  const parts = [
    tries && `${tries} ${tries === 1 ? 'try' : 'tries'}`,
    hints && plural(hints, 'hint'),
    sawSolution && 'solution shown',
  ];
  return parts.filter(Boolean).join(', ');
}

/** With the learner's cases file, where the exercise has one. */
export interface HandedIn extends Program {
  cases?: string;
}

/** Only a server can be checked outside the page. */
const passedOutside = (work: Work, exercise: Exercise): boolean =>
  work.state === 'passed' && work.onOwnServer === true && 'steps' in exercise.check && !givesServer(exercise);

/** The starter and the solution of the teacher's copy, in the language of the work. It may lack that language. */
function answersFor({ language }: Work, exercise: Exercise): Answers | undefined {
  if (language === 'python') return exercise.python;
  return exercise.isPythonOnly ? undefined : exercise;
}

/** What "Check again" runs for it, if anything. A pass with no code is a pass of the starter. */
export function programToRun(work: Work, exercise: Exercise | undefined): HandedIn | undefined {
  const answers = exercise && answersFor(work, exercise);
  if (!exercise || !answers) return undefined;
  const { language = 'typescript' } = work;
  const own = work.passedCode ?? (language === 'python' ? work.python : work.code);
  const cases = exercise.cases && (work.passedCases ?? work.cases);
  const needsNoCode = givesServer(exercise) && cases !== undefined;
  const code =
    needsNoCode || (work.state === 'passed' && !passedOutside(work, exercise)) ? (own ?? answers.code) : own;
  return code === undefined ? undefined : { language, code, cases };
}

/** Where the starter already has the solution's code, the learner's part is the cases. */
function equalsSolution(exercise: Exercise, { language, code, cases }: HandedIn): boolean {
  const answers = language === 'python' ? exercise.python : exercise;
  if (!answers) return false;
  const [own, solution, written] =
    exercise.cases && (givesServer(exercise) || answers.code === answers.solution)
      ? [cases ?? exercise.cases.code, exercise.cases.solution, 'typescript' as const]
      : [code, answers.solution, language];
  return solution.trim() !== '' && isSameCode(written, own, solution);
}

/** The roster is built again after each result, and comparing all the code takes a while. */
const compared = new WeakMap<Work, { exercise: Exercise; isSolution: boolean }>();

function holdsSolution(work: Work, exercise: Exercise): boolean {
  const known = compared.get(work);
  if (known?.exercise === exercise) return known.isSolution;
  const program = programToRun(work, exercise);
  const isSolution = program !== undefined && equalsSolution(exercise, program);
  compared.set(work, { exercise, isSolution });
  return isSolution;
}

/** Whether the last try was on the code that is run again. A report that names no language may have gone on in Python. */
const triedThisCode = ({ triedOwnServer, language, python }: Work): boolean =>
  !triedOwnServer && (language !== undefined || python === undefined);

function standingOf(
  work: Work,
  exercise: Exercise | undefined,
  rerun: Rerun | undefined,
): Omit<Cell, 'work'> {
  const { state } = work;
  if (rerun?.isPass) return { standing: 'confirmed' };
  if (state === 'passed' && (!exercise || !answersFor(work, exercise) || passedOutside(work, exercise)))
    return { standing: 'self-reported' };
  if (state === 'passed' && !rerun) return { standing: 'claimed' };
  const isAbout = rerun && (state === 'passed' || triedThisCode(work));
  const { missed, problem } = isAbout ? rerun : work;
  if (state === 'passed')
    return { standing: rerun?.missesOnlyHidden ? 'failing' : 'refuted', missed, problem };
  return { standing: isAbout ? 'failing' : state, missed, problem };
}

/** `exercise` is the teacher's own copy, and `rerun` what `programToRun` did against it. */
export const cellOf = (work: Work, exercise: Exercise | undefined, rerun: Rerun | undefined): Cell => ({
  ...standingOf(work, exercise, rerun),
  work,
  isSolution: exercise && holdsSolution(work, exercise),
});
