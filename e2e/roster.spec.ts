import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from './support/fixtures';
import { feeServer, GRADED, reportOf as gradedReport, rowsOf } from '../test-support/graded.mjs';
import { pathOf } from '../test-support/paths.mjs';
import { storeInBrowser } from './support/stored.mjs';

const SAMPLE = readFileSync(pathOf('e2e/stored/report-1.json'));
const SUMS = readFileSync(pathOf('test-support/fixtures/sums.md'), 'utf8');

async function drop(target, files) {
  const dataTransfer = await target.page().evaluateHandle(
    (pairs) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of pairs) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

/** Adds a first lesson with no editor, since an import opens that lesson. */
async function importCourse(lab, title, lessons) {
  const id = title.toLowerCase();
  const files = { 'course.md': `---\nid: ${id}\n---\n# ${title}`, '00-welcome.md': '# Welcome', ...lessons };
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
  await lab.open('#/learn');
  await lab.choose('Import course', 'full.zip', zip);
  await expect(lab.page).toHaveURL(new RegExp(`learn/${id}`));
}

test('a learner hands in a report, and the teacher sees who is stuck and whose pass does not hold', async ({
  lab,
  page,
}) => {
  const six = page.getByRole('region', { name: 'Exercise', exact: true });
  const names = page.getByRole('rowheader');
  const marks = (name) => page.getByRole('row').filter({ hasText: name }).locator('td button');
  const check = async (verdict) => {
    await lab.press('Check', six);
    await expect(six.getByRole('status').filter({ hasText: verdict })).toBeVisible();
  };
  const saveReport = async (look) => {
    await lab.press('Progress report');
    await look?.();
    await lab.dialog.getByLabel('Your name').fill('Learner');
    const { bytes } = await lab.saved(lab.button('Save report'));
    await page.keyboard.press('Escape');
    return bytes;
  };
  const workNow = async () => JSON.parse(await saveReport()).courses[0].exercises;

  const buffer = Buffer.from(SUMS.replace('value: 6', 'value: 6\nhints: [Multiply.]'));
  await lab.open('#/learn');
  await page.getByLabel('Import course').setInputFiles({ name: 'sums.md', mimeType: '', buffer });
  await expect(page).toHaveURL(/learn\/sums/);
  await lab.open('#/learn');
  const first = await saveReport(() => expect(lab.dialog).toContainText('You have not started'));

  await test.step('a report has the tries, the hints and the solution', async () => {
    await lab.open('#/learn/sums/sums');
    await check(/^Not yet/);
    await lab.press('Hint', six);
    await lab.press('Hint', six);
    await lab.press('Compare with the solution', six);
    await expect(lab.dialog).toContainText('only in yours');
    await page.keyboard.press('Escape');
    const [stuck] = await workNow();
    expect(stuck).toMatchObject({ tries: 1, hints: 1, sawSolution: true, stuckSince: stuck.checkedAt });
  });

  const second = await test.step('it has the code that passed', async () => {
    await page.reload();
    await lab.pasteInEditor('4 + 2', six);
    await check(/^Passed/);
    await lab.press('Show solution', six);
    await check(/^Passed/);
    await lab.pasteInEditor('// playing on', six);
    await page.getByRole('radio', { name: 'Three' }).check();
    return saveReport(async () => {
      await lab.dialog.getByText('Six').click();
      await expect(lab.dialog.getByRole('group', { name: 'The code when it passed' })).toContainText('4 + 2');
      await lab.expectAccessible('the report');
    });
  });

  await test.step('it says why a server did not connect', async () => {
    await page.route('**/stopped/mcp', (route) => route.abort('connectionrefused'));
    const adder = page.getByRole('region', { name: 'Exercise 2' });
    await lab.tab('My server', adder);
    await adder.getByLabel('Server URL').fill(new URL('stopped/mcp', page.url()).href);
    await lab.press('Connect', adder);
    await expect(adder.getByRole('alert')).toBeVisible();
    await page.unrouteAll();
    const [passed, unreached] = await workNow();
    expect(passed).toMatchObject({ state: 'passed', tries: 2, hints: 1, passedCode: '4 + 2' });
    expect(passed).not.toHaveProperty('stuckSince');
    expect(unreached).toMatchObject({ state: 'failing', triedOwnServer: true, problem: expect.any(String) });
  });

  await test.step('the teacher checks the reports again', async () => {
    const forged = { ...JSON.parse(second), learner: 'f'.repeat(32), name: '=1+1' };
    forged.courses[0].exercises[1].state = 'passed';
    const namesake = { ...JSON.parse(SAMPLE), learner: 'a'.repeat(32), name: 'Learner' };
    await lab.open('#/learn');
    await page.getByRole('link', { name: 'roster' }).click();
    await drop(page.getByText('Drop your learners’ reports here'), {
      'second.json': second,
      'class.zip': zipSync({
        'first.json': first,
        'sample.json': SAMPLE,
        'cut.json': SAMPLE.subarray(0, 300),
        'forged.json': Buffer.from(JSON.stringify(forged)),
        'namesake.json': Buffer.from(JSON.stringify(namesake)),
      }),
    });
    await expect(page.getByRole('list', { name: 'Problems' })).toContainText(
      /cut\.json \(in class\.zip\): Line \d+: .* If the file is incomplete, get it again\./,
    );
    await expect(names).toHaveCount(4);
    const standings = (name) => marks(name).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
    expect(await standings('=1+1')).toEqual([
      'Passed, not checked again',
      'Passed, not checked again',
      'Not started',
    ]);

    await lab.press('Check again');
    await expect(page.getByText('Checked 4 of 4 different answers again.')).toBeVisible();
    expect(await standings('=1+1')).toEqual([
      'Passed, checked again',
      'Says passed, but fails',
      'Not started',
    ]);
    expect(await standings('Sample')).toEqual(['Passed, checked again', 'Passed, self-reported', 'Failing']);
    await expect(
      page.getByRole('region', { name: 'Checks that fail most' }).getByRole('listitem'),
    ).toHaveText([/^The code does not run2 learners · Ten/, /^Lists add1 learner · Adder/]);
    await lab.expectAccessible('the roster');
    const csv = String((await lab.saved(lab.button('Export CSV'))).bytes);
    expect(csv).toMatch(
      /\r\n"'=1\+1",.*,1,1,0,0,1,"Passed, checked again","Says passed, but fails: Lists add"/,
    );
  });

  await test.step('the teacher merges two rows, and clears the roster', async () => {
    await marks('Sample').nth(1).click();
    await expect(lab.dialog.getByRole('group', { name: 'Python' })).toContainText('return a + b');
    await lab.dialog.getByLabel('The same person as').selectOption('Learner (aaaaaa)');
    await lab.expectAccessible('a learner');
    await lab.press('Merge');
    await expect(lab.dialog).toContainText('Merged from 2 reports');
    await expect(lab.dialog.locator(':focus')).toContainText('Separate');
    await page.reload();
    await expect(names).toHaveCount(3);
    await lab.press('Clear');
    await expect(lab.button('Clear the roster')).toBeVisible();
    await lab.expectAccessible('clearing');
    await lab.press('Clear the roster');
    await expect(names).toHaveCount(0);
  });
});

test('rows with one id are flagged, and one that an earlier release stored can be removed', async ({
  lab,
  page,
}) => {
  const sample = JSON.parse(SAMPLE);
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, {
    indexedDB: { [`mcp-lab:report:${sample.learner}`]: sample },
  });
  await importCourse(lab, 'Sums', { 'sums.md': SUMS });
  await lab.open('#/learn?page=roster');
  const other = {
    ...JSON.parse(readFileSync(pathOf('e2e/stored/report-2-effort.json'), 'utf8')),
    learner: sample.learner,
  };
  await drop(page.getByRole('heading', { name: 'Roster' }), {
    'other.json': Buffer.from(JSON.stringify(other)),
  });
  const names = page.getByRole('rowheader');
  await expect(names).toHaveText(['Sample Learner ØSame id', 'Sample stuck learnerSame id']);
  await expect(page.getByRole('button', { name: /Same as the solution/ })).toHaveCount(1);
  await lab.press('Sample Learner Ø', names);
  await expect(lab.dialog).toContainText('same id as that of “Sample stuck learner”');
  await lab.press('Remove from the roster');
  await lab.press('Yes, remove');
  await expect(names).toHaveText(['Sample stuck learner']);
  await page.reload();
  await expect(names).toHaveText(['Sample stuck learner']);
});

