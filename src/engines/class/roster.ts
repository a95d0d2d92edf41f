// Learners against exercises, worked out from the reports and the teacher's own copy of the courses.
import { groupBy } from '@/core/util/group';
import { type Course, type Exercise, exercisesOf } from '@/engines/course/course';
import { fullTitleOf, questionsOf } from './course-parts';
import type { Answer, CourseWork, Report, Work } from './report-file';
import type { HandedInFile } from './grading/handed-in';
import type { PortalUser } from './grading/portal';
import { ownCourse, ownExercises, ownLesson } from './own-copy';
import { withShortId } from './short-id';
import { type Cell, cellOf, type HandedIn, programToRun, type Rerun, STANDINGS } from './standing';

const isLater = (one: Report, other: Report): boolean => Date.parse(one.savedAt) > Date.parse(other.savedAt);

/** With whoever handed it in, where it came from a portal's download. */
export type Received = Report & { user?: PortalUser };

/** Two people who shared a browser or a file have one id, so their names are part of it. */
export function keyOfReport({ learner, name, user }: Received): string {
  const plainName = name.normalize().toLowerCase().replaceAll(/\s+/g, ' ');
  return `${user ? `${user.portal} ${user.id}:` : ''}${learner}:${plainName}`;
}

/** Keeps each learner's latest report, by `keyOfReport`, in whatever order they come. */
export function takeLatest(stored: Map<string, Received>, incoming: Received[]): Map<string, Received> {
  const reports = new Map(stored);
  for (const report of incoming) {
    const other = reports.get(keyOfReport(report));
    if (!other || !isLater(other, report)) reports.set(keyOfReport(report), report);
  }
  return reports;
}

export interface Column {
  title: string;
  course: RosterCourse;
  /** Missing where this browser does not have it, and then nothing can be run again. */
  exercise?: Exercise;
  key: string;
}

interface RosterCourse {
  id: string;
  title: string;
  own?: Course;
  /** By the teacher's exercise, or by the key of one that only a report has. */
  columns: Map<Exercise | string, Column>;
}

export interface Row {
  /** More than one where the teacher has merged them. */
  learners: string[];
  /** `keyOfReport` for each of them. No other row has any of these. */
  keys: string[];
  /** The names of the other rows that have one of its ids. */
  sharesIdWith: string[];
  user?: PortalUser;
  name: string;
  /** The name, with the start of the id where two rows share it. */
  label: string;
  savedAt: string;
  /** By the column's key. */
  cells: Map<string, Cell>;
  answers: Answer[];
  /** Of all its reports, whichever course is shown. */
  work: CourseWork[];
}

/** A piece of code, and who handed it in, by `keyOfReport`. */
interface Run {
  program: HandedIn;
  learners: Set<string>;
}

export interface Roster {
  /** Every course that a report has. */
  courses: RosterCourse[];
  columns: Column[];
  rows: Row[];
  /** Each piece of code that can be run again, once however many handed it in, by `keyOfProgram`. */
  runs: Map<Exercise, Map<string, Run>>;
  /** A portal's files that are no reports. Whoever handed one in has a row in the gradebook. */
  unread: HandedInFile[];
}

export interface Sources {
  reports: Received[];
  unread?: Roster['unread'];
  courses: Course[];
  /** By `keyOfReport`. Stored merges may also have a learner's id alone as their key. */
  merges: Map<string, string>;
  rerunOf: (exercise: Exercise, program: HandedIn) => Rerun | undefined;
  /** The id of the one course to show. */
  only?: string;
}

const keyOf = (...parts: string[]): string => JSON.stringify(parts);
export const keyOfProgram = ({ language, code, cases = '' }: HandedIn): string =>
  keyOf(language, code, cases);

function courseFor(work: CourseWork, own: Course | undefined): RosterCourse {
  const { id, title } = own ?? work;
  const course: RosterCourse = { id, title, own, columns: new Map() };
  for (const lesson of own?.lessons ?? [])
    for (const exercise of exercisesOf(lesson)) {
      const key = keyOf(id, lesson.id, exercise.id);
      course.columns.set(exercise, { key, title: fullTitleOf(lesson, exercise), course, exercise });
    }
  return course;
}

function columnFor(course: RosterCourse, work: Work, exercise: Exercise | undefined): Column {
  const known = exercise && course.columns.get(exercise);
  if (known) return known;
  const key = keyOf(course.id, work.lesson, work.id, work.prints?.join() ?? '');
  const column = course.columns.get(key) ?? { key, title: work.title, course };
  course.columns.set(key, column);
  return column;
}

