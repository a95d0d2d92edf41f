import { startAsking } from '../test-support/servers/asking.mjs';
import { startCheckout } from '../test-support/servers/checkout.mjs';
import { createLibrary, startSdkOne } from '../test-support/servers/sdk-one.mjs';
import { expect, test } from './support/fixtures';
import { runCommand } from './support/processes.mjs';

test('a server asks the user', async ({ lab, page, visit, own, context }) => {
  await test.step('needs-input: asks in a form, retries with the answer and the state, and shows both rounds', async () => {
    await visit('needs-input');
    await lab.get('show');
    await expect(lab.dialog).toContainText('Which ticket?');
    await lab.field('number').fill('T');
    await lab.field('number').press('Shift+Enter');
    await expect(lab.field('number')).toHaveValue('T\n');
    await lab.field('number').fill('T-7');
    await lab.field('number').press('Enter');
    await expect(lab.messages).toContainText('{"action":"accept","content":{"number":"T-7"}}');
    await expect(lab.result).toContainText(/Round 1.*Which ticket\?/);
    await expect(lab.traffic.filter({ hasText: 'prompts/get' })).toHaveCount(2);
    await lab.press('Get');
    await lab.press('Stop the request');
    await expect(lab.result).toContainText('was not sent again');
    for (const action of ['Decline', 'Cancel']) {
      await lab.press('Get');
      await lab.press(action, lab.dialog);
      await expect(lab.messages).toContainText(`{"action":"${action.toLowerCase()}"}`);
    }
  });

  await test.step('in the 2026-07-28 era, a Call or a Read can ask for a form, a page or a model’s reply', async () => {
    await lab.connect((await own(startAsking())).url);
    await lab.pick('guarded', 'Resources');
    await lab.press('Read');
    await lab.press('Accept');
    await expect(lab.messages).toContainText('{"count":3}');

    await lab.pick('url', 'Tools');
    await lab.press('Call');
    await expect(lab.dialog).toContainText('http://pay.test/checkout?order=1');
    await expect(lab.dialog.getByRole('link')).toHaveAttribute('href', 'http://pay.test/checkout?order=1');
    await expect(lab.dialog.getByRole('heading')).toBeFocused();
    expect(context.pages()).toHaveLength(1);
    await lab.press('Accept');
    await expect(lab.messages).toContainText('{"action":"accept"}');

    await lab.pick('sampling', 'Tools');
    await lab.press('Call');
    await expect(lab.dialog).toContainText(/deprecated.*Name a colour\./);
    await lab.dialog.getByRole('textbox').fill('Teal');
    await lab.press('Accept');
    await expect(lab.messages).toContainText('"text":"Teal"');
  });

  await test.step('error -32042 offers its page, and the call is sent again', async () => {
    const { url, state } = await own(startCheckout());
    await lab.connect(url);
    await lab.pick('order', 'Tools');
    await lab.press('Call');
    await expect(lab.dialog).toContainText('Accept sends the request again');
    await lab.press('Accept');
    await expect(lab.result).toContainText(/Round 1.*visit a page \(“Pay first.”\)/);
    await expect(lab.alert.getByRole('link')).toHaveAttribute('href', /^http:\/\/pay.test\/checkout\?id=/);
    state.steps = [];
    await lab.press('Send it again');
    await expect(lab.messages).toContainText('Ordered');
  });

  await test.step('a sampling request shows its media, and keeps its answer while the user is on another screen', async () => {
    await lab.connect((await own(startCheckout())).url);
    await lab.pick('caption', 'Tools');
    await lab.header.getByRole('link', { name: 'Learn' }).click();
    await page.goBack();
    await lab.press('Call');
    await expect(lab.dialog.getByRole('img', { name: 'Sent by the server' })).toHaveJSProperty(
      'naturalWidth',
      1,
    );
    await expect(lab.dialog.locator('audio')).toBeVisible();
    await lab.expectAccessible();
    await lab.dialog.getByRole('textbox').fill('A dot');

    const sign = page.getByRole('status').filter({ hasText: 'checkout is waiting for your answer' });
    await page.goForward();
    await lab.press('Answer', sign);
    await expect(lab.dialog.getByRole('textbox')).toHaveValue('A dot');
    await page.goBack();
    await expect(sign).toBeHidden();
    await expect(lab.dialog.getByRole('textbox')).toHaveValue('A dot');
    await lab.press('Accept');
    await expect(lab.messages).toContainText('Caption: A dot');
  });

  await test.step('a question that the server withdraws closes its dialog, and says so', async () => {
    const asking = new AbortController();
    const build = () => {
      const library = createLibrary();
      library.registerTool('ask', {}, async ({ requestId }) => {
        const question = { message: 'Still there?', requestedSchema: { type: 'object', properties: {} } };
        await library.server
          .elicitInput(question, { signal: asking.signal, relatedRequestId: requestId })
          .catch(() => {});
        return { content: [{ type: 'text', text: 'Went on without it' }] };
      });
      return library;
    };
    await lab.connect((await own(startSdkOne({ build }))).url);
    await lab.pick('ask', 'Tools');
    await lab.press('Call');
    await expect(lab.dialog).toContainText('Still there?');
    asking.abort();
    await expect(lab.dialog).toBeHidden();
    await expect(page.getByRole('main')).toContainText('the server no longer waits for its answer');
    await expect(lab.messages).toContainText('Went on without it');
  });
});

test('in the terminal, error -32042 gives its page, and --answer sends the call again once', async ({
  own,
}) => {
  const { url, state } = await own(startCheckout());
  const offer = expect.stringMatching(/-32042.*“Pay first.” at http:\/\/pay.test.*send the request again/s);
  expect(await runCommand(['call', url, 'order'])).toMatchObject({ code: 1, stderr: offer });
  expect(await runCommand(['call', url, 'order', '--answer', '{}'])).toMatchObject({
    code: 1,
    stderr: offer,
  });
  expect(state.calls).toBe(3);
});
