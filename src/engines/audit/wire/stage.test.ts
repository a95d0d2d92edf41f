import { expect, test } from 'vitest';
import { Client } from '@/core/client/client';
import { samples } from '#test-support/servers/wire-samples.mjs';
import { answering, onMessage } from '#test-support/servers/parts.mjs';
import { pathOf } from '#test-support/paths.mjs';
import { auditOf, overHttp, serve } from '#test-support/wire';
import { audit } from '../audit';

const rulesIn = ({ findings }) => findings.map(({ finding }) => finding.rule);

test.each([{}, { eras: ['legacy'] }, { eras: ['legacy'], oldSse: true }])(
  'passes a sound server: %o',
  async (scenario) => {
    const server = await serve(scenario);
    const outcome = await auditOf(server);
    expect([rulesIn(outcome), outcome.skipped]).toEqual([['token-cost'], []]);
    expect(server.state.received.map(({ method }) => method)).not.toContain('tools/call');
  },
);

test('passes a sound process', async () => {
  const outcome = await auditOf({
    address: 'stdio:a',
    command: [process.execPath, pathOf('test-support/servers/wire-bugs.mjs')],
  });
  expect([rulesIn(outcome), outcome.skipped]).toEqual([['token-cost'], []]);
});

test('sends a server beyond loopback only what hosts send', async () => {
  const { address, state } = await serve({ anyOrigin: true });
  const client = new Client(
    { url: 'https://tides.invalid/mcp' },
    { fetch: (_, init) => fetch(address, init) },
  );
  await client.open();
  expect(rulesIn(await audit(client))).toEqual(['token-cost']);
  client.close();
  const sent = JSON.stringify(state.received);
  expect(sent).toContain('ping');
  expect(sent).not.toMatch(/no-such|2099|mcp-lab\.invalid|mcp-lab\/other/);
});

test('a page with no relay lists Host and Origin as not checked', async () => {
  const client = new Client(
    { url: (await serve({ eras: ['legacy'] })).address },
    { fetch, page: new URL('http://localhost') },
  );
  await client.open();
  expect((await audit(client)).skipped).toMatchObject([{ what: 'Host and Origin' }]);
  client.close();
});

test('finds a session that is lost after a few requests', async () => {
  const counts = new Map();
  const intercept = onMessage((_, { req: { headers }, res }) => {
    const id = headers['mcp-session-id'];
    return id && counts.set(id, (counts.get(id) ?? 0) + 1).get(id) > 8 && res.writeHead(404).end();
  });
  expect(rulesIn(await auditOf(await serve({ eras: ['legacy'], intercept })))).toEqual([
    'session-lost',
    'token-cost',
  ]);
});

test('replicas that share no session are named as the cause', async () => {
  const client = new Client({ url: (await serve(samples.replicas)).address }, { fetch });
  expect(await client.open()).toMatchObject({ code: 'session-lost-at-once' });
});

test('the user’s Host header is sent', async () => {
  const intercept = answering(({ req }) => req.headers.host !== 'tides.test', 421);
  expect(await overHttp('token-cost', { intercept }, { header: ['Host: tides.test'] })).toHaveLength(1);
});
