import { expect, test } from 'vitest';
import { keepLineEnds, withPasted } from './line-ends';

test.each([
  ['a\nb', 'a\nb\n', 'a\nb\n'],
  ['a\r\nb', 'a\nbc', 'a\r\nbc'],
  ['a\r\nb', 'a\nb\nc', 'a\r\nb\r\nc'],
  ['a\r\nb', 'ab', 'ab'],
  ['a\r\nb\nc\rd', 'a\nB\nc\nd', 'a\r\nB\nc\rd'],
  ['a\r\nb\nc\rd', 'ab\nc\nd', 'ab\nc\rd'],
  ['a\r\nb\nc', 'x\na\nb\nc', 'x\r\na\r\nb\nc'],
])('%j, edited to %j, becomes %j', (before, edited, kept) => expect(keepLineEnds(before, edited)).toBe(kept));

test.each([
  ['', 0, 0, 'a\r\nb\rc\n', 'a\r\nb\rc\n'],
  ['a\nb', 3, 3, '\r\n', 'a\nb\r\n'],
  ['a\r\nb\r\nc', 2, 3, 'x\ny', 'a\r\nx\ny\r\nc'],
  ['a\r\nb', 0, 3, 'a\nb', 'a\nb'],
])('in %j, a paste from %i to %i of %j gives %j', (text, start, end, pasted, result) =>
  expect(withPasted(text, start, end, pasted)).toBe(result),
);
