import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { startAsking } from '../test-support/servers/asking.mjs';
import { expect, test } from './support/fixtures';
import { COMMAND, runCommand } from './support/processes.mjs';
import { projectIn } from './support/project.mjs';

const NODE = process.execPath;

function tracker(state = { status: 'open' }) {
  const issues = new Map();
  const text = { type: 'string' };
  const tools = [
    { name: 'create', inputSchema: { type: 'object', properties: { title: text } } },
    { name: 'get', inputSchema: { type: 'object', properties: { id: text } } },
  ];
  function call({ name, arguments: { title, id = `ISS-1${randomUUID().slice(0, 7)}` } }) {
    if (name === 'create') issues.set(id, { id, title });
    if (!issues.has(id)) return { content: [{ type: 'text', text: 'No such issue' }], isError: true };
    const structuredContent = { ...issues.get(id), status: state.status, readAt: randomUUID() };
    return { content: [{ type: 'text', text: JSON.stringify(structuredContent) }], structuredContent };
  }
  return { methods: { 'tools/list': () => ({ tools }), 'tools/call': call } };
}

async function create(lab) {
  await lab.pick('create', 'Tools');
  await lab.field('title').fill('Lamp');
  await lab.press('Call');
  await expect(lab.messages).toContainText('ISS-');
  return /ISS-\w+/.exec(await lab.messages.textContent())[0];
}

async function runAll(lab) {
  await lab.press('Run all cases');
  await lab.press('Call and run');
}

/** An earlier server's result must not pass for this one's. */
async function expectOnePass(lab) {
  await expect(lab.button('Run all cases')).toBeVisible();
  await expect(lab.page.getByText(/\d passed, /)).toBeHidden();
  await runAll(lab);
  await expect(lab.page.getByText('1 passed, 0 failed.')).toBeVisible();
}

const openCases = (lab) => lab.dialog.getByRole('link', { name: 'Open the cases' }).click();

async function saveRuns(lab) {
  await lab.press('Show this exchange');
  await lab.press('Save runs as cases');
}

test('cases that are made from calls', async ({ lab, page, serve, visit, own }) => {
  await test.step('runs of the Wire become linked cases, which pass on a fresh server', async () => {
    const state = { status: 'open' };
    await lab.connect((await serve(tracker(state))).url);
    const id = await create(lab);
    await lab.pick('get', 'Tools');
    await lab.field('id').fill(id);
    await lab.press('Call');
    await expect(lab.messages).toContainText('Lamp');
    await saveRuns(lab);
    const get = lab.dialog.getByRole('listitem').last();
    const link = lab.dialog.getByRole('checkbox', { name: '{{id}} is structuredContent.id of “create”' });
    await link.uncheck();
    await expect(get).toContainText(id);
    await link.check();
    await expect(get).toContainText('{"id":"{{id}}"}');
    await lab.press('Expect fields', get);
    await lab.press('status', get);
    await lab.expectAccessible();
    await lab.press('Save 2 cases');
    await openCases(lab);

    await expect(page.getByRole('article', { name: 'create' })).toContainText('saves {{id}}');
    await lab.press('Run this case', page.getByRole('article', { name: 'get' }));
    await expect(lab.dialog.getByRole('listitem')).toHaveText(['create · 1 call', 'get · 1 call']);
    await lab.press('Call and run');
    await expect(page.getByText('2 passed, 0 failed.')).toBeVisible();
    state.status = 'lost';
    await runAll(lab);
    await expect(page.getByText('1 passed, 1 failed.')).toBeVisible();

    const path = test.info().outputPath('cases.json');
    await writeFile(path, (await lab.saved(lab.button('Export cases'))).bytes);
    expect(await runCommand(['test', path, (await serve(tracker())).url])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('2 passed'),
    });
  });

  await test.step('the answer to a question is saved with its run', async () => {
    await lab.connect((await own(startAsking())).url);
    await lab.pick('form', 'Tools');
    await lab.press('Call');
    await lab.press('Accept', lab.dialog);
    await expect(lab.messages).toContainText('"count":3');
    await saveRuns(lab);
    await expect(lab.dialog.getByRole('listitem')).toHaveText(
      /answers {"action":"accept","content":{"count":3}}/,
    );
    await lab.press('Save 1 case');
    await openCases(lab);
    await expectOnePass(lab);
  });

  await test.step('a clicked field is expected, and the editor completes and checks a case', async () => {
    await visit(tracker());
    await create(lab);
    await lab.press('status', lab.result);
    await expect(lab.dialog).toContainText('expects {"structuredContent":{"status":"open"}}');
    await lab.expectAccessible();
    await lab.press('Save', lab.dialog);
    await openCases(lab);
    await expectOnePass(lab);

    await lab.press('Edit');
    await lab.pasteInEditor('{"name": "Twice", "tool": "create", "paral": 2}', lab.dialog);
    await lab.press('Save', lab.dialog);
    await expect(lab.dialog.getByRole('alert')).toContainText('"paral" is not a field here');
    await lab.pasteInEditor('{"name": "Twice", "tool": "create", ', lab.dialog);
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText('headers');
    await page.keyboard.press('Escape');
    await lab.pasteInEditor('{"name": "Twice", "tool": "create", "parallel": 2}', lab.dialog);
    await lab.press('Save', lab.dialog);
    await expect(page.getByRole('article')).toHaveText(/Twice.*2 at once/);
  });

  await test.step('cases from an HTTP recording belong to its address', async () => {
    const { url } = await serve(tracker());
    const message = (fields) => JSON.stringify({ jsonrpc: '2.0', id: 1, ...fields });
    const params = { name: 'create', arguments: { title: 'Lamp' } };
    const lines = [
      { type: 'start', format: 'mcp-lab-recording', url },
      { type: 'request', method: 'POST', url, headers: [], text: message({ method: 'tools/call', params }) },
      { type: 'response', status: 200, headers: [['content-type', 'application/json']] },
      { type: 'body', text: message({ result: { content: [], structuredContent: { title: 'Lamp' } } }) },
      { type: 'end' },
    ].map((line, at) => JSON.stringify({ version: 2, process: 'a', at, request: 1, ...line }));
    await lab.open('#/recording');
    await lab.choose('Open a recording', 'host.jsonl', lines.join('\n'));
    await expect(lab.traffic.filter({ hasText: 'tools/call' })).toBeVisible();
    await lab.press('Save runs as cases');
    await lab.press('Save 1 case');
    await openCases(lab);
    await expect(lab.address).toHaveValue(url);
    await lab.press('Connect', lab.header);
    await expectOnePass(lab);
  });
});

