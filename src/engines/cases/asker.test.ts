import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findSecrets } from '@/core/secrets/outgoing';
import { deferred } from '@/core/util/async';
import { LIMITS } from '@/core/util/limits';
import { counter } from '#test-support/servers/counter.mjs';
import {
  callChunks,
  delta,
  ending,
  fails,
  MODELS,
  requests,
  says,
  serveModel,
  streams,
} from '#test-support/servers/model.mjs';
import { offering, tide, words } from '#test-support/servers/parts.mjs';
import { connectTo } from '#test-support/analysed';
import { countAsking } from './ask-results';
import { redactCase } from './case-secrets';
import { readCasesFile } from './cases-file';
import { runCases } from './run-cases';
import { withNeeded } from './saved-values';
import { forStorage, STORED_CASE } from './stored-case';
import { writeCasesFile } from './write-cases';

const SECRET = 'hunter2-0192837465';
const read = (entries, version = 3) =>
  readCasesFile(
    JSON.stringify({
      format: 'mcp-lab-cases',
      version,
      cases: entries.map((entry, at) => ({ name: `case ${at + 1}`, ...entry })),
    }),
  );
const expecting = (...tools) => ({ ask: 'Do it.', calls: tools.map((tool) => ({ tool })) });
const add = (by) => ['add', `{"by":${by}}`];
const STAMP = ['stamp', '{}'];

async function asking(entries, script, { scenario = counter({ isSound: true }), ...options } = {}) {
  const { client, received } = await connectTo(scenario);
  client.wire.secrets.add({ name: 'API_KEY', value: SECRET });
  const endpoint = await serveModel(script);
  onTestFinished(() => endpoint.close());
  const { cases } = read(entries);
  const models = [{ name: MODELS[0], endpoint: { baseUrl: endpoint.url } }];
  const results = await runCases(client, cases, { models, ...options });
  const sent = (wanted) => received.filter(({ method }) => method === wanted).map(({ params }) => params);
  const last = results.at(-1);
  return { cases, results, last, run: last.scores?.[0].runs[0], asked: endpoint.received, sent };
}

const BY_2 = { ask: 'Add 2.', calls: [{ tool: 'add', arguments: { by: 2 } }] };

test.each([
  [BY_2, requests(['add', '{"by":2,"note":"x"}']), undefined],
  [BY_2, requests(add(3)), 'In the call to “add”: arguments.by should be 2, and is 3.'],
  [BY_2, requests(STAMP), 'and the model chose “stamp”', ['add', 'stamp']],
  [BY_2, requests(add(2), STAMP), 'Expected no call after “add”', [null, 'stamp']],
  [BY_2, says('Four.'), 'and the model answered: "Four."', ['add', null]],
  [BY_2, requests(['add', '{"by":']), 'The model wrote broken JSON.'],
  [BY_2, streams(delta({ content: 'Adding.' }), ending('malformed_function_call')), 'wrote broken JSON.'],
  [BY_2, requests(['sum', '{}']), 'unknown tool. No tool named “sum”', ['add', 'sum']],
  [expecting(), says('Hello.'), undefined],
  [expecting(), requests(STAMP), 'Expected no call', [null, 'stamp']],
  [expecting('add', 'stamp'), requests(add(1), STAMP), undefined],
  [expecting('add', 'stamp'), requests(STAMP, add(1)), 'chose “stamp”', ['add', 'stamp']],
  [expecting('add', 'stamp'), requests(add(1)), 'The run ended at “add”. To go on, add it to "allow".'],
  [{ ...expecting(), match: { $matches: '^\\d+$' } }, says('12\n'), undefined],
  [{ ask: 'Say yes.', match: 'yes' }, says('no'), 'The model’s text should be "yes", and is "no".'],
  [{ ...BY_2, match: { $lacks: 'error' } }, requests(add(2)), 'no text to match. The run ended at “add”'],
  [{ ...BY_2, allow: ['add'] }, requests(add(3)), 'should be 2'],
  [{ ...BY_2, allow: ['add', 'stamp'] }, requests(add(2), STAMP), 'Expected no call', [null, 'stamp']],
])('one reply is judged, and no tool runs: %j, %#', async (entry, reply, reason, [expected, chosen] = []) => {
  const { last, run, asked, sent } = await asking([entry], [reply]);
  expect([last.status, last.reason]).toEqual(
    reason ? ['failed', expect.stringContaining(reason)] : ['passed', undefined],
  );
  expect(run.wrongChoice).toEqual(chosen === undefined ? undefined : { expected, chosen });
  expect([asked.length, sent('tools/call')]).toEqual([1, []]);
});

