import { expect, test } from 'vitest';
import { loggedExceptionIn, wrappedExceptionIn } from './traceback';

const PLAIN = `Tool 'find' raised an unexpected exception
Traceback (most recent call last):
  File "/venv/lib/python3.12/site-packages/mcp/base.py", line 200, in run
    result = await call()
  File "/home/ada/my shop/server.py", line 5, in find
    return json.loads(text)
  File "/usr/lib/python3.12/json/decoder.py", line 353, in raw_decode
json.decoder.JSONDecodeError: Expecting value

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "/venv/lib/python3.12/site-packages/mcp/base.py", line 247, in run
mcp.server.mcpserver.exceptions.UnexpectedToolError: Error executing tool find
Processing the next request`;

const RICH = `[01/02/27 11:00:00] ERROR    Completion raised            server.py:849
                             Traceback (most recent call last):
                               File
                             "/home/ada/shop/ser
                             ver.py", line 12, in suggest
                             ValueError: A message that is
                             wrapped
                    INFO     Processing the next request`;

test.each([
  [PLAIN, { message: 'JSONDecodeError: Expecting value', line: 5 }],
  [PLAIN.replaceAll('\n\n', '\n'), { message: 'JSONDecodeError: Expecting value', line: 5 }],
  [RICH, { message: 'ValueError: A message that is wrapped', line: 12 }],
  ['KeyError: a line that is no traceback', undefined],
  ['Traceback (most recent call last):\n  File "server.py", line 1', undefined],
])('finds the server’s own exception and line: %#', (log, exception) => {
  expect(loggedExceptionIn(log.split('\n'))).toEqual(exception);
});

test('a wrapper stands for its exception only while it is the last line', () => {
  const lines = PLAIN.split('\n');
  expect(wrappedExceptionIn(lines.slice(0, -1))).toEqual({
    message: 'JSONDecodeError: Expecting value',
    line: 5,
  });
  expect(wrappedExceptionIn(lines)).toBeUndefined();
  expect(wrappedExceptionIn([])).toBeUndefined();
});
