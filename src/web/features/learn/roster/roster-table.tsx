import { memo, type ReactNode, useRef } from 'react';
import { Badge } from '@/web/ui/badge';
import { useEvenRows } from '@/web/ui/lists/use-even-rows';
import { type Column, type Row } from '@/engines/class/roster';
import { countOf, passesOf, rightAnswersOf } from '@/engines/class/roster-totals';
import { describeCell, effortOf, SAME_AS_SOLUTION, WORDS } from '@/engines/class/standing';
import { StandingMark } from './standing-mark';

const ROW_HEIGHT = 32;
const NAME = 'sticky left-0 z-1 max-w-28 bg-surface px-2.5 text-left sm:max-w-56';
const COUNT = 'px-1 text-right tabular-nums sm:px-2.5 sm:whitespace-nowrap';

interface TableProps {
  columns: Column[];
  rows: Row[];
  onOpen: (row: Row, column?: Column) => void;
}

function Heading({ columns }: Pick<TableProps, 'columns'>): ReactNode {
  const courses = [...new Set(columns.map(({ course }) => course))];
  return (
    <thead className="sticky top-0 z-2 bg-surface text-xs text-muted shadow-[0_1px_var(--color-line)]">
      <tr aria-rowindex={1}>
        {['Learner', 'Passed', 'Self-reported', 'Quiz'].map((title, index) => (
          <th
            key={title}
            scope="col"
            rowSpan={2}
            className={`${index === 0 ? NAME : COUNT} pb-2 align-bottom font-medium`}
          >
            {title}
          </th>
        ))}
        {courses.map((course) => (
          <th
            key={course.id}
            scope="colgroup"
            colSpan={columns.filter((column) => column.course === course).length}
            title={course.title}
            className="border-l px-1.5 pt-1.5 text-left text-ink"
          >
            {/* It widens a course of few exercises, up to a limit, and fills the width of one with many. */}
            <div className="max-w-40 min-w-full truncate">{course.title}</div>
          </th>
        ))}
        <td rowSpan={2} className="w-full" />
      </tr>
      <tr aria-rowindex={2}>
        {columns.map(({ key, title, course }, at) => (
          <th
            key={key}
            scope="col"
            title={title}
            className={`px-1 py-2 align-bottom font-normal ${columns[at - 1]?.course === course ? '' : 'border-l'}`}
          >
            <span className="mx-auto block max-h-32 rotate-180 truncate [writing-mode:vertical-rl]">
              {title}
            </span>
          </th>
        ))}
      </tr>
    </thead>
  );
}

const Line = memo(
  ({ row, index, columns, onOpen }: { row: Row; index: number } & Omit<TableProps, 'rows'>): ReactNode => (
    <tr aria-rowindex={index + 3} style={{ height: ROW_HEIGHT }} className="group hover:bg-hover">
      <th scope="row" className={`${NAME} font-medium group-hover:bg-hover`}>
        <div className="flex items-center gap-1.5">
          <button
            type="button"
            title={row.label}
            onClick={() => onOpen(row)}
            className="block h-6 max-w-full min-w-6 truncate text-left underline-offset-2 hover:underline"
          >
            {row.label}
          </button>
          {row.sharesIdWith.length > 0 && (
            <Badge tone="warn" title={`Same id as ${row.sharesIdWith.join(', ')}`}>
              <span>
                <span className="max-sm:sr-only">Same </span>id
              </span>
            </Badge>
          )}
        </div>
      </th>
      <td className={COUNT}>{passesOf(row)}</td>
      <td className={`${COUNT} font-medium text-accent`}>{countOf(row, 'self-reported') || ''}</td>
      <td className={`${COUNT} whitespace-nowrap text-muted`}>
        {row.answers.length > 0 && `${rightAnswersOf(row)} of ${row.answers.length}`}
      </td>
      {columns.map((column, at) => {
        const cell = row.cells.get(column.key);
        const { standing = 'untouched', isSolution } = cell ?? {};
        return (
          <td
            key={column.key}
            className={`px-1 ${columns[at - 1]?.course === column.course ? '' : 'border-l'}`}
          >
            {/* Not a tab stop: the learner's name opens the same dialog. */}
            <button
              type="button"
              tabIndex={-1}
              aria-label={isSolution ? `${WORDS[standing]}. ${SAME_AS_SOLUTION}` : WORDS[standing]}
              title={[column.title, describeCell(cell), cell && effortOf(cell.work)]
                .filter(Boolean)
                .join('\n')}
              onClick={() => onOpen(row, column)}
              className="flex"
            >
              <StandingMark standing={standing} isSolution={isSolution} />
            </button>
          </td>
        );
      })}
      <td />
    </tr>
  ),
);

export function RosterTable({ columns, rows, onOpen }: TableProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const drawn = useEvenRows(scroller, rows.length, ROW_HEIGHT, -1);
  const [first = 0] = drawn;
  const room = (count: number): ReactNode =>
    count > 0 && <tr aria-hidden style={{ height: count * ROW_HEIGHT }} />;
  return (
    <div
      ref={scroller}
      className="max-h-[70dvh] scroll-pt-44 overflow-auto rounded-lg border [overflow-anchor:none]"
    >
      <table aria-label="Learners" aria-rowcount={rows.length + 2} className="w-full">
        <Heading columns={columns} />
        <tbody>
          {room(first)}
          {drawn.map((index) => {
            const row = rows[index];
            return (
              row && <Line key={row.keys[0]} row={row} index={index} columns={columns} onOpen={onOpen} />
            );
          })}
          {room(rows.length - first - drawn.length)}
        </tbody>
      </table>
    </div>
  );
}
