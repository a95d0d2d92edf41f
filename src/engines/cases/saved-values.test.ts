import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapePlaceholders } from '@/core/secrets/placeholders';
import { cutDiff } from '@/engines/diff/cut-diff';
import { validateInTime } from '@/node/validate';
import { counter } from '#test-support/servers/counter.mjs';
import { offering, tide, words } from '#test-support/servers/parts.mjs';
import { connectTo } from '#test-support/analysed';
import { readCasesFile } from './cases-file';
import { runTwiceAndMask } from './mask-changes';
import { runCases } from './run-cases';
import { Filler, withNeeded } from './saved-values';
import { forStorage, STORED_CASE } from './stored-case';
import { updateCasesFile, writeCasesFile } from './write-cases';

const fileOf = (entries, version = 3) =>
  JSON.stringify({
    $schema: 'cases.schema.json',
    format: 'mcp-lab-cases',
    version,
    cases: entries.map((entry, at) => ({ name: `case ${at + 1}`, tool: 'tide', ...entry })),
  });
const casesOf = (...entries) => readCasesFile(fileOf(entries)).cases;
const statuses = (results) => results.map(({ status }) => status);
const saving = (v) => ({ arguments: { v }, save: { v: '/structuredContent/v' } });
const tricky = fc.string({
  unit: fc.constantFrom('{{', '}}', '{', '!', 'v', '*', 'secret:', '"', '\\', '{{v}}'),
});

/** A tool that returns its arguments, and `text` as its content. */
async function echo() {
  let calls = 0;
  const call = ({ arguments: args }) => ({
    ...words(String(args.text ?? '').replace('#', ++calls)),
    structuredContent: args,
  });
  return (await connectTo({ methods: offering(tide(), call) }, { validate: validateInTime })).client;
}

test('the stored sample passes, and comes back whole from a file and from storage', async () => {
  const { cases } = readCasesFile(readFileSync('e2e/stored/cases-3-linked.json', 'utf8'));
  const { client, received } = await connectTo(counter({ isSound: true }));
  expect(statuses(await runCases(client, cases))).toEqual(Array(5).fill('passed'));
  expect(received.find(({ params }) => params?.name === 'add').params.arguments).toEqual({
    by: 1,
    note: '{{serial}}',
  });
  const stored = STORED_CASE.array().parse(JSON.parse(JSON.stringify(cases.map(forStorage))));
  expect(readCasesFile(writeCasesFile(stored)).cases).toEqual(cases);
});

test('any saved value comes back as it was, in arguments, expect and match', async () => {
  const client = await echo();
  const value = fc.oneof(
    tricky,
    fc.integer(),
    fc.constant(null),
    fc.array(tricky),
    fc.record({ $lacks: tricky }),
  );
  const uses = { arguments: { v: '{{v}}' }, match: { structuredContent: { v: '{{v}}' } } };
  const property = fc.asyncProperty(value, async (v) => {
    const escaped = JSON.parse(JSON.stringify(v), (_, part) =>
      typeof part === 'string' ? escapePlaceholders(part) : part,
    );
    const results = await runCases(
      client,
      casesOf(saving(escaped), { ...uses, save: saving().save, expect: uses.match }),
    );
    expect(results.map(({ saved }) => saved?.get('v'))).toEqual([v, v]);
  });
  await fc.assert(property, { numRuns: 25 });
});

test('escaped text is sent as it was, and so is the text of version 2', () => {
  const fill = new Filler(new Map([['v', 1]]), []);
  fc.assert(
    fc.property(tricky, (text) => {
      expect(fill.text(escapePlaceholders(text))).toBe(text);
      const [old] = readCasesFile(fileOf([{ arguments: { text }, expect: [] }], 2)).cases;
      expect(JSON.parse(fill.json(old.argumentsJson))).toEqual({ text });
    }),
  );
});

test.each([
  ['{{*}}', 'other', { expect: { structuredContent: { v: '{{v}}' } } }],
  ['a{{*}}', 'ab', { expect: [{ text: '{{v}}' }] }],
  [{ $lacks: 'x' }, 'other', { match: { structuredContent: { v: '{{v}}' } } }],
  ['.*', 'other', { match: { structuredContent: { v: { $matches: '^{{v}}$' } } } }],
  [1, '1', { expect: { structuredContent: { v: '{{v}}' } } }],
])('the saved value %j does not pass for %j, and that cannot be accepted', async (v, other, check) => {
  const args = Array.isArray(check.expect) ? { text: other } : { v: other };
  const [, result] = await runCases(await echo(), casesOf(saving(v), { arguments: args, ...check }));
  expect([result.status, result.actual]).toEqual(['failed', undefined]);
});

test('a case is not run without its value, and says why', async () => {
  const uses = { arguments: { v: '{{v}}' }, match: {} };
  const results = await runCases(
    await echo(),
    casesOf(uses, saving(1), { save: { v: '/constructor' } }, uses, saving(2)),
  );
  expect(statuses(results)).toEqual(['not-run', 'passed', 'failed', 'not-run', 'passed']);
  expect(results[0].reason).toContain('no earlier case saves');
  expect(results[3].reason).toBe('It needs {{v}} from “case 3”, which failed.');
});

