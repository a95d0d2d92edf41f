// What a chat, a script or a failed copy does to a file is named as the cause, whichever format the file has.
import { describe, expect, test } from 'vitest';
import { WireLog } from '@/core/mcp/wire/wire-log';
import { decodeText } from '@/core/util/text-file';
import { readCasesFile } from '@/engines/cases/cases-file';
import { readReport } from '@/engines/class/report-file';
import { decodeFile } from '@/engines/course/files/decode';
import { unpack } from '@/engines/course/files/gather';
import { HOST_INDEX, readHostIndex } from '@/engines/course/host-index';
import { readCourse } from '@/engines/course/read/read-course';
import { RecordingReader } from '@/engines/recording/read-recording';
import { readWireExport } from '@/engines/recording/read-wire-export';
import { readSnapshot } from '@/engines/snapshot/snapshot-file';
import { readArguments } from '@/node/commands/shared/typed-arguments';
import { sample } from '#test-support/damage';

function readRecording(text) {
  const reader = new RecordingReader(new WireLog());
  reader.push(text);
  reader.end();
  return reader.cause;
}

const readLesson = (bytes) => void readCourse(unpack('a.md', bytes).files, 'a.md');

/** Each takes the file's bytes, and returns or throws its problem. */
const READERS = [
  ['cases-3.json', (bytes) => readCasesFile(decodeText(bytes)).problem],
  ['snapshot-1.json', (bytes) => void readSnapshot(decodeText(bytes))],
  ['report-2.json', (bytes) => readReport(decodeText(bytes)).problem],
  ['wire-1.json', (bytes) => readWireExport(decodeText(bytes), () => {})],
  ['recording-2.jsonl', (bytes) => readRecording(decodeText(bytes))],
  // Any object will do for --args.
  ['tokens-1.json', (bytes) => void readArguments([], decodeText(bytes))],
  ['courses-index-1.yaml', (bytes) => void readHostIndex(decodeFile(HOST_INDEX, bytes))],
  ['course-1.md', readLesson],
];

function problemOf(read, contents) {
  try {
    return read(Buffer.from(contents));
  } catch ({ message }) {
    return message;
  }
}

describe.each(READERS)('%s', (name, read) => {
  const text = sample(name);
  const withValue = (value) =>
    name.endsWith('.md')
      ? `# A\n\n\`\`\`js exercise\n0\n\`\`\`\n\n\`\`\`yaml check\nvalue: 1\npoints: ${value}\n\`\`\``
      : text.replace(/(version"|format): ?\d/, `$1: ${value}`);

  test.each([
    ['a fence', `\`\`\`\n${text.trim()}\n\`\`\``, /line 1: .*Markdown code fence/i],
    ['NaN', withValue('NaN'), /line \d+: .*NaN/i],
    ['Infinity', withValue('Infinity'), /line \d+: .*Infinity/i],
    ['a NUL byte', text.replace('\n', '\n\0'), /line 2: .*NUL byte/i],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le'), /UTF-16/],
  ])('with %s', (_, contents, cause) => {
    expect(problemOf(read, text)).toBeUndefined();
    expect(problemOf(read, contents)).toMatch(cause);
  });
});

test.each([
  '```markdown\n# A listing\n```\n\nText\n\n```js\n1\n```',
  '```\n# A comment\n```\n\n```\nls\n```',
  '```yaml\na: 1\n```',
])('a lesson may begin and end with a listing: %j', (text) => {
  expect(problemOf(readLesson, text)).toBeUndefined();
});
