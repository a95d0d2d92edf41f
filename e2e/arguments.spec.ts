import { methods, range } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/fixtures';

test('a prompt’s fields and their suggestions', async ({ lab, page, visit }) => {
  await page.clock.install();

  await test.step('unset and empty are different things, and arguments is always sent', async () => {
    const server = await visit('plain');
    await lab.get('echo');
    await expect(lab.result).toContainText('Missing required argument: text');
    expect(server.received('prompts/get')[0].params.arguments).toEqual({});
    await lab.fieldMenu('text', 'Send ""');
    await lab.field('tone').fill('x');
    await lab.field('tone').clear();
    await lab.press('Get');
    await expect(lab.messages).toContainText('echo got {"text":""}');
    expect(server.received('completion/complete')).toEqual([]);
  });

  await test.step('dependent-completion: suggests on focus, with the other arguments as context', async () => {
    await visit('dependent-completion');
    await lab.pick('trip');
    await lab.field('country').focus();
    await lab.suggestions.getByText('Japan').click();
    await lab.field('city').focus();
    await expect(lab.suggestions).toHaveText(['Kyoto', 'Osaka']);
  });

  await test.step('suggestions keep the server’s order, unfiltered, and say when there are more', async () => {
    const values = range(5, (index) => `z${5 - index}`);
    await visit({
      methods: methods({
        'completion/complete': () => ({ completion: { values, total: 250, hasMore: true } }),
      }),
    });
    await lab.pick('echo');
    await lab.field('text').fill('a');
    await expect(lab.suggestions).toHaveText(values);
    await expect(lab.form).toContainText('5 of 250');
  });

  await test.step('failing-completion: a quiet note, and Get still works', async () => {
    await visit('failing-completion');
    await lab.pick('echo');
    await lab.field('text').fill('x');
    await expect(lab.form).toContainText('No suggestions: Index offline');
    await expect(lab.alert).toHaveCount(0);
    await lab.press('Get');
    await expect(lab.messages).toContainText('echo got {"text":"x"}');
  });

  await test.step('late-completion: only suggestions for the current text are ever shown', async () => {
    const server = await visit('late-completion');
    await lab.pick('echo');
    await page.evaluate(() => {
      window.shown = new Set();
      const look = () =>
        document
          .querySelectorAll('[aria-label=Suggestions] [role=option]')
          .forEach((option) =>
            window.shown.add(option.textContent === `${document.activeElement.value}-suggestion`),
          );
      new MutationObserver(look).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    for (const text of ['a', 'ab', 'abc']) {
      await lab.field('text').fill(text);
      await expect
        .poll(() => server.received('completion/complete').at(-1)?.params.argument.value)
        .toBe(text);
    }
    await expect(lab.suggestions).toHaveText(['abc-suggestion']);
    // The slowest answer of all: by the time it shows, every earlier one has had its chance.
    await lab.field('text').clear();
    await expect(lab.suggestions).toHaveText(['-suggestion']);
    expect(await page.evaluate(() => [...window.shown])).toEqual([true]);
  });

  await test.step('the first keystroke is sent at once and later ones coalesce', async () => {
    const server = await visit('quick-completion');
    await lab.pick('echo');
    await lab.field('text').focus();
    await expect(lab.suggestions).toHaveText(['-suggestion']);
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.keyboard.type('a');
    await expect(lab.suggestions).toHaveText(['a-suggestion']);
    await page.keyboard.type('bcd');
    await page.clock.resume();
    await expect(lab.suggestions).toHaveText(['abcd-suggestion']);
    expect(server.received('completion/complete').map(({ params }) => params.argument.value)).toEqual([
      '',
      'a',
      'abcd',
    ]);
  });
});

test('the JSON view of the arguments', async ({ lab, page }) => {
  await test.step('the JSON view edits the same draft, loads on demand, and completes', async () => {
    const scripts = [];
    page.on('request', (request) => scripts.push(request.url()));
    await lab.open('#/explore?server=builtin:helpdesk&prompt=order_summary');
    await lab.field('tone').fill('dry');
    expect(scripts.join()).not.toContain('monaco');
    await lab.tab('JSON');
    await expect(lab.form).toContainText('"tone": "dry"');

    await lab.pasteInEditor('{"order_id": "A-1"}');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('0');
    await page.locator('.suggest-widget').getByText('A-1002').click();
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(lab.messages.first()).toContainText('Office chair');
    await lab.tab('Form');
    await expect(lab.field('order_id')).toHaveValue('A-1002');
    await expect(lab.field('tone')).toHaveValue('');
  });

  await test.step('a comment in the JSON view outlives edits in the form, and Undo takes back Unset', async () => {
    await lab.pick('summarize');
    await lab.tab('JSON', lab.form);
    await lab.pasteInEditor('{"text": "old" // mine\n}', lab.form);
    await lab.tab('Form');
    await lab.field('text').fill('new');
    await lab.fieldMenu('text', 'Unset');
    await lab.press('Undo');
    await lab.tab('JSON', lab.form);
    await expect(lab.form.locator('.view-lines')).toContainText(/"new"\s\/\/\smine/);
  });

  await test.step('broken JSON is kept, with its line and cause', async () => {
    await lab.pick('reply_to_customer');
    await lab.tab('JSON');
    await lab.pasteInEditor('{\n"a": "b"\n"c": 1}');
    await expect(lab.form).toContainText('Line 3: a comma is missing');
    await page.reload();
    await expect(lab.form).toContainText('Line 3: a comma is missing');
  });
});
