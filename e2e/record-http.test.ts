// `mcp-lab record FILE URL`, between real hosts and servers. It runs the built command.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { selectResourceURL } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { WireLog } from '../src/core/mcp/wire/wire-log';
import { RecordingReader } from '../src/engines/recording/read-recording';
import { runCommand, startEverything, startRecorder } from './support/processes.mjs';
import { closeServer } from '../test-support/servers/close-server.mjs';

const TOKEN = 'tok-4f9a81c2d7e6b305';

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), 'record-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'host.jsonl');
}

async function recording(url) {
  const file = newFile();
  const recorder = await startRecorder(file, url);
  onTestFinished(recorder.stop);
  const finish = async () => {
    await recorder.stop();
    const text = readFileSync(file, 'utf8');
    const log = new WireLog();
    const reader = new RecordingReader(log);
    reader.push(text);
    expect(reader.damaged).toBe(0);
    return { text, entries: log.entries() };
  };
  return { url: recorder.url, file, finish };
}

async function serving(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => closeServer(server));
  return `http://127.0.0.1:${server.address().port}`;
}

const send = async (url, options, body) =>
  (await once(request(url, { ...options }).end(body), 'response'))[0];
const CALL = { method: 'POST' };
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}';

for (const [name, Transport] of [
  ['streamableHttp', StreamableHTTPClientTransport],
  ['sse', SSEClientTransport],
])
  test(`two hosts at once get their own replies over ${name}, in the recording too`, async () => {
    const server = await startEverything(name);
    onTestFinished(server.stop);
    const { url, file, finish } = await recording(server.url);
    const use = async (message) => {
      const host = new Client({ name: 'host', version: '1' });
      const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
      await host.connect(new Transport(new URL(url), { requestInit }));
      const { content } = await host.callTool({ name: 'echo', arguments: { message } });
      await host.close();
      return content[0].text;
    };
    expect(await Promise.all([use('one'), use('two')])).toEqual(['Echo: one', 'Echo: two']);
    const { text, entries } = await finish();
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(text).not.toContain(TOKEN);
    expect(entries[0].text).toBe(server.url);
    const calls = entries.filter(({ method }) => method === 'tools/call');
    expect(calls).toHaveLength(2);
    for (const { text: sent, reply, http } of calls) {
      expect(reply.text).toContain(`Echo: ${JSON.parse(sent).params.arguments.message}`);
      expect(http.status).toBe(name === 'sse' ? 202 : 200);
    }
    expect(entries.filter(({ kind, failure }) => kind === 'stray' || failure)).toEqual([]);
  });

test('bytes, statuses and headers pass unchanged, and no credential is written', async () => {
  const packed = gzipSync(`{"access_token":"issued-77aa01bc9","said":"${TOKEN}"}`);
  let got;
  const origin = await serving(async (incoming, response) => {
    const body = await buffer(incoming);
    got = { url: incoming.url, headers: incoming.headers, body };
    const cookies = ['a=cookie-1234567', 'b=2'];
    response
      .writeHead(418, { 'content-encoding': 'gzip', 'set-cookie': cookies, 'x-plain': 'kept' })
      .end(packed);
  });
  const path = '/s/Zk3x9QpL2vR8mW4tY7bN/mcp?api_key=key-5566778899';
  const { url, finish } = await recording(origin + path);
  const headers = { authorization: `Bearer ${TOKEN}`, 'x-api-key': 'tiny', 'x-team': 'blue' };
  const body = Buffer.from([...Buffer.from('client_secret=hush-0099887766&a='), 0xff]);
  const answer = await send(url, { ...CALL, headers }, body);
  expect([answer.statusCode, await buffer(answer)]).toEqual([418, packed]);
  expect(answer.headers['set-cookie']).toEqual(['a=cookie-1234567', 'b=2']);
  const ofHop = {
    host: new URL(origin).host,
    connection: 'keep-alive',
    'content-length': String(body.length),
  };
  expect(got).toEqual({ url: path, headers: { ...headers, ...ofHop }, body });

  const { text, entries } = await finish();
  expect(text).not.toMatch(/tok-4f|issued-|cookie-1|Zk3x|key-55|tiny|hush-/);
  expect(entries[0].text).toBe(`${origin}/s/******/mcp`);
  expect(entries[1].http).toMatchObject({
    status: 418,
    requestHeaders: expect.arrayContaining([['x-team', 'blue']]),
    responseHeaders: expect.arrayContaining([['x-plain', 'kept']]),
  });
  expect(text).toContain('Bearer {{secret:TOKEN}}');
  expect(entries[1].reply.text).toContain('"said"');
});