test('a recorded crash becomes a case of the recorded server, where the offered line leads', async ({
  lab,
  page,
  command,
}) => {
  const { folder: cwd, path, write } = projectIn(test.info().outputPath('project'));
  const file = path('host.jsonl');
  write(
    'crashing.mjs',
    (await readFile(path('server.mjs'), 'utf8')).replace("note('count')", 'process.exit(1)'),
  );
  await runCommand(['call', 'count', '--', NODE, COMMAND, 'record', file, '--', NODE, 'crashing.mjs'], {
    cwd,
  });
  const first = await command(['--recording', file]);
  await page.goto(first.link);
  await expect(page.getByRole('main')).toContainText(`--recording ${file} -- ${NODE} crashing.mjs`);
  await expect(page.getByRole('main')).toContainText(`cd ${cwd} && `);
  await lab.traffic.filter({ hasText: 'tools/call' }).click();
  await lab.press('Save as a case');
  await expect(lab.dialog).toContainText('a valid result that is no error');
  await lab.press('Save', lab.dialog);
  await lab.press('Done');
  await page.goto(new URL('#/explore?server=builtin:helpdesk&page=cases', first.link).href);
  await expect(page.getByText('No cases for this server yet')).toBeVisible();

  await first.stop();
  const { port } = new URL(first.link);
  await page.goto('about:blank');
  await page.goto(
    (await command(['--recording', file, '--', NODE, 'crashing.mjs'], { cwd, port: ['--port', port] })).link,
  );
  await lab.traffic.filter({ hasText: 'tools/call' }).click();
  await lab.press('Open in the form of edited');
  await lab.press('Cases');
  const http = { name: 'Needs a token', prompt: 'greet', status: 401 };
  await lab.choose(
    'Cases file',
    'a.json',
    JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases: [http] }),
  );
  await expect(page.getByRole('article')).toHaveCount(2);
  await lab.press('Run this case', page.getByRole('article', { name: 'Needs a token' }));
  await expect(page.getByRole('article', { name: 'Needs a token' })).toContainText(
    /skipped.*HTTP 401.*not reached over HTTP/,
  );
});
