import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { pathOf } from '../test-support/paths.mjs';

const BUNDLED = {
  // Of the page itself, of a worker, of the sandbox's runtime, of the service worker, and of the styles.
  web: ['react', '@shikijs/core', '@modelcontextprotocol/server', 'serwist', 'tailwindcss'],
  cli: ['commander', 'undici'],
};

test('dist/web has the terms of Python, and a section for every wheel', () => {
  const text = readFileSync(pathOf('dist/web/licenses.txt'), 'utf8');
  expect(text).toContain('Mozilla Public License Version 2.0');
  expect(text).toContain('PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2');
  const headings = text.toLowerCase().replaceAll('_', '-').split('\n');
  const locked = readFileSync(pathOf('scripts/python/requirements.lock'), 'utf8').match(/^[\w-]+==\S+/gm);
  expect(locked.filter((wheel) => !headings.includes(`==== ${wheel.replace('==', ' ')}`))).toEqual([]);
});

for (const [folder, names] of Object.entries(BUNDLED))
  test(`dist/${folder} has the licences of what it bundles`, () => {
    const text = readFileSync(pathOf(`dist/${folder}/licenses.txt`), 'utf8');
    expect(names.filter((name) => !text.includes(`==== ${name} `))).toEqual([]);
    expect(text).toContain('Permission is hereby granted');
  });
