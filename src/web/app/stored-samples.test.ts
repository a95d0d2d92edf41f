// The samples of browser storage in e2e/stored, against the table of kinds and the code that reads each kind.
import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { sample } from '#test-support/damage';
import { loadReports, useReports } from '@/web/features/learn/roster/stored-reports';
import { KINDS, kindOfRecord } from '@/web/stores/record-kinds';
import { anyCollection, STORAGE_PREFIX } from '@/web/stores/storage';
import { readChanges } from '@/web/stores/undo/large-steps';
// These declare the schemas of their kinds.
import '@/web/features/learn/class/outbox';
import '@/web/features/learn/workspace/saved-scores';
import '@/web/stores/model-settings';
import '@/web/stores/secrets/known-secrets';

vi.hoisted(() =>
  vi
    .stubGlobal('addEventListener', () => {})
    .stubGlobal('matchMedia', () => ({}))
    .stubGlobal('location', new URL('https://school.example/lab/')),
);

const { indexedDB, ...areas } = JSON.parse(sample('browser-class-2.json'));

vi.mock('idb-keyval', () => ({
  createStore: () => {},
  keys: async () => Object.keys(indexedDB),
  get: async (key) => indexedDB[key],
  getMany: async (keys) => keys.map((key) => indexedDB[key]),
}));

const kindOfKey = (key) => kindOfRecord(key.slice(STORAGE_PREFIX.length));

test('every kind of record has a sample', () => {
  const keys = readdirSync('e2e/stored')
    .filter((name) => name.startsWith('browser-'))
    .map((name) => JSON.parse(sample(name)))
    .flatMap((stored) =>
      Object.keys({ ...stored.localStorage, ...stored.sessionStorage, ...stored.indexedDB }),
    );
  const sampled = new Set(keys.map(kindOfKey));
  expect(Object.keys(KINDS).filter((kind) => !sampled.has(kind))).toEqual([]);
});

test('a class’s membership, scores, choices in a form and typed secrets open whole', () => {
  const storageOf = (records) => ({ getItem: (key) => records[key] ?? null });
  vi.stubGlobal('window', {
    localStorage: storageOf(areas.localStorage),
    sessionStorage: storageOf(areas.sessionStorage),
  });
  for (const [key, text] of Object.values(areas).flatMap(Object.entries)) {
    const kind = kindOfKey(key);
    const id = key.slice(`${STORAGE_PREFIX}${kind}:`.length);
    expect(anyCollection(kind).get(id), key).toEqual(JSON.parse(text).data);
  }
});

test('a portal’s file that is no report, and a large step of Undo, open from IndexedDB', async () => {
  await loadReports();
  expect(useReports.getState().unread).toMatchObject([
    {
      file: expect.stringContaining('essay.txt'),
      user: { portal: 'moodle', id: '12', name: 'Other Learner' },
    },
  ]);
  expect(await readChanges('0a1b2c3d4e5f60718293a4b5c6d7e8f9')).toEqual([
    { kind: 'playground', id: 'prompts', before: '// Before the reset' },
  ]);
});
