import { fails, MODELS, requests, says, streams, words } from '../test-support/servers/model.mjs';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/chat';
import { holdTypeChecker } from './support/held-files';
import { projectIn } from './support/project.mjs';
import { COMMAND, startNode } from './support/processes.mjs';

const QUESTION = 'How much does it cost to send a 3 kg parcel to Accra?';
const QUOTE = ['quote_shipping', '{"city":"Accra","weight_kg":3}'];

const panelOf = (page) => page.getByRole('region', { name: 'Ask a model' });
const step = (page, name) => panelOf(page).getByRole('group', { name });

// Always the second tool, which is right for the three questions about a parcel.
const second = (res, body) => {
  const question = JSON.stringify({ about: body.messages.at(-1).content });
  return requests([body.tools[1].function.name, question])(res, body);
};

async function setUpModel({ page, lab }, { url }) {
  await lab.press('Ask a model');
  await lab.press('Set up a model');
  await page.getByLabel('Base URL').fill(url);
  await page.getByLabel('Model name').fill(MODELS[0]);
  await lab.press('Use this model');
}

test('a learner asks a model about their server', async ({ lab, page, endpoint, serve }) => {
  test.slow();
  const model = await endpoint();
  await lab.open('#/learn/tools/first-tool');
  await setUpModel({ page, lab }, model);

  await test.step('a model uses the code that is in the editor, and a failure of its endpoint is not the code’s', async () => {
    model.script.push(fails(401, 'No key'), requests(QUOTE), says('It costs 11.'));
    await lab.press(QUESTION);
    await expect(panelOf(page).getByRole('alert')).toContainText('says nothing about your code');
    await expect(step(page, 'What the model was told')).toContainText('count_words(text)');
    await expect(step(page, 'What the model was told')).not.toContainText('quote_shipping');

    await lab.press('Show solution');
    await lab.press('Ask');
    await expect(step(page, 'Its answer')).toContainText('It costs 11.');
    await expect(step(page, 'What the model was told')).toContainText('quote_shipping(city, weight_kg)');
    await expect(step(page, 'The call that it chose')).toContainText(QUOTE.join(''));
    await expect(step(page, 'Your server’s result')).toContainText('Shipping to Accra costs 11.');
    expect(model.received.at(-1).body.messages.at(-1).content).toBe('Shipping to Accra costs 11.');
    await expect(page.getByText('Done', { exact: true })).toBeHidden();
    await lab.expectAccessible();
  });

  await test.step('a failure says only what is known, and names no control of Chat', async () => {
    model.script.push(streams(words('I will')), fails(400, 'Too many tokens', 'context_length_exceeded'));
    await lab.press(QUESTION);
    await expect(panelOf(page).getByRole('alert')).toContainText('The stream ended');
    await expect(step(page, 'Its answer')).toContainText('I will');
    await expect(panelOf(page)).not.toContainText('It chose no tool');
    await lab.press('Ask again');
    await expect(panelOf(page).getByRole('alert')).toContainText('shorten the tools’ definitions');
    await expect(panelOf(page)).not.toContainText('says nothing about your code');
  });

  await test.step('a server outside the page is called only after approval', async () => {
    const server = await serve({
      methods: methods({
        'tools/list': () => ({ tools: [{ name: 'pay', inputSchema: { type: 'object' } }] }),
        'tools/call': () => ({ content: [{ type: 'text', text: 'Paid.' }] }),
      }),
    });
    model.script.push(requests(['pay', '{}']), requests(['pay', '{}']), says('Done.'));
    await lab.tab('My server');
    await page.getByLabel('Server URL').fill(server.url);
    await lab.press('Connect');
    await lab.press('Ask a model');
    await lab.tab('The connected server');
    await lab.press(QUESTION);
    await lab.press('Refuse');
    await expect(step(page, 'Your server’s result')).toContainText('refused');
    await expect(lab.button('Approve')).toBeVisible();
    expect(server.received('tools/call')).toEqual([]);
    await lab.press('Approve');
    await expect(step(page, 'Its answer')).toContainText('Done.');
    expect(server.received('tools/call')).toHaveLength(1);
  });

  await test.step('the playground asks too', async () => {
    model.script.push(requests(['no_such_tool', '{}']), says('Sorry.'));
    await lab.open('#/playground');
    await expect(page.getByLabel('Starter')).toBeVisible();
    await lab.press('Ask a model');
    await page.getByRole('textbox', { name: 'Question' }).fill('Hello?');
    await page.keyboard.press('Enter');
    await expect(step(page, 'Its answer')).toContainText('Sorry.');
    await expect(step(page, 'Your server’s result')).toContainText(/The model’s mistake.*no_such_tool/s);
  });
});

