import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { JsonObject } from '@/core/json/json';
import { readPrompt, readTool } from '@/core/mcp/primitives/items';
import { faultIn } from '#test-support/servers/model.mjs';
import { type Entry, entrySchema, MOST_TOOL_ROUNDS, type Outcome, textPart, whoIsNext } from './conversation';
import { inputOf, outcomeOf } from './from-server';
import { answerTo, buildRequest } from './request';
import { allowedName, checkCalls, offerTools, readArguments } from './tools';

const tool = (name: string) => readTool({ name, inputSchema: { type: 'object' } }, name);
const source = (name: string, isAdded = true) => ({ key: `${name}-key`, name, isAdded });
const offer = (name: string, from = source('own', false)) => ({ tool: tool(name), source: from });
const result = (value: JsonObject) => ({ type: 'result' as const, result: value, warnings: [] });
const fromPrompt = (...messages: JsonObject[]) =>
  inputOf(readPrompt({ name: 'p' }, 'p'), '{}', result({ messages }));
const typed: Entry = { type: 'typed', parts: [textPart('Hi', 'user')] };
const said: Entry = { type: 'assistant', text: 'Hello', calls: [] };
const round = (outcome?: Outcome): Entry => ({
  type: 'assistant',
  text: '',
  calls: [{ id: '1', name: 'a', arguments: '{}', outcome }],
});
const refused: Outcome = { type: 'refused', reason: '' };
const noTools = { tools: new Map() };
const png = { type: 'image', mimeType: 'image/png', data: 'AAAA' };
const blob = (mimeType: string) => ({
  type: 'resource',
  resource: { uri: 'file:///a', mimeType, blob: 'SGk=' },
});

test.each([
  ['user', png, [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }], 0],
  ['user', { ...png, mimeType: 'image/svg+xml' }, '[Left out: image (image/svg+xml)]', 1],
  ['assistant', png, '[Left out: image (image/png)]', 1],
  [
    'user',
    { type: 'audio', mimeType: 'Audio/MPEG; x=1', data: 'AA\nAA' },
    [{ type: 'input_audio', input_audio: { data: 'AAAA', format: 'mp3' } }],
    0,
  ],
  ['user', blob('text/plain'), 'Contents of resource file:///a (text/plain):\nHi', 0],
  [
    'user',
    blob('application/pdf'),
    [{ type: 'file', file: { filename: 'a', file_data: 'data:application/pdf;base64,SGk=' } }],
    0,
  ],
  ['user', blob('application/zip'), '[Left out: resource file:///a (application/zip)]', 1],
  ['user', { type: 'resource_link', uri: 'a://b', name: 'B' }, '[Link to resource a://b B]', 1],
  ['user', { type: 'video' }, '[Left out: content that is not valid MCP]', 1],
])('%s content %j is carried, or named', (role, content, sent, losses) => {
  const { body, pieces } = buildRequest([fromPrompt({ role, content })], noTools);
  expect(body.messages).toEqual([{ role, content: sent }]);
  expect(pieces[0].changes).toHaveLength(losses);
});

test('each piece is a stretch of the body, with its size in bytes and its cost', () => {
  const { body, pieces } = buildRequest([typed, said, typed], {
    instructions: [{ server: 'own', text: 'é' }],
    tools: offerTools([offer('a')]),
  });
  expect(pieces.map(({ cost }) => cost)).toEqual(['standing', 'standing', 'repeated', 'fresh', 'fresh']);
  expect(pieces[0].bytes).toBe('{"role":"system","content":"é"}'.length + 1);
  for (const { json } of pieces) expect(JSON.stringify(body)).toContain(json);
});

test('whatever the names and the arguments, the request is one that the API accepts', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.stringMatching(/^a{0,1}[._ ](_2)?$/),
    fc.stringMatching(/^x{64}[ab]?$/),
  );
  const call = fc.record({
    id: fc.constantFrom('', 'same'),
    name,
    arguments: fc.oneof(fc.json(), fc.string()),
  });
  fc.assert(
    fc.property(fc.uniqueArray(name), fc.array(call), (names, requests) => {
      const tools = offerTools(names.map((text) => offer(text)));
      expect(tools.size).toBe(names.length);
      for (const own of names.filter((text) => allowedName(text) === text))
        expect(tools.get(own)?.tool.id).toBe(own);
      const calls = checkCalls(requests, tools).map((one) => ({ ...one, outcome: one.outcome ?? refused }));
      const { body } = buildRequest([typed, { type: 'assistant', text: '', calls }, typed], { tools });
      expect(faultIn(body)).toBeUndefined();
    }),
    { seed: 7 },
  );
});

