import { Client as Client2, StreamableHTTPClientTransport as Http2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Http1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { Client } from '@/core/client/client';
import { object, offering, tool } from '#test-support/servers/definitions.mjs';
import { host } from '#test-support/servers/host.mjs';
import { audit } from '../audit';

const DRAFT_4 = { $schema: 'http://json-schema.org/draft-04/schema#' };
const DRAFT_7 = { $schema: 'http://json-schema.org/draft-07/schema#' };

async function serve(definition, eras) {
  const methods = { 'tools/call': () => ({ content: [], structuredContent: {} }) };
  const served = await host({ tested: offering({ tools: [tool('t', definition)] }, { methods, eras }) });
  onTestFinished(() => served.close());
  return served.urlOf('tested');
}

async function failingClients(url) {
  const failing = [];
  for (const [version, Official, Http] of [
    ['1.x', Client1, Http1],
    ['2.x', Client2, Http2],
  ]) {
    const client = new Official({ name: 'host', version: '1' });
    await client
      .connect(new Http(new URL(url)))
      .then(() => client.listTools())
      .then(() => client.callTool({ name: 't', arguments: {} }))
      .catch(() => failing.push(version));
    await client.close();
  }
  return failing;
}

async function findingsAt(url) {
  const openAnother = async (settings?) => {
    const client = new Client({ url, ...settings }, { fetch });
    return { client, open: client.open, close: async () => client.close() };
  };
  const { client, open, close } = await openAnother();
  await open();
  const { findings } = await audit(client, { openAnother });
  await close();
  return findings.map(({ finding }) => finding).filter(({ rule }) => rule === 'incompatible-hosts');
}

test.each([
  ['true as a property', { inputSchema: object({ a: true }) }, ['1.x']],
  ['false in an output', { outputSchema: object({ a: false }) }, ['1.x']],
  ['a draft-04 output', { outputSchema: object({}, DRAFT_4) }, ['2.x']],
  ['id in an output', { outputSchema: object({}, { id: 'x' }) }, ['1.x', '2.x']],
  ['nullable alone', { outputSchema: object({ a: { nullable: true } }) }, ['1.x', '2.x']],
  ['true further down', { inputSchema: object({ a: object({ b: true }) }) }, []],
  ['a draft-04 input', { inputSchema: object({}, DRAFT_4) }, []],
  ['a draft-07 output', { outputSchema: object({ id: { type: 'string', nullable: true } }, DRAFT_7) }, []],
  ['an unused definition', { outputSchema: object({}, { $defs: { a: { id: 'x' } } }) }, []],
])('names the clients that really fail on %s', async (_, definition, expected) => {
  for (const eras of [['legacy'], ['modern', 'legacy']]) {
    const url = await serve(definition, eras);
    expect(await failingClients(url)).toEqual(expected);
    const findings = await findingsAt(url);
    expect(findings.flatMap(({ message }) => message.match(/[12]\.x/g))).toEqual(expected);
    expect(findings.filter(({ severity, tool: name }) => severity !== 'error' || name !== 't')).toEqual([]);
  }
});

test('finds an output that is no object in the list that an older host gets', async () => {
  const url = await serve({ outputSchema: { type: 'array' } }, ['modern', 'legacy']);
  expect(await failingClients(url)).toContain('1.x');
  expect(await findingsAt(url)).toMatchObject([{ severity: 'error', tool: 't' }]);
});

test('a server that speaks only 2026-07-28 gets one info, whatever its list holds', async () => {
  const url = await serve({ inputSchema: object({ a: true }) }, ['modern']);
  expect(await failingClients(url)).toContain('1.x');
  expect(await findingsAt(url)).toMatchObject([
    { severity: 'info', message: expect.stringContaining('only 2026-07-28') },
  ]);
});
