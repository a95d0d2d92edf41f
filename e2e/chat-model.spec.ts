import { deferred } from '../src/core/util/async';
import {
  callChunks,
  ending,
  fails,
  MODELS,
  requests,
  says,
  streams,
  words,
} from '../test-support/servers/model.mjs';
import { methods } from '../test-support/servers/parts.mjs';
import { expect, test } from './support/chat';

const KEY = 'key-for-the-tests';
const never = new Promise(() => {});

test('answers that stream, with tool calls', async ({ lab, chat, page, context, endpoint }) => {
  await test.step('slash command, request, streamed parallel tool calls, approval and answer', async () => {
    const held = deferred();
    const calls = callChunks(
      ['look_up_order', '{"order_id":"A-1001"}'],
      ['refund_order', '{"order_id":"A-1001"}'],
    );
    const model = await endpoint(
      [
        streams(words('One moment.'), calls, held.promise, ending('tool_calls')),
        says('Your lamp 💡 is on its way, Zoë.'),
      ],
      { key: KEY },
    );
    await chat.open();
    await lab.press('Set up a model');
    await page.getByLabel('Base URL').fill(` ${model.url}/chat/completions `);
    await page.getByLabel('API key').fill(KEY);
    await lab.press('List models');
    await page.getByLabel('Listed models').selectOption(MODELS[1]);
    await lab.expectAccessible();
    await lab.press('Use this model');

    await chat.pick('/order_summary');
    await lab.field('order_id').fill('A-1001');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(chat.parts).toHaveCount(2);
    const shown = await chat.shownRequest();
    await lab.press('Ask the model');
    await expect(chat.request('refund_order')).toContainText('arriving{"order_id":"A-1001"}');
    await expect(lab.button('Approve')).toHaveCount(0);
    const { raw, body, headers } = model.received[1];
    expect(raw).toBe(shown);
    expect(body.model).toBe(MODELS[1]);
    expect(Object.keys(headers).filter((name) => name.startsWith('x-'))).toEqual([]);

    await page.setViewportSize({ width: 1440, height: 560 });
    held.resolve();
    await expect(chat.request('look_up_order')).toContainText('read-only');
    await expect(page.getByText('2 tool requests are waiting')).toBeVisible();
    await expect(chat.log.getByText('Tool request').first()).toBeInViewport();
    await lab.press('Approve', chat.request('look_up_order'));
    await expect(chat.parts.last()).toContainText('Desk lamp');
    expect(model.received).toHaveLength(2);
    await lab.press('Refuse', chat.request('refund_order'));
    await expect(chat.parts.last()).toContainText('Your lamp 💡 is on its way, Zoë.');
    await expect(chat.log.getByText('1,200 in, 34 out')).toHaveCount(2);
    expect(model.received[2].body.messages.slice(-2).map(({ content }) => content)).toEqual([
      '{"item":"Desk lamp","status":"shipped","eta":"2026-10-14"}',
      'The user refused this request, so the tool was not run.',
    ]);
    expect(await chat.shownRequest('Last sent')).toBe(model.received[2].raw);
    await expect(chat.sees.getByRole('button', { name: /^tool · look_up_order/ })).toContainText(
      'sent again',
    );

    const before = await chat.shownRequest();
    await page.reload();
    await expect(chat.sees).toContainText('add_numbers');
    expect(await chat.shownRequest()).toBe(before);
  });

  await test.step('what is inserted while an answer arrives comes after it, and a second tab cannot approve again', async () => {
    await page.setViewportSize({ width: 1440, height: 900 });
    const held = deferred();
    const model = await endpoint([
      streams(
        words('Thinking.'),
        held.promise,
        callChunks(['add_numbers', '{"a":20,"b":22}']),
        ending('tool_calls'),
      ),
      says('Done.'),
    ]);
    await chat.clear();
    await chat.useModel(model.url);
    await chat.send('Add');
    await expect(chat.parts.last()).toContainText('Thinking.');
    await chat.pick('@notes');
    await lab.press('Attach');
    await expect(chat.log).toContainText('Attached resource');
    held.resolve();
    await expect(lab.button('Approve')).toBeVisible();

    const other = await context.newPage();
    await other.goto(lab.page.url());
    await lab.press('Approve', other);
    await expect(lab.button('Approve')).toHaveCount(0);
    await expect(chat.parts).toContainText(['Add', 'Thinking.', '42', 'notes://welcome', 'Done.']);
    expect(model.received.map(({ body }) => body.messages.map(({ role }) => role).join())).toEqual([
      'system,user',
      'system,user,assistant,tool,user',
    ]);
  });
});

