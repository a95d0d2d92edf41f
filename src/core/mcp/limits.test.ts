// Each limit of the protocol layer, just under and just past it, over real HTTP. The page and the command share this code.
import { afterEach, expect, test } from 'vitest';
import { causeOf, describeListStop } from '@/core/explain/failures';
import { LIMITS } from '@/core/util/limits';
import { host, RawJson } from '#test-support/servers/host.mjs';
import { range, showing } from '#test-support/servers/parts.mjs';
import { Client } from '../client/client';
import { loadList, PROMPTS } from './primitives/lists';
import { report } from './wire/exchange';
import { WireLog } from './wire/wire-log';

const cleanUps = [];
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

async function connectTo(methods, options) {
  const server = await host({ it: { methods } });
  const connection = new Client({ url: server.urlOf('it'), ...options }, { fetch, ...options });
  cleanUps.push(() => connection.close(), server.close);
  expect(await connection.open()).toBeUndefined();
  return connection;
}

const get = (connection, args = {}) => connection.get('show', JSON.stringify(args), { onProgress() {} });

test.each(['JSON', 'an event stream'])('a reply as %s may be 64 MiB and no more', async (carrier) => {
  const connection = await connectTo(
    showing(({ arguments: { size } }, { raw, notify }) => {
      if (carrier !== 'JSON') notify('notifications/message', {});
      const envelope = `{"jsonrpc":"2.0","id":${JSON.parse(raw).id},"result":}`.length;
      return new RawJson('{"messages":[]}'.padEnd(size - envelope));
    }),
  );
  expect((await get(connection, { size: LIMITS.replyBytes })).type).toBe('result');
  expect(causeOf((await get(connection, { size: LIMITS.replyBytes + 1 })).failure)).toContain('64 MiB');
  expect((await get(connection, { size: 0 })).type).toBe('result');
});

test.each(['application/json', 'text/event-stream'])('an endless %s body is cut off', async (type) => {
  let isOpen = true;
  const connection = await connectTo(
    showing((_, { res }) => {
      const pour = () => isOpen && res.write('x'.repeat(2 ** 20), pour);
      res.on('close', () => (isOpen = false));
      res.writeHead(200, { 'content-type': type }).write('data: ', pour);
      return new Promise(() => {});
    }),
  );
  expect(causeOf((await get(connection)).failure)).toContain('64 MiB');
  await expect.poll(() => isOpen, { timeout: 20_000 }).toBe(false);
});

test('a list may have 200,000 items, and keeps those when there are more', async () => {
  let count = LIMITS.listItems;
  const connection = await connectTo({
    'prompts/list': () => ({ prompts: range(count, (index) => ({ name: `p${index}` })) }),
  });
  const outcome = async () => {
    const { items, stop } = await loadList(connection, PROMPTS);
    return [items.length, stop && describeListStop(stop)];
  };
  expect(await outcome()).toEqual([200_000, undefined]);
  count++;
  expect(await outcome()).toEqual([200_000, expect.stringContaining('200,000 items')]);
});

test.each([
  [5000, undefined],
  [5001, expect.stringContaining('5,000 pages')],
])('a list of %i pages', async (pages, problem) => {
  // Answered in memory: thousands of round trips would only make this slow.
  const request = async (_, { cursor = '1' }) => ({
    type: 'result',
    warnings: [],
    result: {
      prompts: [{ name: cursor }],
      nextCursor: Number(cursor) < pages ? String(Number(cursor) + 1) : undefined,
    },
  });
  const listing = await loadList({ server: { capabilities: { prompts: {} } }, request }, PROMPTS);
  expect([listing.items.length, listing.stop && describeListStop(listing.stop)]).toEqual([5000, problem]);
});

test('a request may take 20 input rounds and no more', async () => {
  const inputRequests = { a: { method: 'elicitation/create', params: { message: '' } } };
  const connection = await connectTo(
    showing(({ arguments: { rounds }, requestState = '0' }) =>
      Number(requestState) < rounds
        ? { resultType: 'input_required', inputRequests, requestState: String(Number(requestState) + 1) }
        : { messages: [] },
    ),
    { ask: async () => ({ action: 'decline' }) },
  );
  expect(causeOf((await get(connection, { rounds: 21 })).failure)).toContain('20 rounds');
  expect((await get(connection, { rounds: 20 })).result.messages).toEqual([]);
});

test('the wire log keeps 50,000 entries or 128 MiB, and counts what it drops', () => {
  const add = (wire, text) => report(wire.hear, { from: 'server', kind: 'notification', method: 'm', text });
  const byCount = new WireLog();
  range(LIMITS.wireEntries, () => add(byCount, ''));
  expect([byCount.count, byCount.dropped]).toEqual([50_000, 0]);
  range(120_000, (index) => add(byCount, String(50_001 + index)));
  expect([byCount.entries().length, byCount.entries()[0].text, byCount.dropped]).toEqual([
    50_000,
    '120001',
    120_000,
  ]);

  const bySize = new WireLog();
  const mebibyte = 'x'.repeat(2 ** 20);
  range(64, () => add(bySize, mebibyte).answer(mebibyte));
  expect(bySize.dropped).toBe(0);
  add(bySize, 'x');
  expect([bySize.count, bySize.dropped]).toEqual([64, 1]);
});
