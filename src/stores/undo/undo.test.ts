import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';

/** A page load, with local storage that holds `records` and refuses keys that match `refused`. */
async function load(records = {}, refused = /^$/) {
  const localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    setItem: (key, text) => {
      if (refused.test(key)) throw new Error('Full');
      localStorage[key] = text;
    },
    removeItem: (key) => delete localStorage[key],
  });
  for (const [name, data] of Object.entries(records))
    localStorage[`mcp-lab:${name}`] = JSON.stringify({ version: 1, data });
  vi.resetModules();
  vi.stubGlobal('window', { localStorage });
  vi.stubGlobal('location', { hash: '' });
  vi.stubGlobal('addEventListener', () => {});
  const { Collection } = await import('../storage');
  return {
    localStorage,
    code: new Collection('lesson-code', z.string()),
    ...(await import('../drafts')),
    ...(await import('./undo')),
    ...(await import('./undo-history')),
    ...(await import('./undo-migration')),
  };
}

const keptIn = (steps) => steps.flatMap(({ changes }) => changes.map(({ before }) => before));

test('no order of typing, resetting and undoing loses a text', async () => {
  const { code, undoable, undo, listSteps, forgetSteps } = await load();
  const moves = fc.array(fc.oneof(fc.constantFrom('type', 'reset'), fc.nat(3)), { minLength: 8 });
  const property = fc.asyncProperty(moves, async (picked) => {
    forgetSteps(listSteps());
    code.set('a', undefined);
    const texts = () => new Set([code.get('a'), undefined, ...keptIn(listSteps())]);
    for (const [at, move] of picked.entries()) {
      if (move === 'type') code.set('a', `text ${at}`);
      const before = texts();
      if (move === 'reset') undoable('Reset', () => code.set('a', undefined));
      else if (listSteps()[move]) await undo(listSteps()[move]);
      expect(texts()).toEqual(before);
    }
  });
  await fc.assert(property, { seed: 2 });
});

test('a draft makes a step only when something in it is lost', async () => {
  const { drafts, replaceDraft, listSteps } = await load();
  for (const text of ['{ }', '{\n  "a": "x y"\n}', '{"a":"x y"}', '{"a":"xy"}', '{// note\n}', undefined])
    replaceDraft('a', text);
  expect([drafts.get('a'), ...keptIn(listSteps())]).toEqual([
    undefined,
    '{// note\n}',
    '{"a":"xy"}',
    '{"a":"x y"}',
  ]);
});

test('other steps never push code out, and a large one stays out of storage', async () => {
  const { code, drafts, undoable, listSteps, overflowOf, localStorage } = await load();
  const remove = (collection, text) => {
    collection.set('a', text);
    undoable('Removed', () => collection.set('a', undefined));
  };
  for (let at = 0; at < 11; at++) remove(code, `code ${at}`);
  for (let at = 0; at < 50; at++) remove(drafts, `draft ${at}`);
  remove(drafts, 'x'.repeat(300_000));
  expect(keptIn(overflowOf(listSteps()))).toEqual(['draft 0', 'code 0']);
  expect(listSteps()[0].lastsWithTab).toBe(true);
  expect(JSON.stringify(localStorage)).not.toContain('xxx');
});

const OLD = { 'replaced-code:a': ['first', 'second'], 'playground-reset:prompt': 'mine' };
const oldKeys = (storage) => Object.keys(storage).filter((key) => !key.includes(':undo:'));

test('each text of the earlier kinds becomes a step, the latest first', async () => {
  const { migrateOldUndos, listSteps, localStorage } = await load(OLD);
  migrateOldUndos();
  expect(keptIn(listSteps())).toEqual(['second', 'mine', 'first']);
  expect(oldKeys(localStorage)).toEqual([]);
});

test('the earlier records stay while storage is too full for the steps', async () => {
  const { migrateOldUndos, listSteps, localStorage } = await load(OLD, /:undo:/);
  migrateOldUndos();
  expect([listSteps().length, oldKeys(localStorage).length]).toEqual([3, 2]);
});
