import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { auditCalling, reader, refuse, say, TEXT } from '#test-support/called';

const saying = (text, more) => reader({ text: TEXT }, () => refuse(text), more);
const throwing = (error) =>
  reader({}, () => {
    throw error;
  });

test.each([
  "Cannot read properties of undefined (reading 'id')",
  'MCP error -32603: rows.map is not a function',
  "Error executing tool t: 'NoneType' object is not iterable",
  "Error executing tool t: 'colour'",
  "Error calling tool 't': list index out of range",
  'Error executing tool t',
  'Invalid time value',
  'Failed\n    at load (/srv/app.js:3:9)',
  'Traceback (most recent call last):\n  File "a.py", line 1\nOSError: no disk',
  'Output validation error: Invalid structured content for tool t',
])('finds %j', async (text) => {
  expect((await auditCalling({ t: saying(text) })).of('call-crashes')).toMatchObject([
    { tool: 't', severity: 'error' },
  ]);
});

test.each([
  'Error executing tool t: No issue 7',
  "Error executing tool t: 'No such coupon. Ask the shop for one.'",
  'The colour is not defined for this model.',
  'That is not a function of this calculator.',
  "ENOENT: no such file or directory, open '/srv/a'",
  "Error executing tool t: [Errno 2] No such file or directory: 'a'",
  'Error executing tool t: 1 validation error for tArguments',
  'near "x": syntax error',
])('passes the refusal %j', async (text) => {
  const { of, skipped } = await auditCalling({ t: saying(text) });
  expect(of('call-crashes')).toEqual([]);
  expect(skipped).toContainEqual({ what: 'tool t', reason: expect.stringContaining(text) });
});

test('an internal error counts unless it has the author’s own words', async () => {
  const { of } = await auditCalling({
    bare: throwing(new RpcError(-32603, 'Internal error')),
    worded: throwing(new Error('The shop is closed.')),
  });
  expect(of('call-crashes').map(({ tool }) => tool)).toEqual(['bare']);
});

test('a tool that runs its input is not blamed for that input', async () => {
  const parse = ({ text }) => (text.includes("'") ? refuse('near "Brien": syntax error') : say('No rows.'));
  const { of } = await auditCalling({
    search: reader({ text: TEXT }, parse),
    run_sql: reader({ text: TEXT }, parse),
    run_python: saying("NameError: name 'x' is not defined"),
  });
  expect(of('call-crashes')).toMatchObject([
    { tool: 'search', severity: 'error' },
    { tool: 'run_python', severity: 'info' },
  ]);
});

test('gives the smallest arguments that show the crash', async () => {
  const parameters = { 'a?': TEXT, 'b?': TEXT, 'c?': TEXT, 'd?': TEXT };
  const t = reader(parameters, ({ a, c }) => (a && c ? refuse('x is not a function') : say('Fine.')));
  const [{ args }, ...others] = (await auditCalling({ t })).of('call-crashes');
  expect([Object.keys(args), others]).toEqual([['a', 'c'], []]);
});
