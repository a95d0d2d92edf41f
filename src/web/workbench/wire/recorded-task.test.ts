import { describe, expect, onTestFinished, test } from 'vitest';
import { loadList, TOOLS } from '@/core/mcp/primitives/lists';
import { startCoreTasks, startExtensionTasks } from '#test-support/servers/tasks.mjs';
import { clientOf } from '#test-support/fake-server';
import { runOf } from './recorded-run';
import { endOf, taskMadeBy } from './recorded-task';

describe.each([
  ['2025-11-25', startCoreTasks],
  ['2026-07-28', startExtensionTasks],
])('a recorded task of %s', (_, start) => {
  test('ends as it did for its caller, among other tasks', async () => {
    const server = await start();
    onTestFinished(server.stop);
    const { client } = clientOf({ options: { url: server.url, fetch } });
    await client.open();
    const { items } = await loadList(client, TOOLS);
    const call = (name, options) =>
      client.invoke(
        items.find(({ id }) => id === name),
        '{}',
        options,
      );
    const abort = new AbortController();
    const live = [await call('count', { signal: abort.signal, onTask: () => abort.abort() })];
    server.release();
    live.push(...(await Promise.all(['count', 'fail', 'drop', 'expire'].map((name) => call(name)))));

    const entries = client.wire.entries();
    const tasks = entries.flatMap((entry) => (entry.method === 'tools/call' ? taskMadeBy(runOf(entry)) : []));
    const gist = ({ type, result, error, failure }) => [type, result, error, failure?.code];
    for (const reply of live) {
      const made = tasks.find(({ id }) => id === reply.task.id);
      const recorded = endOf(made, entries);
      expect(gist(recorded.reply)).toEqual(gist(reply));
      expect(recorded.task.status).toBe(reply.task.status);
      expect(endOf(made, []).reply).toBeUndefined();
    }
  });
});
