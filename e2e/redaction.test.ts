// For any settings and any work: no secret leaves, all other text comes back, and no case is weakened.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectationOf } from '@/engines/cases/case';
import { escapeCase, redactAnswer, redactCase } from '@/engines/cases/case-secrets';
import { readCasesFile } from '@/engines/cases/cases-file';
import { judgeCase, maskingDifferences } from '@/engines/cases/judge-case';
import { STORED_CASE } from '@/engines/cases/stored-case';
import { writeCasesFile } from '@/engines/cases/write-cases';
import { redactSnapshot } from '@/engines/snapshot/take';
import { textPart } from '@/engines/chat/conversation';
import { buildRequest } from '@/engines/chat/request';
import { entryWithout } from '@/engines/chat/sent-back';
import { writeReport } from '@/engines/class/report-file';
import { readWorkspace, writeWorkspace } from '@/web/features/your-work/workspace-file';
import { fillKnown, fillTyped, secretsToAsk } from '@/web/features/your-work/workspace-secrets';
import { secretsOfProcess } from '@/core/secrets/command-secrets';
import { findSecrets } from '@/core/secrets/outgoing';
import { fillPlaceholders, redact } from '@/core/secrets/placeholders';
import { plainHeaderNames } from '@/core/secrets/secret-settings';
import { ENCODINGS } from '@/core/secrets/secrets';
import { report } from '@/core/mcp/wire/exchange';
import { WireLog } from '@/core/mcp/wire/wire-log';
import { WireSecrets } from '@/core/mcp/wire/wire-secrets';
import { linkParts } from '@/web/workbench/outgoing/links';
import { curlCommand, exportWire } from '@/web/workbench/wire/wire-export';
import { RUNS, sample } from '#test-support/damage';

const SERVER = 'https://a.example/mcp';
const ORDINARY = ['true', 'acme', '1000', 'ollama', 'test', 'production'];

const ofHeaders = (...headers) => new WireSecrets({ headers, plainHeaders: plainHeaderNames(headers) }).known;
const SETTINGS = [
  (key, word) => ofHeaders(['Authorization', `Bearer ${key}`], ['X-Tenant', word]),
  (key, word) => ofHeaders(['X-Api-Key', key], ['X-Other-Key', word]),
  (key) => new WireSecrets({ url: `${SERVER}?${new URLSearchParams({ api_key: key })}` }).known,
  (key, word) => secretsOfProcess(['server'], { API_KEY: key, PAGE_SIZE: word, DB_PASSWORD: word }),
  (key, word) => secretsOfProcess(['server', '--api-key', key, '--tenant', word]),
];

/** Every spelling of a key has QZ, which no other text has. */
const key = fc.stringMatching(/^QZ[a-z\d"\\/+=& é-]{6,20}7$/);
const piece = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 8 }).filter((text) => !text.includes('Q')),
  fc.constantFrom(...ORDINARY, '\n', ' ', '{"token":"ethereum"}', 'password=Tr0ub4dor-3', '••••••'),
  fc.constantFrom('{{secret:API_KEY}}', '{{!secret:TOKEN}}', '{{secret:', '}}', '{{'),
  fc.constantFrom(
    String,
    ...['json', 'json-2', 'json-slash', 'url', 'form'].map((name) => ENCODINGS.get(name)),
  ),
);
const world = fc
  .record({
    key,
    word: fc.constantFrom(...ORDINARY),
    settings: fc.constantFrom(...SETTINGS),
    pieces: fc.array(piece),
  })
  .map(({ key: value, word, settings, pieces }) => {
    const textWith = (one) => pieces.map((part) => (typeof part === 'string' ? part : part(one))).join('');
    return { value, known: settings(value, word), text: textWith(value), textWith };
  });
const forAll = (...parts) =>
  fc.assert(fc.property(...parts), { ...RUNS, numRuns: Math.max(200, RUNS.numRuns) });

const replyOf = (text) => {
  const result = { content: [{ type: 'text', text }], structuredContent: { [text]: [text] } };
  return { type: 'result', result, text: JSON.stringify({ result }), warnings: [] };
};
const caseOf = (text) => ({
  name: 'one',
  tool: 't',
  argumentsJson: JSON.stringify({ text }),
  ...expectationOf(replyOf(text), 'tool'),
});
const exported = (one, known) =>
  writeCasesFile(findSecrets((redactor) => [redactCase(escapeCase(one), redactor)], known).write());

const recordsOf = (dataByName) =>
  new Map(Object.entries(dataByName).map(([name, data]) => [name, JSON.stringify({ version: 1, data })]));
const workOf = (text) =>
  recordsOf({
    'playground:mine': text,
    [`chat-draft:${SERVER}`]: text,
    [`draft:${JSON.stringify([SERVER, 'resource', text])}`]: JSON.stringify({ note: text }),
    'chat-entry:one': { server: SERVER, entry: { type: 'typed', parts: [textPart(text)] } },
  });

