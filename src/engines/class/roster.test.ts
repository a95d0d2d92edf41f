import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readCourse } from '@/engines/course/read/read-course';
import { fingerprintsOf } from '@/engines/course/keep-work';
import { LIMITS } from '@/core/util/limits';
import { readReport } from './report-file';
import { writeCsv } from './csv';
import { buildRoster, keyOfReport, takeLatest } from './roster';
import { countOf, failingChecks, passesOf, rightAnswersOf } from './roster-totals';
import { openFiles } from './open-files';

const SAMPLE = readFileSync('e2e/stored/report-1.json', 'utf8');
const SUMS = readCourse({ 'sums.md': readFileSync('test-support/fixtures/sums.md', 'utf8') }, 'sums.md');

const reportOf = (digit, name, exercises = [], { hour = 10, id = 'sums', answers = [] } = {}) => ({
  learner: String(digit).repeat(32),
  name,
  savedAt: `2026-12-29T${hour}:00:00Z`,
  courses: [
    {
      id,
      title: 'Sums',
      exercises: exercises.map((one) => ({ lesson: 'sums', title: one.id, ...one })),
      answers,
    },
  ],
});
const rosterOf = (reports, others = {}) =>
  buildRoster({ reports, courses: [SUMS], merges: new Map(), rerunOf: () => undefined, ...others });
const rerunOf = (_, { code }) =>
  code === 'right' ? { isPass: true } : { isPass: false, missed: 'Found again' };
const onlyCell = ({ rows }) => [...rows[0].cells.values()][0];

test.each([
  [{ id: 'six', state: 'passed', code: 'right' }, 'claimed', 'confirmed'],
  [{ id: 'six', state: 'passed', code: 'wrong', passedCode: 'right' }, 'claimed', 'confirmed'],
  [{ id: 'six', state: 'passed', code: 'wrong' }, 'claimed', 'refuted'],
  [{ id: 'six', state: 'passed' }, 'claimed', 'refuted'],
  [{ id: 'six', state: 'passed', onOwnServer: true }, 'claimed', 'refuted'],
  [{ id: 'adder', state: 'passed', python: 'x' }, 'claimed', 'refuted'],
  [{ id: 'adder', state: 'passed', onOwnServer: true, python: 'x' }, 'self-reported', 'self-reported'],
  [{ id: 'adder', state: 'passed', onOwnServer: true, code: 'wrong' }, 'self-reported', 'self-reported'],
  [{ id: 'adder', state: 'passed', onOwnServer: true, code: 'right' }, 'self-reported', 'confirmed'],
  [{ id: 'adder', state: 'passed', language: 'python', python: 'right' }, 'self-reported', 'self-reported'],
  [{ id: 'unknown', state: 'passed', code: 'right' }, 'self-reported', 'self-reported'],
  [{ id: 'six', state: 'started', code: 'right' }, 'started', 'confirmed'],
  [{ id: 'six', state: 'started', code: 'wrong' }, 'started', 'failing'],
  [{ id: 'six', state: 'untouched' }, 'untouched', 'untouched'],
])('%j is %s, and %s once checked again', (work, before, after) => {
  const reports = [reportOf(1, 'A', [work])];
  expect(onlyCell(rosterOf(reports)).standing).toBe(before);
  expect(onlyCell(rosterOf(reports, { rerunOf })).standing).toBe(after);
});

const WORKSHOP = readCourse(
  { 'workshop.md': readFileSync('test-support/fixtures/workshop.md', 'utf8') },
  'workshop.md',
);

