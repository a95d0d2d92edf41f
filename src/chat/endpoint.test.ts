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
} from '../../e2e/servers/model.mjs';
import { textPart } from './conversation';
import { listModels, streamTurn } from './endpoint';
import { readBaseUrl, readKey } from './endpoint-address';
import { buildRequest } from './request';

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
  ['wants a key', fails(401, 'No key')],
  ['does not allow', fails(403, 'No')],
  ['no credit', fails(429, 'Quota', 'insufficient_quota')],
  ['too long', fails(400, 'Too many tokens', 'context_length_exceeded')],
  ['Tools are off here', plain(400, {}, '{"detail":"Tools are off here"}')],
  ['The endpoint failed', plain(502, {}, 'Bad gateway')],
  ['redirects', plain(307, { location: '/elsewhere' })],
  ['not that of an OpenAI', plain(200, { 'content-type': 'text/html' }, '<html>')],
  ['is not JSON', streams('data: {oops\n\n')],
  ['Out of memory', streams(words('A'), { error: { message: 'Out of memory' } })],
  ['stream ended', streams(words('A'), (res) => res.destroy())],
])('a failure is explained, and not retried: %s', async (words, reply) => {
  const served = await serve(reply, says('A retry'));
  const { failure } = await ask(served.url);
  expect(`${failure?.cause} ${failure?.evidence}`).toContain(words);
  expect(served.received).toHaveLength(1);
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
