import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSecret } from '@/core/secrets/outgoing';
import { LIMITS } from '@/core/util/limits';
import { forAnyDamage, isExplained, sample } from '#test-support/damage';
import { readWorkspace, readWorkspaceText, writeWorkspace } from './workspace-file';
import { fillKnown } from './workspace-secrets';

const recordsOf = (dataByName) =>
  new Map(Object.entries(dataByName).map(([name, data]) => [name, JSON.stringify({ version: 1, data })]));
const dataOf = (records) =>
  Object.fromEntries([...records].map(([name, text]) => [name, JSON.parse(text).data]));
const named = (...values) => values.map((value) => ({ name: 'TOKEN', value }));

/** With every place ticked. */
function exportOf(dataByName, known = []) {
  const { places, write } = writeWorkspace(recordsOf(dataByName), new Map(), known);
  const { records } = JSON.parse(write(places));
  return Object.fromEntries(Object.entries(records).map(([name, { data }]) => [name, data]));
}

const secret = fc.stringMatching(/^Q[a-z\d"\\/+=& é-]{6,20}Z7$/);
const SEEDED = { seed: 12, numRuns: 200 };

test('any choice of ticks masks those places, and no other', () => {
  const token = fc.record({
    before: fc.stringMatching(/^[a-z ]{0,9}$/),
    isSecret: fc.boolean(),
    isTicked: fc.boolean(),
  });
  fc.assert(
    fc.property(secret, fc.array(token, { maxLength: 6 }), (value, tokens) => {
      const codeOf = (masks) =>
        tokens
          .map(
            ({ before, isSecret, isTicked }) =>
              `${before}\n${masks && isTicked ? (isSecret ? '{{secret:TOKEN}}' : '••••••') : isSecret ? value : `ghp_${'x'.repeat(36)}`}\n`,
          )
          .join('');
      const { places, write } = writeWorkspace(
        recordsOf({ 'playground:mine': codeOf(false) }),
        new Map(),
        named(value),
      );
      expect(places.map(isSecret)).toEqual(tokens.map(({ isSecret }) => isSecret));
      const { records } = readWorkspace(write(places.filter((_, at) => tokens[at].isTicked)));
      expect(dataOf(records)).toEqual({ 'playground:mine': codeOf(true) });
    }),
    SEEDED,
  );
});

test('the token “secret” is not found in `const secretWord`', () => {
  const work = recordsOf({ 'playground:mine': 'const secretWord = my_secret;' });
  expect(writeWorkspace(work, new Map(), named('secret')).places).toEqual([]);
});

test('an import brings a record that differs by more than its masks', () => {
  const [incoming, own] = ['{"a":"••••••","b":1}', '{"a":"mine","b":2}'].map((text) =>
    recordsOf({ 'draft:one': text }),
  );
  expect(fillKnown(incoming, {}, own, new Map())).toEqual(incoming);
});

test('a known secret is found in the address that names a record', () => {
  expect(exportOf({ 'server:http://a.example/s/letmein/mcp': {} }, named('letmein'))).toEqual({
    'server:http://a.example/s/{{secret:TOKEN}}/mcp': {},
  });
});

test('credentials in arguments are found in every kind of record that holds arguments', () => {
  const args = { password: 'let"me"in', note: `ghp_${'x'.repeat(36)}`, topic: 'lamps' };
  const json = JSON.stringify(args);
  const text = Object.values(args).join(' ');
  const exported = exportOf({
    'draft:one': json,
    'case:one': { name: 'one', prompt: 'p', arguments: args, messages: [{ type: 'text', text }] },
    'chat-entry:prompt': { entry: { arguments: json, parts: [{ content: { text } }] } },
    'chat-entry:call': { entry: { calls: [{ arguments: json }] } },
  });

  const masked = { password: '••••••', note: '••••••', topic: 'lamps' };
  const maskedJson = JSON.stringify(masked);
  expect(exported).toEqual({
    'draft:one': maskedJson,
    'case:one': {
      name: 'one',
      prompt: 'p',
      arguments: masked,
      messages: [{ type: 'text', text: '{{*}} {{*}} lamps' }],
    },
    'chat-entry:prompt': {
      entry: { arguments: maskedJson, parts: [{ content: { text: '•••••• •••••• lamps' } }] },
    },
    'chat-entry:call': { entry: { calls: [{ arguments: maskedJson }] } },
  });
});

test('a credential is found at any depth of a tool call’s arguments', () => {
  const callWith = (first, second) => {
    const args = { headers: { 'X-Api-Key': first }, users: [{ name: 'somebody', password: second }] };
    return { 'chat-entry:call': { entry: { calls: [{ arguments: JSON.stringify(args) }] } } };
  };
  expect(exportOf(callWith('letmein', 'opensesame'))).toEqual(callWith('••••••', '••••••'));
});

test('a password that is one of our own words leaves the record readable', () => {
  expect(
    exportOf({ 'chat-entry:one': { entry: { type: 'prompt', arguments: '{"password":"prompt"}' } } }),
  ).toEqual({
    'chat-entry:one': { entry: { type: 'prompt', arguments: '{"password":"••••••"}' } },
  });
});

test('work without credentials is exported unchanged', () => {
  const { records } = JSON.parse(readFileSync('e2e/stored/workspace-1.json', 'utf8'));
  const work = Object.fromEntries(Object.entries(records).map(([name, { data }]) => [name, data]));
  expect(exportOf(work)).toEqual(work);
});

test('of what Undo keeps, only code goes into a file or comes out of one', () => {
  const stepOn = (kind, before) => ({ label: 'Removed', at: 1, changes: [{ kind, id: 'one', before }] });
  const steps = { 'undo:code': stepOn('playground', '// Mine'), 'undo:server': stepOn('server', {}) };
  expect(exportOf(steps)).toEqual({ 'undo:code': steps['undo:code'] });
  const records = Object.fromEntries(
    Object.entries(steps).map(([name, data]) => [name, { version: 1, data }]),
  );
  const read = readWorkspace(JSON.stringify({ format: 'mcp-lab-workspace', version: 1, records }));
  expect([...read.records.keys()]).toEqual(['undo:code']);
});

const fileOf = (dataByName) =>
  JSON.stringify({
    format: 'mcp-lab-workspace',
    version: 1,
    records: Object.fromEntries(
      Object.entries(dataByName).map(([name, data]) => [name, { version: 1, data }]),
    ),
  });
const oneOfEach = (kinds) => Object.fromEntries(kinds.split(/\s+/).map((kind) => [`${kind}:a`, {}]));

test('a kind goes into a file, or comes out of one, only if the table says so', () => {
  const work = oneOfEach(
    'api-keys constructor secret tab-secret task-secret model-secret model-tab-secret launch visit report',
  );
  expect(exportOf(work)).toEqual({});
  expect(JSON.parse(writeWorkspace(new Map(), recordsOf(work), []).write([])).keptAside).toEqual({});
  expect(readWorkspace(fileOf(work))).toEqual({
    records: new Map(),
    secrets: {},
    unknownKinds: ['api-keys', 'constructor'],
  });
});

test('every kind that a release exported is still exported and imported', () => {
  const work = oneOfEach(`answer case chat-draft chat-entry chat-guests chat-left-out chat-reply chat-switch
    course draft learner lesson-blocks lesson-code merged-learner model moved-server passed-code playground
    playground-reset preference progress removed-course replaced-code server verdict`);
  expect(exportOf(work)).toEqual(work);
  expect([...readWorkspace(fileOf(work)).records.keys()]).toEqual(Object.keys(work));
});

test('a sign-out in the browser that made a file signs nobody out where it is imported', () => {
  const stored = recordsOf({ 'server:a': { name: 'a', signedOutAt: 1 } });
  const { records } = readWorkspace(writeWorkspace(stored, new Map(), []).write([]));
  expect(dataOf(records)).toEqual({ 'server:a': { name: 'a' } });
});

test('a damaged workspace is refused with its cause, or gives records that can be exported and imported again', () => {
  forAnyDamage([sample('workspace-1.json')], (text) => {
    const { records, problem } = readWorkspace(text);
    if (!records) return void expect(problem).toSatisfy(isExplained);
    const again = readWorkspace(writeWorkspace(records, new Map(), []).write([]));
    expect(again.problem).toBeUndefined();
    expect(new Set(again.records.keys())).toEqual(new Set(records.keys()));
  });
});

test('a workspace may be larger than other imports, up to a limit of its own', async () => {
  const text = sample('workspace-1.json');
  // A Blob that only claims its size, since a real one would take half a gigabyte.
  const ofSize = (size) => Object.defineProperty(new Blob([text]), 'size', { value: size });
  expect(await readWorkspaceText(ofSize(LIMITS.workspaceBytes))).toBe(text);
  await expect(readWorkspaceText(ofSize(LIMITS.workspaceBytes + 1))).rejects.toThrow('larger than 512 MiB');
});
