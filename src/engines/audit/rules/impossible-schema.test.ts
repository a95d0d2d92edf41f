import { expect, test } from 'vitest';
import { object, tool } from '#test-support/servers/definitions.mjs';
import { linesOn } from '#test-support/audited';

const taking = (name, a, more) => tool(name, { inputSchema: object({ a }, more) });
const crossed = { type: 'integer', minimum: 5, maximum: 1 };

test('is an error where no call is valid, and a warning where only a part cannot be given', async () => {
  const tools = [
    taking('misspelt', {}, { required: ['b'], additionalProperties: false }),
    taking('needed', crossed, { required: ['a'] }),
    tool('output', { outputSchema: object({ a: { enum: [] } }, { required: ['a'] }) }),
    taking('optional', { type: 'string', minLength: 2, maxLength: 1 }),
    taking('nullable', { anyOf: [crossed, { type: 'null' }] }, { required: ['a'] }),
    taking('open', { type: 'number', exclusiveMinimum: 1, maximum: 1 }),
    tool('named', { inputSchema: object({ not: crossed }) }),
  ];
  expect(await linesOn('impossible-schema', { tools })).toEqual(
    [
      'error misspelt: No object can meet inputSchema: “b” is required',
      'error needed: .*properties.a: minimum is 5 and maximum is 1. No call',
      'error output: .*enum is empty. No result',
      'warning optional: No string',
      'warning nullable: No number',
      'warning open',
      'warning named',
    ].map((source) => expect.stringMatching(`^${source}`)),
  );
});

test('passes what some value meets, and a contradiction that is meant', async () => {
  const tools = [
    taking('one', { type: 'integer', minimum: 1, maximum: 1 }),
    taking('unlisted', {}, { required: ['b'] }),
    taking('pattern', {}, { required: ['b'], additionalProperties: false, patternProperties: { '^b': {} } }),
    taking('other-type', { type: 'string', minimum: 5, maximum: 1 }),
    taking('negated', { not: crossed }),
    taking('data', { default: crossed }),
  ];
  expect(await linesOn('impossible-schema', { tools })).toEqual([]);
});
