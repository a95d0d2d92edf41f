import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { object, offering, resource, resourceTemplate, tool } from '#test-support/servers/definitions.mjs';
import { host } from '#test-support/servers/host.mjs';
import { say } from '#test-support/servers/parts.mjs';
import { serving, template } from '#test-support/servers/templates.mjs';
import { connectTo } from '#test-support/analysed';
import { linesOn } from '#test-support/audited';
import { audit } from '../audit';

const RULE = 'rejected-reply';
const SOUND = serving(
  { p: template(['a?'], ({ a = 'none' }) => a) },
  offering({
    tools: [tool('t')],
    resources: [resource('x:1')],
    resourceTemplates: [resourceTemplate('x:{a}')],
  }),
);
const answering = (method, result) => ({ methods: { ...SOUND.methods, [method]: result } });
const changing = (method, more) =>
  answering(method, async (...request) => ({ ...(await SOUND.methods[method](...request)), ...more }));
const withTool = (more) => changing('tools/list', { tools: [tool('t', more)] });
const withResource = (more) => changing('resources/list', { resources: [resource('x:1', more)] });
const withContent = (content) => changing('prompts/get', { messages: [{ role: 'user', content }] });

/** Each with the eras in which the client rejects it. */
const SAMPLES = [
  ['nothing wrong', {}, ''],
  ['unknown fields', changing('tools/list', { extra: null, tools: [tool('t', { extra: null })] }), ''],
  ...['tools/list', 'resources/list', 'resources/templates/list', 'prompts/list'].flatMap((method) => [
    [`a null cursor in ${method}`, changing(method, { nextCursor: null }), 'modern legacy'],
    [`no ttlMs in ${method}`, changing(method, { ttlMs: undefined }), 'modern'],
  ]),
  ['a bad cacheScope', changing('tools/list', { cacheScope: 'shared' }), 'modern'],
  ['a list with no resultType', changing('tools/list', { resultType: undefined }), 'modern'],
  ['a Get with no resultType', changing('prompts/get', { resultType: undefined }), 'modern'],
  ['no list', changing('tools/list', { tools: null }), 'modern legacy'],
  ['a tool with no name', withTool({ name: undefined }), 'modern legacy'],
  ['a null description', withTool({ description: null }), 'modern legacy'],
  ['null annotations', withTool({ annotations: null }), 'modern legacy'],
  ['a hint that is a string', withTool({ annotations: { readOnlyHint: 'yes' } }), 'modern legacy'],
  ['icons that are no list', withTool({ icons: {} }), 'modern legacy'],
  ['a schema with no type', withTool({ inputSchema: {} }), 'modern legacy'],
  ['a list as output', withTool({ outputSchema: { type: 'array' } }), 'legacy'],
  ['an object as output', withTool({ outputSchema: object() }), ''],
  ['a bad execution', withTool({ execution: { taskSupport: 'maybe' } }), 'legacy'],
  ['a size that is a string', withResource({ size: '1' }), 'modern legacy'],
  ['a resource with no name', withResource({ name: undefined }), 'modern legacy'],
  ['a priority of 5', withResource({ annotations: { priority: 5 } }), 'modern legacy'],
  [
    'a time with no zone',
    withResource({ annotations: { lastModified: '2026-01-01T00:00:00' } }),
    'modern legacy',
  ],
  [
    'a prompt with null icons',
    changing('prompts/list', { prompts: [{ name: 'p', icons: null }] }),
    'modern legacy',
  ],
  ['a Get with a null description', changing('prompts/get', { description: null }), 'modern legacy'],
  [
    'content with null annotations',
    withContent({ type: 'text', text: '', annotations: null }),
    'modern legacy',
  ],
  ['a system role', changing('prompts/get', { messages: [say('', 'system')] }), 'modern legacy'],
  [
    'a null total',
    changing('completion/complete', { completion: { values: [], total: null } }),
    'modern legacy',
  ],
  ['null instructions', { instructions: null }, 'modern legacy'],
  ['a capability that is true', { capabilities: { tools: true } }, 'modern legacy'],
];

async function isRejected(scenario) {
  const served = await host({ tested: scenario });
  const client = new Client({ name: 'strict', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  onTestFinished(() => client.close().finally(served.close));
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(served.urlOf('tested'))));
    await client.listTools();
    await client.listResources();
    await client.listResourceTemplates();
    await client.listPrompts();
    await client.getPrompt({ name: 'p' });
    await client.complete({ ref: { type: 'ref/prompt', name: 'p' }, argument: { name: 'a', value: '' } });
    return false;
  } catch {
    return true;
  }
}

describe.each(['modern', 'legacy'])('on a %s server, the audit and the real client agree', (era) => {
  test.each(SAMPLES)('on %s', async (_, sample, rejectedIn) => {
    const scenario = { ...SOUND, ...sample, eras: [era] };
    const { findings } = await audit((await connectTo(scenario)).client);
    const errors = findings.filter(({ finding }) => finding.severity === 'error');
    expect([await isRejected(scenario), errors.length]).toEqual(
      rejectedIn.includes(era) ? [true, 1] : [false, 0],
    );
  });
});

test('names the item, the field and what it must be', async () => {
  const sample = changing('tools/list', {
    nextCursor: null,
    tools: [tool('a'), tool('b', { icons: [{ src: 1 }] })],
  });
  expect(await linesOn(RULE, {}, sample)).toEqual([
    expect.stringMatching(/^error the server: .*tools\/list.*: nextCursor is null, and must be a string\.$/),
    expect.stringMatching(/^error b: .*: icons\[0]\.src is a number, and must be a string\.$/),
  ]);
  expect(await linesOn(RULE, {}, withContent({ type: 'text', text: '', annotations: null }))).toEqual([
    expect.stringContaining('messages[0].content.annotations is null'),
  ]);
});
