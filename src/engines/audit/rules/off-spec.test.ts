import { expect, test } from 'vitest';
import { object, tool } from '#test-support/servers/definitions.mjs';
import { range, say } from '#test-support/servers/parts.mjs';
import { SOUND, template } from '#test-support/servers/templates.mjs';
import { findingsOf } from '#test-support/analysed';
import { linesOn } from '#test-support/audited';

const RULE = 'off-spec';

const messagesOf = async (templates, scenario) =>
  (await findingsOf(RULE, templates, scenario)).map(({ message }) => message);
const offering = (count) => template(['a'], ({ a }) => a, { values: { a: range(count, (i) => `v${i}`) } });

test('finds a bad role once, bad content, and over 100 completions', async () => {
  expect(
    await messagesOf({
      role: template([], () => [say('One', 'system'), say('Two', 'system')]),
      content: template([], () => [{ role: 'user', content: 'Bare' }]),
      many: offering(101),
    }),
  ).toEqual(['“system”', 'plain string', '101 values'].map((text) => expect.stringContaining(text)));
});

test('finds duplicate names across pages, and undeclared capabilities', async () => {
  const page = { prompts: [{ name: 'one', arguments: [{ name: 'a', required: true }] }] };
  const methods = { 'prompts/list': ({ cursor }) => ({ ...page, nextCursor: cursor ? undefined : 'next' }) };
  const capabilities = { prompts: undefined, completions: undefined };
  expect(await messagesOf({ one: offering(2) }, { methods, capabilities })).toEqual(
    ['prompts capability', 'more than once', 'completions capability'].map((text) =>
      expect.stringContaining(text),
    ),
  );
});

test.each([
  ['100 completions', {}],
  ['no completion', { methods: { 'completion/complete': undefined } }],
  ['no prompts', { methods: { 'prompts/list': undefined } }],
  [
    'completion before it had a capability',
    { eras: ['legacy'], legacyVersion: '2024-11-05', capabilities: { completions: undefined } },
  ],
])('passes a server with %s', async (_, scenario) => {
  expect(await messagesOf({ SOUND, full: offering(100) }, scenario)).toEqual([]);
});

test('finds a bad header mark, and a declared list that the server does not know', async () => {
  const tools = [tool('marked', { inputSchema: object({ a: { type: 'number', 'x-mcp-header': 'A' } }) })];
  expect(await linesOn(RULE, { tools }, { capabilities: { resources: {} } })).toEqual([
    expect.stringMatching('^error the server: .*does not know resources/list'),
    expect.stringMatching('^error marked: An x-mcp-header'),
  ]);
  expect(await linesOn(RULE, { tools }, { eras: ['legacy'] })).toEqual([]);
});
