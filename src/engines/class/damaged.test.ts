import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { damagedBytes, forAnyDamage, isExplained, RUNS, sample } from '#test-support/damage';
import { LIMITS } from '@/core/util/limits';
import { openFiles } from './open-files';
import { readReport, writeReport } from './report-file';

const NAMES = ['report-1.json', 'report-2.json', 'report-2-effort.json'];
const REPORTS = NAMES.map(sample);

test('a damaged report of any version is refused with its cause, or can be saved and read again', () => {
  forAnyDamage(REPORTS, (text) => {
    const { report, problem } = readReport(text);
    if (!report) return void expect(problem).toSatisfy(isExplained);
    expect(readReport(writeReport(report, []).write([])).problem).toBeUndefined();
  });
});

test('each file of a damaged zip of reports gives a report or a cause', async () => {
  const entries = Object.fromEntries(NAMES.map((name, at) => [name, strToU8(REPORTS[at])]));
  const property = fc.asyncProperty(
    damagedBytes(zipSync(entries, { level: 0, mtime: '2027-01-01' })),
    async (bytes) => {
      const opened = await openFiles([new File([bytes], 'class.zip')]);
      expect(opened).not.toEqual([]);
      for (const { report, problem } of opened) if (!report) expect(problem).toSatisfy(isExplained);
    },
  );
  await fc.assert(property, RUNS);
});

test('a zip that would unpack to more than the limit is refused before it is unpacked', async () => {
  const count = LIMITS.reportZipBytes / LIMITS.reportBytes + 1;
  const entries = Array.from({ length: count }, (_, at) => [`${at}.json`, strToU8('{}')]);
  const zip = Buffer.from(zipSync(Object.fromEntries(entries), { level: 0, mtime: '2027-01-01' }));
  // Each entry of the zip's directory gives its unpacked size at byte 24.
  const ENTRY = 'PK\x01\x02';
  for (let at = zip.indexOf(ENTRY); at >= 0; at = zip.indexOf(ENTRY, at + 1))
    zip.writeUInt32LE(LIMITS.reportBytes, at + 24);
  expect(await openFiles([new File([zip], 'class.zip')])).toEqual([
    { file: 'class.zip', problem: expect.stringContaining('over 128 MiB') },
  ]);
});
