// A stdio server whose one prompt, `huge`, is just past the limit for a reply.
import { createInterface } from 'node:readline';
import { say } from '../../test-support/servers/parts.mjs';

const RESULTS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { prompts: {} },
    serverInfo: { name: 'huge-line', version: '1.0.0' },
  }),
  ping: () => ({}),
  'prompts/list': () => ({ prompts: [{ name: 'huge' }] }),
  'prompts/get': ({ name }) => name === 'huge' && { messages: [say('x'.repeat(64 * 1024 * 1024))] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = RESULTS[method]?.(params);
  const code = method in RESULTS ? -32602 : -32601;
  const outcome = result ? { result } : { error: { code, message: 'Unknown' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
}
