import type { ReactNode } from 'react';
import { plural } from '@/core/util/format';
import { InlineText } from '../blocks/inline-text';
import type { Column, Row } from '@/engines/class/roster';
import type { FailingCheck } from '@/engines/class/roster-totals';

const MOST_CHECKS = 5;
const MOST_NAMES = 6;

interface FailingProps {
  checks: FailingCheck[];
  onOpen: (row: Row, column: Column) => void;
}

export function FailingChecks({ checks, onOpen }: FailingProps): ReactNode {
  return (
    <section aria-label="Checks that fail most" className="space-y-2">
      <h3 className="font-semibold">Checks that fail most</h3>
      {checks.length === 0 && <p className="text-muted">No report has a failing check.</p>}
      <ol className="space-y-3">
        {checks.slice(0, MOST_CHECKS).map(({ column, check, rows }) => (
          <li key={column.key + check} className="text-[13px] wrap-anywhere">
            <p className="line-clamp-3 text-sm font-medium">
              <InlineText text={check} />
            </p>
            <p className="line-clamp-2 text-muted">{`${plural(rows.length, 'learner')} · ${column.title}`}</p>
            <p className="flex flex-wrap items-center gap-x-2.5">
              {rows.slice(0, MOST_NAMES).map((row) => (
                <button
                  key={row.keys[0]}
                  type="button"
                  className="link min-h-6 min-w-6 text-left"
                  onClick={() => onOpen(row, column)}
                >
                  {row.label}
                </button>
              ))}
              {rows.length > MOST_NAMES && (
                <span className="text-muted">and {rows.length - MOST_NAMES} more</span>
              )}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
