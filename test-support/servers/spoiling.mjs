// A 2025 stdio server with no SDK in between. The name of the prompt that is asked for says how its reply is written.
// With a path as its argument, it takes a moment to save that file once its stdin closes.
import { closeSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { say } from './parts.mjs';

const json = JSON.stringify;
const LOG = json({ jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data: 'x' } });

const WRITERS = {
  sound: (reply) => `${json(reply)}\n`,
  windows: (reply) => `\uFEFF${json(reply)}\r\n`,
  batch: (reply) => `[${LOG},${json(reply)}]\n`,
  'logged-first': (reply) => `Sending ${json(reply)}\n${inspect(reply)}\n{\n${json(reply)}\n`,
  'quotes-request': (reply, line) => `Received ${line}\n${json(reply)}\n`,
  'logs-then-works': (reply, line) => {
    setTimeout(() => console.log(json(reply)), 600);
    return `Received: ${inspect(JSON.parse(line))}\n${inspect({ jsonrpc: '2.0', id: reply.id })}\njsonrpc: busy\n`;
  },
  twice: (reply) => `${json(json(reply))}\n`,
  stalls: (reply) => json(reply).slice(0, 40),
  pretty: (reply) => `${json(reply, null, 2)}\n`,
  'after-log': (reply) => `\u001b[32mWorking {1}…${json(reply)}\n`,
  'two-in-one': (reply) => `${LOG}${json(reply)}\n`,
  'no-newline': (reply) => json(reply),
  'content-length': (reply) => `Content-Length: ${json(reply).length}\r\n\r\n${json(reply)}`,
  latin1: (reply) => Buffer.from(`${json(reply)}\n`, 'latin1'),
  'no-id': (reply) => `${json({ ...reply, id: undefined })}\n`,
  'wrong-id': (reply) => `${json({ ...reply, id: 'abc' })}\n`,
  'null-id': () => `${json({ jsonrpc: '2.0', id: null, error: { code: -32700, message: 'Parse error' } })}\n`,
  nan: (reply) => `${json(reply).replace('0.5', 'NaN').replace('Köln', 'method: card')}\n`,
  'nan-id-last': ({ result, ...rest }) => `${json({ result, ...rest }).replace('0.5', '-Infinity')}\n`,
  'python-repr': (reply) => `${json(reply).replaceAll('"', "'")}\n`,
  'console-log': (reply) => `${inspect(reply, { depth: 9 })}\n`,
  'cut-short': (reply) => `${json(reply).slice(0, 60)}\n`,
  'raw-newline': (reply) => `${json(reply).replace(' in ', '\n')}\n`,
  utf16: (reply) => Buffer.from(`${json(reply)}\n`, 'utf16le').subarray(0, -1),
  // 66 MiB, in a third as many characters.
  'wide-characters': (reply) => `${json(reply).replace('Köln', '語'.repeat(22 * 2 ** 20))}\n`,
  '50-mb': (reply) => `${json(reply).replace('Köln', 'x'.repeat(50e6))}\n`,
  'closes-stdout': () => closeSync(1),
};

const RESULTS = {
  initialize: {
    protocolVersion: '2025-03-26',
    capabilities: { prompts: {} },
    serverInfo: { name: 'spoiling', version: '1' },
  },
  'prompts/list': { prompts: Object.keys(WRITERS).map((name) => ({ name })) },
  'prompts/get': { messages: [say('Arrived in Köln')], _meta: { mean: 0.5 } },
};

if (process.argv[2]) writeFileSync(process.argv[2], 'started');
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = RESULTS[method];
  const outcome = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  const bytes = WRITERS[params?.name ?? 'sound']({ jsonrpc: '2.0', id, ...outcome }, line);
  if (bytes) process.stdout.write(bytes);
}
if (process.argv[2]) {
  await sleep(200);
  writeFileSync(process.argv[2], 'saved');
}
