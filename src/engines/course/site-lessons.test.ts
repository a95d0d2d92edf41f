import { readFileSync } from 'node:fs';
import type { Nodes } from 'hast';
import { describe, expect, test } from 'vitest';
import { lessonText, SITE_COURSES, SITE_INDEX, SITE_LESSONS } from '#test-support/site-lessons';
import { exercisesOf, LIVE_BLOCK, type ServerLanguage } from './course';
import { needsOf, pathOf } from './learning-path';
import { lessonTree, ONE_LANGUAGE } from './text/lesson-tree';

const nameOf = ({ course, lesson }) => `${course.id}/${lesson.id}`;
const PATH = pathOf(SITE_INDEX.path, SITE_COURSES).map(nameOf);

test('every name on the path is a lesson', () => {
  expect(PATH).toEqual(SITE_INDEX.path);
});

test('a site’s path may name a whole course, a lesson twice, or one that it has removed', () => {
  const path = pathOf(['clients/tool-loop', 'gone/first', 'tools/gone', 'clients'], SITE_COURSES);
  expect(path.map(nameOf)).toEqual(['clients/tool-loop', 'clients/list-and-call']);
});

test('the day’s plan is the path', () => {
  const [, plan] = /## A day's plan([^]*)/.exec(readFileSync('docs/guides/teaching.md', 'utf8'));
  const rows = plan.split('\n').filter((line) => line.startsWith('|'));
  expect(rows.join().match(/(?<=`)[\w-]+\/[\w-]+(?=`)/g)).toEqual(PATH);
});

const OF_TYPESCRIPT =
  /\b(zod|TypeScript|JavaScript|register(Tool|Resource|Prompt)|serveStdio|McpServer|argsSchema)\b|\bz\.\w+\(|\bconst \w+ =/;
const OF_PYTHON = /\b(Python|[Pp]ydantic|docstring|MCPServer|ToolError)\b|@mcp\.|\bdef \w+\(/;

/** The indexes of the live blocks that a learner of this language sees, with nothing unfolded. */
function blocksShown(node: Nodes, language: ServerLanguage): number[] {
  if (node.type === 'element') {
    const { tagName, properties, children } = node;
    if (tagName === 'details' || (tagName === ONE_LANGUAGE && properties.name !== language)) return [];
    if (String(properties.className) === `language-${LIVE_BLOCK}`)
      return children.flatMap((text) => (text.type === 'text' ? [Number(text.value)] : []));
  }
  return 'children' in node ? node.children.flatMap((child) => blocksShown(child, language)) : [];
}

describe.each(SITE_LESSONS)('$name', (place) => {
  const { name, lesson } = place;

  test('needs only lessons that come before it', () => {
    expect(lesson.needs, 'Its front matter lists what it needs').toBeDefined();
    const needs = needsOf(place, SITE_COURSES).map(nameOf);
    expect(needs).toHaveLength(lesson.needs.length);
    // A lesson that goes deeper is taken after the path, in the order of the courses.
    const order = [...new Set([...PATH, ...SITE_LESSONS.map(nameOf)])];
    expect(needs.filter((need) => order.indexOf(need) >= order.indexOf(name))).toEqual([]);
  });

  test('has no language tag without a partner', () => expect(lesson.strayTags).toEqual([]));

  test('shows each of its exercises once, in both languages', () => {
    const tree = lessonTree(lesson.file, lesson.markdown, lesson.blocks);
    for (const language of ['typescript', 'python'] as const) {
      const shown = blocksShown(tree, language).map((index) => lesson.blocks[index]);
      expect(
        shown.filter(({ type }) => type === 'exercise'),
        language,
      ).toEqual(exercisesOf(lesson));
    }
  });

  test('is in the learner’s language', () => {
    const linesWith = (words, language) =>
      lessonText(lesson, language)
        .split('\n')
        .filter((line) => words.test(line));
    expect(linesWith(OF_TYPESCRIPT, 'python')).toEqual([]);
    expect(linesWith(OF_PYTHON, 'typescript')).toEqual([]);
  });
});
