import { expect, test } from 'vitest';
import { filingOf } from '@/stores/masked-inputs';

test.each([
  ['http://a.example/s/${key}/mcp', 'http://a.example/s/******/mcp'],
  ['http://a.example/s/k_${key}', 'http://a.example/s/******'],
  ['${base:-http://a.example}/mcp?k=${key}', 'http://a.example/mcp?k=******'],
  // As earlier releases named it.
  ['http://a.example/mcp?n=1&api_key=${key}', 'http://a.example/mcp?n=1'],
])('%s is stored as %s', (url, key) => {
  const values = new Map([
    ['key', 'letmein'],
    ['base', 'http://a.example'],
  ]);
  expect(filingOf({ url, headers: [] }, values, ['key'])).toEqual({
    key,
    inputs: [['input key', 'letmein']],
  });
});
