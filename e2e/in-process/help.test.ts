import { expect, test } from 'vitest';
import { runInProcess } from './support';

test('each command is in a group of --help, and has an example of its own', async () => {
  const helpOf = async (...path) => (await runInProcess([...path, '--help'])).stdout;
  const commandsIn = (help) =>
    [...help.split(/\nOptions:/)[1].matchAll(/^ {2}(?!help)([a-z]+) {2}/gm)].map(([, name]) => name);
  const top = await helpOf();
  expect(top).not.toContain('Commands:');
  const paths = [
    ...commandsIn(top).map((name) => [name]),
    ...commandsIn(await helpOf('course')).map((name) => ['course', name]),
  ];
  expect(paths.length).toBeGreaterThan(12);
  for (const path of paths) {
    const examples = (await helpOf(...path)).split(/^Examples?:$/m)[1];
    expect(examples).toContain(`mcp-lab ${path.join(' ')} `);
    const runnable = /mcp-lab (.*builtin:helpdesk.*)/.exec(examples)?.[1];
    if (runnable) expect((await runInProcess(runnable.split(' '))).code, runnable).toBeLessThan(2);
  }
});