test('allowed tools run, their errors go to the model, and the run ends at any other', async () => {
  const entry = { ...expecting('add', 'fail', 'stamp'), allow: ['add', 'fail'] };
  const script = [requests(add(4)), requests(['fail', '']), requests(STAMP)];
  const { cases, last, asked, sent } = await asking([entry], script);
  expect(last.status).toBe('passed');
  expect(sent('tools/call').map(({ name }) => name)).toEqual(['add', 'fail']);
  expect(asked.map(({ body }) => body.messages.at(-1).content)).toEqual([
    'Do it.',
    '4',
    expect.stringContaining('Out of stock'),
  ]);
  expect(countAsking(cases, 2)).toEqual({ runs: 2, requests: 6 });
});

test('an answer that a host rejects fails the case, whatever atLeast says', async () => {
  let count = 0;
  const methods = offering(tide(), () => (count++ === 0 ? { content: 'none' } : words('High')));
  const entry = { ...expecting('tide'), allow: ['tide'], runs: 2, atLeast: 1 };
  const script = [requests(['tide', '{}']), requests(['tide', '{}']), says('High.')];
  const { last } = await asking([entry], script, { scenario: { methods } });
  expect(last).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('The call to “tide”'),
    scores: [{ passed: 1 }],
  });
});

test.each([
  [expecting('stmap'), '“stmap”. It has “stamp”'],
  [{ ...expecting('stamp'), allow: ['stmap'] }, '“stmap”, which is in "allow". It has “stamp”'],
])('a tool that the server lacks fails the case with no request: %j', async (entry, reason) => {
  const { last, asked } = await asking([entry], []);
  expect([last.status, last.reason, asked]).toEqual(['failed', expect.stringContaining(reason), []]);
});

test('saved values fill the question and the patterns, and --grep keeps their source', async () => {
  const saves = { tool: 'stamp', save: { n: '/structuredContent/serial', id: '/structuredContent/id' } };
  const entry = {
    ask: 'Add {{n}}, {{!n}}.',
    calls: [{ tool: 'add', arguments: { by: '{{n}}' } }],
    match: '{{id}}',
  };
  const reply = streams(delta({ content: 'job-1' }), callChunks(add(1)), ending('tool_calls'));
  const { cases, last, asked } = await asking([saves, entry], [reply]);
  expect([last.status, asked[0].body.messages.at(-1).content]).toEqual(['passed', 'Add 1, {{n}}.']);
  expect(withNeeded(cases, ({ ask }) => ask !== undefined)).toEqual(cases);
});

test('a model gets no secret, and its placeholder is not filled in', async () => {
  const token = 'saved-token-5647382910';
  const methods = offering(tide(), () => ({ ...words(`${SECRET} ${token}`), structuredContent: { token } }));
  const entries = [
    { tool: 'tide', save: { token: '/structuredContent/token' } },
    {
      ask: `Use ${SECRET}, {{secret:API_KEY}} or {{token}}.`,
      calls: [{ tool: 'tide', arguments: { key: '{{secret:API_KEY}}' } }],
      allow: ['tide'],
    },
  ];
  const script = [requests(['tide', '{"key":"{{secret:API_KEY}}"}']), says('Done.')];
  const { last, asked, sent } = await asking(entries, script, { scenario: { methods } });
  expect(last.status).toBe('passed');
  expect(asked[1].raw).toContain('{{secret:API_KEY}} {{secret:TOKEN}}');
  expect(JSON.stringify([asked, last.scores])).not.toMatch(new RegExp(`${SECRET}|${token}`));
  expect(sent('tools/call')[1].arguments).toEqual({ key: '{{secret:API_KEY}}' });
});

test('a run stops at the limits on requests and tokens', async () => {
  const many = Array(LIMITS.askRounds + 2).fill('stamp');
  const entry = { ...expecting(...many), allow: ['stamp'] };
  const long = await asking(
    [entry],
    many.map(() => requests(STAMP)),
  );
  expect([long.last.reason, long.asked.length]).toEqual([expect.stringContaining('10 requests'), 10]);
  const usage = { choices: [], usage: { prompt_tokens: LIMITS.askTokens, completion_tokens: 1 } };
  const costly = await asking([entry], [streams(callChunks(STAMP), delta({}, 'tool_calls'), usage)]);
  expect([costly.last.reason, costly.asked.length]).toEqual([expect.stringContaining('200,000 tokens'), 1]);
});

test.each([
  ['an error', fails(500, 'Out of memory')],
  ['a stream that breaks off', streams(delta({ content: 'Hel' }))],
  ['a reply that is cut before its first word', streams(ending('length'))],
  ['a reply that is cut after some words', streams(delta({ content: 'I will call' }), ending('length'))],
  ['a reply that a filter ends', streams(delta({ content: 'I' }), ending('content_filter'))],
  ['a stream with no reply', streams('data: [DONE]\n\n')],
  ['a call that is announced and not sent', streams(delta({ content: 'Wait.' }), ending('tool_calls'))],
  ['a wait that is too long', fails(429, 'Slow down', null, { 'retry-after': '3600' })],
])('%s is never a pass', async (_, reply) => {
  const { last } = await asking([{ ...expecting(), runs: 2, atLeast: 1 }], [says('Hi.'), reply]);
  expect(last).toMatchObject({ status: 'not-run', scores: [{ passed: 1 }] });
});

