import { once } from 'node:events';
import { requests } from '../test-support/servers/model.mjs';
import { startExtensionTasks } from '../test-support/servers/tasks.mjs';
import { expect, test } from './support/chat';
import { pathOf } from '../test-support/paths.mjs';
import { COMMAND, runCommand, startNode } from './support/processes.mjs';

test('a task in the page', async ({ lab, page, own, chat, endpoint }) => {
  await test.step('a task goes on out of sight and over a reload, and says how it ended', async () => {
    const server = await own(startExtensionTasks());
    const task = lab.result.getByRole('group', { name: 'Task' });
    const call = async (name) => {
      await lab.pick(name, 'Tools');
      await lab.press('Call');
    };
    await lab.connect(server.url);
    await call('count');
    await expect(task).toContainText(/working\s*Counting/);
    await expect(lab.result).toContainText(/Waiting for the task \d+\.\d s/);
    await lab.expectAccessible();
    await lab.press('Cancel');
    await expect(task).toContainText('The task was cancelled');
    await lab.press('Call');
    await expect(task).toContainText('Counting');
    await page.reload();
    await expect(task).toContainText('Counting');

    await call('fail');
    await expect(lab.alert).toContainText(/The task failed.*The scanner broke/s);
    await call('expire');
    await expect(lab.alert).toContainText('The task expired');
    await lab.pick('either', 'Tools');
    await page.getByRole('switch', { name: 'Allow a task' }).click();
    await lab.pick('expire', 'Tools');
    await lab.pick('either', 'Tools');
    await expect(page.getByRole('switch', { name: 'Allow a task' })).not.toBeChecked();
    await lab.press('Call');
    await expect(lab.messages).toContainText('Either way');
    await expect(task).toHaveCount(0);

    server.release();
    await lab.pick('count', 'Tools');
    await expect(lab.messages).toContainText('12 lamps');
    expect(await server.statuses()).toEqual(['cancelled', 'completed', 'failed', undefined]);
    await expect.poll(() => page.evaluate(() => Object.keys(sessionStorage).join())).not.toContain('task');
  });

  await test.step('Chat shows how a task stands, and Stop cancels it', async () => {
    const server = await own(startExtensionTasks());
    await chat.open(server.url);
    await chat.useModel((await endpoint([requests(['count', '{}'])])).url);
    await chat.send('How many lamps?');
    await lab.press('Approve');
    await expect(chat.request('count')).toContainText(/working\s*Counting.*Waiting for the task/s);
    await lab.press('Stop');
    await expect(chat.request('count')).toContainText('The model is told');
    expect(await server.statuses()).toEqual(['cancelled']);
  });
});

test('Ctrl+C cancels the task of a call', async ({ own }) => {
  const server = await own(startExtensionTasks());
  const { child } = await own(startNode([COMMAND, 'call', server.url, 'count'], /Task working: Counting/));
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([2, null]);
  expect(await server.statuses()).toEqual(['cancelled']);
  const refused = await runCommand(['call', server.url, 'count', '--no-task']);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('-32021')]);
});

test('over stdio, a task’s question is shown again after a reload', async ({ lab, page, command }) => {
  await page.goto((await command(['--', process.execPath, pathOf('e2e/servers/tasks-stdio.mjs')])).link);
  await lab.pick('ask', 'Tools');
  await lab.press('Call');
  await expect(lab.dialog).toContainText('Which shelf?');
  await expect.poll(() => page.evaluate(() => Object.keys(sessionStorage).join())).toContain('task');
  await page.reload();
  await lab.field('shelf').fill('B');
  await lab.press('Accept');
  await expect(lab.messages).toContainText('Shelf B');
});
