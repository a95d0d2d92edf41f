// What the adapter relies on in the SDK's transports.
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { LEGACY_VERSIONS } from '../protocol';
import { SsePlanner, streamable } from './sdk-adapter';

const url = 'http://127.0.0.1:1/mcp';
const session = { url, sessionId: 's', protocolVersion: '2025-11-25' };
const shown = ({ url: address, init }) => [
  init.method,
  String(address),
  Object.fromEntries(new Headers(init.headers)),
];

test('we speak the older revisions that the SDK does', () => {
  expect(LEGACY_VERSIONS).toEqual(SUPPORTED_PROTOCOL_VERSIONS);
});

test('a modern request names its method and target in headers', async () => {
  const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' };
  const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'é', _meta } };
  expect(shown(await streamable.post({ url }, message, { 'Mcp-Param-A': 'b' }))).toEqual([
    'POST',
    url,
    {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': 'tools/call',
      'mcp-name': '=?base64?w6k=?=',
      'mcp-param-a': 'b',
    },
  ]);
});

test('each request of a session carries it, even one that is no sound message', async () => {
  const headers = { 'mcp-session-id': 's', 'mcp-protocol-version': '2025-11-25' };
  const stream = { ...headers, accept: 'text/event-stream' };
  expect(shown(await streamable.post(session, { nonsense: true }))).toMatchObject(['POST', url, headers]);
  expect(shown(await streamable.get(session))).toEqual(['GET', url, stream]);
  expect(shown(await streamable.get(session, '7'))).toEqual([
    'GET',
    url,
    { ...stream, 'last-event-id': '7' },
  ]);
  expect(shown(await streamable.end(session))).toEqual(['DELETE', url, headers]);
});

test('HTTP+SSE posts to the named address, in the order asked, and never to another origin', async () => {
  const planner = new SsePlanner(url);
  expect(shown(await planner.get()).slice(1)).toEqual([url, { accept: 'text/event-stream' }]);
  await planner.accept('/messages?s=1');
  const posts = await Promise.all([1, 2, 3].map((id) => planner.post({ id })));
  expect(posts.map(({ url: address, init }) => [String(address), init.body])).toEqual(
    [1, 2, 3].map((id) => ['http://127.0.0.1:1/messages?s=1', `{"id":${id}}`]),
  );
  planner.close();

  const misled = new SsePlanner(url);
  await misled.get();
  await expect(misled.accept('http://127.0.0.1:2/messages')).rejects.toThrow('origin');
});
