import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '@/core/client/client';
import { deferred } from '@/core/util/async';
import { host } from '#test-support/servers/host.mjs';
import { createCatalog, isLoaded } from './catalog';

test('a list that changes during its first load takes back no row, and ends as the newer one', async () => {
  const lastPage = deferred<void>();
  const secondLoadWaits = deferred<void>();
  let loads = 0;
  const list = async ({ cursor }: { cursor?: string }) => {
    if (cursor === undefined) return { prompts: [{ name: 'a' }], nextCursor: ++loads === 1 ? 'b' : 'new' };
    if (cursor === 'b') return { prompts: [{ name: 'b' }], nextCursor: 'old' };
    if (cursor === 'new') secondLoadWaits.resolve();
    await lastPage.promise;
    return { prompts: [{ name: cursor }] };
  };
  const server = await host({ paged: { methods: { 'prompts/list': list } } });
  onTestFinished(() => server.close());
  const { client } = await connect({ url: server.urlOf('paged') }, { fetch });
  onTestFinished(() => client.close());
  const catalog = createCatalog(client);
  const names = () => catalog.store.getState().prompt?.items.map(({ id }) => id);
  catalog.reload('prompt');
  await vi.waitUntil(() => names()?.length === 2, 20_000);

  vi.useFakeTimers({ toFake: ['setTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  catalog.reload('prompt');
  await secondLoadWaits.promise;
  await vi.advanceTimersByTimeAsync(1000);
  expect(names()).toEqual(['a', 'b']);
  expect(isLoaded(catalog.store.getState().prompt)).toBe(false);

  lastPage.resolve();
  await expect.poll(names, { timeout: 20_000 }).toEqual(['a', 'new']);
});
