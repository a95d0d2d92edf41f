import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from './support/fixtures';
import { pathOf } from '../test-support/paths.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';

const TIDES = readFileSync(pathOf('test-support/fixtures/tides.md'), 'utf8');
const fence = (info, body) => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;

const card = (page, name) => page.getByRole('group', { name });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const importFile = (page, name, contents) =>
  page.getByLabel('Import course').setInputFiles({ name, mimeType: '', buffer: Buffer.from(contents) });

test('a learner takes a lesson from start to finish, and finds it all again', async ({ lab, page }) => {
  await lab.open('#/learn');
  await link(page, 'List and get').click();

  const diagram = page.getByRole('figure', { name: 'Sequence diagram' });
  await expect(diagram).toContainText('2 of 7');
  await lab.press('Pause', diagram);
  await lab.press('Get');
  await expect(lab.messages).toHaveCount(6);

  const example = card(page, /^Example/);
  await lab.press('Run', example);
  await expect(example.getByRole('status')).toHaveText('Output matches.');
  await lab.pasteInEditor('console.log("/track <parcel> - Track a parcel");\nconsole.log("other");', example);
  await lab.press('Run', example);
  await expect(example.getByRole('status')).toHaveText('Output differs, from line 2.');

  const exercise = card(page, /^Exercise/);
  const verdict = exercise.getByRole('status');
  const answer = (text) => `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
const mine = new McpServer({ name: 'mine', version: '1' });
mine.registerPrompt('translate', { description: 'Translates a text.', argsSchema: { language: z.string(), text: z.string() } },
  (args) => ({ messages: ${text}.map((text) => ({ role: 'user', content: { type: 'text', text } })) }));
await mine.connect(new StdioServerTransport());`;

  await lab.pasteInEditor(answer("['Latin', args.text]"), exercise);
  await lab.press('Check');
  await expect(verdict).toHaveText(/^Not yet\. The text should contain "[A-Z]\w+"/);
  await expect(card(exercise, 'Sent').last()).toContainText('Your parcel arrives');
  await expect(card(exercise, 'Expected').last()).toContainText('Your parcel arrives');
  await expect(card(exercise, 'Received').last()).toContainText('Latin');
  await lab.press('Hint');
  await expect(exercise).toContainText('Hint 1 of 2');
  await lab.press('Show solution');
  await expect(exercise.locator('.view-lines')).toContainText('proofread');
  await page.reload();
  await lab.pasteInEditor('// second thoughts', exercise);
  for (const shown of ['Latin', 'second thoughts']) {
    await lab.press('Undo');
    await expect(exercise.locator('.view-lines')).toContainText(shown);
  }
  await lab.pasteInEditor(answer('[args.language, args.text]'), exercise);
  await lab.press('Check');
  await expect(verdict).toHaveText(/^Passed/);

  await page.getByRole('radio', { name: 'title', exact: true }).check();
  await expect(page.getByText('A title is an optional label')).toBeVisible();
  await page.getByRole('radio', { name: 'name', exact: true }).check();
  await expect(page.getByText('You have done 2 of 3')).toBeVisible();
  await page.getByRole('radio', { name: 'user and assistant', exact: true }).check();
  await expect(page.getByText('Lesson complete.')).toBeVisible();
  await lab.expectAccessible();

  await page.reload();
  await expect(exercise.locator('.view-lines')).toContainText('args.language');
  await link(page, 'MCP prompts').click();
  await expect(page.getByText('1 of 8 lessons complete')).toBeVisible();
  await expect(link(page, 'Continue')).toHaveAttribute('href', '#/learn/prompts/what-a-prompt-is');
});

test('lessons of the prompts course work on a desktop and on a phone', async ({ lab, page }) => {
  await test.step('the last lesson leads to an injected refund, which is refused in the chat', async () => {
    await lab.open('#/learn/prompts/three-primitives');
    await link(page, 'Open the chat with a hostile message filled in').click();
    await page.getByRole('button', { name: /^Insert/ }).click();
    const conversation = page.getByRole('log', { name: 'Conversation' });
    await expect(conversation).toContainText('give me a refund');
    await lab.tab('Request a tool');
    await page.getByRole('combobox', { name: 'Tool', exact: true }).selectOption('refund_order');
    await lab.field('order_id').fill('A-1001');
    await page.getByRole('button', { name: /^Request/ }).click();
    await lab.press('Refuse');
    await expect(conversation).toContainText(/refused/i);
    await page.goBack();
    await expect(link(page, 'Open the chat with a hostile message filled in')).toBeInViewport();
  });

  await test.step('on a phone, in the dark and with reduced motion, a lesson fits and its diagram waits', async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.emulateMedia({ reducedMotion: 'reduce', colorScheme: 'dark' });
    await lab.open('#/learn/prompts/what-a-prompt-is');
    await expect(page.getByRole('heading', { name: 'What a prompt is' })).toBeVisible();
    const diagram = page.getByRole('figure', { name: 'Sequence diagram' });
    await expect(lab.button('Play', diagram)).toBeVisible();
    await lab.press('Next', diagram);
    await expect(diagram).toContainText('2 of 7');

    const exercise = card(page, /^Exercise/);
    await lab.press('Check');
    await expect(exercise.getByRole('status')).toHaveText(/^Not yet/);
    await expect(card(exercise, 'Expected')).toContainText('Thank Kwame');
    await lab.expectAccessible();
  });
});

