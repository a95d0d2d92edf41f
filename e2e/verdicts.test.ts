// Our verdict must be that of the official clients: 2.x on 2026-07-28, and both 1.x and 2.x on the older revisions.
import { Client as Client2, StreamableHTTPClientTransport as Http2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Client } from '../src/core/client/client';
import { PROMPTS, RESOURCES, TOOLS } from '../src/core/mcp';
import { judgeReply } from '../src/core/verdict/verdict';
import { StdioServer } from '../src/node/stdio/stdio-server';
import { failing } from '../test-support/servers/failing.mjs';
import { host } from '../test-support/servers/host.mjs';
import { object, offering, PNG, tide, words } from '../test-support/servers/parts.mjs';
import { scenarios } from './servers/scenarios.mjs';
import { connectTo } from '#test-support/analysed';
import { pathOf } from '../test-support/paths.mjs';

const INFO = { name: 'strict', version: '1' };
const calling = (result, value) => ({
  methods: offering(tide(value && { outputSchema: object({ value }) }), () => result),
});
const giving = (value, schema, more) =>
  calling({ content: [], structuredContent: { value }, ...more }, schema);
const image = (data) => calling({ content: [{ type: 'image', mimeType: 'image/png', data }] });
const reading = (result) => ({
  methods: {
    'resources/list': () => ({ resources: [{ name: 'a', uri: 'x:a' }] }),
    'resources/read': () => result,
  },
});
const FIELD = [
  'plain',
  'paged',
  'bad-items',
  'odd-names',
  'all-content',
  'off-spec-messages',
  'markup',
  'null-error',
];

const SAMPLES = Object.entries({
  ...failing,
  ...Object.fromEntries(FIELD.map((name) => [name, scenarios[name]])),
  'no content': calling({}),
  'null content': calling({ content: null }),
  'isError as text': calling({ ...words('No'), isError: 'true' }),
  'null data': calling({ ...words('No'), structuredContent: null }),
  'a list as data': calling({ ...words('[1]'), structuredContent: [1] }),
  'no data': calling(words('2'), { type: 'number' }),
  'no data in an error': calling({ ...words('No'), isError: true }, { type: 'number' }),
  'sound data': giving(2, { type: 'number' }),
  'wrong data in an error': giving('2', { type: 'number' }, { isError: true }),
  'a time': giving('2026-01-01T00:00:00Z', { type: 'string', format: 'date-time' }),
  'a time with no zone': giving('2026-01-01T00:00:00', { type: 'string', format: 'date-time' }),
  'a time with a space': giving('2026-01-01 00:00:00+00:00', { type: 'string', format: 'date-time' }),
  'a bad address': giving('nobody', { type: 'string', format: 'email' }),
  'an unknown format': giving('x', { type: 'string', format: 'path' }),
  'base64 with no padding': image(PNG.replaceAll('=', '')),
  'base64 in lines': image(PNG.replace(/.{40}/g, '$&\n')),
  'a data address': image(`data:image/png;base64,${PNG}`),
  'a text resource': reading({ contents: [{ uri: 'x:a', text: '' }] }),
  'a resource with no uri': reading({ contents: [{ text: '' }] }),
  'a resource with no ttlMs': reading({ contents: [], ttlMs: undefined }),
  'a URL-safe blob': reading({ contents: [{ uri: 'x:a', blob: '-_-_' }] }),
});

const LISTINGS = [
  [TOOLS, (client) => client.listTools()],
  [RESOURCES, (client) => client.listResources()],
  [PROMPTS, (client) => client.listPrompts()],
];
const USES = {
  tool: (client, name) => client.callTool({ name, arguments: { text: 'a' } }),
  resource: (client, uri) => client.readResource({ uri }),
  prompt: (client, name) => client.getPrompt({ name, arguments: { text: 'a' } }),
};

async function started(client, transport) {
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

describe.each(['modern', 'legacy'])('on a %s server', (era) => {
  test.each(SAMPLES.filter(([, { eras }]) => eras?.includes(era) ?? true))('%s', async (_, sample) => {
    const scenario = { ...sample, eras: [era] };
    const served = await host({ tested: scenario });
    onTestFinished(served.close);
    const url = new URL(served.urlOf('tested'));
    const officials = [
      await started(new Client2(INFO, { versionNegotiation: { mode: 'auto' } }), new Http2(url)),
    ];
    if (era === 'legacy') officials.push(await started(new Client1(INFO), new Http1(url)));
    const { client } = await connectTo(scenario);

    const [ours, theirs] = [{}, {}];
    const compare = async (name, replies, request, send) => {
      const verdicts = await Promise.all(replies.map((reply) => judgeReply(client, reply, request)));
      ours[name] =
        verdicts.some(({ isRejected }) => isRejected) || replies.some(({ type }) => type === 'error');
      theirs[name] = (await Promise.allSettled(officials.map(send))).some(
        ({ status }) => status === 'rejected',
      );
      for (const { isRejected, problems } of verdicts)
        if (isRejected) expect(problems, 'A rejection has its reason').not.toEqual([]);
    };
    for (const [spec, list] of LISTINGS.filter(([{ method }]) => sample.methods[method])) {
      const pages = [];
      const { items } = await client.list(spec, undefined, { onPage: (page) => pages.push(page) });
      await compare(spec.method, pages, spec.method, list);
      for (const item of items.filter(({ kind }) => kind !== 'tool' || sample.methods['tools/call']))
        await compare(item.id, [await client.invoke(item, '{"text": "a"}')], item, (one) =>
          USES[item.kind](one, item.id),
        );
    }
    expect(ours).not.toEqual({});
    expect(ours).toEqual(theirs);
  });
});

const FRAMINGS = [
  'sound windows batch logged-first quotes-request twice pretty after-log two-in-one no-newline content-length',
  'latin1 no-id wrong-id nan python-repr console-log cut-short raw-newline',
].flatMap((names) => names.split(' '));

test('on stdout that is framed badly', async () => {
  const program = { command: process.execPath, args: [pathOf('test-support/servers/spoiling.mjs')] };
  const stdio = new StdioServer([program.command, ...program.args]);
  onTestFinished(() => stdio.stop());
  const client = new Client({ lines: stdio });
  await client.open();
  const officials = [
    await started(new Client1(INFO), new Stdio1(program)),
    await started(new Client2(INFO), new Stdio2(program)),
  ];
  /** The server answers in order, so a reply that has not been taken by the time of a later one was dropped. */
  async function drops(official, name) {
    const get = (one) =>
      official.getPrompt({ name: one }).then(
        () => false,
        () => true,
      );
    const asked = get(name);
    // A reply with no newline takes the next one with it.
    void get('sound');
    await get('sound');
    return Promise.race([asked, Promise.resolve().then(() => true)]);
  }
  const [ours, theirs] = [{}, {}];
  for (const name of FRAMINGS) {
    ours[name] = (await judgeReply(client, await client.get(name, '{}'), 'prompts/get')).isRejected;
    theirs[name] = (await Promise.all(officials.map((one) => drops(one, name)))).includes(true);
  }
  expect(ours).toEqual(theirs);
});
