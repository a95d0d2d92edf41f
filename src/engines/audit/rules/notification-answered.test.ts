import { expect, test } from 'vitest';
import { samples } from '#test-support/servers/wire-samples.mjs';
import { onMessage } from '#test-support/servers/parts.mjs';
import { overHttp, overStdio } from '#test-support/wire';

test('finds a reply to a notification on either transport', async () => {
  expect(await overHttp('notification-answered', samples['notification-200'])).toEqual([
    expect.stringMatching(/^error: .*HTTP 200/),
  ]);
  expect(await overStdio('notification-answered', 'answers-notifications')).toEqual([
    expect.stringMatching(/^error: /),
  ]);
});

test('a server may refuse a notification with an error status', async () => {
  const intercept = onMessage(
    ({ method }, { res }) => method === 'notifications/cancelled' && res.writeHead(400).end(),
  );
  expect(await overHttp('notification-answered', { intercept })).toEqual([]);
});
