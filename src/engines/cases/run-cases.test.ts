import { expect, test } from 'vitest';
import { findSecrets } from '@/core/secrets/outgoing';
import { counter } from '#test-support/servers/counter.mjs';
import { failing } from '#test-support/servers/failing.mjs';
import { RawJson } from '#test-support/servers/host.mjs';
import { offering, tide, words } from '#test-support/servers/parts.mjs';
import { connectTo } from '#test-support/analysed';
import { redactCase } from './case-secrets';
import { readCasesFile } from './cases-file';
import { updateCasesFile, writeCasesFile } from './write-cases';
import { maskingDifferences } from './judge-case';
import { runCases } from './run-cases';
import { STORED_CASE } from './stored-case';

const fileOf = (...entries) =>
  JSON.stringify({
    format: 'mcp-lab-cases',
    version: 2,
    cases: entries.map((entry, at) => ({ name: `case ${at + 1}`, ...entry })),
  });
const casesOf = (...entries) => readCasesFile(fileOf(...entries)).cases;
const add = (by, text) => ({ tool: 'add', arguments: { by }, expect: [{ text }] });
const count = (text) => ({ resource: 'count://now', expect: [{ text }] });
const statuses = (results) => results.map(({ status }) => status);

async function served(options) {
  const { client, received } = await connectTo(counter({ isSound: true }), options);
  const calls = () => received.filter(({ method }) => method === 'tools/call');
  return { run: (cases, more) => runCases(client, cases, more), calls };
}

test('calls, and the reads between them, run one by one in order', async () => {
  const { run } = await served();
  const results = await run(casesOf(count('0'), add(40, '40'), count('40'), add(1, '41'), count('41')));
  expect(statuses(results)).toEqual(Array(5).fill('passed'));
});

test.each([
  ['stamp', [{ text: '{"ok":true,{{*}}}' }], 'passed', false],
  ['stamp', { structuredContent: { id: 'job-{{*}}', serial: '{{*}}', ok: true } }, 'passed', false],
  ['stamp', { structuredContent: { id: 'job-{{*}}', serial: '{{*}}', ok: false } }, 'failed', true],
  ['stamp', { isError: false }, 'passed', false],
  ['stamp', { isError: true }, 'failed', false],
  ['stamp', { error: -32602 }, 'failed', false],
  ['stamp', { content: [] }, 'failed', true],
  ['draw', { structuredContent: {} }, 'failed', true],
  ['fail', { isError: true, content: [{ text: 'Out of {{*}}' }] }, 'passed', false],
  ['fail', { isError: true, content: [{ text: 'Closed' }] }, 'failed', true],
  ['fail', [{ text: 'Out of stock' }], 'failed', false],
  ['gone', { error: -32602 }, 'passed', false],
  ['gone', { isError: false }, 'failed', false],
])('%s, expected to give %j, has %s', async (tool, expected, status, canBeAccepted) => {
  const typed = fileOf({ tool, expect: expected });
  const { cases } = readCasesFile(typed);
  expect(readCasesFile(writeCasesFile(cases)).cases).toEqual(cases);
  expect(STORED_CASE.parse(JSON.parse(JSON.stringify(cases[0])))).toEqual(cases[0]);
  const [result] = await (await served()).run(cases);
  expect([result.status, result.actual !== undefined]).toEqual([status, canBeAccepted]);
  if (!canBeAccepted) return;
  const updated = readCasesFile(updateCasesFile(typed, new Map([[0, result.actual]]))).cases;
  expect(statuses(await (await served()).run(updated))).toEqual(['passed']);
});

test('masking the differences makes a varying tool pass, in its text and its structured content', async () => {
  const { run } = await served();
  const [blank] = await run(casesOf({ tool: 'stamp', expect: [] }));
  const [second] = await run([{ ...blank.tested, ...blank.actual }]);
  const masked = maskingDifferences(second);
  expect(JSON.parse(masked.structured)).toEqual({ ok: true, serial: '{{*}}', id: '{{*}}' });
  expect(statuses([second, ...(await run([masked]))])).toEqual(['failed', 'passed']);
});

async function resultsOn(scenario, ...entries) {
  const { client } = await connectTo(scenario);
  return runCases(client, casesOf(...entries.map((entry) => ({ tool: 'tide', ...entry }))));
}
const answering = (answer, more) => ({ methods: offering(tide(), answer), ...more });
const thrown = (text) => ({ ...words(text), isError: true });

function expectToStayFailed(result, reason) {
  expect(result).toMatchObject({ status: 'failed', reason: expect.stringMatching(reason) });
  expect(result.actual).toBeUndefined();
  expect(maskingDifferences(result)).toEqual(result.tested);
}

test.each([
  ['breaks-schema', [{ text: '{"height":"2"}' }], /does not match outputSchema/],
  ['breaks-schema', [], /does not match outputSchema/],
  ['unknown-result-type', [{ text: 'Soon' }], /resultType/],
])('%s stays failed when the case expects %j', async (name, expected, reason) => {
  expectToStayFailed((await resultsOn(failing[name], { expect: expected }))[0], reason);
});

test('a lost session fails the case that met it, and no other', async () => {
  let calls = 0;
  const forgetful = (_, { state }) => (++calls === 1 && state.sessions.clear(), words('High'));
  const high = { expect: [{ text: 'High' }] };
  const results = await resultsOn(answering(forgetful, { eras: ['legacy'] }), high, high, high);
  expect(statuses(results)).toEqual(['passed', 'failed', 'passed']);
  expectToStayFailed(results[1], /lost the session/);
});

