// The options of `mcp-lab test` and `check`, and the length of a diff.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { counter } from '../../test-support/servers/counter.mjs';
import { offering, tide, words } from '../../test-support/servers/parts.mjs';
import { pathTo, runInProcess, serve, write } from './support';

async function testing(scenario, cases) {
  const { url } = await serve(scenario);
  const path = write('cases.json', { format: 'mcp-lab-cases', version: 3, cases });
  return { path, run: (...args) => runInProcess(['test', path, url, ...args]) };
}

test('--grep with --update --mask records the chosen case and the one that it needs', async () => {
  const { path, run } = await testing(counter({ isSound: true }), [
    { name: 'Other', tool: 'fail', expect: [] },
    { name: 'Stamps', tool: 'stamp', save: { n: '/structuredContent/serial' }, expect: [] },
    { name: 'Adds', tool: 'add', arguments: { by: '{{n}}' }, match: {} },
  ]);
  const { code, stderr } = await run('--grep', 'adds', '--update', '--mask');
  expect([code, stderr]).toEqual([0, expect.stringContaining('tools will be called twice')]);
  const [other, stamps] = JSON.parse(readFileSync(path, 'utf8')).cases;
  expect(other.expect).toEqual([]);
  expect(stamps.expect.structuredContent).toMatchObject({ ok: true, serial: '{{*}}' });
  expect((await run('--grep', 'adds')).stdout).toContain('2 passed, 0 failed.');
  expect(await run('--grep', 'none')).toMatchObject({ code: 2, stderr: expect.stringContaining('No case') });
  expect(await run('--mask')).toMatchObject({ code: 2, stderr: expect.stringContaining('--update') });
});

test('an answer that grew by 45,000 lines gets a short diff', async () => {
  const rows = (length) => Array.from({ length }, (_, at) => `${at},changed,status`);
  const methods = offering(tide(), () => words(rows(45_000).join('\n')));
  const { run } = await testing({ methods }, [{ name: 'Rows', tool: 'tide', expect: [{ text: rows(20) }] }]);
  const { code, stdout } = await run();
  expect([code, stdout]).toEqual([1, expect.stringContaining('more lines')]);
  expect(stdout.split('\n').length).toBeLessThan(50);
});

test('--update says that it leaves an error that became a result, and --junit makes its folder', async () => {
  const methods = offering(tide(), () => words('High'));
  const { run } = await testing({ methods }, [{ name: 'Refuses', tool: 'tide', expect: { error: -32602 } }]);
  const report = pathTo('reports/mcp/cases.xml');
  const { code, stdout } = await run('--update', '--junit', report);
  expect([code, stdout]).toEqual([1, expect.stringContaining('--update cannot accept 1 failure')]);
  expect(readFileSync(report, 'utf8')).toContain('failures="1"');
});

test('a file in the place of the address is told its option, and an option after -- is noted', async () => {
  const { code, stderr } = await runInProcess([
    'check',
    'cases.json',
    '--',
    'node',
    'server.js',
    '--call',
    'all',
  ]);
  expect(code).toBe(2);
  expect(stderr).toContain('Did you mean --cases cases.json?');
  expect(stderr).toContain('The server gets --call');
});
