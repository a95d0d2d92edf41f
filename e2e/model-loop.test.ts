// The host's loop and the practice call, on the scripted endpoint and the built-in server.
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '@/core/util/limits';
import { HELPDESK_ADDRESS, TOOLS } from '@/core/mcp';
import { textPart } from '@/engines/chat/conversation';
import { type LoopOptions, runLoop } from '@/engines/chat/loop';
import { practiceCall } from '@/engines/chat/practice-call';
import { headersFor, PROVIDERS } from '@/engines/chat/providers';
import { readBaseUrl } from '@/engines/chat/endpoint-address';
import { offerTools } from '@/engines/chat/tools';
import { createClient } from '@/node/environment';
import { proxiedFetch } from '@/node/network/proxy';
import {
  delta,
  fails,
  MODELS,
  requests,
  says,
  serveModel,
  streams,
  words,
} from '../test-support/servers/model.mjs';

const SECRET = 'server-secret-123456';
const KEY = 'model-key-123456';
const never = new Promise(() => {});
const lookUp = (id = 'A-1001') => ['look_up_order', JSON.stringify({ order_id: id })];
const busy = (status = 429, wait = '0') => fails(status, 'Slow down', null, { 'retry-after': wait });

async function serve(script: unknown[]) {
  const model = await serveModel(script);
  onTestFinished(model.close);
  return model;
}

async function run(script: unknown[], options: Partial<LoopOptions> = {}, question = 'Where is A-1001?') {
  const model = await serve(script);
  const { client, open, close } = await createClient({ address: HELPDESK_ADDRESS });
  onTestFinished(async () => {
    await close();
  });
  await open();
  client.wire.secrets.add({ name: 'API_KEY', value: SECRET });
  const source = { key: 'helpdesk', name: 'helpdesk', isAdded: false };
  const tools = offerTools((await client.list(TOOLS)).items.map((tool) => ({ tool, source })));
  const result = await runLoop({
    endpoint: { baseUrl: model.url, key: KEY, fetch: proxiedFetch, setIn: 'terminal' },
    entries: [{ type: 'typed', parts: [textPart(question, 'user')] }],
    setup: { model: MODELS[0], tools },
    clients: new Map([[source.key, client]]),
    decide: () => ({ type: 'run' }),
    signal: new AbortController().signal,
    ...options,
  });
  const calls = client.wire.entries().filter(({ method }) => method === 'tools/call');
  return { ...result, received: model.received, calls };
}

test('runs a call, sends its result, adds up the usage and sends no temperature', async () => {
  const steps: string[] = [];
  const { ending, usage, received } = await run([requests(lookUp()), says('Shipped.')], {
    onStep: ({ type }) => type === 'progress' || steps.push(type),
  });
  expect(ending).toEqual({ type: 'answered' });
  expect(steps).toEqual(['request', 'turn', 'outcome', 'request', 'turn']);
  expect(usage).toEqual({ input: 2400, output: 68, requests: 2, isEstimated: false });
  expect(received[1].body.messages.at(-1).content).toContain('Desk lamp');
  expect(Object.keys(received[0].body)).toEqual(['model', 'messages', 'tools', 'stream', 'stream_options']);
});

test.each([
  [{ type: 'wait' }, 'waiting', 1],
  [{ type: 'end' }, 'ended', 1],
  [{ type: 'refuse', reason: 'No.' }, 'answered', 2],
] as const)('the decision %o calls no tool', async (decision, type, requestCount) => {
  const { ending, calls, received } = await run([requests(lookUp()), says('Oh.')], {
    decide: () => decision,
  });
  expect([ending.type, calls.length, received.length]).toEqual([type, 0, requestCount]);
});

test('secrets reach no model, and only an approval fills one in', async () => {
  const script = () => [requests(lookUp('{{secret:API_KEY}}')), says('Done.')];
  const unapproved = await run(script(), {}, `Use ${SECRET} and ${KEY}`);
  expect(unapproved.received[0].body.messages[0].content).toBe(
    'Use {{secret:API_KEY}} and {{secret:MODEL_KEY}}',
  );
  expect(JSON.stringify(unapproved.calls)).toContain('{{secret:API_KEY}}');
  expect(JSON.stringify(unapproved.calls)).not.toContain(SECRET);

  const approved = await run(script(), { decide: () => ({ type: 'run', approvedJson: lookUp(SECRET)[1] }) });
  // The server repeats the order's id in its error.
  expect(approved.received[1].body.messages.at(-1).content).toContain('{{secret:API_KEY}}');
  expect(approved.received[1].raw + JSON.stringify(approved.entries)).not.toContain(SECRET);
});

