import { expect, onTestFinished, test } from 'vitest';
import {
  delta,
  ending,
  fails,
  MODELS,
  requests,
  says,
  serveModel,
  streams,
  words,
} from '#test-support/servers/model.mjs';
import type { Turn } from '@/engines/chat/conversation';
import { TurnReader } from '@/engines/chat/turn-reader';
import { proxiedFetch } from '../network/proxy';
import { type ForwardOptions, forwardToModel } from './forward';
import { KeyFilter } from './key-filter';

const KEY = 'sk-test/0123456789abcdef';
const BODY = { model: MODELS[0], messages: [{ role: 'user', content: 'Hi' }], stream: true };
const never = new Promise(() => {});

async function serve(...script: unknown[]) {
  const model = await serveModel(script, { key: KEY });
  onTestFinished(model.close);
  const given = { endpoint: { baseUrl: model.url, key: KEY, fetch: proxiedFetch }, names: [MODELS[0]] };
  const send = (body: unknown = BODY, options?: ForwardOptions, init?: RequestInit) => {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return forwardToModel(
      given,
      new Request('http://127.0.0.1/x?y', { method: 'POST', body: text, ...init }),
      options,
    );
  };
  return { ...model, send };
}

function turnOf(events: string[]): Turn {
  const reader = new TurnReader('');
  for (const data of events) if (data.startsWith('{')) reader.add(JSON.parse(data));
  return reader.turn;
}
const eventsOf = async (response: Response) => (await response.text()).match(/(?<=^data: ).*/gm) ?? [];

test('sends the key and none of the caller’s headers, keeps long numbers, and reports the usage', async () => {
  const { send, received } = await serve(says('Hello'));
  const turns: Turn[] = [];
  const tools = '[{"type":"function","function":{"name":"f","parameters":{"maximum":9007199254740993}}}]';
  const body = `{"model":"other",${JSON.stringify(BODY).slice(1, -1)},"tools":${tools}}`;
  const headers = { authorization: 'Bearer mine', cookie: 'a=b', 'mcp-lab-token': 'token' };
  const response = await send(body, { onAnswer: (turn) => turns.push(turn) }, { headers });
  expect(turnOf(await eventsOf(response)).text).toBe('Hello');
  expect(turns).toMatchObject([{ model: MODELS[0], usage: { input: 1200, output: 34 } }]);
  expect(received).toMatchObject([
    { path: '/v1/chat/completions', headers: { authorization: `Bearer ${KEY}` } },
  ]);
  expect(JSON.stringify(received[0].headers)).not.toMatch(/cookie|token/);
  expect(received[0].raw).toContain(tools);
  expect(received[0].raw).not.toContain('other');
});

test.each([
  ['another model', { ...BODY, model: MODELS[1] }, 404],
  ['a list of further models', { ...BODY, models: [MODELS[1]] }, 400],
  ['a field in other capitals', { ...BODY, Model: MODELS[1] }, 400],
  ['a tool that the endpoint runs', { ...BODY, tools: [{ type: 'web_search' }] }, 400],
  ['no messages', { model: MODELS[0], input: 'Hi', stream: true }, 400],
  ['no JSON', '{', 400],
  ['too much', { ...BODY, messages: [{ role: 'user', content: 'x'.repeat(1000) }] }, 413],
])('refuses a request with %s', async (_, body, status) => {
  const { send, received } = await serve(says('Hello'));
  expect((await send(body, { mostBytes: 1000 })).status).toBe(status);
  expect(received).toEqual([]);
});

test('follows no redirect, and does not pass its address on', async () => {
  const other = await serve(says('Hello'));
  const { send } = await serve((res) =>
    res.writeHead(308, { location: `${other.url}/chat/completions` }).end(),
  );
  const response = await send();
  expect([response.status, response.headers.get('location'), other.received]).toEqual([307, null, []]);
});

test.each([
  ['an error', fails(401, `Bad key ${KEY}`, null, { 'x-key': KEY, 'retry-after': KEY })],
  [
    'escapes',
    (res) => res.writeHead(400).end(`{"error":"${KEY.replace('s', '\\u0073').replace('/', '\\/')}"}`),
  ],
  [
    'a page',
    (res) => res.writeHead(200, { 'content-type': `text/html; k=${KEY}` }).end(encodeURIComponent(KEY)),
  ],
  ['an error in a stream', streams(`: ${KEY}\n\n`, { error: { message: KEY } }, `data: ${KEY}\n\n`)],
])('takes the key out of %s', async (_, reply) => {
  const response = await (await serve(reply)).send();
  const text = await response.text();
  expect(text).toContain('••••••');
  expect(text + [...response.headers].join()).not.toContain('0123456789');
});

