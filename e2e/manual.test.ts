// The manual's shape. Its examples are run by real/manual.spec.ts.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { openingOf, PAGES, PAGES_WITH_EXAMPLE } from './support/manual';
import { pathOf } from '../test-support/paths.mjs';

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const nodesIn = (path) => nodesOf(fromMarkdown(readFileSync(path, 'utf8')));

/** As GitHub makes them. */
const anchorsIn = (path) =>
  nodesIn(path)
    .filter(({ type }) => type === 'heading')
    .map((heading) => nodesOf(heading).map(({ value = '' }) => value))
    .map((texts) =>
      texts
        .join('')
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

const linksIn = (path) =>
  nodesIn(path)
    .filter(({ url }) => url && !/^https?:/.test(url))
    .map(({ url }) => {
      const [file, anchor] = url.split('#');
      return { from: path, to: file ? join(dirname(path), file) : path, anchor };
    });

test('every link in the manual leads somewhere, and the README leads to every page', () => {
  const [readme, ...pages] = ['README.md', ...PAGES.map((page) => `docs/${page}`)].map(pathOf);
  const isBroken = ({ to, anchor }) => !existsSync(to) || (anchor && !anchorsIn(to).includes(anchor));
  expect([readme, pathOf('CHANGELOG.md'), ...pages].flatMap(linksIn).filter(isBroken)).toEqual([]);
  expect(linksIn(readme).map(({ to }) => to)).toEqual(expect.arrayContaining(pages));
});

test('the manual has under 20,000 words', () => {
  const words = ['README.md', ...PAGES.map((page) => `docs/${page}`)]
    .flatMap((path) => readFileSync(pathOf(path), 'utf8').split(/\s+/))
    .filter((token) => /[\p{L}\p{N}]/u.test(token));
  expect(words.length).toBeLessThan(20_000);
});

test('every guide opens with an example', () => {
  const isBare = ({ steps, commands }) => steps.length + commands.length === 0;
  expect(PAGES_WITH_EXAMPLE.filter((page) => isBare(openingOf(page)))).toEqual([]);
});