test.each([
  [{ id: 'weigh', state: 'passed', language: 'python', python: 'right', code: 'wrong' }, 'confirmed'],
  [{ id: 'weigh', state: 'passed', language: 'python', python: 'wrong', passedCode: 'right' }, 'confirmed'],
  [{ id: 'weigh', state: 'passed', language: 'python', python: 'wrong', code: 'right' }, 'refuted'],
  [{ id: 'weigh', state: 'started', language: 'python', python: 'wrong' }, 'failing'],
  [{ id: 'greet', state: 'passed', language: 'python' }, 'refuted'],
  [{ id: 'greet', state: 'passed', language: 'python', python: 'wrong', onOwnServer: true }, 'self-reported'],
  [{ id: 'greet', state: 'passed', python: 'right', onOwnServer: true }, 'self-reported'],
])('%j is %s once its Python is checked again', (work, standing) => {
  const reports = [reportOf(1, 'A', [{ lesson: 'workshop', ...work }], { id: 'workshop' })];
  const inPython = (exercise, program) =>
    program.language === 'python' ? rerunOf(exercise, program) : undefined;
  expect(onlyCell(rosterOf(reports, { courses: [WORKSHOP], rerunOf: inPython })).standing).toBe(standing);
});

test('a pass that nobody can run again is counted apart, in the CSV too', () => {
  const edited = reportOf(1, 'A', [
    { id: 'six', state: 'passed', code: 'right' },
    { id: 'adder', state: 'passed', onOwnServer: true },
    { id: 'invented', state: 'passed' },
    { id: 'exercise-1', state: 'passed', prints: [1, 2, 3] },
  ]);
  const roster = rosterOf([edited], { rerunOf });
  expect([passesOf(roster.rows[0]), countOf(roster.rows[0], 'self-reported')]).toEqual([1, 3]);
  const { data } = Papa.parse(writeCsv(roster, []).write([]), { header: true });
  expect(data[0]).toMatchObject({ Passed: '1', 'More, by the learner’s own word': '3' });
});

test('an untitled exercise is checked against its own check, wherever an update has put it', () => {
  const exercise = (n) =>
    `Make it.\n\n~~~js exercise\n${n < 3 ? 0 : ''}\n~~~\n\n~~~js solution\n${n}\n~~~\n\n~~~yaml check\nvalue: ${n}\n~~~\n\n`;
  const edition = (...numbers) =>
    readCourse({ 'sums.md': `# Sums\n\n${numbers.map(exercise).join('')}` }, 'sums.md');
  const { report } = readReport(readFileSync('e2e/stored/report-1-untitled.json', 'utf8'));
  expect(report.courses[0].exercises.map(({ prints }) => prints)).toEqual(
    edition(1, 2).lessons[0].blocks.map(fingerprintsOf),
  );
  const judge = ({ check }, { code }) => ({ isPass: String(check.value) === code });
  const standingsIn = (course) => {
    const { columns, rows } = rosterOf([report], { courses: [course], rerunOf: judge });
    return columns.map(({ key }) => rows[0].cells.get(key)?.standing ?? 'untouched');
  };
  expect(standingsIn(edition(1, 2))).toEqual(['confirmed', 'failing']);
  expect(standingsIn(edition(3, 2, 1))).toEqual(['untouched', 'failing', 'confirmed']);
  expect(standingsIn(edition(3, 2))).toEqual(['untouched', 'failing', 'self-reported']);
});

test('a lesson is found under the id that the first release gave it', () => {
  const text = readFileSync('test-support/fixtures/sums.md', 'utf8');
  const course = readCourse(
    { '1-intro/README.md': '# Intro\n\nHello.', '2-sums/README.md': text },
    'sums.zip',
  );
  const report = reportOf(1, 'A', [{ lesson: 'readme-2', id: 'six', state: 'passed', code: 'right' }]);
  expect(onlyCell(rosterOf([report], { courses: [course], rerunOf })).standing).toBe('confirmed');
});

const csvOf = (roster) =>
  Papa.parse(writeCsv(roster, []).write([]), { header: true, skipEmptyLines: true }).data;

test('the later report of a learner wins in either order', () => {
  const [early, late] = [reportOf(1, 'ada  l'), reportOf(1, 'Ada L', [], { hour: 11 })];
  expect([...takeLatest(new Map(), [early, late]).values()]).toEqual([late]);
  expect([...takeLatest(new Map(), [late, early]).values()]).toEqual([late]);
});

