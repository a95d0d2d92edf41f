import { describe, expect, onTestFinished, test } from 'vitest';
import { ExactJson } from '@/core/json/json';
import { startAsking } from '#test-support/servers/asking.mjs';
import { createLibrary, startSdkOne } from '#test-support/servers/sdk-one.mjs';
import { connect } from './client';

/** The tool `form` of startAsking, on an SDK that asks by a request of its own. */
function build() {
  const library = createLibrary();
  library.registerTool('form', {}, async ({ requestId }) => {
    const requestedSchema = { type: 'object', properties: { count: { type: 'integer' } } };
    const answer = await library.server.elicitInput(
      { message: 'How many?', requestedSchema },
      { relatedRequestId: requestId },
    );
    return { content: [{ type: 'text', text: JSON.stringify(answer) }] };
  });
  return library;
}

async function clientOf(start, environment = {}) {
  const server = await start();
  const { client, failure } = await connect({ url: server.url }, { fetch, ...environment });
  onTestFinished(() => (client.close(), server.stop()));
  expect(failure).toBeUndefined();
  return client;
}

const counting = (count) => async () => ({ action: 'accept', content: new ExactJson(`{"count":${count}}`) });
const heardIn = (reply) => JSON.parse(reply.result.content[0].text);

describe.each([
  ['2026-07-28', startAsking],
  ['2025-11-25', () => startSdkOne({ build })],
])('a question in %s', (version, start) => {
  test('is declined when there is no user, and the reply says so', async () => {
    const declined = [];
    const client = await clientOf(start, { onDeclined: ({ message }) => declined.push(message) });
    expect(client.server.protocolVersion).toBe(version);
    const reply = await client.call('form', '{}');
    expect(heardIn(reply)).toEqual({ action: 'decline' });
    expect(reply.questions).toEqual([{ question: expect.objectContaining({ message: 'How many?' }) }]);
    expect(declined).toEqual(['How many?']);
  });

  test('goes to the request’s own `ask`, and that of the next request to the user', async () => {
    const client = await clientOf(start, { ask: counting(1) });
    const reply = await client.call('form', '{}', { ask: counting(2) });
    expect(heardIn(reply).content).toEqual({ count: 2 });
    expect(reply.questions).toMatchObject([{ answer: { action: 'accept' } }]);
    expect(heardIn(await client.call('form', '{}')).content).toEqual({ count: 1 });
    expect(heardIn(await client.call('form', '{}', { ask: async () => {} }))).toEqual({ action: 'decline' });
  });
});

test('a sampling request that MCP Lab declines ends the call with a failure', async () => {
  const client = await clientOf(startAsking);
  expect(await client.call('sampling', '{}')).toMatchObject({
    failure: { code: 'unanswerable' },
    questions: [{ question: { type: 'sampling' } }],
  });
});

test('call sends the headers that the tool’s schema asks for', async () => {
  const client = await clientOf(startAsking);
  const reply = await client.call('regional', '{"region":"eu"}');
  expect(reply.result.content[0].text).toBe('Ran in eu');
  expect(reply.questions).toBeUndefined();
});