test('a learner plays the model, and scores their tools, in both languages', async ({
  lab,
  page,
  endpoint,
}) => {
  test.slow();
  const model = await endpoint(Array(30).fill(second));

  await test.step('with no model, the learner plays it, also in Python', async () => {
    await lab.open('#/learn/tools/first-tool');
    await lab.chooseLanguage('Python');
    await lab.press('Ask a model');
    await lab.press('Play the model');
    await lab.field('text').fill('one two three', { timeout: 60_000 });
    await lab.press('Request');
    await expect(step(page, 'Your server’s result')).toContainText('Words: 3');
    await page.getByLabel('The assistant’s reply').fill('Three.');
    await lab.press('Reply');
    await expect(step(page, 'Its answer')).toContainText('Three.');
  });

  await test.step('Python is scored too, apart from TypeScript', async () => {
    await lab.open('#/learn/tools/writing-for-a-model');
    const exercise = page.getByRole('region', { name: 'Exercise' });
    await expect(page.getByRole('heading', { name: 'Writing for a model' })).toBeVisible();
    await setUpModel({ page, lab }, model);
    await lab.press('Score 10 questions');
    await expect(step(page, 'Latest')).toContainText('3 of 10', { timeout: 60_000 });
    await expect(step(page, 'Latest').getByRole('row', { name: 'lookup get 3' })).toBeVisible();
    await lab.tab('TypeScript', exercise);
    await lab.press('Ask a model');
    await expect(step(page, 'Score')).toContainText('It sends 10 requests');
  });

  await test.step('the score follows renamed tools, stands beside the old one, and decides no pass', async () => {
    await lab.press('Score 10 questions');
    await expect(step(page, 'Latest')).toContainText('3 of 10');
    await expect(step(page, 'Latest').getByRole('row', { name: 'lookup get 3' })).toBeVisible();

    await page.reload();
    await lab.press('Ask a model');
    await expect(step(page, 'Latest').getByRole('row', { name: 'lookup get 3' })).toBeVisible();
    await lab.press('Show solution');
    await lab.press('Score 10 questions');
    await expect(step(page, 'Latest').getByRole('row', { name: 'count_stock track_parcel 3' })).toBeVisible();
    await expect(step(page, 'Before').getByRole('row', { name: 'lookup get 3' })).toBeVisible();
    expect(model.received.filter(({ body }) => body)).toHaveLength(30);
    await lab.expectAccessible();

    model.script.push(...Array(10).fill(fails(401, 'No key')));
    await lab.press('Score 10 questions');
    await expect(panelOf(page).getByRole('alert')).toContainText('says nothing about your code');
    await expect(step(page, 'Latest')).toContainText('3 of 10');
    await lab.press('Check');
    await expect(page.getByText(/^Passed/)).toBeVisible();
  });
});

test('course serve gives a teacher’s lesson the command’s model', async ({ lab, page, endpoint, own }) => {
  const key = 'key-of-the-teacher-40417';
  const model = await endpoint([requests(['tide', '{}']), says('It is high.')], {
    key,
    cors: false,
  });
  const code = `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
serveStdio(() => {
  const server = new McpServer({ name: 'sea', version: '1.0.0' });
  server.registerTool('tide', {}, () => ({ content: [{ type: 'text', text: 'High tide' }] }));
  return server;
});`;
  const check =
    'steps: [{ should: List a tool, send: tools/list, result: { tools: { $some: { name: tide } } } }]';
  const blocks = Object.entries({
    'ts exercise title="Tides"': code,
    'ts solution': code,
    'yaml check': check,
  });
  const lesson = ['# Tides', ...blocks.map(([info, text]) => ['```' + info, text, '```'].join('\n'))].join(
    '\n\n',
  );
  const { path } = projectIn(test.info().outputPath('project'), { 'course/lesson.md': lesson });
  const line = [
    COMMAND,
    'course',
    'serve',
    path('course'),
    '--no-open',
    '--port',
    '0',
    '--model',
    model.url,
    '--model-name',
    MODELS[0],
  ];
  const { match } = await own(
    startNode(line, /(http:\S+)\n/, { env: { ...process.env, MCP_LAB_MODEL_KEY: key } }),
  );
  await holdTypeChecker(page);
  await page.goto(match[1]);
  await lab.press('Ask a model');
  await page.getByRole('textbox', { name: 'Question' }).fill('How is the tide?');
  await lab.press('Ask');
  await expect(step(page, 'Your server’s result')).toContainText('High tide');
  await expect(step(page, 'Its answer')).toContainText('It is high.');
});
