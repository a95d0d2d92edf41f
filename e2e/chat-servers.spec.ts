import { requests, says } from '../test-support/servers/model.mjs';
import { methods } from '../test-support/servers/parts.mjs';
import { startSdkOne } from '../test-support/servers/sdk-one.mjs';
import { expect, test } from './support/chat';

const toolsIn = ({ tools }) => tools.map((tool) => tool.function.name);

test('a model uses the playground’s tool and another server’s of the same name', async ({
  lab,
  chat,
  page,
  serve,
  endpoint,
}) => {
  let isDown = false;
  const names = ['add_task'];
  const requestedSchema = { type: 'object', properties: {} };
  const sure = { method: 'elicitation/create', params: { mode: 'form', message: 'Sure?', requestedSchema } };
  const other = await serve({
    intercept: ({ req, res }) => isDown && req.method !== 'OPTIONS' && res.writeHead(503).end(),
    eras: ['modern'],
    capabilities: { tools: { listChanged: true } },
    methods: methods({
      'tools/list': () => ({ tools: names.map((name) => ({ name, inputSchema: requestedSchema })) }),
      'tools/call': ({ inputResponses }, { broadcast }) => {
        if (!inputResponses) return { resultType: 'input_required', inputRequests: { sure } };
        names.unshift('added_later');
        broadcast('notifications/tools/list_changed');
        return { content: [{ type: 'text', text: 'Filed elsewhere.' }] };
      },
    }),
  });
  const model = await endpoint([
    requests(['Playground__add_task', '{"task":"Water the fern"}'], ['custom__add_task', '{}']),
    says('Both done.'),
    requests(['Playground__add_task', '{"task":"Repot it"}'], ['custom__add_task', '{"again":1}']),
  ]);
  await chat.open(other.url);
  await lab.connect('builtin:helpdesk');
  await chat.useModel(model.url);
  await chat.setServer(other.url, true);
  await lab.header.getByRole('link', { name: 'Playground' }).click();
  await page.getByLabel('Starter').selectOption('primitives');
  await lab.press('Use in chat');

  await chat.send('Note it twice');
  const [inPlayground, elsewhere] = ['Playground', 'custom'].map((name) =>
    chat
      .request('add_task')
      .filter({ hasText: `on ${name}` })
      .last(),
  );
  await lab.press('Approve', inPlayground);
  await lab.press('Approve', elsewhere);
  await lab.press('Accept', page.getByRole('dialog', { name: 'custom asks for your input' }));
  await expect(chat.parts).toContainText([
    'Note it twice',
    'Added task 1.',
    'Filed elsewhere.',
    'Both done.',
  ]);
  expect(toolsIn(model.received[0].body).slice(-3)).toEqual([
    'refund_order',
    'custom__add_task',
    'Playground__add_task',
  ]);
  expect(other.received('tools/call').map(({ params }) => params.name)).toEqual(['add_task', 'add_task']);
  await expect(chat.sees).toContainText('added_later');
  await lab.press('Wire');
  await page.getByLabel('Server on the Wire').selectOption('Playground');
  await expect(lab.traffic.last()).toContainText('add_task');
  await expect(page.getByLabel('Server on the Wire')).toBeFocused();
  await lab.expectAccessible();
  await lab.press('Wire');
  await lab.press('Save as a case');
  await expect(lab.dialog).toContainText('This turn cannot be saved as a case');
  await lab.expectAccessible();
  await lab.press('Done');
  await lab.press('3 servers');
  await lab.expectAccessible();
  await lab.press('Done');

  // The server keeps its state while the screens change.
  await lab.header.getByRole('link', { name: 'Playground' }).click();
  await expect(page.getByText(/^The list is now/)).toBeVisible();
  await lab.press('Use in chat');
  await chat.pick('@tasks://all');
  await lab.press('Attach');
  await expect(chat.log).toContainText(/tasks:\/\/all of Playground.*Water the fern/s);
  await lab.press('Ask the model');
  await expect(lab.button('Approve')).toHaveCount(2);

  // A reload starts the playground anew, and a request for one server never goes to another.
  isDown = true;
  await page.reload();
  await expect(page.getByText('The model does not get custom.')).toBeVisible();
  await expect(lab.button('Approve', elsewhere)).toBeDisabled();
  isDown = false;
  await lab.press('Connect again');
  await expect(lab.button('Approve', elsewhere)).toBeEnabled();
  await chat.setServer(other.url, false);
  await expect(elsewhere).toContainText('no longer in this conversation');
  await expect(lab.button('Approve', elsewhere)).toBeDisabled();
  await lab.press('Approve', inPlayground);
  await expect(chat.parts.last()).toContainText('Added task 1.');
  expect(toolsIn(JSON.parse(await chat.shownRequest())).at(-1)).toBe('add_task');

  await lab.open('#/playground?code=1.24.Ly8gTXkgY2Fmw6kgc2VydmVy');
  await lab.press('Use in chat');
  await expect(page.getByText('The model does not get Playground. Its code came from a link')).toBeVisible();
});

test('which prompt a slash command means', async ({ lab, chat, page, serve, endpoint, own }) => {
  await test.step('Chat waits for the rest of a list before it calls a prompt unknown, or asks the model', async () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const inputSchema = { type: 'object' };
    const paged =
      (field) =>
      async ({ cursor }) => {
        if (!cursor) return { [field]: [{ name: 'early', inputSchema }], nextCursor: 'rest' };
        await released;
        return { [field]: [{ name: 'late', inputSchema }] };
      };
    const server = await serve({
      methods: { 'tools/list': paged('tools'), 'prompts/list': paged('prompts') },
    });
    const model = await endpoint([says('Hello.')]);
    await chat.open(server.url);
    await chat.useModel(model.url);
    await chat.message.fill('/');
    await expect(lab.list().getByRole('option')).toHaveText([/early/]);
    await expect(chat.sees).toContainText('early');
    await chat.send('/late now');
    await expect(lab.alert).toContainText('still being listed');
    await chat.send('Hi');
    await expect(lab.button('Stop')).toBeVisible();
    release();
    await expect(chat.parts.last()).toContainText('Hello.');
    expect(toolsIn(model.received[0].body)).toEqual(['early', 'late']);
  });

  await test.step('servers of one name are told apart, and the user picks whose prompt a command means', async () => {
    const [added, home] = [await own(startSdkOne()), await own(startSdkOne())];
    const [ofAdded, ofHome] = [added, home].map(({ port }) => `library (127.0.0.1:${port})`);
    await chat.open(added.url);
    await expect(lab.header).toContainText('library');
    await lab.connect(home.url);
    await chat.setServer(added.url, true);
    const options = lab.list().getByRole('option');
    await chat.message.fill('/rev');
    await expect(options).toContainText([ofHome, ofAdded]);

    await chat.message.fill('/review Dune');
    await chat.message.press('Enter');
    await expect(options).toContainText([ofHome, ofAdded]);
    await chat.message.press('ArrowDown');
    await chat.message.press('Enter');
    await expect(page.getByRole('region', { name: '/review' })).toContainText(`of ${ofAdded}`);
    await expect(lab.field('book')).toHaveValue('Dune');
    await lab.press('Insert');
    await expect(chat.log).toContainText(`/review of ${ofAdded}`);
  });
});
