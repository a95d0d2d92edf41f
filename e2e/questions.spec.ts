import { startAsking } from './servers/asking.mjs';
import { createLibrary, startSdkOne } from './servers/sdk-one.mjs';
import { expect, test } from './support/fixtures';

test('needs-input: asks in a form, retries with the answer and the state, and shows both rounds', async ({
  lab,
  visit,
}) => {
  await visit('needs-input');
  await lab.get('show');
  await expect(lab.dialog).toContainText('Which ticket?');
  await lab.field('number').fill('T-7');
  await lab.press('Accept');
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

test('in the 2026-07-28 era, a Call or a Read can ask for a form, a page or a model’s reply', async ({
  lab,
  own,
  context,
}) => {
  await lab.connect((await own(startAsking())).url);
  await lab.pick('guarded', 'Resources');
  await lab.press('Read');
  await lab.press('Accept');
  await expect(lab.messages).toContainText('{"count":3}');

  await lab.pick('url', 'Tools');
  await lab.press('Call');
  await expect(lab.dialog).toContainText('http://pay.test/checkout?order=1');
  await expect(lab.dialog.getByRole('link')).toHaveAttribute('href', 'http://pay.test/checkout?order=1');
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

test('a question that the server withdraws closes its dialog, and says so', async ({ lab, page, own }) => {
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
