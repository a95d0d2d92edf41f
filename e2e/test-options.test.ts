// The options of `mcp-lab test` and `check`, and the length of a diff.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { counter } from '../test-support/servers/counter.mjs';
import { host } from '../test-support/servers/host.mjs';
import { offering, tide, words } from '../test-support/servers/parts.mjs';
import { runCommand } from './support/processes.mjs';

async function testing(scenario, cases) {
  const served = await host({ tested: scenario });
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-test-'));
  onTestFinished(() => {
    served.close();
    rmSync(folder, { recursive: true });
  });
  const path = join(folder, 'cases.json');
  writeFileSync(path, JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases }));
  return { path, run: (...args) => runCommand(['test', path, served.urlOf('tested'), ...args]) };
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
  const { path, run } = await testing({ methods }, [
    { name: 'Refuses', tool: 'tide', expect: { error: -32602 } },
  ]);
  const report = join(dirname(path), 'reports', 'mcp', 'cases.xml');
  const { code, stdout } = await run('--update', '--junit', report);
  expect([code, stdout]).toEqual([1, expect.stringContaining('--update cannot accept 1 failure')]);
  expect(readFileSync(report, 'utf8')).toContain('failures="1"');
});

test('a file in the place of the address is told its option, and an option after -- is noted', async () => {
  const { code, stderr } = await runCommand([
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
