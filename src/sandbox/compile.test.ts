import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { compile } from './compile';

const valueOf = (source) => runInNewContext(`(async () => {${compile(source).code}\n})()`, { exports: {} });

test.each([
  ['const n: number = 2;\nn * 3', 6],
  ['await Promise.resolve("late"); // why\n;\n', 'late'],
  ['if (true) {}\n[1, 2].length', 2],
  ['#!/usr/bin/env node\nexport const a = 1;\n({ a }).a', 1],
  ['const a = 1', undefined],
  ['', undefined],
])('the value of %j', async (source, value) => {
  expect(await valueOf(source)).toBe(value);
});

test.each([
  ['1;\n\nconst a = ;', 3],
  ['interface A {\n  a: 1;\n}\nlet a;\nlet a;', 5],
  ['1;\r\n"open', 2],
  ['\nreturn 1', 2],
])('the mistake in %j is on line %i', (source, line) => {
  expect(compile(source).problem).toEqual({ line, message: expect.stringMatching(/^SyntaxError: .*[^)]$/) });
});