/** By the teacher's copy of the question, where there is one. */
function judged(answer: Answer, course: Course | undefined): Answer {
  const lesson = course && ownLesson(course, answer.lesson);
  const asked = lesson && questionsOf(lesson).find(({ question, id = question }) => id === answer.question);
  // A choice that has been reworded since is judged as the report says.
  const choice = asked?.choices.find(({ text }) => text === answer.answer);
  return choice ? { ...answer, isRight: choice.right === true } : answer;
}

function inRows(reports: Received[], merges: Map<string, string>): Received[][] {
  const rows = groupBy(reports, (report) => {
    const key = keyOfReport(report);
    return merges.get(key) ?? merges.get(report.learner) ?? key;
  });
  return rows.map((row) => row.sort((a, b) => Number(isLater(a, b)) - Number(isLater(b, a))));
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

function withUniqueLabels(rows: Row[]): Row[] {
  rows.sort(
    (a, b) => collator.compare(a.name, b.name) || collator.compare(a.learners.join(), b.learners.join()),
  );
  return rows.map((row, at) =>
    [rows[at - 1], rows[at + 1]].some((other) => other && collator.compare(other.name, row.name) === 0)
      ? {
          ...row,
          label: row.user?.name
            ? `${row.name} (${row.user.name})`
            : withShortId(row.name, row.learners.at(-1)),
        }
      : row,
  );
}

function withSharedIds(rows: Row[]): Row[] {
  const byId = new Map<string, Row[]>();
  for (const row of rows) for (const id of row.learners) byId.set(id, [...(byId.get(id) ?? []), row]);
  return rows.map((row) => {
    const others = new Set(row.learners.flatMap((id) => byId.get(id) ?? []));
    others.delete(row);
    return { ...row, sharesIdWith: Array.from(others, ({ label }) => label) };
  });
}

export function buildRoster({ reports, unread = [], courses, merges, rerunOf, only }: Sources): Roster {
  const found = new Map<string, RosterCourse>();
  const runs: Roster['runs'] = new Map();

  function addRun(exercise: Exercise, program: HandedIn, learner: string): void {
    const ofExercise = runs.get(exercise) ?? new Map<string, Run>();
    const key = keyOfProgram(program);
    const learners = ofExercise.get(key)?.learners ?? new Set<string>();
    runs.set(exercise, ofExercise.set(key, { program, learners: learners.add(learner) }));
  }

  function addWork(
    learner: string,
    work: CourseWork,
    cells: Row['cells'],
    answers: Map<string, Answer>,
  ): void {
    const own = ownCourse(work, courses);
    const course = found.get((own ?? work).id) ?? courseFor(work, own);
    found.set(course.id, course);
    if (only !== undefined && only !== course.id) return;
    const exercises = own && ownExercises(own, work.exercises);
    for (const one of work.exercises) {
      const exercise = exercises?.get(one);
      // An exercise that has left the course, and that nobody began, needs no column.
      if (own && !exercise && one.state === 'untouched') continue;
      const { key } = columnFor(course, one, exercise);
      const program = programToRun(one, exercise);
      const canRun = exercise && program;
      if (canRun) addRun(exercise, program, learner);
      const cell = cellOf(one, exercise, canRun ? rerunOf(exercise, program) : undefined);
      const earlier = cells.get(key)?.standing ?? 'untouched';
      if (STANDINGS.indexOf(cell.standing) <= STANDINGS.indexOf(earlier)) cells.set(key, cell);
    }
    for (const answer of work.answers)
      answers.set(keyOf(course.id, answer.lesson, answer.question), judged(answer, own));
  }

  const rows = inRows(reports, merges).map((oldestFirst): Row => {
    const [cells, answers] = [new Map<string, Cell>(), new Map<string, Answer>()];
    for (const report of oldestFirst)
      for (const work of report.courses) addWork(keyOfReport(report), work, cells, answers);
    const { name = '', savedAt = '' } = oldestFirst.at(-1) ?? {};
    const learners = [...new Set(oldestFirst.map(({ learner }) => learner))];
    const keys = oldestFirst.map(keyOfReport);
    return {
      learners,
      user: oldestFirst.findLast(({ user }) => user)?.user,
      keys,
      sharesIdWith: [],
      name,
      label: name,
      savedAt,
      cells,
      answers: [...answers.values()],
      work: oldestFirst.flatMap((report) => report.courses),
    };
  });

  const placeOf = ({ own }: RosterCourse): number => (own ? courses.indexOf(own) : courses.length);
  const inOrder = [...found.values()].sort((a, b) => placeOf(a) - placeOf(b));
  const columns = inOrder
    .filter(({ id }) => (only ?? id) === id)
    .flatMap((course) => [...course.columns.values()]);
  return { courses: inOrder, columns, rows: withSharedIds(withUniqueLabels(rows)), runs, unread };
}
