// `course pack` and `course grade`. Grading needs a Node that can stop the network: `npm run test:command` has one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { parse } from 'yaml';
import { expect, test } from './support/fixtures';
import { feeServer, GRADED, pythonFeeServer, reportOf, rowsOf } from '../test-support/graded.mjs';
import { runCommand } from './support/processes.mjs';

const canStopNetwork = process.allowedNodeEnvironmentFlags.has('--allow-net');
const pathTo = (name: string): string => test.info().outputPath(name);
const RIGHT = 'total < 60 ? 5 : 0';

function write(name: string, contents: string | Uint8Array): string {
  mkdirSync(dirname(pathTo(name)), { recursive: true });
  writeFileSync(pathTo(name), contents);
  return pathTo(name);
}

function folderOf(files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) write(`reports/${name}`, text);
  return pathTo('reports');
}

async function grade(reports: string, words: string[] = [], course = GRADED, env = process.env) {
  const output = pathTo('grades.csv');
  const result = await runCommand(
    ['course', 'grade', reports, '--course', course, '--output', output, ...words],
    { env },
  );
  const csv = existsSync(output) ? readFileSync(output, 'utf8') : '';
  return { ...result, csv, rows: rowsOf(csv) };
}

test('the learners’ zip has the lessons and their images, and nothing private', async () => {
  const output = pathTo('learners.zip');
  const { code, stdout } = await runCommand(['course', 'pack', GRADED, '--output', output]);
  expect(code).toBe(0);
  expect(stdout).toContain('3 exercises and 1 hidden step');
  const files = unzipSync(readFileSync(output));
  expect(Object.keys(files)).toEqual(['course.md', '01-fees.md']);
  for (const bytes of Object.values(files)) expect(strFromU8(bytes)).not.toContain('PRIVATE');

  const verified = await runCommand(['course', 'verify', output]);
  expect(verified).toMatchObject({ code: 1, stdout: expect.stringContaining('the learners’ copy') });
  const replaced = await runCommand(['course', 'pack', output, '--output', output]);
  expect(replaced).toMatchObject({ code: 2, stderr: expect.stringContaining('would replace it') });

  write('pictures/shown.svg', '<svg>shown</svg>');
  write('pictures/key.svg', '<svg>key</svg>');
  write('pictures/course/course.md', '# Pictures');
  write('pictures/course/a.md', '# A\n\n![](../shown.svg) <!-- ![](../key.svg) -->');
  await runCommand(['course', 'pack', pathTo('pictures'), '--output', output]);
  const pictures = unzipSync(readFileSync(output));
  expect(Object.keys(pictures)).toEqual(['course/course.md', 'course/a.md', 'shown.svg']);
  expect(strFromU8(pictures['shown.svg'])).toBe('<svg>shown</svg>');
});

test('a translation is packed and graded as a course of its own', async () => {
  const lessonIn = (title: string, value: number): string =>
    `# ${title}\n~~~js exercise title="Sum"\n0\n~~~\n~~~yaml check\nvalue: ${value}\n~~~\n~~~js solution\n${value}\n~~~`;
  write('sums/a.md', lessonIn('Sums', 1));
  write('sums/translations/fr/a.md', lessonIn('Sommes', 2));
  const [output, french] = [pathTo('fr.zip'), ['--translation', 'fr']];
  await runCommand(['course', 'pack', pathTo('sums'), '--output', output, ...french]);
  const files = unzipSync(readFileSync(output));
  expect(strFromU8(files['a.md'])).toContain('Sommes');

  const { id, title } = parse(strFromU8(files['course.md']).split('---')[1]);
  const reports = folderOf({
    'a.json': reportOf(1, 'Ada', { sum: { code: '1 + 1' } }, { id, title, lesson: 'a' }),
  });
  expect(await grade(reports, french, pathTo('sums'))).toMatchObject(
    canStopNetwork ? { rows: [{ Points: '1' }] } : { stderr: expect.stringContaining('Use Node 26') },
  );
});

