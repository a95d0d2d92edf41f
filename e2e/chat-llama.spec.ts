// Chat against llama.cpp's own server. Its model has random weights, so nothing here reads what it says.
import { methods, PNG, embed, say } from './servers/parts.mjs';
import { test as base, expect } from './support/chat';
import { startLlamas } from './support/llama.mjs';

const KEY = 'key-for-llama';

const test = base.extend({
  llama: [
    async ({}, use) => {
      const servers = await startLlamas({
        brief: ['--api-key', KEY, '--ctx-size', '4096', '--predict', '12', '--ignore-eos'],
        endless: ['--ctx-size', '262144', '--ignore-eos'],
      });
      await use(servers);
      await servers.stop();
    },
    { scope: 'worker' },
  ],
});

const USAGE = /Tokens, as reported: ([\d,]+) in.*?, (\d+) out/;

test('a key, the list of models, streaming, usage and Stop', async ({ lab, chat, page, llama }) => {
  await chat.open();
  await page.getByRole('switch', { name: 'Offer tools' }).click();
  await chat.useModel(`${llama.brief}/v1`, 'a-wrong-key');
  await chat.send('Hello');
  await expect(lab.alert).toContainText('The endpoint refused the key');
  await lab.press('Change the model');
  await page.getByLabel('API key').fill(KEY);
  await lab.press('List models');
  await page.getByLabel('Listed models').selectOption('tiny.gguf');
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

  await chat.useModel(`${llama.endless}/v1`);
  await chat.send('Go on');
  await expect(chat.log).toContainText('The model is writing');
  await lab.press('Stop');
  await expect(chat.log).toContainText('You stopped this answer');
  await expect(chat.parts).toHaveCount(4);
  const slot = async () => (await (await fetch(`${llama.endless}/slots`)).json())[0];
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
    long: [[say('x'.repeat(5000))], 'too long for this model'],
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
  await chat.useModel(`${llama.brief}/v1`, KEY);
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