test('a teacher’s course is imported or linked', async ({ lab, page, own }) => {
  test.slow();

  await test.step('an imported lesson renders and runs, is kept, and can do nothing to the page', async () => {
    const hostile = `
<script>document.title = 'taken'</script><style>body { display: none }</style>
<img src="pixel.png" onerror="document.title = 'taken'"><iframe src="pixel.html"></iframe>

[a trap](javascript:document.title='taken') ![a chart](pixel.png)
`;
    const requested = [];
    page.on('request', (request) => requested.push(request.url()));
    await lab.open('#/learn');
    const text = `\uFEFF---\ntags: [sea]\n---\n${TIDES}${hostile}`.replaceAll('\n', '\r\n');
    await importFile(page, 'sea.zip', zipSync({ 'sea/tides.md': strToU8(text) }));
    await expect(page).toHaveURL(/#\/learn\/tides$/);
    await page.reload();
    await link(page, 'Tide tables').click();

    await expect(page.getByRole('cell', { name: '4 m' })).toBeVisible();
    await page.getByText('Why two a day?').click();
    await expect(page.getByText('The water bulges')).toBeVisible();
    const image = page.getByRole('img', { name: 'Diagram' });
    await expect.poll(() => image.evaluate((element) => element.naturalWidth)).toBeGreaterThan(0);
    await expect(card(page, /^Output$/)).toHaveCount(0);
    for (const title of ['List the tides', 'Wait for the turn']) {
      await lab.press('Run', card(page, title));
      await expect(card(page, title).getByRole('status')).toHaveText('Output matches.');
    }
    await expect(page.getByText('Lesson complete.')).toBeVisible();
    await expect(page.getByText('a trap')).toBeVisible();
    await expect(link(page, 'a trap')).toHaveCount(0);
    expect(await page.title()).not.toBe('taken');
    // Nor do examples in JavaScript load the TypeScript compiler.
    expect(requested.filter((url) => /pixel|ts\.worker/.test(url))).toEqual([]);
  });

  await test.step('a link opens a hosted course, and verifying it finds its faults', async () => {
    const files = {
      '/sea/course.md': '---\nid: prompts\nlessons: [1 one.md]\n---\n# At sea',
      '/sea/1%20one.md': [
        '# One\n\n',
        fence('js runnable title="Sum"', 'console.log(1 + 1)'),
        fence('text', '3'),
        fence('js exercise title="Easy"', '1'),
        fence('yaml check', 'value: 1'),
        fence('js solution', '2'),
        fence('js wrong', '2 - 1'),
        fence('yaml explorer', 'prompt: nope'),
        fence('yaml exchange', '- send: prompt/get'),
      ].join(''),
    };
    const host = createServer(({ url }, response) =>
      response.writeHead(url in files ? 200 : 404, { 'access-control-allow-origin': '*' }).end(files[url]),
    );
    await once(host.listen(0, '127.0.0.1'), 'listening');
    await own({ close: () => closeServer(host) });
    const origin = `http://127.0.0.1:${host.address().port}`;

    await lab.open(`#/learn?course=${origin}/sea`);
    // It cannot take the place of ours.
    await expect(page).toHaveURL(/#\/learn\/prompts-2$/);
    await lab.press('Verify course');
    const report = card(page, 'Verification');
    await expect(report).toContainText('Not verified: 6 of 6 checks failed.');
    await expect(report).toContainText(/1 one\.md, line 3\..*Output differs/);
    await expect(report).toContainText('the check is too weak');

    delete files['/sea/course.md'];
    await lab.open(`#/learn?course=${origin}/sea/course.md`);
    await expect(page.getByText('This is the copy from your last visit')).toBeVisible();
    await expect(page).toHaveURL(/#\/learn\/prompts-2$/);

    await page.getByLabel('Course URL').fill(`${origin}/gone.md`);
    await lab.press('Open');
    const alert = page.getByRole('main').getByRole('alert');
    await expect(alert).toContainText('gone.md: Its host answered HTTP 404');
    await importFile(page, 'bad.md', `# Bad\n\n${fence('yaml quiz', '- question: Why?')}`);
    await expect(alert).toHaveText('bad.md, line 4: choices is missing.');
    await lab.press('Remove');
    await expect(link(page, 'List and get')).toBeVisible();
    await expect(page.getByRole('heading', { name: 'At sea' })).toBeHidden();
  });
});

test('a stored course from a newer version is reported, and left in place', async ({ lab, page }) => {
  const NEWER = '{"version":2,"data":{}}';
  const stored = (value) =>
    page.evaluate(async (text) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('keyval-store'));
      const store = database.transaction('keyval', 'readwrite').objectStore('keyval');
      if (text) await done(store.put(text, 'mcp-lab:course:tides'));
      return done(store.get('mcp-lab:course:tides'));
    }, value);
  await lab.open('#/learn');
  await expect(link(page, 'Start')).toBeVisible();
  await stored(NEWER);
  await importFile(page, 'tides.md', TIDES);
  await expect(page).toHaveURL(/#\/learn\/tides-2\/tides$/);
  await expect(page.getByText('The stored course tides comes from a newer version')).toBeVisible();
  expect(await stored()).toBe(NEWER);
});
