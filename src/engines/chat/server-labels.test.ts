import { expect, test } from 'vitest';
import { labelsOf } from './server-labels';

test.each([
  [
    ['http://a.test/mcp', 'http://b.test/mcp'],
    ['shop (a.test)', 'shop (b.test)'],
  ],
  [
    ['http://a.test/eu/mcp', 'http://a.test/us/mcp'],
    ['shop (eu)', 'shop (us)'],
  ],
  [
    ['http://a.test/mcp', 'http://a.test/mcp?team=2'],
    ['shop', 'shop (team=2)'],
  ],
  [
    ['node /srv/shop/old.js', 'node /srv/shop/new.js'],
    ['shop (old.js)', 'shop (new.js)'],
  ],
  [
    ['node shop.js', 'node shop.js'],
    ['shop', 'shop (2)'],
  ],
])('servers of one name at %j are called %j', (addresses, labels) => {
  const withSameName = addresses.map((address) => ({ name: 'shop', address }));
  expect(labelsOf([...withSameName, { name: 'desk', address: 'http://c.test' }])).toEqual([
    ...labels,
    'desk',
  ]);
});

test('a server that names itself after another’s label does not get it', () => {
  const servers = ['shop', 'shop', 'shop (0)'].map((name, index) => ({ name, address: String(index) }));
  expect(labelsOf(servers)).toEqual(['shop (0)', 'shop (1)', 'shop (0) (2)']);
});
