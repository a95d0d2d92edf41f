import { serving, SOUND, template } from '../test-support/servers/templates.mjs';
import { expect, test } from './support/fixtures';

test('what a prompt made of its arguments, and how that changes', async ({ lab, visit }) => {
  await test.step('trace: marks what a probe confirms, changes no text, and tries the markers', async () => {
    await lab.open();
    await lab.get('summarize', { text: 'a' });
    await lab.tab('Trace');
    await expect(lab.result.getByRole('listitem', { name: 'text' })).toContainText('as typed');
    await expect(lab.messages.locator('mark')).toHaveText(['a']);
    expect(await lab.messages.locator('.exact').textContent()).toBe('Summarize this:\na');

    await lab.get('order_summary', { order_id: 'A-1001' });
    await lab.tab('Trace');
    await expect(lab.result.getByRole('listitem')).toContainText(['the URI of message 1', 'not sent']);

    await lab.get('triage_message', { message: '1 < 2' });
    await lab.tab('Trace');
    await expect(lab.result.getByRole('listitem')).toContainText('escaped');
    await expect(lab.messages.locator('mark')).toHaveText(['1 &lt; 2']);
    await lab.press('Try to break out');
    await expect(lab.result).toContainText('Held. The value stayed inside the <customer_message> tags.');

    await lab.get('triage_message_unsafe', { message: 'Hello' });
    await lab.tab('Trace');
    await lab.press('Try to break out');
    await expect(lab.result).toContainText('Broke out.');
    await expect(lab.result).toContainText('Markers are not a security boundary');
    await lab.expectAccessible();
  });

  await test.step('diff: against the last run after the server changes, or against any other', async () => {
    let style = 'brief';
    const server = await visit(
      serving({ greet: template(['name'], ({ name }) => `Write a ${style} note to ${name}.`), SOUND }),
    );
    await lab.get('greet', { name: 'Ann' });
    await lab.tab('Diff');
    await expect(lab.result).toContainText('Nothing to compare with yet');
    await lab.press('Get');
    await expect(lab.result).toContainText('No differences.');
    style = 'warm';
    await lab.press('Get');
    await expect(lab.result.locator('del, ins')).toHaveText(['brief', 'warm']);
    expect(server.received('prompts/get')).toHaveLength(3);

    await lab.get('SOUND', { text: 'Hello' });
    await lab.tab('Diff');
    await lab.result.getByLabel('Compare with').selectOption({ index: 1 });
    await expect(lab.result.locator('del').first()).toContainText('Write a warm');
  });
});
