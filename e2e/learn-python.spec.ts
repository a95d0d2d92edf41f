// Python in the lessons, with only a browser.
import { readFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { storeInBrowser } from './support/stored.mjs';

const PYTHON_FILES = /\/python\/[^/]+$/;
const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;
const exerciseOf = (page) => page.getByRole('region', { name: 'Exercise', exact: true });
const verdictOf = (part) => part.getByRole('status').filter({ hasText: /^(Passed|Not yet|Output)/ });

// Starting Python takes seconds of CPU.
const expectSlowly = expect.configure({ timeout: 60_000 });
test.slow();

async function importCourse(lab, file) {
  await lab.open('#/learn');
  await lab.page.getByLabel('Import course').setInputFiles(file);
  await expect(lab.page).toHaveURL(/#\/learn\/./);
}

const FEES = [
  '# Fees\n\n',
  fence('js exercise title="Free"', 'false;') + fence('js solution', '[9 > 5];'),
  fence('python exercise', 'False') + fence('python solution', '[9 > 5]'),
  fence(
    'yaml check',
    'value: [true]\nharmless:\n  - { line: 9 > 5, change: 9 to 10, why: Any large total. }',
  ),
  fence('python runnable title="Sum"', 'print(sum(range(4)))') + fence('text', '6'),
  fence('js runnable title="Other"', 'console.log(6)') + fence('text', '6'),
].join('');

// One test, since each start of Python costs seconds.
test('Python runs in lessons', async ({ lab, page }) => {
  const requested = [];
  page.on('request', (request) => request.url().startsWith('http') && requested.push(request.url()));
  const course = readFileSync(pathOf('e2e/fixtures/python-1-course/01-first-tool.md'), 'utf8');
  const [, solution] = /```python solution\n(.*?)\n```/s.exec(course);
  const key = 'mcp-lab:lesson-code:["tools.site","first-tool","python:code:add-a-tool"]';
  const sample = JSON.parse(readFileSync(pathOf('e2e/stored/browser-learner-2.json'), 'utf8'));
  sample.localStorage[key] = JSON.stringify({ version: 1, data: solution });
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, sample);

  await test.step('a Python example loads Python only when it is run', async () => {
    await lab.open('#/learn/tools/errors');
    await lab.press('Check');
    await expect(verdictOf(page)).toHaveText(/^Not yet/);
    await importCourse(lab, { name: 'fees.md', mimeType: '', buffer: Buffer.from(FEES) });
    const [example, other] = ['Sum', 'Other'].map((name) =>
      page.getByRole('group', { name: `Example: ${name}` }),
    );
    await lab.press('Run', other);
    await expect(verdictOf(other)).toHaveText('Output matches.');
    expect(requested.filter((url) => PYTHON_FILES.test(url))).toEqual([]);
    await lab.press('Run', example);
    await expectSlowly(verdictOf(example)).toHaveText('Output matches.');
    await lab.pasteInEditor('print(1)\nprint(missing)', example);
    await lab.press('Run', example);
    await expect(verdictOf(example)).toContainText(/Line 2: .*NameError/s);
  });

  await test.step('work and courses for mcp 1.x open unchanged, and the change to 2.x is one press', async () => {
    const storedCode = () => page.evaluate((name) => JSON.parse(localStorage[name]).data, key);
    const exercise = exerciseOf(page);
    const code = exercise.locator('.view-lines');
    const upgrade = async () => {
      await lab.press('Show the change to 2.x');
      await expect(lab.dialog.locator('del').first()).toContainText('FastMCP');
      await expect(lab.dialog.locator('ins').first()).toContainText('MCPServer');
      await lab.expectAccessible();
      await lab.press('Apply');
      await expect(code).toContainText('MCPServer');
      await expect(exercise.getByRole('textbox', { name: /^Code of/ })).toBeFocused();
    };

    // This one passed on the learner's own server, and its code in the page was never edited.
    await lab.open('#/learn/interaction/progress-and-cancellation');
    await lab.tab('Python', exercise);
    await expect(exercise).toContainText(/Done.*MCPServer/s);
    await expect(lab.button('Show the change to 2.x')).toBeHidden();

    await lab.open('#/learn/tools/first-tool');
    await expect(exercise).toContainText(/Done.*FastMCP/s);
    await upgrade();
    await lab.press('Check', exercise);
    await expectSlowly(verdictOf(exercise)).toHaveText(/^Passed/);
    await lab.press('Undo');
    await expect.poll(storedCode).toBe(solution);

    await importCourse(lab, { name: 'old.md', mimeType: '', buffer: Buffer.from(course) });
    await expect(code).toContainText('FastMCP');
    await upgrade();
    await lab.press('Undo');
    await expect(code).toContainText('FastMCP');
  });

  // For every lesson, site-solutions.test.ts passes the exercises, and site-lessons.test.ts finds them in the text.
  await test.step('a server, a client and cases are passed with their solutions', async () => {
    // At this width every exercise is in the text.
    await page.setViewportSize({ width: 1000, height: 900 });
    const exercise = page
      .getByRole('group', { name: /^Exercise: / })
      .filter({ hasText: 'Python', hasNotText: 'Not in Python' });
    for (const path of ['tools/errors', 'clients/tool-loop', 'real-services/project']) {
      await lab.open('#/learn');
      await expect(exercise).toHaveCount(0);
      await lab.open(`#/learn/${path}`);
      await lab.press('Show solution', exercise);
      await lab.press('Check', exercise);
      await expectSlowly(verdictOf(exercise), path).toHaveText(/^Passed/);
    }
    expect(requested.filter((url) => !url.startsWith(lab.siteUrl))).toEqual([]);
    const languages = await page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([name]) => /^mcp-lab:verdict:.*"(errors|tool-loop|project)"/.test(name))
        .map(([, text]) => JSON.parse(text).data.language),
    );
    expect(languages).toEqual(Array(3).fill('python'));
  });

  await test.step('Verify course runs the examples, and names a mutation that passes, in each language', async () => {
    await lab.open('#/learn/fees');
    await lab.press('Verify course');
    await expectSlowly(page.getByText('Verified: 6 of 6 checks passed.')).toBeVisible();
    const advice = page.getByRole('group', { name: 'Advice' });
    await expectSlowly(advice).toContainText(
      'Tried 6 mutations of the solutions: 4 passed. 2 more marked harmless.',
    );
    await expect(advice).toContainText(
      /line 8\. Advice: The solution of “Free” still passes with a change \(> to >=\)/,
    );
    await expect(advice).toContainText(/line 16\. Advice: The solution of “Free” in Python still passes/);
  });

  await test.step('Verify course names the Python that is for mcp 1.x', async () => {
    const blocks = [
      'python runnable title="Sum"\nprint(1 + 1)',
      'text\n2',
      'python exercise title="List"\nprint([1])',
      'python solution\n[1]',
      'yaml check\nvalue: [1]',
      'python exercise title="Older"\npass',
      'python solution\nfrom mcp.server.fastmcp import FastMCP',
      'yaml check\nsteps: [{ should: List, send: tools/list, result: {} }]',
    ];
    const snakes = ['# Snakes', ...blocks.map((text) => `~~~${text}\n~~~`)].join('\n\n');
    await importCourse(lab, { name: 'snakes.md', mimeType: 'text/markdown', buffer: Buffer.from(snakes) });
    await page.getByRole('link', { name: 'Course page' }).click();
    await lab.press('Verify course');
    const report = page.getByRole('group', { name: 'Verification' });
    await expectSlowly(report).toContainText('Not verified: 3 of 3 checks passed, but');
    await expect(report).toContainText(/Not run: the Python of 1 exercise.*1\.x.*--python/);
  });
});

