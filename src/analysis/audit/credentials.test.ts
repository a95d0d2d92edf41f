import { expect, test } from 'vitest';
import { credentialsIn } from './credentials';

const RANDOM = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const verdictOn = (text) => credentialsIn(`Use ${text} here.`).map(({ isVendorKey }) => isVendorKey);

test('tells a vendor’s key from a guess, and passes a stand-in', () => {
  const pem = ['-----BEGIN', `PRIVATE KEY-----\n${RANDOM}`].join(' ');
  for (const key of [`ghp_${RANDOM}`, `sk-proj-${RANDOM}`, `AKIA${RANDOM.slice(0, 16).toUpperCase()}`, pem])
    expect(verdictOn(key)).toEqual([true]);
  for (const guess of ['sk-learn-tutorial-part-2-overview', `Bearer ${RANDOM}`, 'password: hunter2hunter2'])
    expect(verdictOn(guess)).toEqual([false]);
  for (const standIn of [`ghp_${'x'.repeat(36)}`, 'AKIAIOSFODNN7EXAMPLE'])
    expect(verdictOn(standIn)).toEqual([]);
});
