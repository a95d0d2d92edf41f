// Grades a class whose answers all differ, so that none is run only once.
import { feeServer, pythonFeeServer, reportOf, rowsOf } from '../../test-support/graded.mjs';
import { COMMAND } from '../support/processes.mjs';
import { inProject } from './in-project.mjs';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const REPORTS = Number(process.env.REPORTS ?? 120);
const LIMITS = Array.from({ length: 10 }, (_, index) => 60 + index);
const COURSE = { id: 'fees', title: 'Fees', lesson: 'fees' };

const fence = (words, text) => `~~~${words}\n${text}\n~~~\n\n`;
const stepOf = (total, fee) => ({
  should: `Charge ${fee} for ${total}`,
  points: 1,
  send: 'tools/call',
  params: { name: 'fee', arguments: { total } },
  text: String(fee),
});
const exerciseOf = (limit) =>
  `Free from ${limit}.\n\n` +
  fence(`ts exercise title="Limit ${limit}"`, feeServer('1')) +
  fence(
    'yaml check',
    JSON.stringify({ steps: [stepOf(1, 5), stepOf(limit - 1, 5), stepOf(limit, 0), stepOf(99, 0)] }),
  ) +
  fence('ts solution', feeServer(`total >= ${limit} ? 0 : 5`)) +
  fence('python exercise', pythonFeeServer('1')) +
  fence('python solution', pythonFeeServer(`0 if total >= ${limit} else 5`));

/** The first learner of each language has one endless loop. */
function workOf(learner, limit) {
  const loops = learner < 2 && limit === LIMITS[0];
  return learner % 2
    ? {
        python: pythonFeeServer(
          `5 if total < ${limit} else 0`,
          loops ? 'while True: pass' : `own = ${learner}`,
        ),
      }
    : { code: feeServer(`total < ${limit} ? 5 : 0`, loops ? 'for (;;);' : `const own = ${learner};`) };
}

/** Milliseconds for the whole command. It needs Node 26, which NODE_26 can name. */
export const measure = () =>
  inProject(async ({ folder, write }) => {
    write('fees.md', `# Fees\n\n${LIMITS.map(exerciseOf).join('')}`);
    for (let learner = 0; learner < REPORTS; learner++) {
      const work = Object.fromEntries(LIMITS.map((limit) => [`limit-${limit}`, workOf(learner, limit)]));
      write(`reports/${learner}.json`, reportOf(learner, `Learner ${learner}`, work, COURSE));
    }
    const words = [COMMAND, 'course', 'grade', 'reports', '--course', 'fees.md', '--output', 'grades.csv'];
    const started = performance.now();
    await promisify(execFile)(process.env.NODE_26 ?? process.execPath, words, { cwd: folder });
    const time = performance.now() - started;
    const points = rowsOf(readFileSync(join(folder, 'grades.csv'), 'utf8')).map((row) => Number(row.Points));
    const total = points.reduce((sum, one) => sum + one, 0);
    if (total !== REPORTS * 40 - 8) throw new Error(`The class got ${total} points.`);
    return time;
  });
