// A stdio server with one bug on the wire, which the argument names. With any other argument it is sound.
import { createInterface } from 'node:readline';
import { tide } from './parts.mjs';

const bug = process.argv[2];
const capabilities = bug === 'no-capability' ? {} : { tools: {} };
const results = {
  initialize: { protocolVersion: '2025-06-18', capabilities, serverInfo: { name: 'tides', version: '1' } },
  ping: {},
  'tools/list': { tools: [tide()] },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (bug === 'exits-on-discover' && method === 'server/discover') process.exit(1);
  if (bug === 'exits-on-cancel' && method === 'notifications/cancelled') process.exit(1);
  if (bug === 'exits-without-params' && method === 'tools/list' && !params) process.exit(1);
  if (bug === 'drops-id-0' ? !id : id === undefined && bug !== 'answers-notifications') continue;
  const outcome = results[method]
    ? { result: results[method] }
    : { error: { code: -32601, message: 'Method not found' } };
  console.log(
    JSON.stringify({ jsonrpc: '2.0', id: bug === 'number-ids' ? Number(id) : (id ?? null), ...outcome }),
  );
}
