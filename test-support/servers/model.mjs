// A scripted Chat Completions endpoint on loopback, written from the API's reference in the `openai` package.
// It is no model: each request gets the next reply of its script. It does refuse what the reference forbids.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTick } from 'node:timers/promises';

export const MODELS = ['scripted-large', 'scripted-small'];

const NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const PART_TYPES = {
  user: ['text', 'image_url', 'input_audio', 'file'],
  assistant: ['text'],
  system: ['text'],
  tool: ['text'],
};
/** An odd size, so that writes split lines and multi-byte characters. */
const WRITE_BYTES = 61;

export const delta = (fields, finish = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason: finish }],
});
const usage = { choices: [], usage: { prompt_tokens: 1200, completion_tokens: 34, total_tokens: 1234 } };
const inPieces = (whole) => whole.match(/.{1,5}/gsu) ?? [];

export const words = (whole) => [
  delta({ role: 'assistant', content: '' }),
  ...inPieces(whole).map((content) => delta({ content })),
];

/** A step is a chunk, raw text, a promise to wait for, or a function that is given the response. */
export const streams =
  (...steps) =>
  async (res, body) => {
    res.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    for (const step of steps.flat()) {
      if (step instanceof Promise) await step;
      else if (typeof step === 'function') await step(res);
      else if (step !== usage || body.stream_options?.include_usage) {
        const chunk = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: body.model };
        const bytes = Buffer.from(
          typeof step === 'string' ? step : `data: ${JSON.stringify({ ...chunk, ...step })}\n\n`,
        );
        for (let at = 0; at < bytes.length; at += WRITE_BYTES) {
          res.write(bytes.subarray(at, at + WRITE_BYTES));
          await nextTick();
        }
      }
    }
    res.end();
  };

export const ending = (reason) => [delta({}, reason), usage, 'data: [DONE]\n\n'];
export const says = (whole) => streams(words(whole), ending('stop'));

let callCount = 0;

/** Each call is [name, arguments as text]. The pieces of parallel calls come interleaved. */
export function callChunks(...calls) {
  const heads = calls.map(([name], index) => ({
    index,
    id: `call_${++callCount}`,
    type: 'function',
    function: { name, arguments: '' },
  }));
  const pieces = calls
    .flatMap(([, written], index) => inPieces(written).map((piece, place) => ({ index, place, piece })))
    .sort((a, b) => a.place - b.place)
    .map(({ index, piece }) => ({ index, function: { arguments: piece } }));
  return [...heads, ...pieces].map((call) => delta({ tool_calls: [call] }));
}
export const requests = (...calls) => streams(callChunks(...calls), ending('tool_calls'));

export const fails =
  (status, message, code = null, headers = {}) =>
  (res) =>
    res
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify({ error: { message, type: 'invalid_request_error', param: null, code } }));

/** Why the API would refuse this body, if it would. */
export function faultIn({ messages, tools }) {
  if (!messages?.length) return 'messages must not be empty';
  if (tools?.length === 0) return 'tools must not be empty';
  const offered = (tools ?? []).map((tool) => tool.function.name);
  const requested = messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.function.name);
  if (![...offered, ...requested].every((name) => NAME.test(name)))
    return `a function name does not match ${NAME}`;
  if (new Set(offered).size < offered.length) return 'two tools have one name';
  const open = new Set();
  for (const { role, content, tool_calls: calls, tool_call_id: id } of messages) {
    if (!Object.hasOwn(PART_TYPES, role)) return `unknown role ${role}`;
    if (content == null && !calls) return 'content is required';
    if (Array.isArray(content) && content.some(({ type }) => !PART_TYPES[role].includes(type)))
      return `content that a ${role} message cannot hold`;
    if (role === 'tool' && !open.delete(id)) return 'a tool message answers no call';
    if (role !== 'tool' && open.size > 0) break;
    for (const call of calls ?? []) open.add(call.id);
  }
  return open.size > 0 ? 'a tool call has no tool message after it' : undefined;
}

/** `script` may be added to later. `received` holds every request but preflights. */
export async function serveModel(script = [], { key, cors = true } = {}) {
  const received = [];
  async function answer(req, res) {
    if (cors) {
      res.setHeader('access-control-allow-origin', '*');
      res.setHeader('access-control-allow-headers', 'authorization, content-type');
      res.setHeader('access-control-expose-headers', 'retry-after');
    }
    if (req.method === 'OPTIONS') return res.writeHead(204).end();
    const raw = await text(req);
    const body = raw ? JSON.parse(raw) : undefined;
    const request = { path: req.url, headers: req.headers, raw, body, isClosed: false };
    received.push(request);
    res.on('close', () => (request.isClosed = true));

    const given = req.headers.authorization?.replace('Bearer ', '');
    if (key && given !== key)
      return fails(401, `Incorrect API key provided: ${given}`, 'invalid_api_key')(res);
    if (req.url === '/v1/models') {
      const data = MODELS.map((id) => ({ id, object: 'model', created: 1, owned_by: 'tests' }));
      return res
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ object: 'list', data }));
    }
    if (req.url !== '/v1/chat/completions') return res.writeHead(404).end('404 page not found');
    if (!MODELS.includes(body.model))
      return fails(404, `The model ${body.model} does not exist`, 'model_not_found')(res);
    const fault = faultIn(body);
    const reply = fault
      ? fails(400, fault)
      : (script.shift() ?? fails(500, 'The script has no more replies'));
    return reply(res, body);
  }
  const server = createServer((req, res) => void answer(req, res)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    script,
    received,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
