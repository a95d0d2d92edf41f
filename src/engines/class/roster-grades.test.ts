import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readCourse } from '@/engines/course/read/read-course';
import { GRADED, reportOf } from '#test-support/graded.mjs';
import { gradedExercisesOf, gradeOf } from './grading/grades';
import { packCourse } from './grading/pack';
import { readReport } from './report-file';
import { buildRoster, keyOfReport } from './roster';
import { openHandedIn, submissionsIn } from './roster-grades';

const FILES = Object.fromEntries(
  ['course.md', '01-fees.md'].map((name) => [name, readFileSync(`${GRADED}/${name}`, 'utf8')]),
);
const FULL = readCourse(FILES, 'graded');
const rosterOf = (reports, others) =>
  buildRoster({ reports, courses: [FULL], merges: new Map(), rerunOf: () => undefined, ...others });

test('the full course is used where the learners’ copy has its id', () => {
  const { report } = readReport(reportOf(1, 'Ada', { 'exercise-2': { code: '42' } }));
  const imported = { ...FULL, id: 'shipping-2' };
  const { courses } = rosterOf([report], { courses: [packCourse(FILES, 'graded').course, imported] });
  expect(courses[0].own).toBe(imported);
});

test('another course with the same id and title is not taken for it', () => {
  const { report } = readReport(reportOf(1, 'Ada', { 'exercise-2': { code: '42' } }));
  const other = { ...readCourse({ 'a.md': '# A', 'b.md': '# B' }, 'other'), id: FULL.id, title: FULL.title };
  expect(rosterOf([report], { courses: [other] }).courses[0].own).toBeUndefined();
  expect(rosterOf([report], { courses: [other, FULL] }).courses[0].own).toBe(FULL);
});

test('a merged row is one submission, with the work of both reports', () => {
  const reports = [
    reportOf(1, 'Ada', { 'free-shipping': { code: 'at home' } }),
    reportOf(2, 'Ada', { 'exercise-2': { code: 'at work' } }),
  ].map((text) => readReport(text).report);
  expect(submissionsIn(rosterOf(reports), FULL)).toHaveLength(2);
  const merges = new Map(reports.map((report) => [keyOfReport(report), 'row']));
  const merged = submissionsIn(rosterOf(reports, { merges }), FULL);
  expect(merged.map(({ work }) => [...work.values()].flat().map(({ code }) => code))).toEqual([
    ['at home', 'at work'],
  ]);
});

test('a file’s name says whose it is only among a portal’s files, and never for a whole class', async () => {
  const [ada, bo] = [1, 2].map((number) => strToU8(reportOf(number, 'A', {})));
  const idsOf = async (files) =>
    (await openHandedIn(Object.entries(files).map(([name, bytes]) => new File([bytes], name)))).map(
      ({ user }) => user?.id,
    );
  expect(
    await idsOf({ 'ada_7_70_a.json': ada, 'bo_8_80_b.zip': zipSync({ 'ada_7_70_a.json': bo }) }),
  ).toEqual(['7', '8']);
  expect(await idsOf({ 'ada_2027_1_2.json': ada, 'bo.json': bo })).toEqual([undefined, undefined]);
  expect(await idsOf({ 'week_1_2_a.zip': zipSync({ 'a.json': ada, 'b.json': bo }) })).toEqual([
    undefined,
    undefined,
  ]);
});

test('no name inside a learner’s zip takes another’s place', async () => {
  const [one, other] = [1, 2].map((number) => strToU8(reportOf(number, 'A', {})));
  const idsOf = async (...files) => (await openHandedIn(files)).map(({ user }) => user?.id);
  const claims = (name) => zipSync({ [name]: one, 'mine.json': other });
  expect(
    await idsOf(
      new File([claims('Bo_32_assignsubmission_file/a.json')], 'Ada_31_assignsubmission_file/a.zip'),
    ),
  ).toEqual(['31', '31']);
  expect(
    await idsOf(new File([claims('bo_8_80_a.json')], 'ada_7_70_a.zip'), new File([one], 'bo_8_80_a.json')),
  ).toEqual(['7', '7', '8']);
  expect(await idsOf(new File([zipSync({ 'bo_8_80_a.json': one })], 'week/download.zip'))).toEqual(['8']);
});

const reportWith = (number, work) => readReport(reportOf(number, 'Ada', work)).report;

/** In place of running it, each piece of code is the number of points that it earns. */
function gradesOf(reports, others?) {
  const rerunOf = (_, { code }) => ({ isPass: false, points: { earned: Number(code) } });
  return submissionsIn(rosterOf(reports, others), FULL).map((one) =>
    gradeOf(one, gradedExercisesOf(FULL), rerunOf, 'undecided'),
  );
}

test('of two copies of the course in one report, the better work counts', () => {
  const copies = [{ code: '2' }, { code: '5' }, { state: 'untouched' }].map((work, at) => ({
    ...reportWith(1, { 'free-shipping': work }).courses[0],
    id: `shipping-${at + 2}`,
  }));
  for (const courses of [copies, copies.toReversed()])
    expect(gradesOf([{ ...reportWith(1, {}), courses }])).toMatchObject([{ total: 5 }]);
});

test('work under a title that the course no longer has is left to the teacher', () => {
  const renamed = { 'old-title': { code: '10' }, 'exercise-2': { code: '4' } };
  expect(gradesOf([reportWith(1, renamed)])).toMatchObject([
    {
      total: undefined,
      points: [undefined, 4],
      flags: ['Not in this copy of the course: “old-title”', 'Not in the report: “Free shipping”'],
    },
  ]);
  const removed = { ...renamed, 'free-shipping': { state: 'untouched' } };
  expect(gradesOf([reportWith(1, removed)])).toMatchObject([{ total: 4 }]);
});

test('a portal’s user has one row, with a flag if a report was passed over or none can be read', () => {
  const user = { portal: 'moodle', id: '31', name: 'Ada' };
  const reports = [1, 2].map((number) => ({
    ...reportWith(number, { 'exercise-2': { code: String(number) } }),
    savedAt: `2026-01-0${number}T00:00:00Z`,
    user,
  }));
  const unread = [user, { ...user, id: '32', name: 'Bo' }].map((one) => ({
    file: 'essay.txt',
    problem: 'It is not JSON.',
    user: one,
  }));
  expect(gradesOf(reports, { unread })).toMatchObject([
    { total: 2, flags: [expect.stringContaining('only the latest counts')] },
    { points: [undefined, undefined], flags: ['No report: It is not JSON.'] },
  ]);
});

test('work on the learner’s own server is flagged, since its steps earn nothing here', () => {
  const work = { 'free-shipping': { state: 'failing', triedOwnServer: true } };
  expect(gradesOf([reportWith(1, work)])).toMatchObject([
    { total: 0, flags: ['Last tried on their own server: “Free shipping”'] },
  ]);
});