test('a header that only looks random changes no body, and a cookie’s value is replaced in each', async () => {
  const [tenant, given, sent] = ['3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c', 'given-7777jjjj', 'sent-8888kkkk'];
  const origin = await serving(async (incoming, response) => {
    response.setHeader('set-cookie', `sid=${given}; Path=/tides/2027`);
    response.end(`${await buffer(incoming)} ${given} /tides/2027`);
  });
  const { url, finish } = await recording(`${origin}/mcp`);
  const headers = {
    'x-tenant-id': tenant,
    referer: `${origin}/${tenant}`,
    cookie: `look=dark; id="${sent}"`,
  };
  await buffer(await send(url, { ...CALL, headers }, `${tenant} dark ${sent}`));
  const [, { text, reply, http }] = (await finish()).entries;
  expect(http.requestHeaders).toContainEqual(['x-tenant-id', '{{secret:X_TENANT_ID}}']);
  expect(text).toBe(`${tenant} dark {{secret:COOKIE_ID}}`);
  expect(reply.text).toBe(`${text} {{secret:COOKIE_SID}} /tides/2027`);
});

test('call --verbose does not print a cookie’s value that a body repeats', async () => {
  const origin = await serving(async (incoming, response) => {
    const { id, method } = JSON.parse(String(await buffer(incoming)) || '{}');
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 's', version: '1' },
      },
      'tools/list': {
        tools: [{ name: 't', description: 'For given-7777jjjj', inputSchema: { type: 'object' } }],
      },
      'tools/call': { content: [] },
    }[method];
    const error = result ? undefined : { code: -32601, message: 'No such method' };
    response
      .writeHead(200, { 'content-type': 'application/json', 'set-cookie': 'sid=given-7777jjjj; Path=/' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, result, error }));
  });
  const { stderr } = await runCommand(['call', `${origin}/mcp`, 't', '--verbose']);
  expect(stderr).toContain('"For ');
  expect(stderr).not.toContain('given-7777jjjj');
});

test('a stream arrives as it is written, and a break on either side reaches the other', async () => {
  const streams = [];
  const origin = await serving((_, response) => {
    streams.push(response);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  });
  const { url, finish } = await recording(`${origin}/mcp`);
  const first = await send(url, CALL, PING);
  streams[0].write(': comment\r\nid: 7\r\ndata: {"jso');
  expect(String(await once(first, 'data'))).toBe(': comment\r\nid: 7\r\ndata: {"jso');
  streams[0].destroy();
  await expect(buffer(first)).rejects.toThrow('aborted');
  (await send(url, CALL, PING)).destroy();
  await once(streams[1], 'close');
  const pings = (await finish()).entries.filter(({ method }) => method === 'ping');
  expect(pings).toMatchObject([{ failure: { code: 'dropped' } }, { isCancelled: true }]);
});

test('it refuses a foreign Host or Origin, and leads only to its server', async () => {
  const reached = [];
  const other = await serving((_, response) => (reached.push('other'), response.end()));
  const origin = await serving(({ url }, response) => {
    reached.push(url);
    response.writeHead(307, { location: url === '/mcp' ? `${origin}/mcp/` : `${other}/` }).end();
  });
  const { url } = await recording(`${origin}/mcp`);
  expect((await send(url, { headers: { host: 'site.test' } })).statusCode).toBe(403);
  expect((await send(url, { headers: { origin: other } })).statusCode).toBe(403);
  expect((await send(url, { path: `${other}/` })).statusCode).toBe(400);
  expect((await send(url)).headers.location).toBe(`${url}/`);
  const path = other.replace('http:', '');
  expect((await send(url, { path })).headers.location).toBe(`${other}/`);
  expect(reached).toEqual(['/mcp', path]);
});

test('a refusal and a server that hangs up are recorded as such', async () => {
  const challenge = 'Bearer realm="tides"';
  const origin = await serving(({ url, socket }, response) =>
    url === '/mcp' ? response.writeHead(401, { 'www-authenticate': challenge }).end('No') : socket.destroy(),
  );
  const { url, finish } = await recording(`${origin}/mcp`);
  expect(String(await buffer(await send(url, CALL, PING)))).toBe('No');
  expect((await send(`${url}/crash`, CALL, PING)).statusCode).toBe(502);
  const [, refused, crashed] = (await finish()).entries;
  expect(refused.failure).toMatchObject({ code: 'http', body: 'No', http: { status: 401 } });
  expect(refused.http.responseHeaders).toContainEqual(['www-authenticate', challenge]);
  expect(crashed.failure.code).toBe('network');
  // What the manual says of a host's sign-in.
  await expect(selectResourceURL(url, {}, { resource: `${origin}/mcp` })).rejects.toThrow('does not match');
});

test('it does not start on a file that holds something else', async () => {
  const file = newFile();
  writeFileSync(file, 'Notes');
  const { code, stderr } = await runCommand(['record', file, await serving(() => {}), '--port', '0']);
  expect([code, readFileSync(file, 'utf8')]).toEqual([2, 'Notes']);
  expect(stderr).toContain('Name another file');
});
