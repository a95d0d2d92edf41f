import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readWorkspace, writeWorkspace } from './workspace-file';

function exportOf(dataByName) {
  const stored = Object.entries(dataByName).map(([name, data]) => [
    name,
    JSON.stringify({ version: 1, data }),
  ]);
  const { records } = JSON.parse(writeWorkspace(new Map(stored), new Map()));
  return Object.fromEntries(Object.entries(records).map(([name, { data }]) => [name, data]));
}

const retyped = (name, value, typed = value) =>
  exportOf({ 'secret:server': { headers: [[name, value]] }, 'playground:mine': `// ${typed}` });

test.each([
  ['Authorization', 'Bearer letmein', 'letmein'],
  ['X-Key', 'letmein', 'letmein'],
  ['X-Login', 'Token letmein', 'letmein'],
  ['X-Gate', 'QwErTyUiOpAsDfGhJkLz', 'QwErTyUiOpAsDfGhJkLz'],
  ['X-Access', 'id1:9f8e7d6c5b4a39281706', 'id1:9f8e7d6c5b4a39281706'],
])('the key in a stored header %s: %s is masked where it was retyped', (name, value, typed) => {
  expect(retyped(name, value, typed)).toEqual({ 'playground:mine': '// ••••••' });
});

test.each([
  ['X-Api-Version', '2025-11-25-preview'],
  ['X-Model', 'some-model-4-5-20250929'],
  ['X-Partition-Key', 'customers'],
  ['X-Tenant-Id', '7c9e6679-7425-40de-944b-e07fc1f90ae7'],
])('the setting in a stored header %s: %s stays where it was retyped', (name, value) => {
  expect(retyped(name, value)).toEqual({ 'playground:mine': `// ${value}` });
});

test('credentials in arguments are masked in every kind of record that holds arguments', () => {
  const args = { password: 'let"me"in', note: `ghp_${'a1'.repeat(18)}`, topic: 'lamps' };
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

test('a credential is masked at any depth of a tool call’s arguments', () => {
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
