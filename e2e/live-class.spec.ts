// The pages of `mcp-lab class`, over plain HTTP under a host name, as in a room.
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { MODELS, says } from '../test-support/servers/model.mjs';
import { test as base, expect as expectSoon } from './support/chat';
import { rowsOf } from '../test-support/graded.mjs';
import { Lab } from './support/lab';
import { pathOf } from '../test-support/paths.mjs';
import { startClass } from './support/processes.mjs';

const LESSON = '#/learn/fees/fees';
const ARRIVED = /^Your teacher has your report/;
const NOT_ARRIVED = /^Your report has not arrived.*will be sent when it can be/;
// Several browsers read every course at once, and starting Python takes seconds of CPU.
const expect = expectSoon.configure({ timeout: 90_000 });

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

class Visitor extends Lab {
  bar = this.page.getByRole('region', { name: 'Your class' });
  delivery = this.bar.getByRole('status');
  exercise = this.page.getByRole('region', { name: 'Exercise', exact: true });
  verdict = this.exercise.getByRole('status').filter({ hasText: /^(Passed|Not yet)/ });

  region(name) {
    return this.page.getByRole('region', { name });
  }

  async join(address, name) {
    await this.page.goto(address);
    await this.page.getByLabel('Your name').fill(name);
    await this.press('Join');
    await expect(this.delivery).toHaveText(ARRIVED);
  }

  /** Plain HTTP has no clipboard to paste from. */
  async check(code, verdict) {
    await this.exercise.locator('.monaco-editor .view-lines').first().click();
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.press('Delete');
    await this.page.keyboard.insertText(code);
    await this.press('Check', this.exercise);
    await expect(this.verdict).toHaveText(verdict);
  }
}

/** It costs seconds of CPU on each page. Playwright's own route would hold up every request, and turn off the cache. */
async function withoutTypeChecker(page) {
  const session = await page.context().newCDPSession(page);
  const empty = {
    responseCode: 200,
    responseHeaders: [{ name: 'content-type', value: 'text/javascript' }],
    body: '',
  };
  session.on('Fetch.requestPaused', ({ requestId }) => {
    // The page may have closed meanwhile.
    session.send('Fetch.fulfillRequest', { requestId, ...empty }).catch(() => {});
  });
  await session.send('Fetch.enable', { patterns: [{ urlPattern: '*/ts.worker-*' }] });
}

const test = base.extend({
  /** Starts a class. Its addresses have a host name that the browser maps to loopback. */
  room: async ({ own }, use, info) => {
    const folder = info.outputPath('reports');
    await use(async (args = [], options = {}) => {
      const course = ['--course', pathOf('e2e/fixtures/live-class/fees.md')];
      const start = (port) =>
        own(startClass(folder, [...course, '--host', '127.0.0.1', '--port', port, ...args], options));
      const server = await start('0');
      const named = (address) => address.replace('127.0.0.1', 'room.test');
      return {
        ...server,
        folder,
        site: named(server.site),
        learners: named(server.learners),
        teacher: named(server.teacher),
        startAgain: () => start(new URL(server.site).port),
        reports: () =>
          readdirSync(folder)
            .filter((name) => /^[^.].*\.json$/.test(name))
            .map((name) => readFileSync(joinPath(folder, name), 'utf8'))
            .join(),
      };
    });
  },

  /** Opens a browser of its own, or another tab of someone's. The test fails if a page throws. */
  visitor: async ({ browser, own }, use) => {
    const errors = [];
    await use(async ({ site }, other) => {
      const context = other?.page.context() ?? (await own(browser.newContext({ permissions: [] })));
      const page = await context.newPage();
      await withoutTypeChecker(page);
      page.setDefaultTimeout(90_000);
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
      return new Visitor(page, site);
    });
    expect(errors).toEqual([]);
  },
});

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