test('two learners with one id both stay, flagged, until they are merged', () => {
  const sharing = [reportOf(1, 'A', [{ id: 'six', state: 'passed' }]), reportOf(1, 'B', [], { hour: 11 })];
  const latest = takeLatest(new Map(), [...sharing, reportOf(2, 'C')]);
  const reports = [...latest.values()];
  expect(csvOf(rosterOf(reports)).map((line) => [line.Name, line.Passed, line['Same id as']])).toEqual([
    ['A', '1', 'B'],
    ['B', '0', 'A'],
    ['C', '0', ''],
  ]);
  const merges = new Map(sharing.map((report) => [keyOfReport(report), 'row']));
  expect(rosterOf(reports, { merges }).rows).toMatchObject([
    { name: 'B', sharesIdWith: [] },
    { name: 'C', sharesIdWith: [] },
  ]);
});

test('the sample with tries and hints gives each flag and each reason in the CSV', () => {
  const { report } = readReport(readFileSync('e2e/stored/report-2-effort.json', 'utf8'));
  const roster = rosterOf([report]);
  expect(csvOf(roster)[0]).toMatchObject({
    'Sums: Six': 'Passed, not checked again (same as the solution)',
    'Sums: Adder': 'Failing: Their own server does not connect: Nothing answered.',
    'Sums: Ten': 'Failing: The code does not run: five is not defined',
    'Same as the solution': '1',
    Tries: '5',
    Hints: '2',
    'Solutions shown': '1',
  });
  expect(failingChecks(roster).map(({ check }) => check)).toEqual([
    'Their own server does not connect',
    'The code does not run',
  ]);
});

test.each([
  [{ language: 'python', python: 'wrong', code: 'right' }, 'Found again'],
  [{ language: 'typescript', python: 'right', code: 'wrong' }, 'Found again'],
  [{ language: 'python', triedOwnServer: true, code: 'wrong' }, 'As reported'],
  [{ language: 'python', triedOwnServer: true, python: 'wrong' }, 'As reported'],
  [{ python: 'x', code: 'wrong' }, 'As reported'],
])('after Check again, %j fails on what was last tried', (work, missed) => {
  const failing = { lesson: 'workshop', id: 'weigh', state: 'failing', missed: 'As reported', ...work };
  const roster = rosterOf([reportOf(1, 'A', [failing], { id: 'workshop' })], {
    courses: [WORKSHOP],
    rerunOf,
  });
  expect(onlyCell(roster)).toMatchObject({ standing: 'failing', missed });
});

test('an answer keeps its mark when its choice is reworded', () => {
  const text = readFileSync('test-support/fixtures/sums.md', 'utf8').replace(
    /text: (Two|Three)/g,
    'text: It is $1',
  );
  const reports = ['Two', 'Three'].map((answer, at) => {
    const answers = [{ lesson: 'sums', question: 'What is 1 + 1?', answer, isRight: answer === 'Two' }];
    return reportOf(at, `L${at}`, [], { answers });
  });
  const { rows } = rosterOf(reports, { courses: [readCourse({ 'sums.md': text }, 'sums.md')] });
  expect(rows.map(rightAnswersOf)).toEqual([1, 0]);
});

test('two learners of one name stay two, until a merge keeps the better of each exercise', () => {
  const reports = [
    reportOf(1, 'sam', [
      { id: 'six', state: 'passed' },
      { id: 'ten', state: 'failing' },
    ]),
    reportOf(
      2,
      'Sam',
      [
        { id: 'six', state: 'failing' },
        { id: 'ten', state: 'passed' },
      ],
      { hour: 11, id: 'sums-2' },
    ),
  ];
  const apart = rosterOf(reports);
  expect(apart.rows.map(({ label }) => label)).toEqual(['sam (111111)', 'Sam (222222)']);
  expect(apart.columns.map(({ title }) => title)).toEqual(['Six', 'Adder', 'Ten']);
  const { rows } = rosterOf(reports, { merges: new Map(reports.map(({ learner }) => [learner, 'row'])) });
  expect(rows.map((row) => [row.label, passesOf(row)])).toEqual([['Sam', 2]]);
});

