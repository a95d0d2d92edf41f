import { readdirSync, readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { errorsOfLessons, readCourse } from './read-course';
import { unpack } from '../files/gather';

const LESSON = readFileSync('test-support/fixtures/tides.md', 'utf8');
const fence = (info, body = '') => `\`\`\`${info}\n${body}\n\`\`\`\n\n`;
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const read = (name, contents) =>
  readCourse(unpack(name, typeof contents === 'string' ? strToU8(contents) : contents).files, name);

/** All that a learner sees of a course. */
const gist = ({ id, title, lessons }) => ({
  id,
  title,
  lessons: lessons.map((lesson) => ({
    ...lesson,
    file: undefined,
    markdown: lesson.markdown.trim().toLowerCase(),
    blocks: lesson.blocks.map((block) => ({ ...block, line: 0, lastLine: 0 })),
  })),
});

test('one file is one lesson, whose examples have the output that follows them', () => {
  expect(read('tides.md', LESSON)).toMatchObject({
    id: 'tides',
    title: 'Tide tables',
    lessons: [
      {
        id: 'tides',
        blocks: [
          { title: 'List the tides', line: 11, lastLine: 20, expected: "06:10 { at: '06:10', metres: 4 }" },
          { id: 'wait-for-the-turn', language: 'javascript', expected: 'flood\nebb' },
        ],
      },
    ],
  });
});

test.each([
  ['CRLF', 'tides.md', LESSON.replaceAll('\n', '\r\n')],
  ['a byte-order mark', 'tides.md', `\uFEFF${LESSON}`],
  ['front matter', 'tides.md', `---\ntitle: Other\ntags: [sea]\n---\n${LESSON}`],
  ['all three', 'tides.md', `\uFEFF---\r\nid: 7\r\n---\r\n${LESSON.replaceAll('\n', '\r\n')}`],
  ['another letter case', 'TIDES.MD', LESSON.replaceAll('js runnable', 'JS Runnable')],
  ['a zip', 'any.zip', zip({ 'tides.md': LESSON })],
  [
    'an enclosing folder',
    'any.zip',
    zip({ 'a/b/tides.md': LESSON, '__MACOSX/a/b/._tides.md': '\0', 'a/README.md': 'About', 'a/x.png': '' }),
  ],
  ['a zip from Windows', 'any.zip', zip({ 'a\\tides.md': LESSON })],
])('%s changes nothing', (_, name, contents) => {
  expect(gist(read(name, contents))).toEqual(gist(read('tides.md', LESSON)));
});

test('a number in prose keeps its digits, and an output may have any usual label', () => {
  const text = `${fence('yaml glossary', 'a: 1.10')}${fence('js runnable', '1')}You should see:\n\n${fence('json', '2')}`;
  expect(read('a.md', text).lessons[0].blocks).toMatchObject([{ terms: { a: '1.10' } }, { expected: '2' }]);
});

test('lessons follow course.md, or else their numbers', () => {
  const lessons = { 'c/10-last.md': '# Z', 'c/2-first.md': '# A' };
  const idsOf = (files) => read('c.zip', zip(files)).lessons.map(({ id }) => id);
  expect(idsOf(lessons)).toEqual(['first', 'last']);
  const index = '---\nlessons: [10-Last.md, ./2-first.md]\n---\n# Sea';
  expect(idsOf({ ...lessons, 'c/course.md': index, 'notes.md': '' })).toEqual(['last', 'first']);
});

test('a listing further down is not taken for expected output, nor a quoted fence for a block', () => {
  const text = `${fence('js runnable', '1')}Here is a file.\n\n${fence('text', 'x')}\`\`\`\`md\n${fence('yaml quiz')}\`\`\`\``;
  expect(read('a.md', text).lessons[0].blocks).toMatchObject([{ type: 'example', expected: undefined }]);
});

describe('a malformed course gets the file, the line and the cause', () => {
  const exercise = (check) =>
    fence('js exercise', '1') + fence('js solution', '2') + fence('yaml check', check);
  test.each([
    ['# A\n\n```js runnable\n1', /line 3: This code fence is never closed/],
    [`\`\`\`js runnable\n1\n\nOutput:\n\n${fence('text', '1')}`, /line 1: This code fence is never closed/],
    [`---\na: 1\n---\n${fence('ruby runnable')}`, /line 4: Only js, ts and python can run/],
    [fence('js exercise', '1') + fence('yaml check', 'value: 1'), /line 1: .*"js solution"/],
    [`Text\n\n${fence('js solution')}`, /line 3: A solution fence belongs right below an exercise/],
    [exercise('value: 1\nhint: x'), /line 11: hint is not a field/],
    [exercise('hints: [x]'), /line 10: A check has either a value or steps/],
    [exercise('steps:\n  - send: x\n    error: 1'), /line 11: should is missing/],
    [
      exercise('steps:\n  - send: x\n    should: y\n    text: { $has: a }'),
      /line 13: \$has is not an operator/,
    ],
    [fence('yaml glossary', 'a: b\nc: d: e'), /line 3: This is not valid YAML/],
    [fence('yaml glossary', 'a: &x [*x]'), /line 2: This YAML cannot be used/],
    [
      fence('yaml quiz', '- question: q\n  choices: [{ text: a, why: b }]'),
      /line 2: Mark exactly one choice/,
    ],
    [fence('js runable'), /line 1: A word on this fence is nearly "runnable"/],
    [fence('yaml glossary', 'a: issue #5'), /line 2: YAML drops the rest of this line/],
    [
      fence('yaml quiz', '- question: q\n  choices: [{ text: a, why: b, right: true }, { text: a, why: c }]'),
      /line 2: Two choices/,
    ],
    [fence('js runnable').repeat(101), /line 401: A lesson can have 100 live blocks/],
    ['[a]('.repeat(50_000), /line 1: There are over 2,000 brackets/],
    ['\n\n', /line 1: This lesson is empty/],
    [Buffer.from('# A\ncafé', 'latin1'), /line 2: This is not UTF-8/],
    ['x'.repeat(300_000), /over 256 KiB/],
  ])('lesson %#', (contents, message) => {
    expect(() => read('a.md', contents)).toThrow(new RegExp(`^a\\.md.*${message.source}`));
  });

  test.each([
    [{ 'course.md': '---\nlessons:\n  - gone.md\n---' }, /^course.md, line 3: The lesson gone.md is missing/],
    [{ 'course.md': '---\nlessons:\n  - ../a.md\n---' }, /^course.md, line 3: .* outside the course/],
    [{ 'course.md': '---\nformat: 2\n---' }, /^course.md, line 2: .* reads format 1/],
    [{ 'course.md': '---\nlesson: [a.md]\n---' }, /^course.md, line 2: The list is named lessons/],
    [{ 'a.txt': 'x' }, /^c.zip: It contains no Markdown/],
    [{ 'a.md': ' '.repeat(21 * 2 ** 20) }, /^c.zip: It is over 20 MiB/],
  ])('zip %#', (files, message) => {
    expect(() => read('c.zip', zip(files))).toThrow(message);
  });

  test('a zip that was cut short', () => {
    expect(() => read('c.zip', zip({ 'a.md': LESSON }).slice(0, 90))).toThrow(/^c.zip: This zip is damaged/);
  });
});

test('our course keeps the addresses of its lessons, and each has every part', () => {
  const folder = 'public/courses/prompts';
  const files = readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]);
  const { id, lessons } = readCourse(Object.fromEntries(files), 'prompts');
  expect([id, ...lessons.map((lesson) => lesson.id)].join(' ')).toBe(
    'prompts what-a-prompt-is list-and-get arguments-and-errors completion safe-interpolation embedded-resources prompts-or-instructions three-primitives',
  );
  for (const { blocks } of lessons) {
    expect(blocks.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['example', 'exercise', 'quiz', 'glossary']),
    );
    for (const block of blocks) {
      if (block.type === 'example') expect(block.expected).toBeTruthy();
      if (block.type === 'exercise') expect(block.wrong.length * block.hints.length).toBeGreaterThan(0);
    }
  }
});

test('the lesson in the manual is read as it says', () => {
  const [, lesson] = /^````markdown.*\n([^]*?)^````$/m.exec(readFileSync('docs/guides/courses.md', 'utf8'));
  const types = read('greetings.md', lesson).lessons[0].blocks.map(({ type }) => type);
  expect(types).toEqual(['example', 'exercise', 'quiz', 'glossary']);
});

test('front matter that was pasted with no-break spaces keeps its fields', () => {
  const { lessons } = readCourse({ 'a.md': '---\ntitle:\u00A0Tides\nsummary:\u00A0Why\n---\nText' }, 'a.md');
  expect(lessons[0]).toMatchObject({ title: 'Tides', summary: 'Why' });
});

test('each lesson that cannot be read is named, and not only the first', () => {
  const broken = '# A\n\n~~~yaml quiz\n- question: Why?\n~~~';
  const warnings = errorsOfLessons({ 'a.md': broken, 'b.md': '# B', 'c.md': `\n${broken}` }, 'course');
  expect(warnings.map(({ file, line }) => [file, line])).toEqual([
    ['a.md', 4],
    ['c.md', 5],
  ]);
});
