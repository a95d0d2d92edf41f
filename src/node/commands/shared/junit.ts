// JUnit XML, which CI systems show as a table of tests.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { clip } from '@/core/util/format';
import { isStream } from '../../atomic-write';
import { assertWritable, writeOutput } from './output-file';
import { oneLine, printable, recentWarnings } from '../../terminal';

export interface JunitCase {
  name: string;
  /** What CI systems group by. */
  group: string;
  /** `error`: it could not run. */
  status: 'passed' | 'failure' | 'error' | 'skipped';
  message?: string;
  details?: string;
  /** How long it took. */
  ms?: number;
}

/** XML 1.0 cannot hold control characters, half of a surrogate pair, U+FFFE or U+FFFF, even as references. */
const escapeText = (text: string): string =>
  printable(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeText(String(value)).replaceAll('"', '&quot;')}"`)
    .join('');

const seconds = (ms: number): string => (ms / 1000).toFixed(3);

function caseXml({ name, group, status, ms = 0, message = '', details = message }: JunitCase): string {
  const opening = `    <testcase${attributes({ name, classname: group, time: seconds(ms) })}`;
  if (status === 'passed' && details === '') return `${opening}/>`;
  const inner =
    status === 'passed'
      ? `<system-out>${escapeText(details)}</system-out>`
      : `<${status}${attributes({ message })}>${escapeText(details)}</${status}>`;
  return `${opening}>\n      ${inner}\n    </testcase>`;
}

/** CI systems keep one test of each name, and a passed one could hide a failed one. */
function withUniqueNames(cases: JunitCase[]): JunitCase[] {
  const uses = new Map<string, number>();
  return cases.map((one) => {
    const key = JSON.stringify([one.group, one.name]);
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return use === 1 ? one : { ...one, name: `${one.name} #${use}` };
  });
}

function junitXml(suite: string, cases: JunitCase[]): string {
  const count = (wanted: JunitCase['status']): number =>
    cases.filter(({ status }) => status === wanted).length;
  const totals = { name: suite, tests: cases.length, failures: count('failure'), errors: count('error') };
  // Since the command started. Cases overlap, so their sum would be too much.
  const time = seconds(performance.now());
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ ...totals, time })}>`,
    `  <testsuite${attributes({ ...totals, skipped: count('skipped'), time })}>`,
    ...withUniqueNames(cases).map(caseXml),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

export type JunitReport = (cases: JunitCase[]) => void;

const UNFINISHED = 'The command ended before it had a result.';

/**
 * Until its report comes, the file tells of an error, so that an earlier run's report cannot pass for this
 * one's. If the command ends with no report, that error gets the text that went to stderr.
 */
export function openJunit(path: string, suite: string): JunitReport {
  if (/\.jsonc?$/i.test(path))
    throw new Error(`--junit would write XML over ${path}. Name a file such as report.xml.`);
  try {
    // A fresh checkout has no folder for reports.
    mkdirSync(dirname(path), { recursive: true });
  } catch {
    // The check below names the problem.
  }
  assertWritable(path);
  const write: JunitReport = (cases) => writeOutput(path, junitXml(suite, cases));
  const writeError = (details: string): void =>
    write([{ name: suite, group: suite, status: 'error', message: clip(oneLine(details), 500), details }]);
  const onExit = (): void => {
    try {
      writeError(recentWarnings() || UNFINISHED);
    } catch {
      // The cause is on stderr, and the file already tells of an error.
    }
  };
  // A stream holds no earlier report, and its reader expects one document.
  if (!isStream(path)) writeError(UNFINISHED);
  process.once('exit', onExit);
  return (cases) => {
    write(cases);
    process.off('exit', onExit);
  };
}