test('learners find the class and join it, or are told why they cannot', async ({ room, visitor }) => {
  const server = await room();
  const [teacher, ada, other] = await Promise.all(Array.from({ length: 3 }, () => visitor(server)));

  await test.step('the projected view has nothing of the teacher’s', async () => {
    await teacher.page.goto(server.teacher);
    await teacher.press('Project the join code');
    await teacher.page.reload();
    await expect(teacher.page.getByRole('main')).toContainText(`${server.site}Join code ${server.code}`);
    await expect(teacher.page.getByRole('img', { name: 'QR code of the address' })).toBeVisible();
    await teacher.expectAccessible('the projected view');
    expect(teacher.page.url() + (await teacher.page.content())).not.toContain(server.teacherToken);
    await teacher.page.goBack();
    await expect(teacher.page).toHaveURL(`${server.site}#/learn?page=class`);
  });

  await test.step('the bare address leads to joining', async () => {
    await ada.open();
    await ada.page.getByRole('link', { name: 'Go to the lessons' }).click();
    await ada.region('Live class').getByRole('link', { name: 'Join the class' }).click();
    await ada.page.getByLabel('Your name').fill('Ada');
    await ada.page.getByLabel('Join code').fill(server.code);
    await ada.button('Join').dblclick();
    await expect(ada.delivery).toHaveText(ARRIVED);
  });

  await test.step('a wrong token and a wrong code are refused', async () => {
    await other.open('#/learn?page=class&teacher=guess');
    await expect(other.page.getByText('This page needs the teacher’s address')).toBeVisible();
    await other.open('#/learn?join=WRONG');
    await expect(other.region('What your teacher will see')).toContainText('plain HTTP');
    await other.page.getByLabel('Your name').fill('Ada');
    await other.press('Join');
    await expect(other.alert).toContainText('not this class’s join code');
    await other.expectAccessible('joining');
    await other.page.getByLabel('Join code').fill(server.code.toLowerCase());
    await other.press('Join');
    await expect(other.delivery).toHaveText(ARRIVED);
  });

  const row = await test.step('two learners with one name are told apart', async () => {
    await ada.press('Ask for help');
    await ada.page.getByLabel('Your question').fill('Why?');
    await ada.press('Send');
    await ada.press('You asked for help');
    await expect(ada.page.getByLabel('Your question')).toHaveValue('Why?');
    await ada.page.keyboard.press('Escape');
    await ada.press('In class as Ada');
    const [label] = /Ada \(\w{6}\)/.exec(
      await ada.dialog.getByText('your teacher sees you as').textContent(),
    );
    await expect(teacher.region('Asking for help')).toContainText(label);
    return teacher.dialog.getByRole('listitem', { name: label });
  });

  await test.step('the teacher finds the way back, and is told of a damaged file', async () => {
    await teacher.open('#/learn');
    await teacher.region('Live class').getByRole('link', { name: 'Back to the class' }).click();
    writeFileSync(joinPath(server.folder, 'cut.json'), '{"format":');
    await expect(teacher.page.getByRole('list', { name: 'Problems' })).toContainText('cut.json');
  });

  await test.step('a learner who was removed cannot join a closed class', async () => {
    await teacher.press('Class settings');
    await expect(teacher.dialog.getByRole('listitem')).toHaveCount(2);
    await expect(row).toBeVisible();
    await teacher.page.getByRole('switch', { name: 'New learners may join' }).click();
    await teacher.press('Remove', row);
    await teacher.press('Yes, remove');
    await expect(teacher.dialog.getByRole('listitem')).toHaveCount(1);
    await ada.page.reload();
    await expect(ada.bar).toContainText('no longer sent');
    await ada.page.getByRole('link', { name: 'Join again' }).click();
    await ada.page.getByLabel('Join code').fill(server.code);
    await ada.press('Join');
    await expect(ada.page.locator('form').getByRole('alert')).toContainText('takes no new learners');
  });
});

test('the static site asks for nothing of a class, unless it is sent to join one', async ({ lab, page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await lab.open('#/learn');
  await expect(lab.button('Progress report')).toBeVisible();
  expect(requested.filter((url) => /class\/(info|me)|class-bar|join-page|teacher-page/.test(url))).toEqual(
    [],
  );
  await lab.open('#/learn?join=ABC');
  await page.getByLabel('Your name').fill('Ada');
  await lab.press('Join');
  await expect(lab.alert).toContainText('the address that your teacher gave');
});