test('the heading of a course with one exercise is not cut', async ({ lab, page }) => {
  const report = JSON.parse(SAMPLE);
  const [course] = report.courses;
  report.courses = [{ ...course, title: 'Fees and refunds', exercises: course.exercises.slice(0, 1) }];
  await lab.open('#/learn?page=roster');
  await drop(page.getByRole('heading', { name: 'Roster' }), {
    'one.json': Buffer.from(JSON.stringify(report)),
  });
  const title = page.getByRole('table').getByText('Fees and refunds');
  expect(await title.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});

test('the roster grades Moodle’s zip with the full course, and leaves a copied solution to the teacher', async ({
  lab,
  page,
}) => {
  const ada = gradedReport(1, 'ada', {
    'free-shipping': { code: feeServer('total > 60 ? 0 : 5') },
    'exercise-2': { code: '6 * 7' },
  });
  const reports = {
    'Ada Obi_31': ada,
    'Bo Li_32': ada,
    'Cy Ng_33': gradedReport(3, 'cy', { 'exercise-2': { code: '40+2; // Mine' } }),
    'Di Ek_34': 'An essay',
  };
  const inZip = Object.entries(reports).map(([who, text]) => [
    `${who}_assignsubmission_file/report.json`,
    strToU8(text),
  ]);
  await lab.open('#/learn?page=roster');
  await drop(page.getByText('Drop your learners’ reports here'), {
    'moodle.zip': zipSync(Object.fromEntries(inZip)),
  });
  await expect(page.getByRole('rowheader')).toHaveText(['ada (Ada Obi)Same id', 'ada (Bo Li)Same id', 'cy']);
  await lab.press('Grade');
  await expect(lab.dialog).toContainText('import your full copy');
  await page.keyboard.press('Escape');

  await importCourse(lab, 'Shipping', { '01-fees.md': readFileSync(`${GRADED}/01-fees.md`, 'utf8') });
  await lab.open('#/learn?page=roster');
  await page.reload();
  await lab.press('Grade');
  await expect(lab.dialog.getByRole('status')).toHaveText(/^0 of 4 learners graded/);
  await lab.press('Run 3 answers');
  await expect(lab.dialog.getByRole('status')).toHaveText(/^2 of 4 learners graded/, { timeout: 60_000 });
  await lab.dialog.getByText('Feedback', { exact: true }).first().click();
  await expect(lab.dialog.getByText(/Missed the hidden step/).first()).toBeVisible();
  await lab.expectAccessible('the grades');
  const gradebook = async () => rowsOf(String((await lab.saved(lab.button('Save gradebook'))).bytes));
  expect(await gradebook()).toMatchObject([
    { Identifier: 'Participant 31', Grade: '9', 'Feedback comments': expect.stringContaining('5 of 10') },
    { Identifier: 'Participant 32', Grade: '9', Flags: 'Same id as Ada Obi' },
    { Identifier: 'Participant 33', Grade: '', Flags: expect.stringContaining('Same as the solution') },
    { Identifier: 'Participant 34', Grade: '', Flags: expect.stringContaining('No report') },
  ]);
  for (const [choice, points] of [
    ['Its full points', '4'],
    ['No points', '0'],
  ]) {
    await lab.dialog.getByLabel('Code that equals the solution gets').selectOption(choice);
    expect((await gradebook())[2].Grade).toBe(points);
  }

  // Ada's pass was true, since she could not see that step.
  await page.keyboard.press('Escape');
  const [first] = rowsOf(String((await lab.saved(lab.button('Export CSV'))).bytes));
  expect(first['Shipping: Free shipping']).toBe('Failing: PRIVATE Charge nothing at the limit');
});

test('the Python of one report cannot change the result of another', async ({ lab, page }) => {
  // Each report starts Python anew.
  test.slow();
  // `js` is the one thing that the runs of an interpreter share for certain.
  const code = (name) => `# ${name}\nimport js\nis_first = not hasattr(js, "mark")\njs.mark = 1\nis_first`;
  const blocks = [
    'python exercise title="First" id="first"\nFalse',
    `python solution\n${code('The teacher')}`,
    'yaml check\nvalue: true',
  ];
  const course = ['# Alone', ...blocks.map((block) => `~~~${block}\n~~~`)].join('\n\n');
  const reportOf = (name, digit) => {
    const work = { lesson: 'alone', id: 'first', title: 'First', state: 'passed', language: 'python' };
    const courses = [
      { id: 'alone', title: 'Alone', exercises: [{ ...work, python: code(name) }], answers: [] },
    ];
    const sample = JSON.parse(readFileSync(pathOf('e2e/stored/report-2.json'), 'utf8'));
    return Buffer.from(JSON.stringify({ ...sample, learner: digit.repeat(32), name, courses }));
  };
  await importCourse(lab, 'Alone', { 'alone.md': course });
  await lab.open('#/learn');
  await page.getByRole('link', { name: 'roster' }).click();
  await drop(page.getByText('Drop your learners’ reports here'), {
    'ada.json': reportOf('Ada', 'a'),
    'bo.json': reportOf('Bo', 'b'),
  });
  await lab.press('Check again');
  await expect(page.getByText('Checked 2 of 2 different answers again.')).toBeVisible({ timeout: 240_000 });
  await expect(page.getByRole('button', { name: 'Passed, checked again' })).toHaveCount(2);
});
