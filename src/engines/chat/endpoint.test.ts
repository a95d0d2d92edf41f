import { expect, onTestFinished, test } from 'vitest';
import {
  callChunks,
  delta,
  ending,
  fails,
  MODELS,
  says,
  serveModel,
  streams,
  words,
} from '#test-support/servers/model.mjs';
import { readTool } from '@/core/mcp/primitives/items';
import { entrySchema, textPart } from './conversation';
import { findRefusedTool, listModels, streamTurn } from './endpoint';
import { readBaseUrl, readKey } from './endpoint-address';
import { buildRequest } from './request';
import { offerTools } from './tools';

async function serve(...script: unknown[]) {
  const served = await serveModel(script);
  onTestFinished(served.close);
  return served;
}

function ask(baseUrl: string, model = MODELS[0]) {
  const { body } = buildRequest([{ type: 'typed', parts: [textPart('Hi', 'user')] }], {
    model,
    tools: new Map(),
  });
  return streamTurn({ baseUrl }, body, new AbortController().signal, () => {});
}

const answerTo = async (reply: unknown) => ask((await serve(reply)).url);
const plain =
  (status: number, headers: object, body = '') =>
  (res) =>
    res.writeHead(status, headers).end(body);

test('joins text that is split inside characters, and reads the usage', async () => {
  const text = '要約💡'.repeat(40);
  const { turn, failure } = await answerTo(says(text));
  expect(failure).toBeUndefined();
  expect(turn).toMatchObject({ text, calls: [], usage: { input: 1200, output: 34 } });
});

test('reads calls that all have index 0, reasoning, comments, CRLF and an end with no finish_reason', async () => {
  const whole = (id: string, args: unknown) =>
    delta({ tool_calls: [{ index: 0, id, function: { name: 'f', arguments: args } }] });
  const { turn, failure } = await answerTo(
    streams(
      ': ping\r\n\r\n',
      delta({ reasoning_content: 'Hm' }),
      whole('a', '{}'),
      whole('b', { n: 1 }),
      'data: [DONE]\r\n\r\n',
    ),
  );
  expect(failure).toBeUndefined();
  expect(turn.reasoning).toBe('Hm');
  expect(turn.calls).toEqual([
    { id: 'a', name: 'f', arguments: '{}' },
    { id: 'b', name: 'f', arguments: '{"n":1}' },
  ]);
});

test('says when the model ran out of tokens', async () => {
  expect((await answerTo(streams(words('A lo'), ending('length')))).turn.ending).toBe('length');
});

test('a cut stream keeps its text and loses its tool requests', async () => {
  const { turn, failure } = await answerTo(streams(words('So far'), callChunks(['f', '{}'])));
  expect(turn).toMatchObject({ text: 'So far', calls: [], ending: 'cut' });
  expect(failure?.cause).toContain('stream ended');
});

test.each([
  ['requires a key', fails(401, 'No key')],
  ['does not allow', fails(403, 'No')],
  ['no credit', fails(429, 'Quota', 'insufficient_quota')],
  ['too long', fails(400, 'Too many tokens', 'context_length_exceeded')],
  ['Tools are off here', plain(400, {}, '{"detail":"Tools are off here"}')],
  ['The endpoint failed', plain(502, {}, 'Bad gateway')],
  ['redirects', plain(307, { location: '/elsewhere' })],
  ['not that of an OpenAI', plain(200, { 'content-type': 'text/html' }, '<html>')],
  ['is not JSON', streams('data: {oops\n\n')],
  ['Out of memory', streams(words('A'), { error: { message: 'Out of memory' } })],
  ['finish_reason: "error"', streams(words('A'), ending('error'))],
  [
    'Upstream died',
    streams(
      { choices: [{ delta: {}, finish_reason: 'error', error: { message: 'Upstream died' } }] },
      ending('stop'),
    ),
  ],
  [
    'requires a key',
    plain(400, {}, '[{"error":{"code":400,"message":"API key not valid. Pass a valid one."}}]'),
  ],
  [
    'requires a key',
    plain(400, {}, '{"code":"Invalid argument","error":"Incorrect API key provided: xa***"}'),
  ],
  ['requires a key', fails(403, 'Refused', 'invalid_api_key')],
  ['stream ended', streams(words('A'), (res) => res.destroy())],
])('a failure is explained, and not retried: %s', async (words, reply) => {
  const served = await serve(reply, says('A retry'));
  const { failure } = await ask(served.url);
  expect(`${failure?.cause} ${failure?.evidence}`).toContain(words);
  expect(served.received).toHaveLength(1);
});

test('an answer that ends in an error is cut, and loses its tool requests', async () => {
  const { turn } = await answerTo(streams(words('So far'), callChunks(['f', '{}']), ending('error')));
  expect(turn).toMatchObject({ text: 'So far', calls: [], ending: 'cut' });
});