test('takes the key out of a stream that splits it over chunks', async () => {
  const { send } = await serve(
    says(`It is ${KEY}, or ${KEY}${KEY}.`),
    requests(['f', `{"key":"${KEY}"}`], ['g', '{"a":"sk-te"}']),
  );
  expect(turnOf(await eventsOf(await send())).text).toMatch(/^It is •{6}, or •{12}\.$/);
  const { calls } = turnOf(await eventsOf(await send()));
  expect(calls.map((call) => call.arguments)).toEqual([
    expect.stringMatching(/^\{"key":"•{6}"\}$/),
    '{"a":"sk-te"}',
  ]);
});

test('finds the key in pieces of every size, and changes no other text', () => {
  const through = (text: string, size: number, key = KEY) => {
    const filter = new KeyFilter(key);
    const pieces = text.match(new RegExp(`.{1,${size}}`, 'g')) ?? [];
    return turnOf([
      ...pieces.flatMap((content) => filter.add(JSON.stringify(delta({ content })))),
      ...filter.end(),
    ]).text;
  };
  for (let size = 1; size < 60; size++) {
    expect(through(`sk-tes${KEY} ${KEY}!`, size)).toMatch(/^sk-tes•{6} •{6}!$/);
    expect(through(`Cut at ${KEY.slice(0, -1)}`, size)).toMatch(/^Cut at •{6}$/);
    for (const encoding of ['base64', 'base64url', 'hex'] as const)
      expect(through(`Is ${Buffer.from(KEY).toString(encoding)}!`, size)).toBe('Is ••••••!');
    expect(through('asks sk-test/01 desks', size)).toBe('asks sk-test/01 desks');
    expect(through('Start ollama.', size, 'ollama')).toBe('Start ollama.');
  }
});

test('a word that ends like the key’s start waits for one chunk, and a tool’s name for none', () => {
  const filter = new KeyFilter(KEY);
  const sent = (fields: object) => filter.add(JSON.stringify(delta(fields))).length;
  expect([sent({ content: 'Orders' }), sent({ content: ' follow.' })]).toEqual([0, 2]);
  expect(sent({ tool_calls: [{ index: 0, function: { name: 'list_orders' } }] })).toBe(1);
});

test('reasoning that ends like the key’s start does not hold back the answer', () => {
  const filter = new KeyFilter(KEY);
  const chunks = [{ reasoning_content: 'List the orders' }, { content: 'Here' }, { content: ' they are.' }];
  expect(chunks.map((fields) => filter.add(JSON.stringify(delta(fields))).length)).toEqual([0, 2, 1]);
});

test('passes Retry-After on, and says that a connection broke', async () => {
  const { send } = await serve(
    fails(429, 'Slow down', null, { 'retry-after': '7' }),
    streams(words('Half'), (res) => res.destroy()),
    (res) => res.destroy(),
  );
  const busy = await send();
  expect([busy.status, busy.headers.get('retry-after')]).toEqual([429, '7']);
  expect(await (await send()).text()).toContain('The connection to the endpoint broke');
  expect((await send()).status).toBe(502);
});

test('hangs up on the endpoint when the caller does, and still reports the answer', async () => {
  const { send, received } = await serve(
    streams(delta({ content: 'So far' }), never, ending('stop')),
    () => {},
  );
  const turns: Turn[] = [];
  const reader = (await send(BODY, { onAnswer: (turn) => turns.push(turn) })).body?.getReader();
  await reader?.read();
  await reader?.cancel();
  const patient = { timeout: 20_000 };
  await expect
    .poll(() => [received[0].isClosed, turns.map(({ text }) => text)], patient)
    .toEqual([true, ['So far']]);

  const abort = new AbortController();
  const unanswered = send(BODY, {}, { signal: abort.signal });
  await expect.poll(() => received.length, patient).toBe(2);
  abort.abort();
  await unanswered;
  await expect.poll(() => received[1].isClosed, patient).toBe(true);
});