test('checks are ranked by how many fail them, the same code is run once, and a quiz is marked afresh', () => {
  const answers = [{ lesson: 'sums', question: 'What is 1 + 1?', answer: 'Three', isRight: true }];
  const roster = rosterOf(
    ['Rare', 'Common', 'Common'].map((missed, at) =>
      reportOf(at, `L${at}`, [{ id: 'adder', state: 'failing', missed, code: 'same' }], { answers }),
    ),
  );
  expect(failingChecks(roster).map(({ check, rows }) => [check, rows.length])).toEqual([
    ['Common', 2],
    ['Rare', 1],
  ]);
  expect([...roster.runs.values()].flatMap((runs) => [...runs.values()])).toEqual([
    {
      program: { language: 'typescript', code: 'same' },
      learners: new Set(['0', '1', '2'].map((digit) => `${digit.repeat(32)}:l${digit}`)),
    },
  ]);
  expect(rightAnswersOf(roster.rows[0])).toBe(0);
});

test.each(['=1+1', '+1', '-1', '@A1', '=1\n+1', ' =1', '＝1'])(
  'the name %j stays text in the CSV',
  (name) => {
    const csv = writeCsv(rosterOf([reportOf(1, name), reportOf(2, 'Z, "z";=1')]), []).write([]);
    const { data } = Papa.parse(csv, { skipEmptyLines: true, delimiter: ',' });
    expect(new Set(data.map(([first]) => first))).toEqual(new Set([`'${name}`, 'Name', 'Z, "z";=1']));
  },
);

test('a name in a zip keeps its accents, in UTF-8, marked or not, and in code page 437', async () => {
  const entry = 'Zoë_31_assignsubmission_file/report.json';
  const flagged = zipSync({ [entry]: strToU8(SAMPLE) });
  const unflagged = Buffer.from(flagged);
  // Bit 11 of the flags, in the entry's header and in the directory.
  for (const at of [7, unflagged.lastIndexOf('PK\x01\x02') + 9]) unflagged[at] &= ~8;
  // Windows writes ë as the byte 0x89.
  const plain = Buffer.from(zipSync({ [entry.replace('ë', '#')]: strToU8(SAMPLE) })).toString('latin1');
  const windows = Buffer.from(plain.replaceAll('Zo#', 'Zo\x89'), 'latin1');
  const opened = await openFiles([flagged, unflagged, windows].map((zip) => new File([zip], 'class.zip')));
  const expected = { entry, file: `${entry} (in class.zip)`, report: { name: 'Sample Learner Ø' } };
  expect(opened).toMatchObject([expected, expected, expected]);
});

test('each damaged file is named, in a zip too, and the others load', async () => {
  const zip = zipSync({
    'a/broken.json': strToU8(SAMPLE),
    'a/good.JSON': strToU8(SAMPLE),
    'a/huge.json': new Uint8Array(LIMITS.reportBytes + 1),
    'a/inner.zip': zipSync({ 'x.json': strToU8(SAMPLE) }),
    '__MACOSX/a/._good.JSON': strToU8('x'),
    '.DS_Store': strToU8('x'),
  });
  // The start of the first entry's data, where it names no known kind of block.
  zip[30 + 'a/broken.json'.length] = 0xff;
  const opened = await openFiles([
    new File([zip], 'class.zip'),
    new File([zip.subarray(0, 100)], 'cut.zip'),
    new File([Buffer.from(SAMPLE, 'utf16le')], 'wide.json'),
    new File([SAMPLE], 'renamed.txt'),
  ]);
  expect(opened.map(({ file, report, problem }) => `${file}: ${problem ?? report.name}`)).toEqual([
    expect.stringMatching(/^a\/broken.json \(in class.zip\): The zip is damaged/),
    'a/good.JSON (in class.zip): Sample Learner Ø',
    expect.stringMatching(/^a\/huge.json .* over 2 MiB/),
    expect.stringMatching(/^a\/inner.zip .* a zip inside a zip/),
    expect.stringMatching(/^cut.zip: The zip is damaged/),
    expect.stringMatching(/^wide.json: .* not UTF-8/),
    'renamed.txt: Sample Learner Ø',
  ]);
});
