// What a roster adds up to: each row's counts, and the checks that learners fail.
import type { Column, Roster, Row } from './roster';
import { failureLabelOf, isStuck, type Standing } from './standing';

export const countOf = ({ cells }: Row, ...standings: Standing[]): number =>
  [...cells.values()].filter(({ standing }) => standings.includes(standing)).length;

/** Counts only passes that "Check again" can test, since a learner can edit any report to say "passed". */
export const passesOf = (row: Row): number => countOf(row, 'confirmed', 'claimed');

export const solutionsOf = ({ cells }: Row): number =>
  [...cells.values()].filter(({ isSolution }) => isSolution).length;

export const rightAnswersOf = ({ answers }: Row): number => answers.filter(({ isRight }) => isRight).length;

export interface FailingCheck {
  column: Column;
  check: string;
  rows: Row[];
}

/** The commonest first. */
export function failingChecks({ columns, rows }: Roster): FailingCheck[] {
  const byKey = new Map(columns.map((column) => [column.key, column]));
  const checks = new Map<string, FailingCheck>();
  for (const row of rows)
    for (const [key, { standing, missed, work }] of row.cells) {
      const column = byKey.get(key);
      if (!column || !isStuck(standing)) continue;
      const check = missed ?? failureLabelOf(work);
      const failing = checks.get(key + check) ?? { column, check, rows: [] };
      checks.set(key + check, failing);
      failing.rows.push(row);
    }
  return [...checks.values()].sort((a, b) => b.rows.length - a.rows.length);
}
