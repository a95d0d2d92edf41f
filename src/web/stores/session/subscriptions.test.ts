import { expect, onTestFinished, test, vi } from 'vitest';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SubscribeRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { startAsking } from '#test-support/servers/asking.mjs';
import { startSdkOne } from '#test-support/servers/sdk-one.mjs';
import { shownRunOf, showRun } from './runs';
import { openSession } from './session';
import { startRun } from './start-run';
import { readIfUnread, setSubscribed } from './subscriptions';

// The stores listen for other tabs, and read the address, as soon as they load.
vi.hoisted(() => vi.stubGlobal('addEventListener', () => {}).stubGlobal('location', { hash: '' }));

const URI = 'notes://clock';
const CLOCK = { kind: 'resource', id: URI };

/** It announces nothing, as if every update were sent while no stream was open. */
async function startSilentClock() {
  let ticks = 0;
  const build = () => {
    const server = new McpServer(
      { name: 'clock', version: '1' },
      { capabilities: { resources: { subscribe: true } } },
    );
    server.registerResource('clock', URI, {}, () => ({ contents: [{ uri: URI, text: `Tick ${ticks}` }] }));
    server.server.setRequestHandler(SubscribeRequestSchema, () => ({}));
    return server;
  };
  return { ...(await startSdkOne({ build })), tick: () => ticks++ };
}

async function subscribed(start) {
  const server = await start();
  onTestFinished(server.stop);
  const session = openSession('clock', { url: server.url }, { fetch });
  onTestFinished(() => session.close());
  await session.opened;
  const { client, runs, subscriptions } = session;
  const first = await startRun(client, runs, CLOCK, '{}');
  await setSubscribed(session, URI, true);
  const shown = () => shownRunOf(runs.getState(), CLOCK).reply.result.contents[0].text;
  /** Resolves once the read has begun. */
  const changeWhileAway = async () => {
    client.live.setPaused(true);
    server.tick();
    client.live.setPaused(false);
    await vi.waitUntil(() => subscriptions.getState().get(URI).isUnread, { timeout: 20_000, interval: 5 });
    return { reading: readIfUnread(session, URI, CLOCK, '{}') };
  };
  return { session, runs, first, shown, changeWhileAway };
}

test.each([
  ['2025-11-25', startSilentClock],
  ['2026-07-28', startAsking],
])('in %s, a resource that changed while no stream was open is read again, once', async (_, start) => {
  const { session, runs, shown, changeWhileAway } = await subscribed(start);
  const { reading } = await changeWhileAway();
  expect(shown()).toBe('Tick 0');
  await reading;
  await readIfUnread(session, URI, CLOCK, '{}');
  expect([shown(), runs.getState().all.length]).toEqual(['Tick 1', 2]);
});

test('a reopened run outlasts any number of updates, and the latest follows them', async () => {
  const { runs, first, shown, changeWhileAway } = await subscribed(startAsking);
  const update = async () => (await changeWhileAway()).reading;
  await update();
  showRun(runs, first.id);
  for (let count = 0; count < 11; count++) await update();
  expect(shown()).toBe('Tick 0');
  showRun(runs, runs.getState().all[0].id);
  await update();
  expect(shown()).toBe('Tick 13');
});
