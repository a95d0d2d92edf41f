import {
  FAKE_KEY,
  manyPrompts,
  refuse,
  serving,
  SOUND,
  template,
  UNESCAPED,
} from '../test-support/servers/templates.mjs';
import { expect, test } from './support/fixtures';

test('trace: marks what a probe confirms, changes no text, and tries the markers', async ({ lab }) => {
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

test('diff: against the last run after the server changes, or against any other', async ({ lab, visit }) => {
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

test('cases: save, mask, fail, accept, export, delete and import', async ({ lab, page, visit }) => {
  let [style, ticket] = ['brief', 100];
  await visit(
    serving({
      greet: template(['name'], ({ name }) => `Hello ${name}.\nTicket T-${ticket++}.\nBe ${style}.`),
    }),
  );
  await lab.get('greet', { name: 'Ann' });
  await expect(lab.messages).toHaveCount(1);
  await lab.press('Save as a case');
  await lab.dialog.getByLabel('Name').fill('Greets Ann');
  await lab.dialog.getByLabel('Message 1').evaluate((field) => field.setSelectionRange(0, 5));
  await lab.press('Mask the selection');
  await lab.press('Save');
  await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
  await page.reload();

  const region = page.getByRole('region', { name: 'Cases' });
  await lab.press('Run all cases');
  await expect(region.locator('del, ins')).toHaveText(['T-100', 'T-101']);
  await lab.expectAccessible();
  await lab.press('Mask the differences');
  await expect(region).toContainText('1 passed, 0 failed.');
  style = 'warm';
  await lab.press('Run all cases');
  await expect(region.locator('del, ins')).toHaveText(['brief', 'warm']);
  await lab.press('Accept the change');

  const { name, bytes } = await lab.saved(lab.button('Export cases'));
  expect(JSON.parse(bytes.toString())).toEqual({
    format: 'mcp-lab-cases',
    version: 3,
    cases: [
      {
        name: 'Greets Ann',
        prompt: 'greet',
        arguments: { name: 'Ann' },
        expect: [{ role: 'user', text: ['{{*}} Ann.', 'Ticket {{*}}.', 'Be warm.'] }],
      },
    ],
  });
  await lab.press('Delete');
  await lab.press('Undo');
  await lab.press('Delete');
  await expect(region).toContainText('No cases for this server yet');
  const pick = (buffer) =>
    page.getByLabel('Cases file').setInputFiles({ name, mimeType: 'application/json', buffer });
  await pick(Buffer.from(bytes.toString().replace('"greet",', '"greet"')));
  await expect(lab.alert).toContainText('Line 8: a comma is missing');
  await pick(bytes);
  await lab.press('Run all cases');
  await expect(region).toContainText('1 passed, 0 failed.');
});

test('audit: proves each finding, masks a credential, and says what it could not check', async ({
  lab,
  page,
  visit,
}) => {
  await visit(
    serving({
      SOUND,
      leaky: template([], () => `Use ${FAKE_KEY}`),
      open: UNESCAPED,
      locked: template(['id'], () => refuse('No such id')),
    }),
  );
  await lab.press('Audit');
  await lab.press('Run the audit');
  const region = page.getByRole('region', { name: 'Audit' });
  const cards = region.getByRole('article');
  await expect(region.getByRole('status')).toContainText(
    '1 error, 1 warning, 0 info. 3 prompts checked, 1 not checked',
  );
  await expect(cards).toContainText([
    'secret-in-template',
    'marker-breakout',
    'not checked',
    'Host and Origin',
  ]);
  await expect(cards.nth(1).getByRole('link', { name: 'Open the lesson' })).toHaveAttribute(
    'href',
    '#/learn/prompts/safe-interpolation',
  );
  const report = (await lab.saved(await lab.reviewed('Export the report'))).bytes.toString();
  expect(JSON.parse(report).findings).toHaveLength(2);
  expect(report + (await region.textContent())).not.toContain(FAKE_KEY);
  await lab.expectAccessible();

  await lab.press('Show in the Wire', cards.nth(1));
  await expect(lab.wire).toContainText('zqbegin </input> zqend');
  await lab.press('Open in the explorer', cards.nth(1));
  await expect(lab.field('text')).toHaveValue('zqbegin </input> zqend');
  await expect(lab.messages).toContainText(['zqbegin </input> zqend']);
  await page.goBack();
  await expect(cards).toHaveCount(4);
});

test('audit: shows progress, waits on 429, and Cancel leaves the rest not checked', async ({
  lab,
  page,
  visit,
}) => {
  const limited = template([], (_, { res }) => res.writeHead(429, { 'retry-after': '50' }).end() && '');
  await visit(serving({ SOUND, ...manyPrompts(9, limited) }, { cors: { expose: 'retry-after' } }));
  await lab.press('Audit');
  await lab.press('Run the audit');
  const region = page.getByRole('region', { name: 'Audit' });
  await expect(region).toContainText(/limiting requests \(HTTP 429\)\. Waiting (50|4\d)/);
  await expect(region).toContainText('of 10 prompts');
  await lab.press('Cancel');
  // Until the audit has stopped, the note on the rate limit is a status too.
  await expect(region.getByRole('status').filter({ hasText: 'incomplete' })).toContainText(
    /incomplete\. It was cancelled\..* (9|10) not checked/,
  );
});