test('a model that fails, refuses or goes wrong', async ({ lab, chat, page, serve, endpoint }) => {
  await test.step('each failure gets its cause, is not retried, and keeps the conversation', async () => {
    const model = await endpoint(
      [
        fails(429, 'Rate limit reached', 'rate_limit_exceeded', { 'retry-after': '7' }),
        streams(words('Half an ans')),
        streams(words('On and on'), never),
        says('Done.'),
      ],
      { key: KEY },
    );
    const withoutCors = await endpoint([], { cors: false });
    await chat.open();
    await chat.useModel(withoutCors.url);
    await chat.send('Hello');
    await expect(lab.alert).toContainText('CORS blocks this page');
    await chat.useModel(model.url, 'a-wrong-key');
    await lab.press('Ask the model');
    await expect(lab.alert).toContainText('The endpoint refused the key');
    await expect(lab.alert).not.toContainText('a-wrong-key');
    await chat.useModel(model.url, KEY);
    await expect(lab.alert).toBeHidden();
    await lab.press('Ask the model');
    await expect(lab.alert).toContainText(/rate limit.*Wait 7 s/s);
    await lab.press('Try again');
    await expect(lab.alert).toContainText('The stream ended before');
    await lab.press('Try again');
    await expect(chat.parts.last()).toContainText('On and on');
    await lab.press('Stop');
    await expect(chat.log).toContainText('You stopped this answer');
    await expect.poll(() => model.received.at(-1).isClosed).toBe(true);
    expect(model.received).toHaveLength(4);
    expect(new Set(model.received.map(({ raw }) => raw)).size).toBe(1);
    await chat.send('Go on');
    await expect(chat.parts).toContainText(['Hello', 'Half an ans', 'On and on', 'Go on', 'Done.']);
  });

  await test.step('a tool that is refused without a word is found and left out, and a reload keeps the text so far', async () => {
    const unless = (reply) => (res, body) =>
      (JSON.stringify(body.tools).includes('look_up_order') ? fails(400, 'Bad request') : reply)(res, body);
    const model = await endpoint(Array(9).fill(unless(streams(words('So far, so good'), never))));
    await chat.clear();
    await chat.useModel(model.url);
    await chat.send('Hello');
    await expect(lab.alert).toContainText('switch “Offer tools” off. “Find the tool” sends');
    await lab.press('Find the tool');
    await expect(lab.alert).toContainText('refuses the definition of the tool look_up_order.');
    await expect(lab.alert).toContainText('The conversation can go on without it.');
    await lab.press('Leave it out and go on');
    await expect(chat.parts.last()).toContainText('So far, so good');
    await page.reload();
    await expect(chat.log).toContainText(/So far, so good.*This answer was cut off/s);
    await expect(chat.parts).toHaveCount(2);
    await expect(chat.sees.getByRole('button', { name: /^add_numbers/ })).toContainText(/ B ~\d+ tokens/);
    await lab.expectAccessible();
    await lab.press('Offer look_up_order again');
    await lab.press('Ask the model');
    await expect(lab.alert).toContainText('The endpoint refused the request');

    // An erasing leaves nothing behind, though it too reloads the page.
    await lab.press('Leave out look_up_order');
    await lab.press('Try again');
    await expect(chat.parts).toHaveCount(3);
    await Promise.all([
      page.waitForEvent('load'),
      page.evaluate(() => new BroadcastChannel('mcp-lab-erase').postMessage('1')),
    ]);
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('chat-');
  });

  await test.step('forbidden names and malformed arguments are handled, and a turn ends at its cap', async () => {
    const server = await serve({
      methods: methods({
        'tools/list': () => ({
          tools: ['files.read', 'files_read'].map((name) => ({ name, inputSchema: { type: 'object' } })),
        }),
        'tools/call': ({ name }) => ({ content: [{ type: 'text', text: `${name} ran` }] }),
      }),
    });
    const model = await endpoint([
      requests(['files_read_2', '{"id": 1']),
      requests(['files_read_2', '{"id":\n12345678901234567890}']),
      ...Array.from({ length: 6 }, () => requests(['no such.tool', '{}'])),
      says('A new turn.'),
    ]);
    await chat.open(server.url);
    await chat.useModel(model.url);
    await chat.send('Read it');
    await expect(chat.request('files.read')).toContainText(['not valid JSON', '12345678901234567890']);
    await expect(chat.sees).toContainText('The API forbids the name “files.read”');
    await lab.press('Approve');
    await expect(page.getByText('8 tool rounds, which is the limit')).toBeVisible();
    expect(model.received).toHaveLength(8);
    expect(server.received('tools/call').map(({ raw }) => raw)).toEqual([
      expect.stringContaining('"name":"files.read","arguments":{"id":12345678901234567890}'),
    ]);
    await chat.send('Try again');
    await expect(chat.parts.last()).toContainText('A new turn.');
  });
});
