import { acceptedContent, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { serveBothEras } from '@/engines/builtin/both-eras';
import { createHelpdesk } from '@/engines/builtin/helpdesk';
import { pause } from '@/core/util/async';
import { Client } from '@/core/client/client';
import { failing } from '#test-support/servers/failing.mjs';
import { host } from '#test-support/servers/host.mjs';
import { checkServer, toolsCalledBy } from './check-server';

const worded = (steps) => steps.map((step) => ({ should: step.send, ...step }));

function check(create, steps, { dialect, language = 'typescript', ...options } = {}) {
  const handle = serveBothEras(create);
  const fetch = (url, init) => handle(new Request(url, init));
  const connect = (listeners) =>
    new Client({ url: 'http://shop.invalid/mcp', dialect, ...listeners }, { fetch, ...listeners });
  return checkServer({ check: { steps: worded(steps) } }, connect, language, options);
}

const states = ({ trials }) => trials.map(({ state, miss }) => miss ?? state);
const get = (args, expected) => ({
  send: 'prompts/get',
  params: { name: 'summarize', arguments: args },
  ...expected,
});
const call = (name, expected) => ({ send: 'tools/call', params: { name, arguments: {} }, ...expected });
const said = (text) => ({ content: [{ type: 'text', text }] });

test('a server is judged over the protocol, on fresh input, at every step', async () => {
  const steps = [
    get({ text: '{{random}}' }, { text: { $contains: '{{random}}' }, hint: 'Unseen.' }),
    { send: 'handshake', result: { name: 'helpdesk' } },
    get({}, { error: -32602 }),
    get({ text: 'x' }, { error: -32602, hint: 'Throw.' }),
    get({}, { error: 'any' }),
  ];
  const [first, second] = [await check(createHelpdesk, steps), await check(createHelpdesk, steps)];
  const miss = 'The request should fail with error -32602. It succeeded.';
  expect(states(first)).toEqual(['passed', 'passed', 'passed', miss, 'passed']);
  expect(first.headline).toBe(`Not yet. ${miss}`);
  expect(first.trials.flatMap(({ hint }) => hint ?? [])).toEqual(['Throw.']);
  expect(first.trials[0].expected).toMatch(/^ {4}contains: "w\w+"$/m);
  expect(first.trials[1].sent).toContain('server/discover');
  expect(first.trials[0].sent).not.toBe(second.trials[0].sent);
});

test('a step that Python cannot meet is skipped for Python alone', async () => {
  const steps = [get({}, { error: 'any' }), get({}, { error: 1, notInPython: 'It always sends 0.' })];
  const python = await check(createHelpdesk, steps, { language: 'python' });
  expect(python.headline).toBe('Passed. Your server met 1 check, with 1 skipped for Python.');
  expect(python.trials[1]).toMatchObject({ state: 'skipped', skipped: 'It always sends 0.' });
  expect((await check(createHelpdesk, steps)).isPass).toBe(false);
});

test('a step that only mcp 1.x cannot meet is skipped only for a server that is said to be on it', async () => {
  const steps = [
    get({}, { error: 'any' }),
    get({}, { error: 1, notInPython: 'None can.' }),
    get({}, { error: 1, notInPython1: 'It always sends 0.' }),
  ];
  const { headline, trials } = await check(createHelpdesk, steps, { language: 'python', isOnSdk1: true });
  expect(headline).toBe(
    'Passed. Your server met 1 check, with 1 skipped for Python and 1 skipped for mcp 1.x.',
  );
  expect(trials[2].skipped).toBe('It always sends 0.');
  expect((await check(createHelpdesk, steps, { language: 'python' })).trials[2].state).toBe('missed');
});

test('the tools of a check are named once each', () => {
  expect(toolsCalledBy({ check: { steps: [call('a'), get({}), call('b'), call('a')] } })).toEqual(['a', 'b']);
});

function shop() {
  let wasStopped = false;
  return () => {
    const server = new McpServer({ name: 'shop', version: '1' });
    server.registerTool('ask', {}, ({ mcpReq }) => {
      const answer = acceptedContent(mcpReq.inputResponses, 'who');
      if (mcpReq.inputResponses) return said(answer?.name ?? 'nobody');
      const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
      return inputRequired({
        inputRequests: { who: inputRequired.elicit({ message: 'Who?', requestedSchema }) },
      });
    });
    server.registerTool(
      'count',
      { inputSchema: z.object({ ms: z.number().default(0) }) },
      async ({ ms }, { mcpReq }) => {
        const { progressToken } = mcpReq._meta;
        await mcpReq.notify({
          method: 'notifications/progress',
          params: { progressToken, progress: 1, total: 2 },
        });
        await pause(ms, mcpReq.signal);
        wasStopped = mcpReq.signal.aborted;
        return said('counted');
      },
    );
    server.registerTool('stopped', {}, () => said(String(wasStopped)));
    server.registerTool('echo', { inputSchema: z.object({ word: z.string() }) }, ({ word }) => ({
      ...said(word),
      structuredContent: { next: `${word}!` },
    }));
    server.registerTool('log', {}, async ({ mcpReq }) => {
      await mcpReq.notify({ method: 'notifications/tools/list_changed' });
      return said('');
    });
    return server;
  };
}

describe.each(['modern', 'legacy'])('in the %s era', (dialect) => {
  const judged = async (...steps) => states(await check(shop(), steps, { dialect }));

  test('questions are answered as the step says, and otherwise declined', async () => {
    const asked = [{ method: 'elicitation/create', params: { message: 'Who?' } }];
    expect(
      await judged(
        call('ask', { answer: { action: 'accept', content: { name: 'Ada' } }, asked, text: 'Ada' }),
        call('ask', { text: 'nobody' }),
        call('stopped', { asked }),
      ),
    ).toEqual(['passed', 'passed', expect.stringContaining('The list of questions should have 1 item')]);
  });

  test('progress is heard, and a cancellation arrives', async () => {
    expect(
      await judged(
        call('count', { progress: [{ progress: 1, total: 2 }] }),
        call('stopped', { text: 'false', progress: { $minLength: 1 } }),
        { send: 'tools/call', params: { name: 'count', arguments: { ms: 20_000 } }, cancel: true },
        call('stopped', { wait: 50, text: 'true' }),
      ),
    ).toEqual(['passed', expect.stringContaining('progress'), 'passed', 'passed']);
  });

  test('notifications count for their own step', async () => {
    const notified = { $some: { method: 'notifications/tools/list_changed' } };
    expect(await judged(call('log', { notified }), call('stopped', { notified }))).toEqual([
      'passed',
      expect.stringContaining('notifications'),
    ]);
  });
});

test('a step can send on what the one before it got', async () => {
  const echo = (word, text) => ({ send: 'tools/call', params: { name: 'echo', arguments: { word } }, text });
  const steps = [
    echo('a', 'a'),
    echo('{{previous.structuredContent.next}}', 'a!'),
    echo('{{previous.content.0.text}}', 'a!'),
  ];
  expect(states(await check(shop(), steps))).toEqual(['passed', 'passed', 'passed']);
});

test('a step can compare its result with the one before it', async () => {
  const echo = (word, next) => ({
    send: 'tools/call',
    params: { name: 'echo', arguments: { word } },
    result: { structuredContent: { next } },
  });
  const same = '{{previous.structuredContent.next}}';
  const steps = [echo('a', 'a!'), echo('a', same), echo('b', { $not: same }), echo('c', same)];
  expect(states(await check(shop(), steps))).toEqual([
    'passed',
    'passed',
    'passed',
    'result.structuredContent.next should be "b!", and is "c!".',
  ]);
});

test('an argument with x-mcp-header is sent as a header too', async () => {
  const regional = () => {
    const server = new McpServer({ name: 'shop', version: '1' });
    const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
    server.registerTool('where', { inputSchema }, (_, { http }) =>
      said(http.req.headers.get('mcp-param-region')),
    );
    return server;
  };
  const params = { name: 'where', arguments: { region: 'north' } };
  const steps = [params, { ...params, _meta: {} }].map((one) => ({
    send: 'tools/call',
    params: one,
    text: 'north',
  }));
  expect(states(await check(regional, steps))).toEqual(['passed', 'passed']);
});

test.each([
  ['breaks-schema', /does not match outputSchema/],
  ['unknown-result-type', /resultType/],
])('a step fails on %s, though its pattern is met', async (name, miss) => {
  const { urlOf, close } = await host(failing);
  onTestFinished(close);
  const connect = (listeners) => new Client({ url: urlOf(name) }, { fetch, ...listeners });
  const verdict = await checkServer(
    { check: { steps: worded([call('tide', { result: {} })]) } },
    connect,
    'typescript',
  );
  expect(states(verdict)).toEqual([expect.stringMatching(miss)]);
});

test('from a step that asks for it, the check is an older client', async () => {
  const telling = ({ era } = { era: 'legacy' }) => {
    const server = new McpServer({ name: 'shop', version: '1' });
    server.registerTool('era', {}, () => said(era));
    return server;
  };
  const steps = [
    call('era', { text: 'modern' }),
    call('era', { era: 'legacy', text: 'legacy' }),
    call('era', { text: 'legacy' }),
  ];
  expect(states(await check(telling, steps))).toEqual(['passed', 'passed', 'passed']);

  const handle = serveBothEras(telling);
  const connect = ({ dialect, ...listeners }) =>
    new Client(
      { url: 'http://shop.invalid/mcp', dialect },
      {
        fetch: async (url, init) =>
          dialect ? new Response('', { status: 400 }) : handle(new Request(url, init)),
        ...listeners,
      },
    );
  const { headline } = await checkServer({ check: { steps: worded(steps) } }, connect, 'typescript');
  expect(headline).toBe('Passed. Your server met 1 check, with 2 skipped.');
});

test('a step can ask for a clean audit', async () => {
  const steps = [
    { send: 'audit', result: { errors: [] } },
    { send: 'audit', result: { notes: [] } },
  ];
  const verdict = await check(shop(), steps);
  expect(verdict.trials.map(({ state }) => state)).toEqual(['passed', 'missed']);
  expect(verdict.trials[1].received).toContain('description');
});
