// Chat's handling of llama.cpp's own server: its streams and its refusals. Nothing here reads what the model says.
import { methods, PNG, embed, say } from '../../test-support/servers/parts.mjs';
import { expect, MODEL_NAME, test, WITH_TOOLS } from './llama-fixture';

const KEY = 'key-for-llama';
const BRIEF = [...WITH_TOOLS, '--api-key', KEY, '--predict', '12', '--ignore-eos'];

const USAGE = /Tokens, as reported: ([\d,]+) in.*?, (\d+) out/;

test('a key, the list of models, streaming, usage and Stop', async ({ lab, chat, page, llama }) => {
  const brief = await llama(BRIEF);
  await chat.open();
  await page.getByRole('switch', { name: 'Offer tools' }).click();
  await chat.useModel(brief.url, 'a-wrong-key');
  await chat.send('Hello');
  await expect(lab.alert).toContainText('The endpoint refused the key');
  await lab.press('Change the model');
  await page.getByLabel('API key').fill(KEY);
  await lab.press('List models');
  await page.getByLabel('Listed models').selectOption(MODEL_NAME);
  await lab.press('Use this model');
  const answer = page.waitForResponse((response) => response.request().method() === 'POST');
  await lab.press('Ask the model');
  await expect(chat.log).toContainText('reached its limit of tokens');

  const chunks = (await (await answer).text()).match(/(?<=^data: )\{.*/gm).map((line) => JSON.parse(line));
  const text = chunks.map(({ choices }) => choices[0]?.delta.content ?? '').join('');
  expect(text).not.toBe('');
  expect(JSON.parse(await chat.shownRequest()).messages.at(-1)).toEqual({ role: 'assistant', content: text });
  const [, input, output] = USAGE.exec(await chat.log.textContent());
  expect([input.replace(',', ''), output]).toEqual([String(chunks.at(-1).usage.prompt_tokens), '12']);

  const endless = await llama(['--ignore-eos']);
  await chat.useModel(endless.url);
  await chat.send('Go on');
  await expect(chat.log).toContainText('The model is writing');
  await lab.press('Stop');
  await expect(chat.log).toContainText('You stopped this answer');
  await expect(chat.parts).toHaveCount(4);
  const slot = async () => (await (await fetch(`${endless.origin}/slots`)).json())[0];
  await expect.poll(async () => (await slot()).is_processing).toBe(false);
});

test('each refusal is explained, and the conversation goes on', async ({ lab, chat, serve, llama }) => {
  const schemas = {
    fine: { type: 'string', pattern: '^[a-z]+$' },
    unanchored: { type: 'string', pattern: '[a-z]+' },
    anything: true,
    dangling: { $ref: '#/$defs/gone' },
  };
  const refused = {
    pdf: [
      [embed({ uri: 'file:///a.pdf', mimeType: 'application/pdf', blob: 'SGk=' })],
      'does not take the PDF',
    ],
    image: [
      [{ role: 'user', content: { type: 'image', mimeType: 'image/png', data: PNG } }],
      'does not take the image',
    ],
    long: [[say('1'.repeat(5000))], 'too long for this model'],
    twice: [
      [say('Hi'), say('One', 'assistant'), say('Two', 'assistant')],
      'ends with the assistant’s messages',
    ],
  };
  const server = await serve({
    methods: methods({
      'tools/list': () => ({
        tools: Object.entries(schemas).map(([name, value]) => ({
          name,
          inputSchema: { type: 'object', properties: { value } },
        })),
      }),
      'prompts/list': () => ({ prompts: Object.keys(refused).map((name) => ({ name })) }),
      'prompts/get': ({ name }) => ({ messages: refused[name][0] }),
    }),
  });
  await chat.open(server.url);
  await chat.useModel((await llama(BRIEF)).url, KEY);
  await chat.send('Hello');
  await expect(lab.alert).toContainText(
    'refuses the definitions of the tools unanchored, anything, and dangling.',
  );
  await lab.press('Leave them out and go on');
  await expect(chat.log).toContainText(USAGE);
  const { tools } = JSON.parse(await chat.shownRequest('Last sent'));
  expect(tools.map((tool) => tool.function.name)).toEqual(['fine']);

  for (const [name, [, cause]] of Object.entries(refused)) {
    await lab.press('New conversation');
    await chat.pick(`/${name}`);
    await lab.press('Insert');
    await lab.press('Ask the model');
    await expect(lab.alert).toContainText(cause);
  }
  await chat.send('And now?');
  await expect(chat.log).toContainText(USAGE);
});