test('no secret leaves by any way out', () => {
  const learner = JSON.parse(sample('report-1.json'));
  forAll(world, ({ known, text }) => {
    const json = JSON.stringify({ text });
    const wire = new WireLog();
    const http = { method: 'POST', url: SERVER, requestHeaders: [] };
    report(wire.hear, { from: 'client', kind: 'request', method: 'm', text: json, http }).answer(json);
    const lists = {
      tools: [{ name: 't', description: text }],
      resources: [],
      resourceTemplates: [],
      prompts: [],
    };
    const turn = { type: 'assistant', model: 'm', text, calls: [{ name: 't', arguments: json }] };
    const setup = { instructions: [{ server: 's', text }], tools: new Map(), known };
    const work = new Map([...workOf(text), ...recordsOf({ 'case:["a","one"]': caseOf(text) })]);
    const failed = judgeCase(caseOf('Something else'), replyOf(text), known);
    const left = [
      writeWorkspace(work, new Map(), known).write(),
      exported(caseOf(text), known),
      [failed.diff, failed.reason, failed.actual],
      findSecrets((redactor) => redactSnapshot({ server: {}, ...lists }, redactor), known).write(),
      exportWire(wire, known, [text]).write(),
      curlCommand(wire.entries()[0], wire, known).write(),
      linkParts(SERVER, text, json, known).write(),
      writeReport({ ...learner, name: text }, known).write(),
      entryWithout(known, turn),
      buildRequest([{ type: 'typed', parts: [textPart(text)] }], setup).body,
      redact(text, known),
    ];
    expect(JSON.stringify(left)).not.toContain('QZ');
  });
});

test('all other text comes back unchanged, and a secret’s value only for its own server', () => {
  forAll(world, ({ known, text, textWith }) => {
    const plain = textWith('no key');
    expect(redact(plain, known)).toBe(plain);
    const byServer = new Map([[SERVER, known]]);
    const work = workOf(text);
    const { records, secrets } = readWorkspace(writeWorkspace(work, new Map(), known, byServer).write());

    const atHome = fillKnown(records, secrets, new Map(), byServer);
    expect(atHome).toEqual(new Map(work).set('playground:mine', records.get('playground:mine')));
    expect(fillKnown(records, secrets, work, byServer)).toEqual(work);
    expect(fillKnown(records, secrets, new Map(), new Map([['https://b.example/', known]]))).toEqual(records);

    const valueOf = (name) => fillPlaceholders(`{{secret:${secrets[name].name}}}`, known);
    const typed = new Map(secretsToAsk(records, secrets).map((name) => [name, valueOf(name)]));
    expect(fillTyped(records, secrets, typed)).toEqual(work);
  });
});

test('a case passes and fails as it would with its secrets in it', () => {
  forAll(world, key, fc.nat(3), ({ known, value, text, textWith }, otherKey, change) => {
    const now = [text, textWith(otherKey), redact(text, known), `${text}.`][change];
    const status = now === text ? 'passed' : 'failed';
    const saved = { ...caseOf(''), ...redactAnswer(expectationOf(replyOf(text), 'tool'), known) };
    const [read] = readCasesFile(exported(caseOf(text), known)).cases;
    for (const one of [saved, read, STORED_CASE.parse(caseOf(text))])
      expect(judgeCase(one, replyOf(now), known).status).toBe(status);

    const result = judgeCase(saved, replyOf(now), known);
    if (status === 'passed') return;
    expect(judgeCase({ ...saved, ...result.actual }, replyOf(now), known).status).toBe('passed');
    const count = ({ messages }) => messages[0].text.split('{{secret:').length;
    if (otherKey !== value) expect(count(maskingDifferences(result))).toBe(count(saved));
  });
});

test('a file cannot have one server’s secret put into another’s work or address', () => {
  const byServer = new Map([[SERVER, [{ name: 'TOKEN', value: 'QZ-the-token' }]]]);
  const records = recordsOf({
    'chat-draft:https://b.example/': '{{secret:TOKEN}}',
    'server:https://b.example/{{secret:TOKEN}}': {},
  });
  const table = { TOKEN: { server: SERVER, name: 'TOKEN' } };
  expect(fillKnown(records, table, new Map(), byServer)).toEqual(records);
});

test('an imported case names its own server’s secret, when the value is not given', () => {
  const known = [{ name: 'TOKEN', value: 'QZ-the-token' }];
  const saved = { ...caseOf('QZ-the-token'), ...redactAnswer(caseOf('QZ-the-token'), known), format: 3 };
  const work = recordsOf({ [`case:${JSON.stringify([SERVER, 'one'])}`]: saved });
  const { records, secrets } = readWorkspace(
    writeWorkspace(work, new Map(), known, new Map([[SERVER, known]])).write(),
  );
  const [text] = fillTyped(records, secrets, new Map()).values();
  expect(JSON.parse(text).data.argumentsJson).toBe('{"text":"{{secret:TOKEN}}"}');
});
