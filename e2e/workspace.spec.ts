import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { devices } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { startSdkOne } from '../test-support/servers/sdk-one.mjs';
import { lineBox } from './support/editor';
import { expect, test } from './support/fixtures';
import { holdPython } from './support/held-files';
import { pathOf } from '../test-support/paths.mjs';

async function openWorkshop(lab) {
  await lab.open('#/learn');
  await lab.page.getByLabel('Import course').setInputFiles(pathOf('test-support/fixtures/workshop.md'));
  await expect(lab.page).toHaveURL(/workshop$/);
  await lab.open('#/learn/workshop/workshop');
  await expect(lab.page.getByText('answer in the unit')).toBeVisible();
  return lab.page.getByRole('region', { name: 'Exercise', exact: true });
}

test.describe('on a projector', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('task, editor and verdict share the screen, and the learner tries their own server', async ({
    lab,
    page,
  }) => {
    const exercise = await openWorkshop(lab);
    const code = exercise.locator('.view-lines');
    await lab.press('Exercise: Weigh');
    await lab.press('Check', exercise);
    await expect(exercise.getByRole('tab', { name: 'Checks 2 of 3' })).toBeVisible();
    for (const part of [
      page.getByText('answer in the unit that'),
      exercise.locator('.monaco-editor'),
      exercise.getByRole('status'),
    ])
      await expect(part).toBeInViewport({ ratio: 1 });
    await expect(exercise.getByText('Hint: Use the given unit.')).toBeInViewport({ ratio: 1 });
    await expect(exercise.getByRole('group', { name: 'Received' })).toContainText('3 lb');
    await lab.press('Met: Refuse an unknown method');
    await expect(exercise.getByRole('group', { name: 'Sent' })).toContainText('scales/tare');
    await lab.press('Hint', exercise);
    await expect(exercise).toContainText('Look at line 9.');
    await expect(lab.button('Hint')).toBeFocused();
    for (const width of [800, 1280]) {
      await page.setViewportSize({ width, height: 720 });
      await expect(lab.button('Exercise: Weigh')).toHaveCount(width === 800 ? 0 : 1);
      await expect(exercise).toContainText(/Checks 2 of 3.*Not yet.*Look at line 9/s);
    }

    await lab.press('Compare with the solution', exercise);
    await expect(lab.dialog.locator('del')).toHaveText(/3 lb/);
    await expect(lab.dialog.locator('ins')).toHaveText(/3 \$\{UNIT\}/);
    await page.setViewportSize({ width: 390, height: 720 });
    await expect(code).toBeHidden();
    await expect(lab.dialog).toBeVisible();
    await lab.expectAccessible();
    await page.setViewportSize({ width: 1280, height: 720 });
    await expect(code).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(code).toContainText(/3\slb/);
    await lab.tab('units.js');
    await expect(exercise.getByRole('group', { name: 'units.js' })).toHaveText("export const UNIT = 'kg';");
    await lab.tab('Your code');

    await lab.tab('Try it', exercise);
    await lab.press('Call', exercise);
    await expect(exercise.getByRole('article')).toContainText('3 lb');
    await lab.expectAccessible();
    await lab.tab('Wire', exercise);
    await expect(exercise.getByRole('option', { name: /tools\/call/ })).toHaveCount(1);
    await lab.tab('Console', exercise);
    await expect(exercise.getByRole('log')).toHaveText(/last check:weighing in kg.*Try it:weighing in kg/);
    await lab.press('Show solution', exercise);
    await lab.press('Check', exercise);
    await expect(exercise.getByRole('status')).toHaveText(/^Passed/);

    await page.getByRole('button', { name: /^Outline/ }).click();
    await expect(lab.dialog.getByRole('link', { name: 'Workshop' })).toBeFocused();
    await lab.expectAccessible();
    await lab.dialog.getByRole('link', { name: 'What a prompt is' }).click();
    await page.getByRole('link', { name: 'Next', exact: true }).click();
    await expect(page).toHaveURL(/prompts\/list-and-get$/);
  });

  test('Python is remembered, and a server outside the page is checked once its tools are named', async ({
    lab,
    page,
    own,
  }) => {
    let [answer, calls] = ['3 lb', 0];
    const build = () => {
      // Python's SDK is known by this empty capability.
      const server = new McpServer({ name: 'scales', version: '1' }, { capabilities: { experimental: {} } });
      server.registerTool('weigh', {}, () => (calls++, { content: [{ type: 'text', text: answer }] }));
      return server;
    };
    const { url } = await own(startSdkOne({ build }));
    await holdPython(page);
    const exercise = await openWorkshop(lab);
    await lab.tab('Python', exercise);
    await page.reload();
    await expect(page.getByRole('note')).toContainText('Return a string.');
    await lab.tab('My server', exercise);
    await expect(exercise).toContainText('course check workshop/workshop --course PATH --watch server.py');
    const files = unzipSync((await lab.saved(lab.button('Download project', exercise))).bytes);
    expect(strFromU8(files['mcp-server-python/server.py'])).toContain('return "3 lb"');

    await lab.press('Check my server', exercise);
    await lab.dialog.getByLabel('Server URL').fill(url);
    await lab.press('Connect', lab.dialog);
    await expect(lab.dialog).toContainText('Connected to scales');
    await expect(lab.dialog.getByRole('listitem')).toHaveText(['weigh']);
    await lab.expectAccessible();
    expect(calls).toBe(0);
    await lab.press('Run the check');
    await expect(exercise.getByRole('status')).toHaveText(/^Not yet/);
    await expect(exercise.getByRole('tab', { name: 'Checks 2 of 3' })).toBeVisible();
    await lab.tab('My server', exercise);
    await exercise.getByLabel('My server is on mcp 1.x').check();
    await lab.tab('Checks 2 of 3', exercise);
    answer = '3 kg';
    await lab.press('Check my server again', exercise);
    await expect(exercise).toContainText('Skipped: Its SDK answers with another code.');
    await expect(exercise.getByRole('tab', { name: 'Checks 2 of 2, 1 skipped' })).toBeVisible();
    expect(calls).toBe(2);
    const verdicts = await page.evaluate(() =>
      Object.entries(localStorage).filter(([key]) => key.startsWith('mcp-lab:verdict:')),
    );
    expect(verdicts.map(([, text]) => JSON.parse(text).data)).toMatchObject([
      { isPass: true, ranOn: 'server', language: 'python' },
    ]);

    // The second exercise is in Python alone, whatever the switch says.
    await lab.tab('TypeScript', exercise);
    await lab.press('Put beside the text');
    await expect(exercise.locator('.view-lines')).toContainText(/Offer\sa\sprompt/);
    await lab.tab('My server', exercise);
    await lab.press('Check my server', exercise);
    await lab.press('Run the check');
    await expect(page.getByText('Lesson complete.')).toBeVisible();
  });
});

