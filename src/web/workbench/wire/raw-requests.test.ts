import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openSession } from '@/web/stores/session/session';
import { startCoreTasks, startExtensionTasks } from '#test-support/servers/tasks.mjs';
import { sendRaw, useRawRequests } from './raw-requests';

// The stores listen for other tabs, and read the address, as soon as they load.
vi.hoisted(() => vi.stubGlobal('addEventListener', () => {}).stubGlobal('location', { hash: '' }));
vi.mock('@/web/stores/session/kept-tasks', () => ({ keepTasks() {} }));

describe.each([
  ['2025-11-25', startCoreTasks, { task: {} }],
  ['2026-07-28', startExtensionTasks, {}],
])('a call that is sent by hand and becomes a task of %s', (_, start, params) => {
  async function counting() {
    const server = await start();
    onTestFinished(server.stop);
    const session = openSession('stock', { url: server.url }, { fetch });
    onTestFinished(() => session.close());
    await session.opened;
    const sending = sendRaw(
      session,
      session.client.draftRaw('tools/call', { name: 'count', arguments: {}, ...params }),
    );
    const running = await vi.waitUntil(
      () => useRawRequests.getState().find(({ task }) => task?.message === 'Counting'),
      { timeout: 20_000 },
    );
    return { server, session, sending, running };
  }

  test('is polled to its end, and its result is opened', async () => {
    const { server, session, sending } = await counting();
    server.release();
    await sending;
    expect(session.client.wire.entryOf(session.wireFocus.getState().entry).reply.text).toContain('12 lamps');
    expect(useRawRequests.getState()).toEqual([]);
  });

  test('can be cancelled', async () => {
    const { server, sending, running } = await counting();
    running.cancel();
    await sending;
    expect(await server.statuses()).toEqual(['cancelled']);
  });
});