test('after a cut download, Python is tried again, explored, checked and handed in', async ({
  lab,
  page,
}) => {
  const answer = (body) => `from mcp.server import MCPServer
mcp = MCPServer("scales")
@mcp.tool()
def weigh() -> str:
    print("weighing")
    return ${body}
mcp.run()`;
  await importCourse(lab, pathOf('test-support/fixtures/workshop.md'));
  await lab.open('#/learn/workshop/workshop');
  const exercise = exerciseOf(page);
  await page.route(PYTHON_FILES, (route) => route.fulfill({ body: 'cut short' }));
  await lab.tab('Python', exercise);
  await expect(exercise.getByRole('alert')).toContainText('Python did not download');
  await lab.pasteInEditor(answer('f"{1 / 0} kg"'), exercise);
  await lab.tab('Try it', exercise);
  await expect(exercise).toContainText('Your server did not start');
  await expect(exercise.getByRole('alert')).toContainText('Python did not download');
  await lab.expectAccessible();
  await page.unroute(PYTHON_FILES);
  // The sandbox is held back, so that the start lasts until it has been seen.
  const held = [];
  await page.route(/sandbox\.html$/, (route) => void held.push(route));
  await lab.press('Try again', exercise);
  const starting = exercise.getByRole('progressbar', { name: 'Starting Python' });
  await expectSlowly(starting).toBeVisible();
  const editorBox = () => exercise.locator('.monaco-editor').first().boundingBox();
  await expectSlowly.poll(() => held.length).toBe(1);
  const { y } = await editorBox();
  await held[0].continue();
  await page.unroute(/sandbox\.html$/);
  await expectSlowly(lab.option('weigh', 'Tools')).toBeVisible();
  await expect(starting).toBeHidden();
  expect(await editorBox()).toMatchObject({ y });

  await lab.press('Call', exercise);
  await expect(exercise.getByRole('alert').filter({ hasText: 'Line 6' })).toContainText('ZeroDivisionError');
  await expect(exercise.locator('.squiggly-error')).toHaveCount(1);

  await lab.press('Check', exercise);
  await expectSlowly(verdictOf(exercise)).toHaveText(/^Not yet/);
  await expect(exercise.getByRole('group', { name: 'Exception' })).toContainText(
    /Line 6: .*ZeroDivisionError/s,
  );
  await expect(verdictOf(exercise)).toHaveText(/raised an exception on line 6\.$/);
  await expect(exercise.locator('.squiggly-error')).toHaveCount(1);

  await lab.tab('Try it', exercise);
  await lab.pasteInEditor(answer('"3 kg" +'), exercise);
  await expect(exercise.getByRole('alert').filter({ hasText: 'Line 6' })).toContainText('SyntaxError');
  await lab.pasteInEditor(answer('f"{1 + 2} kg"'), exercise);
  await expect(exercise.getByRole('alert').filter({ hasText: 'Line 6' })).toBeHidden();
  await lab.press('Call', exercise);
  await expect(exercise.getByRole('article')).toContainText('3 kg');
  await lab.tab('Wire', exercise);
  await expect(exercise.getByRole('option', { name: /tools\/call/ }).last()).toBeVisible();
  await lab.tab('Console', exercise);
  await expect(exercise.getByRole('log')).toContainText(/In Try it:.*weighing/s);
  await lab.press('Check', exercise);
  await expect(verdictOf(exercise)).toHaveText('Passed. Your server met 3 checks.');

  await exercise.getByRole('link', { name: 'Open in playground' }).click();
  await lab.press('Run');
  await expectSlowly(lab.option('weigh', 'Tools')).toBeVisible();

  await lab.open('#/learn');
  await lab.press('Progress report');
  await lab.dialog.getByLabel('Your name').fill('Learner');
  const { bytes } = await lab.saved(lab.button('Save report'));
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'roster' }).click();
  await page.getByLabel('Add reports').setInputFiles(
    [bytes, readFileSync(pathOf('e2e/stored/report-2.json'))].map((buffer, at) => ({
      name: `${at}.json`,
      mimeType: '',
      buffer,
    })),
  );
  await lab.press('Check again');
  await expectSlowly(page.getByText('Checked 3 of 3 different answers again.')).toBeVisible();
  expect(
    await page.locator('tbody td button').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel)),
  ).toEqual(['Passed, checked again', 'Not started', 'Passed, checked again', 'Says passed, but fails']);
});