test.each([[['stamp', '']], [['stamp', '{"no']]])(
  'a call that the endpoint cut short is not judged or sent: %j',
  async (call) => {
    const entry = { ...expecting('stamp'), allow: ['stamp'] };
    const { last, sent } = await asking(
      [entry],
      [streams(callChunks(call), ending('length')), says('Done.')],
    );
    expect([last.status, last.reason, sent('tools/call')]).toEqual([
      'not-run',
      expect.stringContaining('(length)'),
      [],
    ]);
  },
);

test.each([
  [fails(400, 'Bad request'), 'Check that this model takes tools.'],
  [fails(400, 'Too many tokens', 'context_length_exceeded'), 'Use a model with a longer context'],
  [fails(400, "Invalid schema for function 'stamp'"), 'Change its schema in the server'],
])('the advice on a refusal needs none of Chat’s controls: %#', async (reply, advice) => {
  const { last } = await asking([expecting()], [reply]);
  expect(last.reason).toContain(advice);
  expect(last.reason).not.toMatch(/Offer tools|What the model sees|conversation/);
});

test('Retry-After is waited for', async () => {
  const times = [];
  const timed = (reply) => (res, body) => (times.push(performance.now()), reply(res, body));
  const backoffs = [];
  const script = [fails(429, 'Slow down', null, { 'retry-after': '0.3' }), says('Hi.')].map(timed);
  const { last } = await asking([expecting()], script, { onModelBackoff: (ms) => backoffs.push(ms) });
  expect([last.status, backoffs]).toEqual(['passed', [300]]);
  expect(times[1] - times[0]).toBeGreaterThan(290);
});

test('four runs go at once across cases, between cases that call tools', async () => {
  const full = deferred();
  let [open, most] = [0, 0];
  const reply = async (res, body) => {
    most = Math.max(most, ++open);
    if (open === 4) full.resolve();
    await full.promise;
    await streams(delta({ content: 'Hi.' }), () => open--, ending('stop'))(res, body);
  };
  const call = { tool: 'stamp', match: {} };
  const entries = [call, ...[1, 2, 6, 3].map((runs) => ({ ...expecting(), runs })), call];
  const { results, sent } = await asking(entries, Array(12).fill(reply));
  expect(results.map(({ status }) => status)).toEqual(Array(6).fill('passed'));
  expect([most, sent('tools/list').length]).toEqual([4, 2]);
});

test.each([
  [{ ask: ' ', calls: [] }, '"ask" must not be empty'],
  [{ ask: 'a' }, '"calls" is missing'],
  [{ ask: 'a', calls: ['add'] }, 'must be an object, such as {"tool"'],
  [{ ask: 'a', calls: [{ tool: 't', args: {} }] }, '"args" is not a field'],
  [{ ask: 'a', calls: [{ tool: 't', arguments: { a: { $has: 1 } } }] }, '$has is not an operator'],
  [{ ...expecting(), runs: 2, atLeast: 3 }, 'more than "runs", 2'],
  [{ ...expecting(), runs: 201 }, 'from 1 to 200'],
  [{ ...expecting(), tool: 't' }, 'takes no "tool"'],
  [{ ...expecting(), expect: [] }, 'takes no "expect"'],
  [{ ...expecting(), match: { content: [] } }, 'has no field "content"'],
  [{ tool: 't', match: {}, runs: 2 }, '"runs" works only in a case with "ask"'],
  [expecting(), 'needs "version": 3', 2],
])('%j is refused', (entry, problem, version) => {
  expect(read([entry], version).problem).toContain(problem);
});

test('such a case is whole after storage and export, but for its secrets', () => {
  const { cases } = readCasesFile(readFileSync('e2e/stored/cases-3-ask.json', 'utf8'));
  const stored = cases.map((one) => STORED_CASE.parse(forStorage(one)));
  expect(readCasesFile(writeCasesFile(stored)).cases).toEqual(cases);
  const [leaky] = read([
    { ask: SECRET, calls: [{ tool: 't', arguments: { a: SECRET } }], match: SECRET },
  ]).cases;
  const known = [{ name: 'API_KEY', value: SECRET }];
  const written = findSecrets((redactor) => writeCasesFile([redactCase(leaky, redactor)]), known).write();
  expect(written.match(/\{\{secret:API_KEY\}\}/g)).toHaveLength(3);
});
