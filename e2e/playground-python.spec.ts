import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { requests, says } from '../test-support/servers/model.mjs';
import { App } from './support/app';
import { expect, test } from './support/chat';
import { holdPython } from './support/held-files';
import { pathOf } from '../test-support/paths.mjs';
import { storeInBrowser } from './support/stored.mjs';

const textOf = (path) => readFileSync(pathOf(path), 'utf8');
const starter = (name) => textOf(`src/web/features/playground/python-starters/${name}.py`);
const status = (lab) => lab.page.getByRole('status', { name: 'Server' });
const output = (lab) => lab.page.getByRole('log', { name: 'Output' });
const editor = (lab) => lab.page.locator('.monaco-editor .view-lines');

/** Python's first start takes several times as long on a busy machine. */
const expectRunning = (lab) => expect(status(lab)).toHaveText('Running', { timeout: 90_000 });
test.slow();
test.use({ actionTimeout: 60_000 });

async function pickStarter(lab, name) {
  await lab.page.getByLabel('Starter').selectOption(name);
  await expectRunning(lab);
}

async function expectNoAuditError(lab) {
  await lab.press('Audit');
  await lab.press('Run the audit');
  const summary = lab.page.getByRole('region', { name: 'Audit' }).getByRole('status');
  await expect(summary).toContainText(/^0 errors, 0 warnings.*1 prompt checked/);
}

// One test, since each start of Python costs seconds.
test('Python runs in the playground', async ({ lab, chat, page, endpoint }) => {
  await lab.open('#/playground');
  await lab.tab('Python');
  await expectRunning(lab);

  await test.step('each starter runs, with the console, the Wire, a case and the audit', async () => {
    await expect(page.getByLabel('Starter').getByRole('option')).toHaveCount(4);
    await lab.get('explain', { topic: 'tides' });
    await expect(lab.messages).toContainText('Explain tides to a beginner.');
    await expect(lab.traffic.last()).toContainText('prompts/get');
    await lab.expectAccessible();
    await lab.press('Save as a case');
    await lab.press('Save', lab.dialog);
    await lab.dialog.getByRole('link', { name: 'Open the cases' }).click();
    await lab.press('Run all cases');
    await expect(page.getByText('1 passed, 0 failed.')).toBeVisible();
    await expectNoAuditError(lab);
    await lab.press('Run');
    await expect(page.getByRole('region', { name: 'Audit' })).toContainText(/out of date/i);

    await page.getByLabel('Starter').selectOption('Completion and a resource');
    await expectRunning(lab);
    await lab.field('dish').fill('pa');
    await expect(lab.suggestions).toHaveText(['pancakes', 'pasta']);
    await lab.suggestions.getByText('pasta').click();
    await lab.press('Get');
    await expect(lab.messages).toContainText(['spaghetti', 'Write my shopping list.']);
    await lab.get('shopping_list', { dish: 'stew' });
    await expect(lab.result).toContainText('No recipe for stew.');

    await page.getByLabel('Starter').selectOption('Tool, resource and prompt');
    await lab.pick('add_task', 'Tools');
    await lab.field('task').fill('Sweep');
    await lab.press('Call');
    await expect(output(lab)).toContainText("The list is now ['Sweep']");
    await lab.get('plan_day');
    await expect(lab.messages).toContainText('Plan my day around: ["Sweep"]');

    await page.getByLabel('Starter').selectOption('A tool with an App');
    const app = new App(lab);
    await app.show('show_poll', { question: 'Friday?' });
    await expect(app.frame.getByRole('heading')).toHaveText('Friday?');
    await lab.press('Salad', app.frame);
    await lab.press('Approve', app.request);
    await expect(app.frame.getByRole('paragraph').last()).toHaveText('Salad2');
  });

  await test.step('a model uses a Python tool in Chat', async () => {
    const model = await endpoint([requests(['add_task', '{"task":"Sweep"}']), says('Noted.')]);
    await pickStarter(lab, 'Tool, resource and prompt');
    await lab.press('Use in chat');
    await chat.useModel(model.url);
    await chat.send('Note it');
    await lab.press('Approve');
    await expect(chat.parts).toContainText(['Note it', 'Added task 1.', 'Noted.']);
    await lab.header.getByRole('link', { name: 'Playground' }).click();
  });

  await test.step('an error is marked at its line, and code for 1.x is changed on request', async () => {
    await pickStarter(lab, 'One prompt');
    await lab.pasteInEditor(starter('prompt').replace('    return', '  return'));
    await expect(page.getByRole('main').getByRole('alert')).toContainText('Line 15');
    await expect(page.locator('.squiggly-error')).toHaveCount(1);

    await lab.pasteInEditor('def f():\n    1 / 0\nf()');
    await expect(page.getByRole('main').getByRole('alert')).toContainText('Traceback');
    expect(await page.getByRole('main').getByRole('alert').innerText()).toContain('in f\n    1 / 0');

    await lab.pasteInEditor(
      starter('prompt').replace('def explain', 'def divide').replace('{topic}', '{1 / 0}'),
    );
    await expect(page.locator('.squiggly-error')).toHaveCount(0);
    await lab.get('divide', { topic: 'a' });
    await expect(output(lab)).toContainText(/Line 15.*ZeroDivisionError/s);
    await expect(page.locator('.squiggly-error')).toHaveCount(1);

    await lab.pasteInEditor(
      'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("old")\n@mcp.prompt()\ndef dated():\n    return "a"\nmcp.run()\n',
    );
    await lab.press('Show the change to 2.x');
    await lab.press('Apply');
    await expect(lab.option('dated')).toBeVisible();
    await expect(page.locator('.squiggly-error')).toHaveCount(0);
    await lab.press('Undo');
    await expect(editor(lab)).toContainText('FastMCP');
  });

  await test.step('a link carries Python, masks a key, waits for Run and gets its own interpreter', async () => {
    const key = `ghp_${'a1B2'.repeat(9)}`;
    const counting = `import js  # ${key}\nprint("saw", hasattr(js, "mine"))\njs.mine = True\n`;
    await lab.pasteInEditor(counting + starter('prompt'));
    await expect(output(lab)).toContainText('saw False');
    await lab.press('Run');
    await expect(output(lab)).toContainText('saw True');

    await page.goto(await lab.copied(await lab.reviewed('Copy link')));
    await expect(status(lab)).toHaveText('Not running');
    await expect(editor(lab)).toContainText('secret:');
    await expect(editor(lab)).not.toContainText(key);
    await lab.press('Run');
    await expectRunning(lab);
    await expect(output(lab)).toContainText('saw False');
  });
});