test('Learn lists every lesson without fetching one, and a course loads when it is entered', async ({
  lab,
  page,
}) => {
  const fetched = new Set();
  page.on('request', (request) => fetched.add(/courses\/(\w+)\/\d[^/]*\.md$/.exec(request.url())?.[1]));
  const courses = () => [...fetched].filter(Boolean);
  // A host has shortened this course since the build.
  await page.route('**/courses/clients/course.md', (route) =>
    route.fulfill({ body: '---\nid: clients\nlessons: [02-tool-loop.md]\n---\n# Clients' }),
  );
  await lab.open('#/learn');
  await expect(page.getByRole('group', { name: 'Clients' })).toContainText('0 of 1 lesson');
  expect(courses()).toEqual(['clients']);

  await page.getByRole('link', { name: 'Host, client and server' }).click();
  await page.getByRole('link', { name: 'Next', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'A first tool' })).toBeVisible();
  expect(courses()).toEqual(['clients', 'basics', 'tools']);
  await page.getByRole('radio', { name: 'The host, through its client' }).check();
  await lab.open('#/learn');
  await page.reload();
  await expect(page.getByRole('listitem').filter({ hasText: 'A first tool' })).toContainText(/1 of \d/);
});

test.describe('on a phone', () => {
  const { defaultBrowserType: _, ...phone } = devices['Pixel 7'];
  test.use(phone);

  test('a swipe on the editor scrolls the page, and a tap puts the cursor there', async ({ lab, page }) => {
    const exercise = await openWorkshop(lab);
    const line = exercise.locator('.view-line', { hasText: /return\sserver/ });
    // Monaco replaces a line when it colours it, and a replaced line scrolls nothing. Until then it is one word.
    await expect(line.getByText('return', { exact: true })).toBeVisible();
    await line.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    await expect(line).toBeInViewport();
    const { x, y } = await lineBox(line);
    const touch = await page.context().newCDPSession(page);
    const send = (type, ...ys) =>
      touch.send('Input.dispatchTouchEvent', { type, touchPoints: ys.map((at) => ({ x: x + 100, y: at })) });
    await send('touchStart', y);
    // The finger rests before it lifts, so that the page does not fly on.
    for (const moved of [40, 80, 120, 160, 160, 160]) await send('touchMove', y - moved);
    await expect.poll(async () => (await lineBox(line)).y).toBeLessThan(y - 100);
    await send('touchEnd');
    await expect(exercise.getByRole('textbox')).not.toBeFocused();

    await line.tap({ position: { x: 250, y: 8 } });
    await page.keyboard.type('//');
    await expect(line).toHaveText(/return\sserver;\/\//);
    await lab.expectAccessible();
  });
});
