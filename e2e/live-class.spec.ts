// A live class at work: reports, help, grades and the class's model.
import { renameSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { rowsOf } from '../test-support/graded.mjs';
import { MODELS, says } from '../test-support/servers/model.mjs';
import { ARRIVED, expect, test } from './support/class-room';

const LESSON = '#/learn/fees/fees';
const NOT_ARRIVED = /^Your report has not arrived.*will be sent when it can be/;

const typescript = (fee) => `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
const server = new McpServer({ name: 'mine', version: '1' });
server.registerTool('fee', { inputSchema: z.object({ total: z.number() }) }, ({ total }) => ({ content: [{ type: 'text', text: ${fee} }] }));
serveStdio(() => server);`;
const python = (fee) => `from mcp.server import MCPServer
mcp = MCPServer("mine")
@mcp.tool()
def fee(total: float) -> str: return ${fee}
mcp.run()`;

test.describe.configure({ timeout: 400_000 });

test('a whole class: three join, one goes offline, the server restarts, and the gradebook is right', async ({
  room,
  visitor,
}) => {
  const server = await room();
  const [teacher, ada, ben, cy] = await Promise.all(Array.from({ length: 4 }, () => visitor(server)));
  const [stuck, asking] = ['Longest on one step', 'Asking for help'].map((name) =>
    teacher.region(name).getByRole('listitem'),
  );
  const CY = 'Cy <img src=x>';
  await teacher.page.goto(server.teacher);
  await expect(teacher.page.getByText('Nobody has joined yet')).toBeVisible();

  await test.step('they join, on a page that is no secure context', async () => {
    for (const [learner, name] of [
      [ada, 'Ada'],
      [ben, 'Ben'],
      [cy, CY],
    ]) {
      await learner.join(server.learners, name);
      await learner.open(LESSON);
    }
    expect(
      await ada.page.evaluate(() => [
        isSecureContext,
        ...[
          crypto.subtle,
          crypto.randomUUID,
          navigator.clipboard,
          navigator.locks,
          navigator.serviceWorker,
        ].filter(Boolean),
      ]),
    ).toEqual([false]);
    await expect(teacher.page.getByRole('rowheader')).toHaveText(['Ada', 'Ben', CY]);
  });

  await test.step('all three fail, Cy first', async () => {
    await cy.check(typescript("'5' /* <b>cy</b> */"), /^Not yet/);
    await cy.exercise.getByRole('button', { name: /^Hint/ }).click();
    await ben.check(typescript("'5'"), /^Not yet/);
    await ada.chooseLanguage('Python');
    await ada.check(python('"0"'), /^Not yet/);
    await cy.press('Check', cy.exercise);
    await expect(stuck).toHaveText([
      /^Cy <img src=x> · .* · 2 tries · 1 hintFree shipping: Charge nothing for a large order/,
      /^Ben · .* · 1 try · 0 hints/,
      /^Ada · .*Charge for a small order/,
    ]);
    await expect(teacher.region('Checks that fail most').getByRole('listitem')).toHaveText([
      /^Charge nothing for a large order2 learners/,
      /^Charge for a small order1 learner/,
    ]);
  });

  await test.step('Ben passes offline, and Ada while the server is down', async () => {
    await ben.page.context().setOffline(true);
    await ben.check(typescript("total > 60 ? '0' : '5'"), /^Passed/);
    await expect(ben.delivery).toHaveText(NOT_ARRIVED);
    server.child.kill('SIGKILL');
    await server.stop();
    await expect(teacher.alert).toContainText('does not answer');
    await ada.check(python('"5" if total < 60 else "0"'), /^Passed/);
    await expect(ada.delivery).toHaveText(NOT_ARRIVED);

    await server.startAgain();
    await expect(ada.delivery).toHaveText(ARRIVED);
    await expect(stuck).toHaveText([/^Cy/, /^Ben/]);
    await expect(teacher.alert).toBeHidden();
    await ben.page.context().setOffline(false);
    await expect(ben.delivery).toHaveText(ARRIVED);
    await expect(stuck).toHaveText([/^Cy/]);
  });

  await test.step('Cy asks for help, and the teacher reads the code', async () => {
    await cy.press('Ask for help');
    await cy.page.getByLabel('Your question').fill('Why <i>not</i>?');
    await cy.expectAccessible('asking for help');
    await cy.press('Send');
    await expect(asking).toHaveText([/^Cy <img src=x> · .* · Free shippingWhy <i>not<\/i>\?/]);
    await teacher.expectAccessible('the live class');
    await teacher.press('Show code', stuck);
    await expect(teacher.dialog.getByRole('group', { name: 'Code' })).toContainText('<b>cy</b>');
    await teacher.page.keyboard.press('Escape');
    await teacher.page.getByRole('switch', { name: 'Hide names' }).click();
    await expect(asking).toHaveText([/^Learner 3/]);
    await expect(teacher.page.getByRole('main')).not.toContainText(/Ada|Ben|Cy/);
    await expect(cy.button('You asked for help')).toBeVisible();
    await teacher.press('Helped');
    await expect(cy.button('Ask for help')).toBeVisible();
  });

  await test.step('the hidden step counts in the gradebook', async () => {
    await teacher.page.getByRole('switch', { name: 'Hide names' }).click();
    await teacher.press('Grade');
    await teacher.press('Run 3 answers');
    await expect(teacher.dialog.getByText('3 of 3 learners graded')).toBeVisible();
    const { bytes } = await teacher.saved(teacher.button('Save gradebook'));
    expect(rowsOf(String(bytes))).toMatchObject([
      { Name: 'Ada', Points: '10', Possible: '10' },
      { Name: 'Ben', Points: '5' },
      { Name: CY, Points: '2' },
    ]);
  });
});

test('a report that could not be sent goes after a reload, from any tab, with secrets replaced', async ({
  room,
  visitor,
}) => {
  const KEY = 'correct-horse-battery-9';
  const server = await room();
  const first = await visitor(server);
  await first.join(server.learners, 'Ada');
  // Only this tab knows the key.
  await first.open('#/chat');
  await first.press('Set up a model');
  await first.page.getByLabel('Base URL').fill(server.site);
  await first.page.getByLabel('API key').fill(KEY);
  await first.page.getByLabel('Model name').fill(MODELS[0]);
  await first.press('Use this model');
  const second = await visitor(server, first);
  await second.open(LESSON);

  // The server cannot write without this folder. A browser's route would let a request through during the reload.
  const drafts = joinPath(server.folder, '.mcp-lab-class', 'drafts');
  renameSync(drafts, `${drafts}-away`);
  await first.open(LESSON);
  await first.check(typescript(`'5' /* ${KEY} */`), /^Not yet/);
  // Away from the editor, which is slow to load again.
  await first.open('#/learn');
  await first.page.reload();
  for (const tab of [first, second]) await expect(tab.delivery).toHaveText(NOT_ARRIVED);
  await first.page.close();
  renameSync(`${drafts}-away`, drafts);
  await expect(second.delivery).toHaveText(ARRIVED);
  expect(server.reports()).toContain('/* {{secret:MODEL_KEY}} */');

  await second.page.getByRole('radio', { name: 'Five' }).check();
  await expect.poll(server.reports).toContain('"Five"');
  expect(server.reports()).not.toContain(KEY);

  await second.press('In class as Ada');
  await expect(second.dialog.getByRole('heading', { name: 'In class as Ada' })).toBeFocused();
  await second.expectAccessible('the learner’s class');
  await second.press('Leave the class');
  await expect(second.bar).toBeHidden();
  const sent = [];
  second.page.on('request', (request) => request.url().includes('/class/') && sent.push(request.url()));
  await second.check(typescript("total > 59 ? '0' : '5'"), /^Passed/);
  expect(sent).toEqual([]);
  await second.join(server.learners, 'Ada L');
  await expect.poll(server.reports).toContain('total > 59');
  expect(server.reports().match(/"name": ?"Ada[^"]*"/g)).toHaveLength(1);
});

test('learners have the class’s model with nothing to set up, within a budget that the teacher changes', async ({
  room,
  visitor,
  endpoint,
}) => {
  const KEY = 'teachers-own-key-1234';
  const model = await endpoint([says('First.'), says('Second.')], { key: KEY });
  const server = await room(['--model', model.url, '--model-name', MODELS[0]], {
    env: { ...process.env, MCP_LAB_MODEL_KEY: KEY },
  });
  const [teacher, ada] = await Promise.all([visitor(server), visitor(server)]);
  await ada.join(server.learners, 'Ada');
  await ada.open('#/chat');
  await ada.page.reload();
  await expect(ada.button('Model settings')).toBeVisible();
  await ada.page.getByRole('textbox', { name: 'Message', exact: true }).fill('Hello');
  await ada.press('Send');
  await expect(ada.page.getByRole('log', { name: 'Conversation' })).toContainText('First.');

  await teacher.page.goto(server.teacher);
  await expect(teacher.page.getByText(/^Model: [1-9][\d,]* of/)).toBeVisible();
  await teacher.press('Class settings');
  const setBudget = async (label, tokens) => {
    const field = teacher.page.getByLabel(label);
    await field.fill(tokens);
    await Promise.all([teacher.page.waitForResponse(/teacher\/(settings|member)/), field.press('Enter')]);
  };
  await setBudget('Budget of each learner', '1');
  await expect(teacher.dialog).toContainText('little left');
  await teacher.expectAccessible('the settings');

  await ada.open('#/learn/tools/first-tool');
  await ada.press('Ask a model');
  await ada.page.getByRole('textbox', { name: 'Question' }).fill('Hello?');
  await ada.page.keyboard.press('Enter');
  const panel = ada.region('Ask a model');
  await expect(panel.getByRole('alert')).toContainText(
    /Your budget for the model has 0 of 1 tokens left.*Ask your teacher/s,
  );
  await setBudget('Budget of Ada', '50000');
  await ada.press('Ask');
  await expect(panel).toContainText('Second.');
});
