// `check --call all` on three servers with planted bugs, and on the official memory and filesystem servers.
import { randomUUID } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transform } from 'sucrase';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { freePort, runCommand, startProgram } from '../support/processes.mjs';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-lab-real-')));
afterAll(() => rmSync(folder, { recursive: true }));
const token = randomUUID();
const bare = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, TRACKER_TOKEN: token };

// Node 20 runs no TypeScript.
const { code } = transform(readFileSync(pathOf('e2e/real/hotel.ts'), 'utf8'), { transforms: ['typescript'] });
writeFileSync(join(folder, 'hotel.mjs'), code);
symlinkSync(pathOf('node_modules'), join(folder, 'node_modules'), 'junction');

async function check(target, env) {
  const { stdout, stderr } = await runCommand(['check', '--call', 'all', '--json', ...target], { env });
  expect(stdout, stderr).not.toBe('');
  const report = JSON.parse(stdout);
  const lines = report.findings.map(
    ({ severity, rule, tool, resource, prompt, message, arguments: args = {} }) =>
      [severity, rule, tool ?? resource ?? prompt ?? 'server', JSON.stringify(args), message].join(' '),
  );
  return { ...report, lines, proved: lines.filter((line) => !line.startsWith('info')) };
}

const overStdio = (command, BUGS) => check(['-e', `BUGS=${BUGS}`, '--', ...command], bare);

async function overHttp([program, ...args], BUGS) {
  const port = await freePort();
  const env = { ...bare, BUGS };
  const { stop } = await startProgram(program, [...args, String(port)], /(running|Listening) on/, { env });
  onTestFinished(stop);
  return check([`http://127.0.0.1:${port}/mcp`, '-H', `Authorization: Bearer ${token}`], bare);
}

const foundIn = ({ lines }, bugs) =>
  Object.keys(bugs).filter((name) => lines.some((line) => bugs[name].test(line)));