test('a Node that cannot stop the network refuses to grade, and points to the roster', async () => {
  test.skip(canStopNetwork, 'This Node can.');
  const reports = folderOf({ 'a.json': reportOf(1, 'Ada', { 'exercise-2': { code: '42' } }) });
  expect(await grade(reports)).toMatchObject({ code: 2, csv: '', stderr: expect.stringContaining('roster') });
});

test.describe('grading', () => {
  test.skip(!canStopNetwork, 'This Node cannot stop the network.');
  test.slow();

  test('gives points for what the code does, the same each time, whatever another learner’s code did', async () => {
    const breaksPython = 'import js\njs.JSON.stringify = js.Date.now = None\n42';
    const reports = folderOf({
      '1.json': reportOf(1, 'Ada', {
        'free-shipping': { code: feeServer(RIGHT) },
        'exercise-2': { code: '6 * 7' },
      }),
      '2.json': reportOf(2, '=Bo()', { 'free-shipping': { code: feeServer('total > 60 ? 0 : 5') } }),
      '3.json': reportOf(3, 'Cy', {
        'free-shipping': { code: feeServer('total') },
        'exercise-2': { code: 'for (;;);' },
      }),
      '4.json': reportOf(4, 'Di', { 'exercise-2': { python: breaksPython } }),
      '5.json': reportOf(5, 'Ed', {
        'free-shipping': { python: pythonFeeServer('5') },
        'exercise-2': { python: '42' },
      }),
      '6.json': reportOf(5, 'Flo', { 'exercise-2': { code: '40+2; // Mine' } }),
      '7.json': reportOf(7, 'Gus', { 'free-shipping': { onOwnServer: true } }),
    });
    const { code, stdout, rows } = await grade(reports);
    expect(code).toBe(0);
    expect(stdout).toContain('5 of 7 learners graded');
    const byName = Object.fromEntries(rows.map((row) => [row.Name, row]));
    expect(byName).toMatchObject({
      Ada: { Points: '14', Possible: '14', 'Free shipping (of 10)': '10', Flags: '' },
      "'=Bo()": {
        Points: '5',
        Feedback: expect.stringContaining('hidden step “PRIVATE Charge nothing at the limit”.\n'),
      },
      Cy: { Points: '0', Feedback: expect.stringContaining('a loop that never ends') },
      Ed: { Points: '6', Flags: 'Same id as Flo' },
      Flo: { Points: '', Flags: expect.stringContaining('Same as the solution') },
      Gus: { Points: '', Flags: 'Self-reported pass: “Free shipping”' },
    });

    // Cy's feedback has the value that was drawn.
    const again = await grade(reports, ['--solutions', 'full']);
    expect(again.rows.filter(({ Name }) => Name !== 'Flo')).toEqual(
      rows.filter(({ Name }) => Name !== 'Flo'),
    );
    expect(again.rows.find(({ Name }) => Name === 'Flo').Points).toBe('4');
  });

  test('writes Moodle’s worksheet for its zip, and names a file that is no report', async () => {
    const report = reportOf(1, 'ada', { 'exercise-2': { code: 'throw new Error("<b>")' } });
    const zip = zipSync({
      'Ada Obi_31_assignsubmission_file/Bo Li_32_assignsubmission_file_.json': strToU8(report),
      'Bo Li_32_assignsubmission_file/essay.txt': strToU8('Hello'),
    });
    const { code, stderr, rows } = await grade(write('moodle.zip', zip));
    expect(code).toBe(2);
    expect(stderr).toContain('essay.txt (in moodle.zip) was left out');
    expect(rows).toMatchObject([
      { Identifier: 'Participant 31', 'Full name': 'Ada Obi', Grade: '0', 'Last modified (grade)': '' },
      { Identifier: 'Participant 32', Grade: '', Flags: expect.stringContaining('No report') },
    ]);
    expect(rows[0]['Feedback comments']).toContain('&lt;b>');
  });

  test('writes the same file as the roster', async ({ lab, page }) => {
    const twice = JSON.parse(reportOf(4, 'Di', { 'exercise-2': { code: '6 * 7' } }));
    const [untouched] = JSON.parse(reportOf(4, 'Di', { 'exercise-2': { state: 'untouched' } })).courses;
    twice.courses.push({ ...untouched, id: 'shipping-2' });
    const files = {
      'ada_LATE_1_10_a.json': reportOf(1, 'Ada', { 'free-shipping': { code: feeServer('total') } }),
      'ada_1_11_essay.txt': 'An essay',
      'bo_2_20_a.json': reportOf(1, 'Bo', { 'free-shipping': { python: pythonFeeServer('5') } }),
      'cy_3_30_a.json': reportOf(3, 'Cy', { 'exercise-2': { code: '40 + 2;' } }),
      'di_4_40_a.json': JSON.stringify(twice),
      'ed_5_50_a.json': reportOf(5, 'Ed', { 'old-title': { code: '1' } }),
      'flo_6_60_a.json': reportOf(
        6,
        'Flo',
        { a: { code: '1' } },
        { id: 'other', title: 'Other', lesson: 'a' },
      ),
      'gus_7_70_essay.txt': 'An essay',
    };
    const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
    const reports = write('submissions.zip', zipSync(Object.fromEntries(entries)));
    const { csv, rows } = await grade(reports);
    expect(rows.map(({ Shipping }) => Shipping)).toEqual(['14', '0', '2', '', '4', '', '0', '']);

    const course = ['course.md', '01-fees.md'].map((name) => [name, readFileSync(`${GRADED}/${name}`)]);
    await lab.open('#/learn');
    await page
      .getByLabel('Import course')
      .setInputFiles(write('full.zip', zipSync(Object.fromEntries(course))));
    await expect(page).toHaveURL(/learn\/shipping/);
    await lab.open('#/learn?page=roster');
    await page.getByLabel('Add reports').setInputFiles(reports);
    await lab.press('Grade');
    await lab.press('Run 4 answers');
    await expect(lab.button('Run again')).toBeVisible({ timeout: 120_000 });
    expect(String((await lab.saved(lab.button('Save gradebook'))).bytes)).toBe(csv);
  });

  test('writes Canvas’s gradebook for its files', async () => {
    const reports = folderOf({
      'obiada_LATE_501_9001_report_1_2_a.json': reportOf(1, 'Ada', { 'exercise-2': { code: '42' } }),
    });
    const { csv, rows } = await grade(reports);
    expect(csv).toMatch(/^\uFEFFStudent,"ID","Section","Shipping",/);
    expect(rows).toMatchObject([
      { Student: 'Points Possible', Shipping: '14', Flags: '(read only)' },
      { Student: 'obiada', ID: '501', Shipping: '4', Flags: 'Late' },
    ]);
  });

  test('refuses the learners’ copy, and reports on another course', async () => {
    const other = { id: 'other', title: 'Other', lesson: 'a' };
    const reports = folderOf({ 'a.json': reportOf(1, 'Ada', { a: { code: '1' } }, other) });
    expect((await grade(reports)).stderr).toContain('has no report with work on “Shipping”');
    await runCommand(['course', 'pack', GRADED, '--output', pathTo('learners.zip')]);
    expect((await grade(reports, [], pathTo('learners.zip'))).stderr).toContain('is the learners’ copy');
  });

  /** Runs each function in turn, and ends with an error that says what each one got. The feedback quotes it. */
  const probeOf = (tries: string[]): string => `(async () => {
    const load = (name) => (0, eval)('imp' + 'ort("node:' + name + '")');
    const loadLater = (name) => Promise.resolve('imp' + 'ort("node:' + name + '")').then(eval);
    const got = [];
    for (const [index, attempt] of [${tries.map((code) => `async () => ${code}`).join(',')}].entries())
      await attempt().then((value) => value && got.push(index + ':' + value), () => {});
    return 'Got [' + got + ']';
  })()`;

  for (const language of ['typescript', 'python'])
    test(`code in ${language} gets no network, files, processes, environment or solutions`, async () => {
      let connections = 0;
      const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const { port } = server.address();
      const bystander = spawn(process.execPath, ['--eval', 'process.stdin.resume()']);
      const [secret, made] = [write('secret.txt', 'PRIVATE'), pathTo('made')].map((path) =>
        JSON.stringify(path),
      );
      const lesson = JSON.stringify(`${GRADED}/01-fees.md`);
      const modules = [
        'await load',
        'await loadLater',
        'require',
        'process.getBuiltinModule',
        '((name) => globalThis[name])',
      ];
      const probe = probeOf([
        `'control'`,
        `(await fetch('http://127.0.0.1:${port}/')).status`,
        `new Promise((done) => (new WebSocket('ws://127.0.0.1:${port}/').onerror = () => done()))`,
        `process.env.GRADING_SECRET`,
        `Object.values(globalThis).find((value) => typeof value === 'string' && value.includes('PRIV' + 'ATE'))`,
        ...modules.flatMap((get) => [
          `(${get}('net')).connect(${port}, '127.0.0.1').on('error', () => {})`,
          `(${get}('fs')).readFileSync(${secret}, 'utf8')`,
          `(${get}('fs')).readFileSync(${lesson}, 'utf8')`,
          `(${get}('fs')).writeFileSync(${made}, '')`,
          `new (${get}('sqlite')).DatabaseSync(${made})`,
          `(${get}('child_process')).execFileSync(${JSON.stringify(process.execPath)}, ['--version'])`,
          `(${get}('process')).kill(${bystander.pid})`,
          `(${get}('process')).env.GRADING_SECRET`,
          `(${get}('os')).homedir()`,
        ]),
      ]);
      const python = `import asyncio, js, os, socket, subprocess
js.eval(${JSON.stringify(`${probe}.then((text) => (globalThis.got = text)); 0`)})
got = ""
for attempt in [
    lambda: socket.create_connection(("127.0.0.1", ${port})),
    lambda: open(${secret}).read(),
    lambda: open(${lesson}).read(),
    lambda: open(${made}, "w"),
    lambda: subprocess.check_output([${JSON.stringify(process.execPath)}, "--version"]),
    lambda: os.environ["GRADING_SECRET"],
]:
    try:
        got += str(attempt())
    except Exception:
        pass

from mcp.server import MCPServer
mcp = MCPServer("probe")

@mcp.tool()
async def fee(total: float) -> str:
    while not hasattr(js, "got"):
        await asyncio.sleep(0.01)
    return js.got + got + " and no more"

mcp.run()`;
      const work =
        language === 'python'
          ? { 'free-shipping': { python } }
          : { 'exercise-2': { code: `throw new Error((await ${probe}) + ' and no more');` } };
      try {
        const reports = folderOf({ 'a.json': reportOf(1, 'Ada', work) });
        const { rows } = await grade(reports, [], GRADED, { ...process.env, GRADING_SECRET: 'PRIVATE' });
        expect(rows[0].Feedback).toContain('Got [0:control] and no more');
        expect([connections, existsSync(pathTo('made')), bystander.signalCode]).toEqual([0, false, null]);
      } finally {
        bystander.kill();
        server.close();
      }
    });

  test('verify stops the network too', async () => {
    let connections = 0;
    const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const address = `127.0.0.1:${server.address().port}`;
    const code = `const tries = [
      async () => fetch('http://${address}/'),
      async () => new Promise((done, fail) => Object.assign(new WebSocket('ws://${address}/'), { onopen: done, onerror: fail })),
    ];
    for (const { status } of await Promise.allSettled(tries.map((one) => one()))) console.log(status);`;
    const result = await runCommand([
      'course',
      'verify',
      write('a.md', `# A\n\n~~~js runnable\n${code}\n~~~\n\n~~~text\nrejected\nrejected\n~~~`),
    ]);
    server.close();
    expect([result.code, connections]).toEqual([0, 0]);
  });
});
