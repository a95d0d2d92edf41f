import { expect, onTestFinished, test } from 'vitest';
import { clientOf, fakeHttp } from '../../../test-support/fake-server';
import { readTool } from '@/core/mcp/primitives/items';
import { AppHost } from './app-host';

test('a rounded id does not go back to the server, even for a tool that needs no approval', async () => {
  const server = fakeHttp('modern', ({ id, method }) => {
    const result = '{"content":[],"structuredContent":{"id":9007199254740993}}';
    const headers = { 'content-type': 'application/json' };
    if (method === 'tools/call')
      return new Response(`{"jsonrpc":"2.0","id":${id},"result":${result}}`, { headers });
    return undefined;
  });
  const { client } = clientOf(server);
  await client.open();
  const tool = readTool({ name: 'order' }, 'order');
  const problems = [];
  const host = new AppHost(
    client,
    { tool, argumentsJson: '{}', reply: await client.invoke(tool, '{}') },
    [],
    {},
    { tools: () => [tool], ask: async () => true, onReady() {}, onProblem: (one) => problems.push(one) },
  );
  const { port1, port2: app } = new MessageChannel();
  onTestFinished(() => app.close());
  await host.connect(port1);
  const waiting = new Map();
  const heard = (key) => new Promise((resolve) => waiting.set(key, resolve));
  app.onmessage = ({ data }) =>
    waiting.get(JSON.parse(data).method ?? JSON.parse(data).id)?.(JSON.parse(data));
  const post = (message) => app.postMessage(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const ask = (method, params) => (post({ id: waiting.size, method, params }), heard(waiting.size));

  const appInfo = { name: 'app', version: '1' };
  await ask('ui/initialize', { appInfo, appCapabilities: {}, protocolVersion: '2026-01-26' });
  post({ method: 'ui/notifications/initialized' });
  const { id } = (await heard('ui/notifications/tool-result')).params.structuredContent;
  const requests = {
    'tools/call': { name: 'order', arguments: { id } },
    'resources/read': { uri: `orders://${id}` },
    'ui/open-link': { url: `https://shop.example/${id}` },
    'ui/message': { role: 'user', content: [{ type: 'text', text: `Cancel ${id}` }] },
  };
  for (const [method, params] of Object.entries(requests))
    expect((await ask(method, params)).error.message).toContain('9007199254740992 may be 9007199254740993');
  expect(await ask('tools/call', { name: 'order', arguments: { id: 7 } })).toHaveProperty('result');

  expect(server.sent('tools/call').map(({ params }) => params.arguments)).toEqual([{}, { id: 7 }]);
  expect(server.sent('resources/read')).toEqual([]);
  expect(problems.map(({ code, method }) => method ?? code)).toEqual(['rounded', ...Object.keys(requests)]);
});