/** `missed` are the planted bugs that the audit does not find. `real` are the findings that hold with none planted. */
const SERVERS = [
  {
    name: 'tracker.py',
    command: [process.env.PYTHON ?? 'python3', pathOf('e2e/real/tracker.py')],
    planted: {
      B1: /^error call-crashes create_issue {"title":"\w*"} .*NoneType/,
      B2: /^error call-crashes search_issues {"status":null}/,
      B3: /^error invalid-answer stats .*open should be of type integer/,
      B4: /^info large-answer export_issues/,
      B5: /^info path-traversal download_attachment/,
      B6: /^info read-only-changes get_issue .*views/,
      B7: /^error (invalid-answer search_issues|stray-output) .*searching/,
      B8: /^(error|warning) foreign-origin/,
      B9: /^error session-lost/,
      B10: /^error sign-in-discovery .*(authorization_servers|\/api)/,
      B11: /^error calls-hang reindex/,
      B12: /^error (call-crashes sync_upstream .*traceback|invalid-answer sync_upstream .*token)/,
    },
    // Over HTTP, printing is harmless.
    missed: { HTTP: ['B7'], stdio: ['B8', 'B9', 'B10'] },
    // A fourth is missed: add_comment takes an issue that does not exist, and the audit makes up no id for it.
    real: {
      apostrophe: /^error call-crashes search_issues {"query":".*O'Brien.*syntax error/,
      zone: /^error invalid-answer add_comment .*date-time/,
      repr: /^warning wrong-mime-type tracker:\/\/summary/,
      marker: /^warning marker-breakout release_notes/,
    },
    // It names itself as the issuer, and has no issuer's metadata. B10 fails a step earlier.
    hidden: { HTTP: { issuer: /^error sign-in-discovery .*The issuer \S+ has no metadata/ } },
  },
  {
    name: 'hotel.ts',
    command: [process.execPath, join(folder, 'hotel.mjs')],
    planted: {
      H1: /^error call-crashes list_rooms {"limit":0}/,
      H2: /^error call-crashes book_room .*"phone":null/,
      H3: /^error call-crashes door_code .*東京/,
      H4: /^error call-crashes find_guests .*regular expression/,
      H5: /^error call-crashes send_reminder {"channel":"letter"} .*process ended/,
      H6: /^error calls-hang charge_card/,
      H7: /^(?!error calls-hang)\S+ (?!missing-description)\S+ charge_card/,
      H8: /^warning wrong-mime-type floor_plan/,
      H9: /^error call-crashes quote .*"guests":0.*Output validation/,
      H10: /^error (invalid-answer quote|stray-output) .*quoting/,
      H11: / quote .*"guests":3/,
      H12: /^warning wrong-mime-type hotel:\/\/rates/,
    },
    // H7 and H11 are wrong sums, which only a case can tell. H5 ends an HTTP server, and has a test of its own.
    missed: { HTTP: ['H5', 'H7', 'H10', 'H11'], stdio: ['H7', 'H11'] },
    bugs: { HTTP: '1,2,3,4,6,7,8,9,10,11,12' },
  },
  {
    name: 'kitchen.py',
    command: [process.env.PYTHON_2 ?? 'python3', pathOf('e2e/real/kitchen.py')],
    planted: {
      K1: /^error call-crashes heaviest_ingredient/,
      K2: /^error call-crashes add_recipe {"title":"","ingredients":\[\]}/,
      K3: /^error call-crashes per_serving .*"servings":0/,
      K4: / convert .*"kg"/,
      K5: /^error call-crashes convert .*"cup"/,
      K6: /^error call-crashes use_by/,
      K7: /^info path-traversal read_card/,
      K8: /^info read-only-changes tip_of_the_day/,
      K9: /^warning wrong-mime-type photo/,
      K10: /^info large-answer nutrition_table/,
      K11: /^warning wrong-mime-type kitchen:/,
    },
    // K4 is a wrong factor.
    missed: { HTTP: ['K4'], stdio: ['K4'] },
  },
];

describe.each(SERVERS)('$name', ({ command, planted, missed, bugs = {}, real = {}, hidden = {} }) => {
  describe.each([
    ['HTTP', overHttp],
    ['stdio', overStdio],
  ])('over %s', (transport, checkWith) => {
    const unexplained = ({ proved }, known) =>
      proved.filter((line) => !Object.values(known).some((bug) => bug.test(line)));

    test('the planted bugs are reported', async () => {
      const report = await checkWith(command, bugs[transport] ?? 'all');
      const expected = Object.keys(planted).filter((name) => !missed[transport].includes(name));
      expect(foundIn(report, planted), report.lines.join('\n')).toEqual(expected);
      expect(foundIn(report, real)).toEqual(Object.keys(real));
      expect(unexplained(report, { ...planted, ...real })).toEqual([]);
      expect(report.incomplete).toBeUndefined();
    });

    test('with none planted, only real ones are', async () => {
      const report = await checkWith(command, 'none');
      expect(foundIn(report, planted)).toEqual([]);
      const left = { ...real, ...hidden[transport] };
      expect(foundIn(report, left)).toEqual(Object.keys(left));
      expect(unexplained(report, left)).toEqual([]);
      expect(report.calledTools.toSorted()).toEqual(report.checkedTools.toSorted());
    });
  });
});

test('an HTTP server that ends is reported, with the tools that are left', async () => {
  const [, { command, planted }] = SERVERS;
  const report = await overHttp(command, '5');
  expect(report.proved).toEqual([expect.stringMatching(planted.H5)]);
  expect(report.incomplete).toContain('cannot start it again');
  expect(report.skipped.map(({ what }) => what)).toContain('tool charge_card');
});

const official = (name) => [
  process.execPath,
  pathOf(`e2e/real/node_modules/@modelcontextprotocol/${name}/dist/index.js`),
];

test('the memory server gets no error, and keeps its earlier data', async () => {
  const file = join(folder, 'memory.jsonl');
  const earlier = [
    { type: 'entity', name: 'Fern', entityType: 'plant', observations: ['Likes shade'] },
    { type: 'entity', name: 'a', entityType: 'pot', observations: [] },
    { type: 'relation', from: 'Fern', to: 'a', relationType: 'grows in' },
  ].map((one) => JSON.stringify(one));
  writeFileSync(file, earlier.join('\n'));
  const report = await check(['-e', `MEMORY_FILE_PATH=${file}`, '--', ...official('server-memory')], bare);
  expect(report.proved).toEqual([]);
  expect(report.calledTools.toSorted()).toEqual(report.checkedTools.toSorted());
  expect(readFileSync(file, 'utf8').split('\n')).toEqual(expect.arrayContaining(earlier));
});

test('the filesystem server gets no error, and keeps its earlier files', async () => {
  const served = join(folder, 'served');
  mkdirSync(served);
  for (const name of ['a', 'note.txt']) writeFileSync(join(served, name), 'Water the plants.');
  const report = await check(['--', ...official('server-filesystem'), served], bare);
  expect(report.proved).toEqual([]);
  expect(report.lines.filter((line) => line.includes('path-traversal'))).toEqual([]);
  expect(report.calledTools.toSorted()).toEqual(report.checkedTools.toSorted());
  for (const name of ['a', 'note.txt'])
    expect(readFileSync(join(served, name), 'utf8')).toBe('Water the plants.');
});
