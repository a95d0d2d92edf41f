import { mkdirSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { GRADED } from '../test-support/graded.mjs';
import { runCommand } from './support/processes.mjs';

test('the learners’ copy opens in the page, checks the steps that it has, and offers no solution', async ({
  lab,
  page,
}) => {
  mkdirSync(test.info().outputDir, { recursive: true });
  const zip = test.info().outputPath('learners.zip');
  await runCommand(['course', 'pack', GRADED, '--output', zip]);
  await lab.open('#/learn');
  await page.getByLabel('Import course').setInputFiles(zip);
  await page.getByRole('link', { name: 'Fees', exact: true }).click();

  const exercise = page.getByRole('region', { name: 'Exercise', exact: true });
  await expect(exercise).toContainText(
    'This assignment is worth 10 points. Grading also runs 1 hidden step.',
  );
  await exercise.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(exercise).toContainText('Not yet');
  await expect(exercise.getByRole('group', { name: 'Steps' }).getByRole('listitem')).toHaveCount(2);
  await expect(page.getByRole('button', { name: /solution/ })).toHaveCount(0);
});