test.each([
  ['broken-json', requests(lookUp(), ['look_up_order', '{"order_id":'])],
  ['unknown-tool', requests(lookUp(), ['find', '{}'])],
  ['broken-json', fails(500, 'error parsing tool call: raw=...')],
])('%s is the model’s mistake, and no call of that answer runs', async (mistake, reply) => {
  const { ending, calls } = await run([reply], { endsOnMistake: true });
  expect(ending).toMatchObject({ type: 'mistake', mistake });
  expect(calls).toEqual([]);
});

test('an endpoint’s failure is not a mistake, and is worded for the terminal', async () => {
  const { ending } = await run([fails(401, `Incorrect API key ${KEY}`)], { endsOnMistake: true });
  expect(ending).toMatchObject({
    type: 'failed',
    failure: { next: 'Put a valid key in MCP_LAB_MODEL_KEY.' },
  });
  expect(JSON.stringify(ending)).not.toContain(KEY);
  const silent = await run([streams(never)], { silenceMs: 1 });
  expect(silent.ending).toMatchObject({
    type: 'failed',
    failure: { cause: expect.stringContaining('silent') },
  });
  const dropped = await run([(res) => res.destroy()]);
  expect(dropped.ending).toMatchObject({
    failure: { cause: expect.stringContaining('could not be reached') },
  });
});

test('stops at the limits on rounds and tokens, even inside an endless answer', async () => {
  const script = () => Array.from({ length: 5 }, () => requests(lookUp()));
  const rounds = await run(script(), { limits: { rounds: 2 } });
  expect([rounds.ending, rounds.received.length]).toEqual([{ type: 'limit', limit: 'rounds' }, 2]);
  const tokens = await run(script(), { limits: { tokens: 3000 } });
  expect([tokens.ending, tokens.received.length]).toEqual([{ type: 'limit', limit: 'tokens' }, 3]);
  const endless = await run([streams(words('again '.repeat(50)), never)], { limits: { tokens: 20 } });
  expect([endless.ending, endless.usage.isEstimated]).toEqual([{ type: 'limit', limit: 'tokens' }, true]);
});

test.each([
  ['not unless told to', [busy()], false, 'failed', 1],
  ['after 429 and 503', [busy(), busy(503)], true, 'answered', 3],
  ['not without end', Array(20).fill(busy()), true, 'failed', LIMITS.modelRetries + 1],
  ['not after a wait that is too long', [busy(429, '3600')], true, 'failed', 1],
  ['not with no credit', [fails(429, 'No credit', 'insufficient_quota')], true, 'failed', 1],
])('asks again %s', async (_, refusals, retries, type, requestCount) => {
  const { ending, received } = await run([...refusals, says('Hi.')], { retries });
  expect([ending.type, received.length]).toEqual([type, requestCount]);
});

test('waits as long as Retry-After says, and the signal ends the wait', async () => {
  const abort = new AbortController();
  const waits: number[] = [];
  const { ending, received } = await run([busy(429, '59'), says('Hi.')], {
    retries: true,
    signal: abort.signal,
    onStep(step) {
      if (step.type !== 'retry') return;
      waits.push(step.ms);
      setImmediate(() => abort.abort());
    },
  });
  expect([ending.type, received.length, waits]).toEqual(['stopped', 1, [59_000]]);
});

const saysWithInput = (tokens: number) =>
  streams(words('No idea.'), delta({}, 'stop'), {
    choices: [],
    usage: { prompt_tokens: tokens, completion_tokens: 3 },
  });

test.each([
  ['look_up_order {', [requests(lookUp())]],
  ['ignores them without an error', [saysWithInput(40), saysWithInput(40)]],
  ['did not use the tool', [saysWithInput(150), saysWithInput(40)]],
  ['did not use the tool', [saysWithInput(0)]],
  ['without the order', [requests(['look_up_order', '{}'])]],
  ['could not be run', [requests(['look_up_order', '{"order'])]],
  ['the endpoint refuses them', [fails(400, 'gemma does not support tools')]],
  ['requires a key', [fails(401, 'No')]],
])('the practice call says “%s”', async (said, script) => {
  const requestCount = script.length;
  const model = await serve(script);
  const result = await practiceCall({ baseUrl: model.url }, MODELS[0], new AbortController().signal);
  expect('call' in result ? result.call : result.failure.cause).toContain(said);
  expect(model.received).toHaveLength(requestCount);
});

test('each provider’s address is spelt as a typed one, and only Anthropic gets headers of its own', () => {
  for (const { name, baseUrl } of PROVIDERS) {
    expect(readBaseUrl(`${baseUrl}/`).url).toBe(baseUrl);
    const own = name === 'Anthropic' ? ['anthropic-dangerous-direct-browser-access'] : [];
    expect(Object.keys(headersFor({ baseUrl, key: KEY }, true))).toEqual([
      'Content-Type',
      'Authorization',
      ...own,
    ]);
  }
});
