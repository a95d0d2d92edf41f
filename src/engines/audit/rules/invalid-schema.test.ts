import { expect, test } from 'vitest';
import { object, tool } from '#test-support/servers/definitions.mjs';
import { linesOn } from '#test-support/audited';
import { RawJson } from '#test-support/servers/host.mjs';

const RULE = 'invalid-schema';
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const taking = (a, more) => ({ inputSchema: object({ a }, more) });
const linesOf = (more, scenario) => linesOn(RULE, { tools: [tool('t', more)] }, scenario);

test.each([
  [{ inputSchema: undefined }, 'inputSchema is missing'],
  [{ inputSchema: { $schema: DRAFT_7 } }, 'inputSchema.type is missing. It must be "object"'],
  [{ inputSchema: { type: 'array' } }, 'inputSchema.type is “array”'],
  [{ outputSchema: null }, 'outputSchema is null'],
  [taking('string'), 'inputSchema.properties.a is “string”. It must be a schema'],
  [taking({ type: 'string', required: true }), 'properties.a.required is true'],
  [
    taking({ anyOf: [{ items: object({ b: { type: 'int' } }) }] }),
    'a.anyOf[0].items.properties.b.type is “int”',
  ],
  [taking({ items: [{}] }), 'use prefixItems'],
  [taking({ $ref: '#/$defs/Ticket' }), '“#/$defs/Ticket”, which leads to no schema'],
  [taking({ $ref: '#/constructor' }), 'leads to no schema'],
  [taking({ $ref: '#/type' }), 'leads to no schema'],
  [taking({ $ref: '#/%' }), 'leads to no schema'],
  [taking({ $ref: '#nobody' }), 'leads to no schema'],
  [taking({ $ref: 'other.json' }), 'another document'],
  [taking({ $ref: '#/$defs/b' }, { $defs: { b: { $ref: '#/properties/a' } } }), 'back to itself'],
  [
    taking({ $ref: '#/components/b' }, { components: { b: { minimum: '1' } } }),
    'components.b.minimum is “1”',
  ],
  [{ outputSchema: object({ a: { pattern: '(?P<year>\\d+)' } }) }, 'does not compile'],
  [taking({ pattern: '(a' }), 'does not compile'],
  [taking({ patternProperties: { '[': {} } }), 'has “[”, which does not compile'],
  [{ outputSchema: object({ a: { pattern: '^a\\_b$' } }) }, 'with the u flag'],
])('finds %j', async (more, words) => {
  const lines = await linesOf(more);
  expect(lines).toEqual([expect.stringContaining(words)]);
  expect(lines[0]).toMatch(/^error t: /);
});

test.each([
  taking(true),
  taking({ items: [{}], $id: '#a' }, { $schema: DRAFT_7, not: { $ref: '#a' } }),
  taking({ items: { $ref: '#' } }),
  taking({ $ref: '#/$defs/a~1b%20c' }, { $defs: { 'a/b c': {} } }),
  taking({ $ref: '#/anyOf/0' }, { anyOf: [{}] }),
  taking({ $ref: '#leaf' }, { $defs: { b: { $anchor: 'leaf' } } }),
  taking({ $ref: 'b.json' }, { $defs: { b: { $id: 'b.json', $ref: '#/$defs/c', $defs: { c: {} } } } }),
  taking({ $ref: '#/$defs/b' }, { $id: 'urn:example:a', $defs: { b: {} } }),
  taking({ $ref: 'https://json-schema.org/draft/2020-12/schema' }),
  taking({ default: { $ref: '#/none', type: 'int' }, enum: [{ pattern: '[' }], 'x-own': { type: 1 } }),
  taking(object({ $ref: {}, type: {}, pattern: {}, required: {} })),
  taking({ pattern: '^\\p{L}+$', format: 'our-own', nullable: true }),
])('passes %j', async (more) => {
  expect(await linesOf(more)).toEqual([]);
});

test.each(['(?i)^[a-z]{3}$', '(?P<year>\\d+)', '^a++$', '(?>a)b', '(?#note)a', '[\\x{41}-\\x{5A}]'])(
  'the pattern %s, in the syntax of the server’s language, is only info in an input schema',
  async (pattern) =>
    expect(await linesOf(taking({ pattern }))).toEqual([expect.stringMatching(/^info.*does not compile/)]),
);

test('only advises where nothing is proved', async () => {
  expect([
    ...(await linesOf(taking({ pattern: '^a\\_b$' }))),
    ...(await linesOf(
      taking({ exclusiveMinimum: true }, { $schema: 'http://json-schema.org/draft-04/schema#' }),
    )),
  ]).toEqual([expect.stringMatching(/^info.*u flag/), expect.stringMatching(/^info.*not checked/)]);
});

test('an output schema must be of an object only before 2026-07-28', async () => {
  const more = { outputSchema: { type: 'array' } };
  expect(await linesOf(more)).toEqual([]);
  expect(await linesOf(more, { eras: ['legacy'] })).toEqual([expect.stringContaining('before 2026-07-28')]);
});

test('reaches a fault 20,000 levels down, past a limit too large for a double', async () => {
  const deep = `${'{"not":'.repeat(20_000)}{"type":"int"}${'}'.repeat(20_000)}`;
  const json = `{"tools":[{"name":"t","inputSchema":{"type":"object","maximum":9223372036854775807,"not":${deep}}}]}`;
  const methods = { 'tools/list': () => new RawJson(json) };
  expect(await linesOn(RULE, {}, { methods, eras: ['legacy'] })).toEqual([expect.stringContaining('….not')]);
});
