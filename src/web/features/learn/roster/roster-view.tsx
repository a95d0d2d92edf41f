// The parts that the roster page and the teacher's page of a live class share.
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { formatCount, plural } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import type { Report } from '@/engines/class/report-file';
import type { Course } from '@/engines/course/course';
import { useAllStored } from '@/web/stores/storage';
import { Labelled } from '@/web/ui/labelled';
import { Note } from '@/web/ui/note';
import { useRecheck } from './check-again';
import { FailingChecks } from './failing-checks';
import { LearnerDialog } from './learner-dialog';
import { buildRoster, type Column, type Roster, type Row } from '@/engines/class/roster';
import { countOf, failingChecks } from '@/engines/class/roster-totals';
import { RosterTable } from './roster-table';
import { Legend } from './standing-mark';
import { merges } from './stored-reports';

export function useRoster(
  reports?: Map<string, Report>,
  courses?: Course[],
  only?: string,
  unread?: Roster['unread'],
): Roster | undefined {
  const rerunOf = useRecheck((checking) => checking.rerunOf);
  const merged = useAllStored(merges);
  return useMemo(() => {
    if (!reports || !courses) return undefined;
    const sources = { reports: [...reports.values()], unread, courses, merges: new Map(merged), rerunOf };
    const roster = buildRoster({ ...sources, only });
    // The reports of that course may have been removed since it was chosen.
    return only === undefined || roster.courses.some(({ id }) => id === only) ? roster : buildRoster(sources);
  }, [reports, courses, merged, rerunOf, only, unread]);
}

export function Outcomes({ ofFiles }: { ofFiles?: { summary: string; problems: string[] } }): ReactNode {
  const outcomes = [ofFiles, useRecheck(({ outcome }) => outcome)];
  const problems = outcomes.flatMap((outcome) => outcome?.problems ?? []);
  return (
    <>
      <p role="status" className="text-[13px] text-muted empty:hidden">
        {outcomes.flatMap((outcome) => outcome?.summary || []).join(' ') || undefined}
      </p>
      {problems.length > 0 && (
        <Note role="alert">
          <ul tabIndex={0} aria-label="Problems" className="max-h-32 overflow-y-auto">
            {problems.map((problem, index) => (
              <li key={index}>{problem}</li>
            ))}
          </ul>
        </Note>
      )}
    </>
  );
}

interface ResultsProps {
  roster: Roster;
  /** The reports are in a class's folder, and this page cannot remove them. */
  isLive?: boolean;
  above?: (onOpen: (row: Row, column?: Column) => void) => ReactNode;
}

export function Results({ roster, isLive, above }: ResultsProps): ReactNode {
  const [opened, setOpened] = useState<{ learner?: string; at?: string }>({});
  const onOpen = useCallback(
    (row: Row, column?: Column) => setOpened({ learner: row.keys[0], at: column?.key }),
    [],
  );
  const row = roster.rows.find(({ keys }) => keys.includes(opened.learner ?? ''));
  // The row is gone. Forget it, or the dialog would reopen with the learner's next report.
  if (opened.learner && !row) setOpened({});
  const columns = useMemo(() => roster.columns.slice(0, LIMITS.rosterColumns), [roster]);
  const missing = roster.courses.filter(({ own }) => !own).map(({ title }) => `“${title}”`);
  const trusted = roster.rows.filter((one) => countOf(one, 'self-reported') > 0);
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_17rem]">
      {above?.(onOpen)}
      <div className="min-w-0 space-y-3">
        {missing.length > 0 && (
          <Note tone="info" className="max-h-20 overflow-hidden">
            Import {missing.join(' and ')} in Learn to check that work again. Until then it is self-reported.
          </Note>
        )}
        {columns.length < roster.columns.length && (
          <Note>
            The table shows the first {formatCount(columns.length)} exercises. Choose one course, or export
            the CSV, which has all.
          </Note>
        )}
        <Legend />
        <RosterTable columns={columns} rows={roster.rows} onOpen={onOpen} />
      </div>
      <div className="space-y-4">
        {trusted.length > 0 && (
          <Note tone="info">
            {`Some passes cannot be run again here, such as those on a learner’s own server. For ${plural(trusted.length, 'learner')}, they count under “Self-reported”, and not under “Passed”.`}
          </Note>
        )}
        <FailingChecks checks={failingChecks(roster)} onOpen={onOpen} />
      </div>
      {row && (
        <LearnerDialog
          isLive={isLive}
          roster={roster}
          row={row}
          at={opened.at}
          onClose={() => setOpened({})}
        />
      )}
    </div>
  );
}

interface PickerProps {
  roster: Roster;
  only?: string;
  setOnly: (id?: string) => void;
}

export function CoursePicker({ roster, only, setOnly }: PickerProps): ReactNode {
  return (
    roster.courses.length > 1 && (
      <Labelled label="Course">
        {(control) => (
          <select
            {...control}
            value={only ?? ''}
            onChange={({ target }) => setOnly(target.value || undefined)}
            className="field max-w-56"
          >
            <option value="">All</option>
            {roster.courses.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        )}
      </Labelled>
    )
  );
}
