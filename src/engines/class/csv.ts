import { findSecrets, type Outgoing } from '@/core/secrets/outgoing';
import type { KnownSecrets } from '@/core/secrets/secrets';
import { csvOf } from './csv-text';
import type { Work } from './report-file';
import { type Roster, type Row } from './roster';
import { countOf, passesOf, rightAnswersOf, solutionsOf } from './roster-totals';
import { describeCell, SAME_AS_SOLUTION } from './standing';

const sumOf = ({ cells }: Row, count: (work: Work) => number | undefined): number =>
  [...cells.values()].reduce((sum, { work }) => sum + (count(work) ?? 0), 0);

export function writeCsv({ columns, rows }: Roster, known: KnownSecrets): Outgoing<string> {
  return findSecrets((redactor) => {
    const titles = columns.map(({ course, title }) =>
      redactor(`${course.title}: ${title}`, { where: 'A heading' }),
    );
    const lines = rows.map((row) => [
      redactor(row.name, { where: 'A learner’s name' }),
      row.learners.join(' '),
      row.savedAt,
      passesOf(row),
      countOf(row, 'confirmed'),
      countOf(row, 'self-reported'),
      rightAnswersOf(row),
      row.answers.length,
      ...columns.map(({ key }) => redactor(describeCell(row.cells.get(key)), { where: 'A failing check' })),
      solutionsOf(row),
      sumOf(row, ({ tries }) => tries),
      sumOf(row, ({ hints }) => hints),
      sumOf(row, ({ sawSolution }) => (sawSolution ? 1 : 0)),
      redactor(row.sharesIdWith.join('; '), { where: 'A learner’s name' }),
    ]);
    const heading = [
      'Name',
      'Id',
      'Saved',
      'Passed',
      'Of those, checked again',
      'More, by the learner’s own word',
      'Right answers',
      'Questions answered',
    ];
    const flags = [SAME_AS_SOLUTION, 'Tries', 'Hints', 'Solutions shown', 'Same id as'];
    return csvOf([[...heading, ...titles, ...flags], ...lines]);
  }, known);
}
