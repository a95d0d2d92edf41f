import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';

test('a learner reads the service’s docs, and sees the requests in a verdict and in Try it', async ({
  lab,
  page,
}) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await lab.open('#/learn');
  await page.getByLabel('Import course').setInputFiles(pathOf('test-support/fixtures/services.md'));
  const exercise = page.getByRole('group', { name: 'Exercise: Track a parcel' });
  const requests = exercise.getByRole('group', { name: 'Requests to the service' }).filter({ visible: true });

  await lab.tab('API.md', exercise);
  await expect(exercise.locator('strong')).toHaveText('one parcel');
  await lab.tab('.env', exercise);
  await expect(exercise.getByRole('group', { name: '.env' })).toContainText(
    /PARCELS_URL=https.*PARCELS_KEY='key w/s,
  );

  await lab.press('Show solution', exercise);
  await lab.press('Check', exercise);
  await expect(exercise.getByRole('status').filter({ hasText: /^Passed/ })).toBeVisible();
  await expect(requests).toContainText('GET /parcels/SLOW → no answer');
  await lab.tab('Try it', exercise);
  await lab.field('id').fill('P-2');
  await lab.press('Call', exercise);
  await expect(exercise).toContainText('Hull');
  await expect(requests).toContainText('GET /parcels/P-2 → 200');
  expect(requested.filter((url) => /practice\.test|sql-wasm/.test(url))).toEqual([]);
  const example = page.getByRole('group', { name: /A quote is data/ }).first();
  await lab.press('Run', example);
  await expect(example).toContainText('Output matches');
});
