import { expect, test } from 'vitest';
import { object, tool } from '#test-support/servers/definitions.mjs';
import { linesOn } from '#test-support/audited';

test('names the provider that refuses a name or a schema', async () => {
  const tools = [
    tool('files.read'),
    tool('a'.repeat(65)),
    tool('3d'),
    tool('bare', { inputSchema: { type: 'object' } }),
    tool('union', { inputSchema: object({}, { oneOf: [{}] }) }),
    tool('odd', { inputSchema: object({ 'ids[]': {} }) }),
    tool('list', { inputSchema: object({ a: { anyOf: [{ type: 'array' }] } }) }),
    tool(`_-${'a'.repeat(62)}`, {
      inputSchema: object({ 'a.b': { oneOf: [{ type: 'array', items: {} }] } }),
    }),
  ];
  expect(await linesOn('provider-refuses', { tools })).toEqual(
    [
      'files.read: OpenAI',
      'a{65}: OpenAI',
      '3d: Gemini',
      'bare: OpenAI',
      'union: Anthropic',
      'odd: Anthropic',
      'list: OpenAI.*a.anyOf',
    ].map((source) => expect.stringMatching(`^info ${source}`)),
  );
});

test('names enums of numbers, tuples and, once, draft-07 output schemas', async () => {
  const $schema = 'http://json-schema.org/draft-07/schema#';
  const tools = [
    tool('hours', { inputSchema: object({ a: { enum: [6, 12] } }), outputSchema: object({}, { $schema }) }),
    tool('pair', { inputSchema: object({ a: { type: 'array', prefixItems: [{}, {}] } }) }),
    tool('older', { inputSchema: object({ a: { type: 'array', items: [{}, {}] } }, { $schema }) }),
    tool('words', {
      inputSchema: object({ a: { enum: ['6', null] } }),
      outputSchema: object({}, { $schema }),
    }),
  ];
  expect(await linesOn('provider-refuses', { tools })).toEqual(
    ['the server: .*2 such tools', 'hours: Gemini', 'pair: OpenAI.*tuple', 'older: xAI.*tuple'].map(
      (source) => expect.stringMatching(`^info ${source}`),
    ),
  );
});