test('the error for a misspelt tool passes only a case that is about that error', async () => {
  const [blind, changed, meant] = await resultsOn(
    answering(({ name }) => thrown(`Unknown tool: ${name}`)),
    { tool: 'tied', expect: { isError: true } },
    { tool: 'tied', expect: { isError: true, content: [{ text: 'No such port' }] } },
    { tool: 'tied', expect: { isError: true, content: [{ text: 'Unknown tool: tied' }] } },
  );
  expectToStayFailed(blind, /no tool named “tied”.*“tide”/);
  expectToStayFailed(changed, /no tool named/);
  expect(meant.status).toBe('passed');
});

test.each([
  ['a tool that now throws', [{ text: 'High' }], thrown('TypeError'), /got a result with isError/],
  [
    'a refusal that is gone',
    { isError: true, content: [{ text: 'Denied' }] },
    words('root:x:0'),
    /got a result/,
  ],
  ['an error that is gone', { error: -32602 }, words('root:x:0'), /Expected error -32602/],
])('%s can be neither accepted nor masked', async (_, expected, answer, reason) => {
  expectToStayFailed(
    (
      await resultsOn(
        answering(() => answer),
        { expect: expected },
      )
    )[0],
    reason,
  );
});

test('a tool that gives only data has it recorded', async () => {
  const giving = (height) => answering(() => ({ content: [], structuredContent: { height } }));
  const [{ status, actual }] = await resultsOn(giving(2), { expect: [] });
  expect(status).toBe('failed');
  const [recorded] = JSON.parse(
    updateCasesFile(fileOf({ tool: 'tide', expect: [] }), new Map([[0, actual]])),
  ).cases;
  expect(
    statuses([...(await resultsOn(giving(2), recorded)), ...(await resultsOn(giving(3), recorded))]),
  ).toEqual(['passed', 'failed']);
});

test.each([
  ['0.123456789012345678', 'passed'],
  ['0.123456789012345679', 'failed'],
])('a decimal of 18 digits against %s has %s', async (given, status) => {
  const answer = () => new RawJson(`{"content":[],"structuredContent":{"height":${given}}}`);
  const { client } = await connectTo(answering(answer, { eras: ['legacy'] }));
  const typed = fileOf({ tool: 'tide', expect: { structuredContent: { height: 7 } } });
  const { cases } = readCasesFile(typed.replace('7', '0.123456789012345678'));
  expect(statuses(await runCases(client, cases))).toEqual([status]);
});

test('nothing is called after a call with no answer, or after Cancel', async () => {
  const { run, calls } = await served({ silenceMs: 1000 });
  const results = await run(casesOf({ tool: 'hang', expect: [] }, add(1, '1')));
  expect([statuses(results), calls().length]).toEqual([['not-run', 'not-run'], 1]);
  const abort = new AbortController();
  const options = { signal: abort.signal, onResult: () => abort.abort() };
  const cancelled = await run(casesOf(add(1, '1'), add(1, '2')), options);
  expect([statuses(cancelled), calls().length]).toEqual([['passed', 'not-run'], 2]);
});

test('a long integer keeps its digits, on the wire and in an export', async () => {
  const { run, calls } = await served();
  const { cases } = readCasesFile(
    fileOf({ tool: 'stamp', arguments: { id: 7 }, expect: [] }).replace('7', '12345678901234567891'),
  );
  await run(cases);
  expect(calls()[0].raw).toContain('{"id":12345678901234567891}');
  expect(writeCasesFile(cases)).toContain('"id": 12345678901234567891');
});

test('secrets are found at any depth of the arguments and the structured content, and in a URI', () => {
  const cases = casesOf(
    {
      tool: 't',
      arguments: { db: { password: 'hunter22', port: 1 } },
      expect: { structuredContent: ['by letmein'] },
    },
    { resource: 'a://b?x=letmein', expect: [] },
  );
  const known = [{ name: 'TOKEN', value: 'letmein' }];
  const { places, write } = findSecrets((redactor) => cases.map((one) => redactCase(one, redactor)), known);
  expect(JSON.parse(writeCasesFile(write(places))).cases).toMatchObject([
    {
      arguments: { db: { password: '••••••', port: 1 } },
      expect: { structuredContent: ['by {{secret:TOKEN}}'] },
    },
    { resource: 'a://b?x={{secret:TOKEN}}' },
  ]);
});

test.each([
  [{ expect: [] }, '"prompt", "tool" or "resource" is missing'],
  [{ prompt: 'p', tool: 't', expect: [] }, '"prompt" or "tool", not both'],
  [{ tool: 't', arguments: [1], expect: [] }, '"arguments" must be an object'],
  [{ tool: 't', expect: {} }, '"expect" needs'],
  [{ tool: 't', expect: { iserror: true } }, '"iserror" is not a field here'],
  [{ tool: 't', expect: { isError: 'true' } }, '"isError" must be true or false'],
  [{ resource: 'a://b', expect: { isError: true } }, '"isError" is not a field here'],
  [{ resource: 'a://{id}', arguments: { ID: '1' }, expect: [] }, 'no variable {ID}'],
])('%j is refused', (entry, problem) => {
  expect(readCasesFile(fileOf(entry)).problem).toContain(problem);
});

test('a call in a version 1 file says how to fix it', () => {
  const typed = fileOf(add(1, '1')).replace('"version":2', '"version":1');
  expect(readCasesFile(typed).problem).toContain('needs "version": 2');
});
