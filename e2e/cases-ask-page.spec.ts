import { MODELS, requests, says, streams } from '../test-support/servers/model.mjs';
import { openCases } from './support/ask-cases';
import { expect, test } from './support/chat';

const ORDER = '{"order_id":"A-1001"}';
const exported = async (lab) => JSON.parse((await lab.saved(lab.button('Export cases'))).bytes).cases;

test('cases that ask a model', async ({ lab, chat, page, endpoint }) => {
  await test.step('a question from the form: not run with no model, then scored on two', async () => {
    const choices = {
      [MODELS[0]]: [...Array(4).fill('look_up_order'), 'refund_order'],
      [MODELS[1]]: ['look_up_order', 'look_up_order', 'refund_order', 'refund_order', undefined],
    };
    const choose = (res, body) => {
      const tool = choices[body.model].shift();
      return (tool ? requests([tool, ORDER]) : says('No idea.'))(res, body);
    };
    const model = await endpoint(Array(10).fill(choose));
    await openCases(lab);
    await lab.press('Add a question');
    await lab.dialog.getByLabel('Question').fill('Where is A-1001?');
    await lab.press('Expect a call');
    await lab.dialog.getByLabel('Tool', { exact: true }).selectOption('look_up_order');
    await lab.dialog.getByLabel('order_id: how to compare').selectOption('is the text');
    await lab.dialog.getByLabel('order_id: expected').fill('A-1001');
    await lab.dialog.getByLabel('Must pass').fill('4');
    await lab.press('Save', lab.dialog);
    await expect(lab.alert).toContainText('“Must pass” is 4, which is more than “Runs”, 1');
    await lab.dialog.getByLabel('Runs').fill('5');
    await lab.expectAccessible();
    await lab.press('Save', lab.dialog);

    await page.reload();
    const card = page.getByRole('article', { name: 'Where is A-1001?' });
    await lab.press('Run all cases');
    await expect(card.getByRole('heading')).toContainText('not run');
    await chat.useModel(model.url);
    await lab.press('Run all cases');
    await lab.dialog.getByLabel('Compare with').fill(MODELS[1]);
    await expect(lab.dialog).toContainText(/10 runs, with at most 10 requests.*No tool is called/);
    await lab.expectAccessible();
    await lab.press('Ask and run');
    await expect(card.getByRole('heading')).toContainText('failed');
    await expect(card.getByRole('group', { name: MODELS[0] })).toContainText(
      '4 of 5 (needs 4), 6,170 tokens',
    );
    await expect(card.getByRole('group', { name: MODELS[1] })).toContainText('2 of 5');
    await expect(page.getByRole('table', { name: 'Wrong choices' }).getByRole('cell')).toHaveText([
      ...['look_up_order', 'refund_order', '1', '2', 'In “Where is A-1001?”'],
      ...['look_up_order', 'no tool', '0', '1', 'In “Where is A-1001?”'],
    ]);
    await card
      .getByRole('group', { name: MODELS[0] })
      .getByRole('button', { name: /failed/ })
      .click();
    await expect(card.getByRole('list')).toContainText(
      /Where is A-1001\?.*asks for refund_order.*not called/,
    );
    await lab.expectAccessible();

    await lab.press('Edit', card);
    await lab.dialog.getByLabel('Must pass').fill('3');
    await lab.tab('JSON', lab.dialog);
    await lab.tab('Form', lab.dialog);
    await lab.press('Save', lab.dialog);
    await expect(page.getByRole('table')).toBeHidden();
    expect(await exported(lab)).toEqual([
      {
        name: 'Where is A-1001?',
        ask: 'Where is A-1001?',
        calls: [{ tool: 'look_up_order', arguments: { order_id: 'A-1001' } }],
        runs: 5,
        atLeast: 3,
      },
    ]);
    await lab.press('Delete');
    await expect(card).toBeHidden();
  });

  await test.step('a turn of Chat becomes a case, whose run names its tools and can be cancelled', async () => {
    const steps = () => [requests(['look_up_order', ORDER]), requests(['refund_order', ORDER])];
    const model = await endpoint([...steps(), says('Refunded.'), ...steps(), streams(new Promise(() => {}))]);
    await chat.open();
    await chat.useModel(model.url);
    await chat.send('Refund A-1001 if it is a lamp.');
    for (const tool of ['look_up_order', 'refund_order']) await lab.press('Approve', chat.request(tool));
    await expect(chat.log).toContainText('Refunded.');
    await lab.press('Save as a case');
    await expect(lab.dialog.getByRole('group', { name: 'Call 1' }).getByRole('checkbox')).toBeChecked();
    await expect(lab.dialog.getByRole('group', { name: 'Call 2' }).getByRole('checkbox')).not.toBeChecked();
    await lab.press('Save', lab.dialog);
    await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();

    await lab.press('Run all cases');
    await expect(lab.dialog).toContainText('at most 2 requests');
    await expect(lab.dialog.getByRole('listitem')).toHaveText([/^look_up_order · up to 1 call by a model/]);
    await lab.press('Call and run');
    await lab.press('Run 1, passed');
    await expect(page.getByRole('list', { name: 'The run’s conversation' })).toContainText(
      /Desk lamp.*refund_order.*not called/s,
    );

    await lab.press('Run all cases');
    await lab.press('Call and run');
    await expect(page.getByText('0 of 1 run')).toBeVisible();
    await expect.poll(() => model.script.length).toBe(0);
    await lab.press('Cancel');
    await expect(page.getByRole('article').getByRole('heading')).toContainText('not run');
    await expect.poll(() => model.received.at(-1).isClosed).toBe(true);
  });
});