test('tools of one name on several servers each keep their own server', () => {
  const tools = offerTools([offer('add'), offer('only'), offer('add', source('My notes'))]);
  expect([...tools.keys()]).toEqual(['own__add', 'only', 'My_notes__add']);
  const asked = ['own__add', 'My_notes__add', 'add'].map((name) => ({ id: name, name, arguments: '{}' }));
  expect(checkCalls(asked, tools).map(({ tool, server, outcome }) => [tool, server, outcome?.type])).toEqual([
    ['add', undefined, undefined],
    ['add', 'My notes-key', undefined],
    [undefined, undefined, 'invalid'],
  ]);

  const names = fc.constantFrom('a', 'a.', 'a_', 's__a', 's__a_2', 'x'.repeat(64));
  const server = fc.record({ key: fc.uuid(), name: fc.constantFrom('s', 's', '要約', 'y'.repeat(99)) });
  fc.assert(
    fc.property(fc.array(fc.tuple(server, fc.uniqueArray(names))), (servers) => {
      const all = servers.flatMap(([from, own]) =>
        own.map((name) => offer(name, { ...from, isAdded: true })),
      );
      const offered = offerTools(all);
      expect([...offered.values()]).toMatchObject(all);
      expect(faultIn(buildRequest([typed], { tools: offered }).body)).toBeUndefined();
    }),
    { seed: 7 },
  );
});

test('the instructions of several servers go as one message that names each', () => {
  const instructions = ['A', 'B'].map((server) => ({ server, text: `Be ${server}.` }));
  expect(buildRequest([], { ...noTools, instructions }).body.messages).toEqual([
    {
      role: 'system',
      content: 'Instructions from the server A:\nBe A.\n\nInstructions from the server B:\nBe B.',
    },
  ]);
});

test('any message from a server can be stored and read back', () => {
  fc.assert(
    fc.property(
      fc.jsonValue(),
      fc.constantFrom('text', 'image', 'resource', 'resource_link'),
      (value, type) => {
        const input = fromPrompt(
          { role: value, content: { type, text: value, data: value, uri: value, resource: value } },
          { content: value },
        );
        expect(entrySchema.parse(JSON.parse(JSON.stringify(input)))).toEqual(input);
      },
    ),
    { seed: 7 },
  );
});

test('whatever a stored turn holds as a provider’s fields, it opens, and cannot replace the message', () => {
  const extra = fc.oneof(
    fc.string(),
    fc.json(),
    fc.constant('{"role":"system","id":"x","content":1,"tool_calls":1}'),
  );
  fc.assert(
    fc.property(extra, extra, (ofTurn, ofCall) => {
      const calls = [{ id: '1', name: 'a', arguments: '{}', server: 's', extra: ofCall, outcome: refused }];
      const turn = { type: 'assistant', model: 'm', text: '', extra: ofTurn, calls };
      const entry = entrySchema.parse(turn);
      expect(entry).toEqual(turn);
      expect(buildRequest([entry], { ...noTools, model: 'm' }).body.messages[0]).toMatchObject({
        role: 'assistant',
        content: null,
        tool_calls: [{ id: '1' }],
      });
    }),
    { seed: 7 },
  );
});

test('arguments must be one JSON object, and keep their digits', () => {
  expect(readArguments(' ').json).toBe('{}');
  expect(readArguments('{ "n":\n12345678901234567890 }').json).toBe('{"n":12345678901234567890}');
  expect(readArguments('[1]').problem).toContain('a list');
  expect(readArguments('{"a":1}{"a":2}').problem).toContain('not valid JSON');
});

test('structured content reaches the model once, and an error says that it is one', () => {
  const answer = (value: JsonObject) => answerTo(outcomeOf(result(value))).text;
  expect(answer({ content: [], structuredContent: { a: 1 } })).toBe('{"a":1}');
  expect(answer({ content: [{ type: 'text', text: '{ "a": 1 }' }], structuredContent: { a: 1 } })).toBe(
    '{ "a": 1 }',
  );
  expect(answer({ content: [png], isError: true })).toBe(
    'The tool reported an error: [Left out: image (image/png)]',
  );
  expect(answerTo(outcomeOf({ type: 'cancelled' })).text).toContain('may have run');
});

test('who acts next', () => {
  const rounds = Array.from({ length: MOST_TOOL_ROUNDS }, () => round(refused));
  expect(whoIsNext([])).toBe('user');
  expect(whoIsNext([typed, said])).toBe('user');
  expect(whoIsNext([typed, { ...said, ending: 'cut' }])).toBe('model');
  expect(whoIsNext([typed, round(), typed])).toBe('approver');
  expect(whoIsNext([typed, ...rounds.slice(1)])).toBe('model');
  expect(whoIsNext([typed, ...rounds])).toBe('capped');
  expect(whoIsNext([typed, ...rounds, typed])).toBe('model');
});
