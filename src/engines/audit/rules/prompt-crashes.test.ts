import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { SOUND, template } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';

const throwing = (names, error) =>
  template(names, () => {
    throw error;
  });

test('finds a crash with or without arguments, and passes a refusal', async () => {
  const templates = {
    SOUND,
    bare: throwing([], new TypeError('x is undefined')),
    filled: throwing(['a'], new TypeError('x is undefined')),
    python: throwing([], new RpcError(0, 'Error rendering prompt python: KeyError')),
    pythonRefuses: throwing(['a'], new RpcError(0, 'No such order')),
    refuses: throwing(['a'], new RpcError(-32602, 'No such order')),
  };
  expect(await flagged('prompt-crashes', templates)).toEqual(['bare', 'filled', 'python']);
});
