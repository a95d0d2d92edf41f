// The page and the command against the official server-everything.
import { expect, test } from '../support/fixtures';
import { EVERYTHING, runCommand, startEverything } from '../support/processes.mjs';

const STDIO = ['--', process.execPath, EVERYTHING, 'stdio'];

for (const transport of ['streamableHttp', 'sse']) {
  test(`the main job on the reference server over ${transport}`, async ({ lab, own }) => {
    await lab.connect((await own(startEverything(transport))).url);
    await lab.pick('resource-prompt');
    await lab.field('resourceType').fill('T');
    await lab.suggestions.getByText('Text').click();
    await lab.field('resourceId').fill('1');
    await lab.press('Get');
    await expect(lab.messages.last()).toContainText(/demo:\/\/resource\/dynamic\/text\/1.*text\/plain/);
  });
}

test('the reference server’s tools: results, progress and Cancel', async ({ lab, own }) => {
  await lab.connect((await own(startEverything('streamableHttp'))).url);
  await lab.pick('get-structured-content', 'Tools');
  await expect(lab.page.getByText('Tool · chosen by the model')).toBeVisible();
  await lab.field('location').selectOption('Chicago');
  await lab.press('Call');
  await expect(lab.result).toContainText('matches outputSchema');

  await lab.pick('trigger-long-running-operation', 'Tools');
  await lab.field('duration').fill('300');
  await lab.field('steps').fill('1000');
  await lab.press('Call');
  await expect(lab.result.getByRole('progressbar')).toHaveAttribute('max', '1000');
  await lab.press('Cancel');
  await expect(lab.result).toContainText('Cancelled');
});

test('the reference server’s templates, resources and subscriptions', async ({ lab, own }) => {
  await lab.connect((await own(startEverything('streamableHttp'))).url);
  await lab.pick('Dynamic Text Resource', 'Resources');
  await lab.field('resourceId').fill('7');
  await lab.press('Read');
  await expect(lab.messages).toContainText('Resource 7');

  await lab.pick('architecture.md', 'Resources');
  await lab.form.getByRole('switch', { name: 'Subscribe' }).click();
  await expect(lab.traffic.filter({ hasText: /resources\/subscribe.*\d ms/ })).toBeVisible();
  await lab.pick('toggle-subscriber-updates', 'Tools');
  await lab.press('Call');
  await lab.pick('architecture.md', 'Resources');
  await expect(lab.form).toContainText(/[1-9]\d* updates? so far/);
  await expect(lab.messages).toContainText('text/markdown');
});

test('the reference server asks in the older era, and waiting for the user is not silence', async ({
  lab,
  page,
  own,
}) => {
  await page.clock.install();
  await lab.connect((await own(startEverything('streamableHttp'))).url);
  await lab.pick('trigger-elicitation-request', 'Tools');
  await lab.press('Call');
  await lab.field('name').fill('Test name');
  await page.clock.fastForward(120_000);
  await lab.press('Accept');
  await expect(lab.result).toContainText('Test name');

  await lab.pick('trigger-sampling-request', 'Tools');
  await lab.field('prompt').fill('Name a colour.');
  await lab.press('Call');
  await lab.dialog.getByRole('textbox').fill('Teal');
  await lab.press('Accept');
  await expect(lab.messages).toContainText('Teal');

  await lab.pick('trigger-url-elicitation', 'Tools');
  await lab.field('url').fill('http://pay.test/');
  await lab.press('Call');
  await expect(lab.dialog).toContainText('http://pay.test/');
  await lab.press('Decline');
  await expect(lab.messages.first()).toContainText(/declined/i);
});

test('the reference server’s research task survives a reload, and asks', async ({ lab, page, command }) => {
  const inTerminal = runCommand(['call', 'simulate-research-query', 'topic=moths', ...STDIO], { env: {} });
  await page.goto((await command(STDIO, { env: {} })).link);
  await lab.pick('simulate-research-query', 'Tools');
  await lab.field('topic').fill('python');
  await lab.press('Call');
  await expect(lab.result.getByRole('group', { name: 'Task' })).toBeVisible();
  await page.reload();
  await expect(lab.messages).toContainText('Research Report: python');

  await lab.tab('JSON', lab.form);
  await lab.pasteInEditor('{"topic": "python", "ambiguous": true}', lab.form);
  await lab.press('Call');
  await lab.press('Decline', lab.dialog);
  await expect(lab.messages).toContainText('User declined');

  expect(await inTerminal).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Research Report: moths'),
    stderr: expect.stringMatching(/Task working: \w+.*Task completed/s),
  });
});

test('check: the reference server draws no warning', async ({ own }) => {
  const { url } = await own(startEverything('streamableHttp'));
  expect(await runCommand(['check', url])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/0 errors, 0 warnings.* 4 prompts checked,/),
  });
  expect(await runCommand(['check', url, '--max-requests', '5'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cap of 5 requests'),
  });
});
