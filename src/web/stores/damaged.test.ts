import { expect, test, vi } from 'vitest';
import { forAnyDamage, sample } from '#test-support/damage';
import { KINDS, kindOfRecord, rulesOf } from './record-kinds';
import { Collection, KEPT_ASIDE_PREFIX, STORAGE_PREFIX } from './storage';

vi.hoisted(() => vi.stubGlobal('addEventListener', () => {}).stubGlobal('location', { hash: '' }));

const { localStorage: stored } = JSON.parse(sample('browser-1.json'));

test('a damaged record opens, or is kept aside exactly as it was', () => {
  const texts = Object.entries(stored)
    .filter(([key]) => rulesOf(kindOfRecord(key.slice(STORAGE_PREFIX.length))).schema === KINDS.draft.schema)
    .map(([, text]) => text);
  const drafts = new Collection('draft', KINDS.draft.schema);
  let count = 0;
  forAnyDamage(texts, (text) => {
    const id = String(count++);
    const key = `${STORAGE_PREFIX}draft:${id}`;
    const held = new Map([[key, text]]);
    const localStorage = {
      getItem: (name) => held.get(name) ?? null,
      setItem: (name, value) => held.set(name, value),
      removeItem: (name) => held.delete(name),
    };
    vi.stubGlobal('window', { localStorage });
    const draft = drafts.get(id);
    if (draft === undefined) expect(held.get(KEPT_ASIDE_PREFIX + key)).toBe(text);
    else expect(draft).toBe(JSON.parse(text).data);
  });
});
