import { type ReactNode, useRef, useState } from 'react';
import { plural } from '@/core/util/format';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { Labelled } from '@/web/ui/labelled';
import { Note } from '@/web/ui/note';
import { AnswersView, WorkView } from '../report/work-view';
import { type Column, type Roster, type Row } from '@/engines/class/roster';
import { rightAnswersOf } from '@/engines/class/roster-totals';
import { type Cell, isStuck, WORDS } from '@/engines/class/standing';
import { StandingMark } from './standing-mark';
import { merge, removeReports, separate } from './stored-reports';

function noteOn({ standing, work, isSolution }: Cell, { exercise }: Column): string | undefined {
  if (standing === 'self-reported')
    return exercise && work.onOwnServer
      ? 'The report says that it passed on the learner’s own server. That cannot be run again here, so ask to see it.'
      : 'This browser does not have the exercise in the learner’s language. Import the learner’s version of its course to check it again.';
  if (standing === 'refuted')
    return 'The report says that it passed, and this code does not. The code, the report or the check has changed since.';
  return isSolution ? 'This is the lesson’s own solution, apart from formatting and comments.' : undefined;
}

function CellView({ cell, column }: { cell?: Cell; column: Column }): ReactNode {
  const standing = cell?.standing ?? 'untouched';
  const note = cell && noteOn(cell, column);
  return (
    <div className="space-y-2">
      <p className="flex items-center gap-2 font-medium">
        <StandingMark standing={standing} isSolution={cell?.isSolution} />
        {WORDS[standing]}
      </p>
      {note && <Note tone="info">{note}</Note>}
      {cell && standing !== 'untouched' && (
        <WorkView work={{ ...cell.work, missed: cell.missed, problem: cell.problem }} />
      )}
    </div>
  );
}

function Merging({
  row,
  rows,
  onMerge,
}: {
  row: Row;
  rows: Row[];
  onMerge: (other: Row) => void;
}): ReactNode {
  const [picked, setPicked] = useState('');
  const others = rows.filter((other) => other !== row);
  const other = others.find(({ keys }) => keys[0] === picked);
  return (
    others.length > 0 && (
      <Labelled
        label="The same person as"
        hint="For someone who used two browsers or two names. Each exercise keeps its better result."
      >
        {(control) => (
          <div className="flex gap-2">
            <select
              {...control}
              value={other ? picked : ''}
              onChange={({ target }) => setPicked(target.value)}
              className="field"
            >
              <option value="">Choose a learner</option>
              {others.map(({ keys: [id], label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
            <Button disabled={!other} onClick={() => other && onMerge(other)}>
              Merge
            </Button>
          </div>
        )}
      </Labelled>
    )
  );
}

interface LearnerProps {
  roster: Roster;
  row: Row;
  /** The key of the column to open at. */
  at?: string;
  /** The report is in a class's folder, and this page cannot remove it. */
  isLive?: boolean;
  onClose: () => void;
}

export function LearnerDialog({
  roster: { columns, rows },
  row,
  at,
  isLive,
  onClose,
}: LearnerProps): ReactNode {
  const standingIn = ({ key }: Column): Cell['standing'] => row.cells.get(key)?.standing ?? 'untouched';
  const [key, setKey] = useState(() => at ?? columns.find((column) => isStuck(standingIn(column)))?.key);
  const [isRemoving, setRemoving] = useState(false);
  const column = columns.find((one) => one.key === key) ?? columns[0];
  const { keys, answers, sharesIdWith } = row;
  // Merge and Separate disable or remove their own button, so the focus moves to what is around it.
  const actions = useRef<HTMLDivElement>(null);
  const mergeWith = (other: Row): void => {
    merge([row, other]);
    actions.current?.focus();
  };
  const separateReports = (): void => {
    separate(row);
    actions.current?.focus();
  };
  return (
    <Dialog title={row.label} onClose={onClose}>
      <p className="text-muted">
        Saved {new Date(row.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}.
        {row.user && ` Handed in by ${row.user.name}${row.user.isLate ? ', late' : ''}.`}
        {keys.length > 1 && ` Merged from ${plural(keys.length, 'report')}.`}
      </p>
      {sharesIdWith.length > 0 && (
        <Note className="wrap-anywhere">
          {`This report has the same id as that of ${sharesIdWith.map((name) => `“${name}”`).join(' and ')}. They shared a browser or a file, or one person used two names. If it is one person, merge them below.`}
        </Note>
      )}
      {column && (
        <>
          <Labelled label="Exercise">
            {(control) => (
              <select
                {...control}
                value={column.key}
                onChange={({ target }) => setKey(target.value)}
                className="field"
              >
                {columns.map((one) => (
                  <option
                    key={one.key}
                    value={one.key}
                  >{`${one.course.title}: ${one.title} · ${WORDS[standingIn(one)]}`}</option>
                ))}
              </select>
            )}
          </Labelled>
          <CellView cell={row.cells.get(column.key)} column={column} />
        </>
      )}
      {answers.length > 0 && (
        <details className="space-y-2">
          <summary className="font-medium">{`Quiz: ${rightAnswersOf(row)} of ${answers.length} right`}</summary>
          <AnswersView answers={answers} />
        </details>
      )}
      <div ref={actions} tabIndex={-1} className="space-y-3 border-t pt-4">
        <Merging row={row} rows={rows} onMerge={mergeWith} />
        <div className="flex flex-wrap items-center gap-2">
          {keys.length > 1 && <Button onClick={separateReports}>Separate</Button>}
          {!isLive && (
            <Button
              data-deliberate
              onClick={() => (isRemoving ? void removeReports(row) : setRemoving(true))}
            >
              {isRemoving ? 'Yes, remove' : 'Remove from the roster'}
            </Button>
          )}
          <span role="status" className="text-muted">
            {isRemoving && 'Only the report’s file brings it back.'}
          </span>
        </div>
      </div>
    </Dialog>
  );
}