test('an update keeps the links and $schema, and escapes the braces of the answer', async () => {
  const client = await echo();
  const typed = fileOf([
    { ...saving(1), expect: [] },
    {
      arguments: { v: '{{v}}', n: 1, text: 'Issue {{v}} has 1 {{!v}}' },
      expect: { content: [{ text: 'Issue {{v}} has 0' }], structuredContent: { v: '{{v}}' } },
    },
  ]);
  const results = await runCases(client, readCasesFile(typed).cases, { isUpdating: true });
  const updated = updateCasesFile(typed, new Map(results.map(({ actual }, at) => [at, actual])));
  const { $schema, cases } = JSON.parse(updated);
  expect($schema).toBe('cases.schema.json');
  expect(cases[1].expect).toMatchObject({
    content: [{ text: 'Issue {{v}} has 1 {{!v}}' }],
    structuredContent: { v: '{{v}}', n: 1 },
  });
  expect(statuses(await runCases(client, readCasesFile(updated).cases))).toEqual(['passed', 'passed']);
});

test('two runs mask only what differed between them', async () => {
  const cases = casesOf({ arguments: { text: 'New call # of many' }, expect: [{ text: 'Old call' }] });
  const [{ actual }] = await runTwiceAndMask(await echo(), cases, {});
  expect(actual.messages).toMatchObject([{ text: 'New call {{*}} of many' }]);
});

test.each([
  [{ minProgress: 1 }, 'at least 1 progress notification'],
  [{ answer: { action: 'decline' } }, 'asked no question'],
  [{ status: 401 }, 'status 401, and got 200'],
  [
    { arguments: { v: `${'a'.repeat(50)}!` }, match: { structuredContent: { v: { $matches: '^(a+)+$' } } } },
    'took too long',
  ],
])('%j fails', async (entry, reason) => {
  const [result] = await runCases(await echo(), casesOf(entry));
  expect(result).toMatchObject({ status: 'failed', reason: expect.stringContaining(reason) });
});

test('a chosen case brings the last ones that save what it needs', () => {
  const cases = casesOf(saving(1), saving(2), { match: {} }, saving('{{v}}'), {
    arguments: { v: '{{v}}' },
    match: {},
  });
  const names = withNeeded(cases, ({ name }) => name === 'case 5').map(({ name }) => name);
  expect(names).toEqual(['case 2', 'case 4', 'case 5']);
});

test('a chosen case brings the earlier tool calls that send its value', () => {
  const uses = (v) => ({ arguments: { v }, match: {} });
  const reads = { tool: undefined, resource: 'issue://{{v}}', match: {} };
  const cases = casesOf(
    saving(1),
    uses('{{v}}'),
    saving(2),
    uses('{{v}}'),
    uses(3),
    reads,
    uses('{{v}}'),
    uses('{{v}}'),
  );
  const names = withNeeded(cases, ({ name }) => name === 'case 7').map(({ name }) => name);
  expect(names).toEqual(['case 3', 'case 4', 'case 7']);
});

test.each([runCases, runTwiceAndMask])('recording links the values that a case sends (%#)', async (run) => {
  const cases = casesOf(
    { arguments: { text: 'ID-abc#', n: 1 }, save: { id: '/content/0/text', v: '/structuredContent/n' } },
    { arguments: { text: 'Got {{id}}, 1 of 1', of: '{{id}}', page: '{{v}}', count: 1 }, expect: [] },
  );
  const [, { actual }] = await run(await echo(), cases, { isUpdating: true });
  const text = 'Got {{id}}, 1 of 1';
  expect(actual.messages).toMatchObject([{ text }]);
  expect(JSON.parse(actual.structured)).toEqual({ text, of: '{{id}}', page: '{{v}}', count: 1 });
});

test.each([runCases, runTwiceAndMask])('a saved token is in no result and no update (%#)', async (run) => {
  const token = `zq81hfk2Lm09${'sdfAAb7731xx'.repeat(20)}`;
  const call = () => ({ ...words(`Use ${token}`), structuredContent: { access_token: token } });
  const { client } = await connectTo({ methods: offering(tide(), call) }, { validate: validateInTime });
  const cases = casesOf(
    { save: { t: '/structuredContent/access_token' }, expect: [] },
    { arguments: { t: '{{t}}' }, expect: [] },
    { match: { structuredContent: { access_token: 'x' } } },
    { expect: [{ text: 'Other' }], match: { content: [{ text: '{{t}}' }] } },
  );
  const results = await run(client, cases, { isUpdating: true });
  const shown = results.map(({ reason, diff, actual }) => [reason, diff, actual]);
  expect(JSON.stringify(shown)).not.toContain('zq81');
  expect(results[2].reason).toContain('{{secret:ACCESS_TOKEN}}');
  const accepted = results.slice(0, 2).map(({ tested, actual }) => ({ ...tested, ...actual }));
  expect(accepted.map(({ messages }) => messages[0].text)).toEqual(['Use {{*}}', 'Use {{t}}']);
  expect(statuses(await runCases(client, accepted))).toEqual(['passed', 'passed']);
});

test('a long diff keeps its start and its end', () => {
  const lines = cutDiff(Array.from({ length: 45_000 }, (_, at) => at).join('\n')).split('\n');
  expect([lines.length, lines[0], lines[35], lines.at(-1)]).toEqual([
    41,
    '0',
    '  … 44,960 more lines …',
    '44999',
  ]);
});
