// What the teacher's page knows of the class, and what it works out from that.
import type { Board, Member, OpenLesson } from '@/engines/class/api';
import { sharedIdOf } from '@/engines/class/course-parts';
import { type Reading, readReport, type Work } from '@/engines/class/report-file';
import type { Column, Roster, Row } from '@/engines/class/roster';
import { withShortId } from '@/engines/class/short-id';

export interface ClassState extends Omit<Board, 'files' | 'removedFiles' | 'members'> {
  /** By name. */
  files: Map<string, Reading & { changedAt: number }>;
  /** By learner. */
  members: Map<string, Member>;
}

/** A map that has not changed keeps its identity, so the roster is not built again for it. */
export function withChanges(earlier: ClassState | undefined, board: Board): ClassState {
  const { files: changed, removedFiles, members: changedMembers, ...rest } = board;
  const kept = board.isReset ? undefined : earlier;
  const files = kept && changed.length + removedFiles.length === 0 ? kept.files : new Map(kept?.files);
  for (const name of removedFiles) files.delete(name);
  for (const { file, changedAt, text, problem } of changed)
    files.set(file, { changedAt, ...(text === undefined ? { problem } : readReport(text)) });
  const members = kept && changedMembers.length === 0 ? kept.members : new Map(kept?.members);
  for (const member of changedMembers) members.set(member.learner, member);
  return { ...rest, files, members };
}

/** Numbers the learners as they joined, so that a number never changes and the row order reveals no name. */
export function aliasesOf({ members, files }: Pick<ClassState, 'members' | 'files'>): Map<string, string> {
  const joined = [...members.values()].sort((a, b) => a.joinedAt - b.joinedAt).map(({ learner }) => learner);
  const others = [...files.values()].flatMap(({ report }) => report?.learner ?? []).sort();
  return new Map(Array.from(new Set([...joined, ...others]), (id, at) => [id, `Learner ${at + 1}`]));
}

export function withAliases(roster: Roster, aliases: Map<string, string>): Roster {
  const rows = roster.rows.map((row) => {
    const alias = aliases.get(row.learners[0] ?? '') ?? 'Learner';
    return { ...row, name: alias, label: alias, sharesIdWith: row.sharesIdWith.map(() => 'another learner') };
  });
  return { ...roster, rows: rows.sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true })) };
}

/** The current members, sorted by name. Those who share a name get a short id after it. */
export function membersOf({ members }: Pick<ClassState, 'members'>, aliases?: Map<string, string>): Member[] {
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });
  const present = [...members.values()]
    .filter(({ isRemoved }) => !isRemoved)
    .map((member) => ({ ...member, name: aliases?.get(member.learner) ?? member.name }))
    .sort((a, b) => collator.compare(a.name, b.name) || collator.compare(a.learner, b.learner));
  return present.map((member, at) =>
    [present[at - 1], present[at + 1]].some(
      (other) => other && collator.compare(other.name, member.name) === 0,
    )
      ? { ...member, name: withShortId(member.name, member.learner) }
      : member,
  );
}

/** A request is refused when it would not fit, so a budget is never spent to its last token. */
export const isNearlySpent = (spent: number, budget: number): boolean => spent >= budget * 0.9;

interface Place {
  column: Column;
  work: Work;
}

/** The exercise that the learner checked last. */
function placeOf({ cells }: Row, columns: Column[]): Place | undefined {
  const timeOf = ({ work }: Place): number => Date.parse(work.checkedAt ?? '');
  const checked = columns.flatMap((column) => {
    const work = cells.get(column.key)?.work;
    return work?.checkedAt ? [{ column, work }] : [];
  });
  return checked.sort((a, b) => timeOf(b) - timeOf(a))[0];
}

/** The exercise that a question is likeliest to be about. The learner may not have checked it yet. */
export function askedAbout(row: Row, columns: Column[], at?: OpenLesson): Column | undefined {
  if (!at) return placeOf(row, columns)?.column;
  const workOn = ({ key }: Column): Work | undefined => row.cells.get(key)?.work;
  const inLesson = columns.filter((column) => {
    const { own, id } = column.course;
    return (own ? sharedIdOf(own) : id) === at.course && workOn(column)?.lesson === at.lesson;
  });
  const open = inLesson.filter((column) => workOn(column)?.state !== 'passed');
  const started = open.find((column) => workOn(column)?.state === 'started');
  return placeOf(row, open)?.column ?? started ?? open[0] ?? inLesson.at(-1);
}

export interface Stuck extends Place {
  row: Row;
  /** By the server's clock. */
  since: number;
}

/** Those whose last check failed, the longest on one step first. One who went on to pass another is not stuck. */
export function stuckIn(
  { rows, columns }: Roster,
  { files, members }: Pick<ClassState, 'files' | 'members'>,
): Stuck[] {
  // A learner's clock may be wrong. For a report that was copied into the folder, the file's time gives the offset.
  const clockOffsets = new Map<string, number>();
  for (const { report, changedAt } of files.values()) {
    if (!report) continue;
    const offset = members.get(report.learner)?.clockOffset ?? changedAt - Date.parse(report.savedAt);
    clockOffsets.set(report.learner + report.savedAt, offset);
  }
  return rows
    .filter(({ learners }) => learners.some((learner) => !members.get(learner)?.isRemoved))
    .flatMap((row) => {
      const place = placeOf(row, columns);
      if (place?.work.state !== 'failing' || !place.work.stuckSince) return [];
      const [offset = 0] = row.learners.flatMap((learner) => clockOffsets.get(learner + row.savedAt) ?? []);
      return [{ ...place, row, since: Date.parse(place.work.stuckSince) + offset }];
    })
    .sort((a, b) => a.since - b.since);
}
