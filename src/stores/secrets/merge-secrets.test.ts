import { expect, test } from 'vitest';
import { mergeSecrets } from './merge-secrets';

const STORED = { token: 'old', headers: Object.entries({ 'X-Api-Key': 'kept', 'X-Team': 'a' }) };

test.each([
  [{}, 'old', { 'X-Api-Key': 'kept', 'X-Team': 'a' }],
  [{ 'x-api-key': '', 'X-New': '' }, 'old', { 'X-Api-Key': 'kept', 'X-Team': 'a', 'X-New': '' }],
  [{ 'x-api-key': 'new' }, 'old', { 'x-api-key': 'new', 'X-Team': 'a' }],
  [{ Authorization: '' }, 'old', { 'X-Api-Key': 'kept', 'X-Team': 'a', Authorization: '' }],
  [
    { authorization: 'Bearer b' },
    undefined,
    { 'X-Api-Key': 'kept', 'X-Team': 'a', authorization: 'Bearer b' },
  ],
])('importing the headers %j', (imported, token, headers) => {
  const merged = mergeSecrets(STORED, Object.entries(imported));
  expect([merged.token, Object.fromEntries(merged.headers)]).toEqual([token, headers]);
});
