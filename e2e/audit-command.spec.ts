// What `mcp-lab check` needs a process of its own for. e2e/in-process/check.test.ts has the rest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { withBuggyTool } from '../test-support/servers/audited.mjs';
import { serving, template } from '../test-support/servers/templates.mjs';
import { expect, test } from './support/fixtures';
import { COMMAND, runCommand } from './support/processes.mjs';

test('Ctrl+C ends a check that waits on the server, with no report', async ({ serve }) => {
  let isWaiting = false;
  const hangs = template([], () => new Promise(() => (isWaiting = true)));
  const { url } = await serve(serving({ hangs }));
  const child = spawn(process.execPath, [COMMAND, 'check', url, '--timeout', '3600']);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await expect.poll(() => isWaiting).toBe(true);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([2, null]);
  expect(output).toMatch(/The audit was interrupted, and has no report\.\n$/);
});

test('the command of a finding repeats its call in a shell, and holds no secret', async ({ serve }) => {
  const secret = 'Bearer q8Zr2LmX9vTb41KpWn7c';
  const { url, received } = await serve(withBuggyTool());
  const { stdout } = await runCommand([
    'check',
    url,
    '--call',
    'read-only',
    '-H',
    `Authorization: ${secret}`,
  ]);
  expect(stdout).toContain('1 tool called.');
  expect(stdout).not.toContain(secret.slice(7));
  const [, sent, line] = /Sent: (.*)\n\s*Repeat: mcp-lab (.*)/.exec(stdout);
  const before = received('tools/call').length;
  const shell = spawn('sh', ['-c', `"$0" "$1" ${line}`, process.execPath, COMMAND], {
    env: { ...process.env, AUTHORIZATION: secret },
  });
  expect(await once(shell, 'close')).toEqual([1, null]);
  expect(received('tools/call').slice(before)).toMatchObject([
    { params: { name: 'find', arguments: JSON.parse(sent) } },
  ]);
});
