// Getting a model: the providers, Test, and `mcp-lab --model`.
import { existsSync, readFileSync } from 'node:fs';
import { fails, MODELS, requests, says, streams, words } from '../test-support/servers/model.mjs';
import { expect, test } from './support/chat';

const KEY = 'key-for-the-tests-0123456789';
const LOOK_UP = ['look_up_order', '{"order_id":"A-1001"}'];
const withKey = { env: { ...process.env, MCP_LAB_MODEL_KEY: KEY } };
const never = new Promise(() => {});

test('the settings of a model', async ({ lab, chat, page, endpoint }) => {
  await test.step('a provider fills in its address, and Test says whether the model can use tools', async () => {
    const model = await endpoint([requests(LOOK_UP), says('No idea.'), says('No idea.'), streams(never)]);
    await chat.open();
    await lab.press('Set up a model');
    await expect(page.getByRole('group', { name: 'Providers' }).getByRole('button')).toHaveText([
      'Ollama',
      'LM Studio',
      'llama.cpp',
      'OpenAI',
      'Anthropic',
      'Gemini',
      'OpenRouter',
    ]);
    await lab.press('Ollama');
    await expect(lab.dialog).toContainText('ollama pull qwen3:4b-instruct');
    await expect(page.getByLabel('Model name')).toHaveValue('qwen3:4b-instruct');
    await page.getByLabel('API key').fill(KEY);
    await lab.press('Anthropic');
    await expect(page.getByLabel('Base URL')).toHaveValue('https://api.anthropic.com/v1');
    await expect(page.getByLabel('API key')).toHaveValue('');
    await expect(page.getByLabel('Model name')).toHaveValue('');
    await lab.expectAccessible();

    await page.getByLabel('Base URL').fill(model.url);
    await page.getByLabel('Model name').fill(MODELS[0]);
    await lab.press('Test');
    await expect(lab.dialog).toContainText('This model can use tools');
    await page.getByLabel('Model name').fill(MODELS[1]);
    await expect(lab.dialog).not.toContainText('This model can use tools');
    await lab.press('Test');
    await expect(lab.alert).toContainText('ignores them without an error');
    await lab.press('Test');
    await expect.poll(() => model.received.length).toBe(4);
    await page.keyboard.press('Escape');
    await expect.poll(() => model.received[3].isClosed).toBe(true);
  });

  await test.step('the key stays in the tab unless remembered, and never follows a changed base URL', async () => {
    const first = await endpoint([says('First.')], { key: KEY });
    const second = await endpoint([says('Second.')]);
    const holders = () =>
      page.evaluate(
        (key) =>
          ['localStorage', 'sessionStorage'].flatMap((area) =>
            Object.entries(window[area])
              .filter((record) => record.join().includes(key))
              .map(([name]) => `${area} ${name.split(':')[1]}`),
          ),
        KEY,
      );
    const carriers = [];
    page.on(
      'request',
      (request) =>
        JSON.stringify([request.url(), request.headers(), request.postData()]).includes(KEY) &&
        carriers.push(request.url()),
    );
    await chat.useModel(first.url, KEY);
    await chat.send('One');
    await expect(chat.log).toContainText('34 out');
    expect(await holders()).toEqual(['sessionStorage model-tab-secret']);
    await lab.press('Model settings');
    await page.getByLabel('Remember the key').check();
    await lab.press('Use this model');
    expect(await holders()).toEqual(['localStorage model-secret']);

    await chat.useModel(second.url);
    await chat.send('Two');
    await expect(chat.parts.last()).toContainText('Second.');
    expect(second.received[0].headers.authorization).toBeUndefined();
    expect(await holders()).toEqual([]);
    expect(carriers).toEqual([`${first.url}/chat/completions`]);
    expect(page.url()).not.toContain(KEY);

    await lab.press('Model settings');
    await lab.press('Play the model yourself');
    await chat.send('Three');
    await expect(page.getByRole('region', { name: 'Play the model' })).toBeVisible();
    expect(second.received).toHaveLength(1);
  });
});

test('the command gives the page its models, with no CORS and without the key', async ({
  lab,
  chat,
  page,
  endpoint,
  command,
}) => {
  const model = await endpoint(
    [
      requests(LOOK_UP),
      says(`Shipped. ${KEY}`),
      requests(LOOK_UP),
      fails(401, `Expired: ${KEY}`),
      streams(words('On and on'), never),
    ],
    { key: KEY, cors: false },
  );
  const names = MODELS.flatMap((name) => ['--model-name', name]);
  const { link, stop } = await command(['--model', model.url, ...names], withKey);
  await page.goto(link);
  await page.getByRole('link', { name: 'Chat', exact: true }).click();
  await expect(lab.button('Model settings')).toBeVisible();
  await chat.send('Where is A-1001?');
  await lab.press('Approve');
  await expect(chat.parts.last()).toContainText(/Shipped\. .{0,3}••••••/);

  await lab.press('Model settings');
  const second = lab.dialog.getByRole('group', { name: MODELS[1] });
  await lab.press('Test', second);
  await expect(lab.dialog).toContainText('This model can use tools');
  await lab.expectAccessible();
  await lab.press('Use', second);
  await page.reload();
  await chat.send('And now?');
  await expect(lab.alert).toContainText(/Expired: ••••••.*MCP_LAB_MODEL_KEY/s);
  await lab.press('Try again');
  await expect(chat.parts.last()).toContainText('On and on');
  await lab.press('Stop');
  await expect.poll(() => model.received[4].isClosed).toBe(true);
  expect(model.received.map(({ body }) => MODELS.indexOf(body.model))).toEqual([0, 0, 1, 1, 1]);

  await stop();
  await chat.send('Still there?');
  await expect(lab.alert).toContainText('command that gave this page its model has stopped');
  await lab.press('Model settings');
  await lab.press('Play the model yourself');
  await expect(page.getByRole('tab', { name: 'Request a tool' })).toBeVisible();
});

test('the forwarding wants the token and its own origin, and no server gets the key', async ({
  endpoint,
  command,
}, testInfo) => {
  const model = await endpoint([says('Hi')], { key: KEY });
  const seen = testInfo.outputPath('environment.json');
  const server = `fs.writeFileSync(process.argv[1], JSON.stringify(Object.keys(process.env))); process.stdin.resume()`;
  const { origin, token } = await command(
    ['--model', model.url, '--model-name', MODELS[0], '--', process.execPath, '-e', server, seen],
    withKey,
  );
  const own = { 'Mcp-Lab-Token': token };
  const body = JSON.stringify({
    model: MODELS[0],
    messages: [{ role: 'user', content: 'Hi' }],
    stream: true,
  });
  const statusOf = async (headers, path = '/model/chat/completions') =>
    (await fetch(origin + path, { method: 'POST', headers, body })).status;
  expect(await statusOf({})).toBe(401);
  expect(await statusOf({ 'Mcp-Lab-Token': 'x'.repeat(token.length) })).toBe(401);
  expect(await statusOf({ ...own, origin: new URL(model.url).origin })).toBe(403);
  expect(await statusOf(own, '/model/embeddings')).toBe(404);
  expect(model.received).toEqual([]);
  expect(await statusOf(own)).toBe(200);

  expect(await (await fetch(`${origin}/launch`, { headers: own })).text()).not.toContain(KEY);
  await expect.poll(() => (existsSync(seen) ? readFileSync(seen, 'utf8') : '')).toMatch(/"PATH".*\]$/i);
  expect(readFileSync(seen, 'utf8')).not.toContain('MCP_LAB_MODEL_KEY');
});
