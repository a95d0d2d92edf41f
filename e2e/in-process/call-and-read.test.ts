import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { BYTES, counter } from '../../test-support/servers/counter.mjs';
import { pathTo, runInProcess, serve } from './support';

const outcome = (code, stdout, stderr = /^$/) => ({ code, stdout, stderr: expect.stringMatching(stderr) });

test('call: types from the schema, progress, isError and a misspelt name', async () => {
  const { url, received } = await serve(counter());
  const call = (...words) => runInProcess(['call', url, ...words]);
  expect((await runInProcess(['list', url])).stdout).toContain('add by:integer [note:string]');
  expect(await call('add', 'by=2', 'note=01234')).toMatchObject(outcome(0, '2'));
  expect(received('tools/call')[0].params.arguments).toEqual({ by: 2, note: '01234' });
  const exact = await call('stamp', '--args', '{"id": 12345678901234567890}', '--json');
  expect(JSON.parse(exact.stdout).structuredContent.serial).toBe(1);
  expect([exact.code, exact.stderr]).toEqual([1, expect.stringMatching(/outputSchema: time is required/)]);
  expect(received('tools/call')[1].raw).toContain('{"id":12345678901234567890}');
  expect(await call('slow')).toMatchObject(outcome(0, 'Done', /1 of 2, Half/));
  expect(await call('fail')).toMatchObject(outcome(1, 'Out of stock', /isError/));
  expect(await call('stmap')).toMatchObject(outcome(1, '', /Did you mean stamp\?/));
});

test('--output saves exact bytes, and a path that cannot be written stops the call', async () => {
  const { url, received } = await serve(counter());
  expect(await runInProcess(['call', url, 'draw', '-o', pathTo('no/a.png')])).toMatchObject(
    outcome(2, '', /no folder/),
  );
  expect(received('tools/call')).toEqual([]);
  await runInProcess(['call', url, 'draw', '-o', pathTo('a.png')]);
  await runInProcess(['read', url, 'https://files.test/a', '--output', pathTo('b')]);
  for (const name of ['a.png', 'a-2.png', 'b']) expect(await readFile(pathTo(name))).toEqual(BYTES);
});

test('read: a template, and a misspelt URI', async () => {
  const read = (...words) => runInProcess(['read', ...words]);
  expect(JSON.parse((await read('builtin:helpdesk', 'orders://{id}', 'id=A-1001')).stdout)).toMatchObject({
    item: 'Desk lamp',
  });
  expect(await read('builtin:helpdesk', 'notes://welcom')).toMatchObject(
    outcome(1, '', /Did you mean notes:\/\/welcome\?/),
  );
});