test('what a provider adds to a tool round is stored, and goes back to that model alone', async () => {
  const signature = { google: { thought_signature: 'c2ln' } };
  const call = { id: 'a', type: 'function', function: { name: 'f', arguments: '{}' } };
  const block = { type: 'reasoning.text', index: 0 };
  const sealed = { type: 'reasoning.encrypted', index: 1, data: 'xyz' };
  const { turn } = await answerTo(
    streams(
      delta({ reasoning_content: 'H', reasoning_details: [{ ...block, text: 'H', signature: '' }] }),
      delta({ reasoning_content: 'm', reasoning_details: [{ ...block, text: 'm' }] }),
      delta({ reasoning_content: null, reasoning_details: [{ ...block, signature: 's' }, sealed] }),
      delta({ tool_calls: [{ ...call, extra_content: signature }] }),
      ending('tool_calls'),
    ),
  );
  const stored = entrySchema.parse(JSON.parse(JSON.stringify(turn)));
  const sentTo = (model: string, entry = stored) =>
    buildRequest([entry], { model, tools: new Map() }).body.messages[0];
  expect(sentTo(MODELS[0])).toEqual({
    role: 'assistant',
    content: null,
    reasoning_content: 'Hm',
    reasoning_details: [{ ...block, text: 'Hm', signature: 's' }, sealed],
    tool_calls: [{ ...call, extra_content: signature }],
  });
  expect(sentTo(MODELS[1])).toEqual({ role: 'assistant', content: null, tool_calls: [call] });
  expect(sentTo(MODELS[0], { ...turn, text: 'Hi', calls: [] })).toEqual({ role: 'assistant', content: 'Hi' });

  const thoughtless = await answerTo(
    streams(delta({ reasoning_content: '', tool_calls: [call] }), ending('tool_calls')),
  );
  expect(sentTo(MODELS[0], thoughtless.turn)).toHaveProperty('reasoning_content', '');
});

function withTools(schemas: Record<string, object>) {
  const source = { key: 'a', name: 'a', isGuest: false };
  const listed = Object.entries(schemas).map(([name, inputSchema]) => ({
    tool: readTool({ name, inputSchema }, name),
    source,
  }));
  return buildRequest([{ type: 'typed', parts: [textPart('Hi', 'user')] }], {
    model: MODELS[0],
    tools: offerTools(listed),
  }).body;
}

const ODD_TOOLS = withTools({
  plain: {
    properties: { api_key: { default: { pattern: 'x' } }, properties: { additionalProperties: true } },
  },
  loose: { properties: { a: { anyOf: [{ pattern: '^x' }] } } },
  anything: { properties: { a: { items: true } } },
  whole: { $defs: { x: {} }, properties: { a: { $ref: '#/$defs/x' } } },
  dangling: { properties: { a: { $ref: '#/$defs/x' } } },
});

test.each([
  ["Invalid schema for function 'whole': 'oneOf' is not allowed at the top level.", ['whole']],
  ['tools.1.custom.input_schema: JSON schema is invalid', ['loose']],
  ['Unknown name "const" at \'tools[0].function_declarations[2].parameters\'', ['anything']],
  ["JSON schema conversion failed:\nPattern must start with '^' and end with '$'", ['loose']],
  ['JSON schema conversion failed:\nUnrecognized schema: true', ['anything']],
  ['Error resolving ref #/$defs/x: $defs not in {}', ['dangling']],
  ["Function call is missing a signature: function 'whole'", undefined],
  ['This model does not support tools', undefined],
])('a refusal names the tools that it points at, and no others: %s', async (message, names) => {
  const { url } = await serve(fails(400, message));
  const { failure } = await streamTurn({ baseUrl: url }, ODD_TOOLS, new AbortController().signal, () => {});
  expect(failure?.refusedTools).toEqual(names);
  expect(failure?.next).not.toMatch(/image|audio/);
});

test.each([
  ...ODD_TOOLS.tools.map(({ function: { name } }) => [`the tool ${name}.`, (names) => names.includes(name)]),
  ['even the simplest', () => true],
  ['each tool by itself', (names) => names.length > 3],
])('a tool that is refused without a word is searched for: %s', async (cause, refuses) => {
  const reply = (res, body) =>
    (refuses(body.tools.map((tool) => tool.function.name)) ? fails(400, 'No') : says('Hello'))(res, body);
  const { url, received } = await serve(...Array(9).fill(reply));
  expect((await findRefusedTool({ baseUrl: url }, ODD_TOOLS, new AbortController().signal)).cause).toContain(
    cause,
  );
  expect(received.length).toBeLessThanOrEqual(4);
});

test('a search that meets a rate limit blames no tool', async () => {
  const { url } = await serve(fails(429, 'Slow down'));
  expect((await findRefusedTool({ baseUrl: url }, ODD_TOOLS, new AbortController().signal)).cause).toContain(
    'rate limit',
  );
});

test('tells a wrong path, a wrong model and a closed port apart', async () => {
  const served = await serve();
  expect(await listModels({ baseUrl: served.url })).toEqual({ models: MODELS });
  expect((await ask(served.url.replace('/v1', ''))).failure?.cause).toContain('no model API at this path');
  expect((await ask(served.url, 'other')).failure?.cause).toContain('no such model');
  await served.close();
  expect((await listModels({ baseUrl: served.url })).failure?.cause).toContain('Nothing answers');
});

test('reads a base URL and a key as people paste them', () => {
  for (const typed of [
    'HTTPS://Model.test/v1/',
    ' "model.test/v1/chat/completions" ',
    'model.test/v1/models',
  ])
    expect(readBaseUrl(typed).url).toBe('https://model.test/v1');
  for (const typed of [
    '',
    'builtin:helpdesk',
    'https://me:pw@model.test/v1',
    'https://model.test/v1?key=abc',
  ])
    expect(readBaseUrl(typed).url).toBeUndefined();
  expect(readKey(' Bearer abc\n')).toEqual({ key: 'abc' });
  expect(readKey('ab…c').problem).toContain('Paste it again');
});
