// Sorts the files that were handed in by learner, and finds their work in the teacher's copy of the course.
import type { Course, Exercise } from '@/engines/course/course';
import type { Opened } from '../open-files';
import { ownCourse, ownExercises } from '../own-copy';
import type { Report, Work } from '../report-file';
import { keyOfReport } from '../roster';
import type { HandedInFile } from './handed-in';
import { portalAmong, type PortalUser } from './portal';

export interface Submission {
  /** No other submission has it. */
  key: string;
  user?: PortalUser;
  /** Missing where a portal's user handed in nothing that can be read. */
  report?: Pick<Report, 'name' | 'learner' | 'savedAt'>;
  /** Several for an exercise where the learner has two copies of the course, or the teacher merged reports. */
  work: Map<Exercise, Work[]>;
  /** It has work that the teacher's copy has no exercise for, as after a change of title. */
  hasUnknownWork?: boolean;
  /** For the teacher. */
  flags: string[];
}

export const nameOf = ({ user, report }: Submission): string => user?.name || (report?.name ?? '');

const timeOf = ({ report }: Opened): number => (report ? Date.parse(report.savedAt) : -Infinity);

function submissionOf(key: string, { report, problem, user }: HandedInFile, course: Course): Submission {
  const flags = user?.isLate ? ['Late'] : [];
  if (!report) return { key, user, work: new Map(), flags: [...flags, `No report: ${problem}`] };
  const copies = report.courses.filter((one) => ownCourse(one, [course]));
  const work: Submission['work'] = new Map();
  const unknown = new Set<string>();
  for (const { exercises } of copies) {
    const found = ownExercises(course, exercises);
    for (const one of exercises) {
      const own = found.get(one);
      if (own) work.set(own, [...(work.get(own) ?? []), one]);
      else if (one.state !== 'untouched') unknown.add(one.title);
    }
  }
  if (copies.length === 0) flags.push('No work on this course');
  for (const title of unknown) flags.push(`Not in this copy of the course: “${title}”`);
  return { key, user, report, work, hasUnknownWork: unknown.size > 0, flags };
}

/** Each learner's latest. Where a portal names the learner, nothing inside a report can claim another's place. */
export function submissionsOf(files: HandedInFile[], course: Course): Submission[] {
  const portal = portalAmong(files.map(({ user }) => user));
  const latest = new Map<string, HandedInFile>();
  for (const file of files) {
    const user = file.user?.portal === portal ? file.user : undefined;
    const key = user ? `${user.portal} ${user.id}` : file.report && keyOfReport(file.report);
    const other = key === undefined ? undefined : latest.get(key);
    if (key !== undefined && (!other || timeOf(file) > timeOf(other))) latest.set(key, { ...file, user });
  }
  const all = Array.from(latest, ([key, file]) => submissionOf(key, file, course));
  for (const one of all) {
    const withSameId = all.filter(
      (other) => other !== one && one.report && other.report?.learner === one.report.learner,
    );
    if (withSameId.length > 0) one.flags.push(`Same id as ${withSameId.map(nameOf).join(', ')}`);
    const ids = files.flatMap(
      ({ user, report }) => (one.user && user?.id === one.user.id && report?.learner) || [],
    );
    if (new Set(ids).size > 1)
      one.flags.push('Handed in reports with different ids, and only the latest counts');
    if (portal && !one.user) one.flags.push('The file’s name does not say whose it is');
  }
  return all.sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en') || a.key.localeCompare(b.key, 'en'));
}
