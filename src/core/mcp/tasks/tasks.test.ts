import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { runCases } from '@/engines/cases/run-cases';
import { ExactJson } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { startCoreTasks, startExtensionTasks } from '#test-support/servers/tasks.mjs';
import { clientOf, elapse, fakeHttp, refusal, reply, useFakeClock, watch } from '#test-support/fake-server';
import { loadList, TOOLS } from '../primitives/lists';
import { holderOf } from '../rpc/reply';

async function open(server, more) {
  const { client } = clientOf({ options: { url: server.url, fetch } }, more);
  await client.open();
  const { items } = await loadList(client, TOOLS);
  const call = (name, options) =>
    client.invoke(
      items.find(({ id }) => id === name),
      '{}',
      options,
    );
  return { client, call };
}

async function started(start, more) {
  const server = await start();
  onTestFinished(server.stop);
  return { server, ...(await open(server, more)) };
}

const whenCounting = (act) => ({ onTask: (task) => task.message === 'Counting' && act(task) });

describe.each([
  ['2025-11-25', startCoreTasks],
  ['2026-07-28', startExtensionTasks],
])('in the form of %s', (_, start) => {
  test('a call waits for its task, and its exact result can be found', async () => {
    const { server, call } = await started(start);
    const ended = await call('count', whenCounting(server.release));
    expect(ended).toMatchObject({
      result: { content: [{ text: '12 lamps' }] },
      task: { status: 'completed' },
    });
    expect(textAt(holderOf(ended), ['result', 'structuredContent'])).toBe('{"text":"12 lamps"}');
  });

  test('a question is put once, however often it is polled', async () => {
    const asked = [];
    let answer;
    const ask = ({ message }) => (asked.push(message), new Promise((resolve) => (answer = resolve)));
    const { call } = await started(start, { ask });
    let polls = 0;
    const onTask = () =>
      answer && ++polls === 3 && answer({ action: 'accept', content: new ExactJson('{"shelf":"B"}') });
    expect((await call('ask', { onTask })).result.content[0].text).toBe('Shelf B');
    expect(asked).toEqual(['Which shelf?']);
  });

  test('cancelling reaches the server, from the caller or before closing', async () => {
    const { server, client, call } = await started(start);
    const user = new AbortController();
    const ends = [
      await call('count', { signal: user.signal, ...whenCounting(() => user.abort()) }),
      await call(
        'count',
        whenCounting(() => client.cancelHeld()),
      ),
    ];
    for (const end of ends) expect(end).toMatchObject({ type: 'cancelled', task: { isCancelTaken: true } });
    expect(await server.statuses()).toEqual(['cancelled', 'cancelled']);
    expect(client.isAwaitingReply).toBe(false);
  });

  test('failed, cancelled and expired are told apart', async () => {
    const { call } = await started(start);
    const failed = await call('fail');
    expect(failed.task.status).toBe('failed');
    expect(failed.error?.message ?? failed.result.content[0].text).toBe('The scanner broke');
    expect((await call('drop')).failure.code).toBe('task-cancelled');
    expect((await call('expire')).failure).toMatchObject({ code: 'task-gone', ttlMs: 150 });
  });

  test('where a task is optional, the caller chooses', async () => {
    const { call } = await started(start);
    const [task, plain] = [await call('either', { asTask: true }), await call('either', { asTask: false })];
    expect([task.task.status, plain.task]).toEqual(['completed', undefined]);
    expect(task.result.content).toEqual(plain.result.content);
  });

  test('a case waits for the result', async () => {
    const { server, client } = await started(start);
    server.release();
    const tested = {
      name: 'Counts',
      tool: 'count',
      argumentsJson: '{}',
      messages: [{ type: 'text', text: '12 lamps' }],
    };
    expect(await runCases(client, [tested])).toMatchObject([{ status: 'passed' }]);
  });
});

test('closing leaves a task running, and a new connection picks it up with no second call', async () => {
  const { server, client, call } = await started(startExtensionTasks);
  const left = await call(
    'count',
    whenCounting(() => client.close()),
  );
  expect(left.failure.code).toBe('closed');
  server.release();
  const resumeFrom = { result: left.task.handle, startedAt: Date.now() };
  const ended = await (await open(server)).call('count', { resumeFrom });
  expect(ended.result.content[0].text).toBe('12 lamps');
  expect(await server.statuses()).toEqual(['completed']);
});

test('a task whose question nobody may answer is cancelled', async () => {
  const { server, call } = await started(startExtensionTasks, { ask: () => expect.unreachable() });
  expect((await call('ask', { isPlain: true })).failure.code).toBe('unanswerable');
  expect(await server.statuses()).toEqual(['cancelled']);
});

describe('on a fake clock', () => {
  beforeAll(() => import('./follow-task'));
  beforeEach(useFakeClock);
  const CREATED = { resultType: 'task', taskId: 't', status: 'working', pollIntervalMs: 5000, content: [] };
  async function polling(poll, more, created = CREATED) {
    const server = fakeHttp('modern', ({ id, method }) => {
      if (method === 'tools/call') return reply(id, { result: created });
      const state = method === 'tasks/get' ? poll(server.sent(method).length, id) : undefined;
      return state instanceof Response || !state ? state : reply(id, { result: { taskId: 't', ...state } });
    });
    const { client } = clientOf(server, more);
    await client.open();
    return { server, run: watch(client.request('tools/call', { name: 'slow' })) };
  }

  test('it polls as often as the server last said, and names the task in a header', async () => {
    const { server } = await polling((count) => ({
      status: 'working',
      pollIntervalMs: count > 1 ? 20_000 : undefined,
    }));
    const pollsAfter = async (ms) => (await elapse(ms), server.sent('tasks/get').length);
    expect([
      await pollsAfter(4500),
      await pollsAfter(6500),
      await pollsAfter(18_000),
      await pollsAfter(2500),
    ]).toEqual([0, 2, 2, 3]);
    expect(server.sent('tasks/get')[0].headers['mcp-name']).toBe('t');
  });

  test('a few failed polls are borne, and not many', async () => {
    const busy = (id) => refusal(id, 503, -32603, 'Busy');
    const done = { status: 'completed', result: { content: [] } };
    const borne = await polling((count, id) => (count < 5 ? busy(id) : done));
    const lost = await polling((_, id) => busy(id));
    await elapse(30_000);
    expect([borne.run.value.type, lost.run.value.error.message]).toEqual(['result', 'Busy']);
  });

  test('with no user to cancel it, a task ends at the longest time', async () => {
    const { server, run } = await polling(() => ({ status: 'working' }), { longestMs: 12_000 });
    await elapse(13_000);
    expect([run.value.failure.code, server.sent('tasks/cancel').length]).toEqual(['overdue', 1]);
  });

  test.each([
    [{ status: 'completed' }, { code: 'task-empty', lacks: 'result' }],
    [{ status: 'failed' }, { code: 'task-empty', lacks: 'error' }],
    [{ status: 'done' }, { code: 'task-status', status: 'done' }],
    [{}, { code: 'task-empty', lacks: 'taskId' }, { resultType: 'task' }],
  ])('an off-spec task is named: %j', async (state, failure, created) => {
    const { run } = await polling(() => state, {}, created);
    await elapse(6000);
    expect(run.value.failure).toEqual(failure);
  });
});