test('each language keeps its code, in storage, in an export and in the project', async ({ lab, page }) => {
  await holdPython(page);
  await lab.open('icon.svg');
  await page.evaluate(storeInBrowser, JSON.parse(textOf('e2e/stored/browser-playground-2.json')));
  await lab.open('#/playground');
  await expect(editor(lab)).toContainText('My café in Python');
  await lab.pasteInEditor('# Edited');
  await page.getByRole('tab', { name: 'Python' }).press('ArrowLeft');
  await expect(editor(lab)).toContainText('My TypeScript');
  await expect(page.getByRole('tab', { name: 'TypeScript' })).toBeFocused();

  // A starter that only one language has is where the switch comes back to.
  await page.getByLabel('Starter').selectOption('In the style of SDK 1.x');
  await lab.tab('Python');
  await expect(editor(lab)).toContainText('Edited');
  const project = unzipSync((await lab.saved(lab.button('Download project'))).bytes);
  expect(strFromU8(project['mcp-server-python/server.py'])).toBe('# Edited\n');
  await lab.tab('TypeScript');
  await expect(page.getByLabel('Starter')).toHaveValue('sdk-one');

  await lab.tab('Python');
  await page.getByLabel('Starter').selectOption('From a link (1x2y3z.py)');
  await page.reload();
  await expect(editor(lab)).toContainText('From a friend');
  await expect(status(lab)).toHaveText('Not running');
  await lab.press('Your work');
  const { records } = JSON.parse((await lab.saved(lab.button('Export'))).bytes.toString());
  expect(records).toMatchObject({
    'playground:prompt': { data: '// My TypeScript' },
    'playground:prompt.py': { data: '# Edited' },
  });
});

test('a failed download says so once, and Try again runs the code', async ({ lab, page }) => {
  let isOnline = false;
  const refused = [];
  await page.route('**/python/*', (route) => {
    if (isOnline) return route.continue();
    refused.push(route.request().url());
    return route.abort();
  });
  await page.clock.install();
  await lab.open('#/playground');
  await lab.tab('Python');
  await expect(status(lab)).toHaveText('Error');
  await expect(page.getByText('Python did not download')).toHaveCount(1);
  await page.clock.runFor(1000);
  isOnline = true;
  await lab.press('Try again');
  await expectRunning(lab);
  // No timer tried again by itself.
  expect(refused).toEqual([...new Set(refused)]);
});
