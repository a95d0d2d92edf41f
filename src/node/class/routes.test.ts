// A class's board, limits and budgets, over HTTP.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { test as base, expect } from 'vitest';
import {
  clientOf,
  codeIn,
  filesIn,
  MOST,
  never,
  PRIVATE,
  QUESTION,
  refusalOf,
  reportOf,
  reportsIn,
  tally,
  times,
  USAGE,
} from '#test-support/class-client.mjs';
import { closeServer } from '#test-support/servers/close-server.mjs';
import { delta, ending, MODELS, serveModel, streams, words } from '#test-support/servers/model.mjs';
import { learnersAddress } from '@/engines/class/api';
import { readModelOptions } from '../commands/shared/model-options';
import { ClassFolder } from './class-folder';
import { ClassState } from './class-state';
import { createClassRoutes } from './routes';

const SOON = { timeout: 20_000 };

async function open(path: string, model?: { url: string }) {
  const folder = new ClassFolder(path);
  const state = new ClassState(folder);
  await state.save();
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const site = `http://127.0.0.1:${server.address().port}/`;
  const models = model && readModelOptions({ model: model.url, modelName: [MODELS[0]] });
  const app = createClassRoutes({ folder, state, reach: {}, site, models });
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const { joinCode: code, teacherToken } = state.saved;
  let stopping;
  const stop = () => (stopping ??= closeServer(server).then(() => folder.close()));
  return clientOf({ site, code, teacherToken, learners: learnersAddress(site, code), stop });
}

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  folder: async ({}, provide) => {
    const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-class-'));
    await provide(folder);
    rmSync(folder, { recursive: true, maxRetries: 5 });
  },
  start: async ({ folder }, provide) => {
    const started = [];
    await provide(async (model) => {
      started.push(await open(folder, model));
      return started.at(-1);
    });
    await Promise.all(started.map(({ stop }) => stop()));
  },
  // oxlint-disable-next-line no-empty-pattern -- As above.
  model: async ({}, provide) => {
    const model = await serveModel([]);
    await provide(model);
    await model.close();
  },
});

test('the board is told how wrong a learner’s clock is, also after a restart', async ({ start }) => {
  const HOUR = 3_600_000;
  const room = await start();
  const ada = await room.join('Ada');
  for (const now of [Date.now() - 5 * HOUR, 'soon'])
    expect((await room.send('PUT', `report?now=${now}`, ada.token, reportOf(ada))).status).toBe(200);
  await room.stop();
  const [{ clockOffset }] = (await (await start()).board()).members;
  expect(clockOffset / HOUR).toBeCloseTo(5, 1);
});

test('a report that cannot be written is not acknowledged', async ({ start, folder }) => {
  const room = await start();
  const ada = await room.join('Ada');
  await room.report(ada, 0, 'kept');
  rmSync(join(folder, PRIVATE, 'drafts'), { recursive: true });
  expect(await refusalOf(await room.report(ada, 1))).toBe('503 not-saved');
  expect(await room.join('Kwame')).toMatchObject({ error: { code: 'not-saved' } });
  expect(reportsIn(folder).map(codeIn)).toEqual(['kept']);
  mkdirSync(join(folder, PRIVATE, 'drafts'));
  expect((await room.report(ada, 1)).status).toBe(200);
  expect((await room.board()).members).toHaveLength(1);
});

test('the board gets only what changed in the folder, and all of it after a restart', async ({
  start,
  folder,
}) => {
  const room = await start();
  const [ada, kwame] = [await room.join('Ada'), await room.join('Kwame')];
  await room.report(ada);
  let board = await room.board();
  expect(board).toMatchObject({
    isReset: true,
    files: [{}],
    members: [{}, {}],
    learnersAddress: room.learners,
  });
  const after = async (change) => {
    [board] = await Promise.all([room.board(board.cursor), change()]);
    return { ...board, files: board.files.map(({ text, problem }) => problem ?? JSON.parse(text).name) };
  };
  expect(await after(() => room.report(kwame))).toMatchObject({
    isReset: false,
    files: ['Kwame'],
    members: [],
  });
  expect(await after(() => room.send('PUT', 'help', ada.token, { isAsking: true }))).toMatchObject({
    files: [],
    members: [{ name: 'Ada', help: { since: expect.any(Number) } }],
  });
  const helped = await after(() => room.change('member', { learner: ada.learner, isHelped: true }));
  expect(helped.members.map(({ help }) => help)).toEqual([undefined]);
  const byHand = join(folder, 'late.json');
  const put = (contents) => {
    writeFileSync(`${byHand}.part`, contents);
    renameSync(`${byHand}.part`, byHand);
  };
  expect((await after(() => put('{"name":"Late"}'))).files).toEqual(['Late']);
  expect((await after(() => put(Buffer.alloc(3 << 20)))).files[0]).toContain('2 MiB');
  expect(await after(() => rmSync(byHand))).toMatchObject({ files: [], removedFiles: ['late.json'] });

  await times(3, async (index) => room.report(await room.join(`Long ${index}`), 0, 'x'.repeat(1_500_000)));
  await room.stop();
  const again = await start();
  const pages = [await again.board(board.cursor)];
  while (pages.at(-1).hasMore) pages.push(await again.board(pages.at(-1).cursor));
  expect(pages.map(({ isReset }) => isReset)).toEqual([true, false]);
  expect(new Set(pages.flatMap(({ files }) => files.map(({ file }) => file)))).toEqual(
    new Set(filesIn(folder)),
  );
});

test('wrong codes are limited, and never lock out the right one', async ({ start }) => {
  const room = await start();
  const joinWith = (code, name = 'Ada', token = '') => room.send('POST', 'join', token, { code, name });
  expect(tally(await times(32, () => joinWith('WRONG')))).toEqual({ 403: 30, 429: 2 });
  const refused = await joinWith('');
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await refused.json()).error.message).toMatch(
    /30 wrong codes in a minute.*The right one still works/,
  );
  const ada = await (await joinWith(room.code.toLowerCase().replaceAll('-', ' '))).json();
  expect(await (await joinWith('', 'Ada L', ada.token)).json()).toMatchObject({ ...ada, name: 'Ada L' });

  for (const name of [' ', 'x'.repeat(101)])
    expect(await refusalOf(await joinWith(room.code, name))).toBe('400 bad-request');
  expect(await refusalOf(await joinWith(room.code, 'x'.repeat(5000)))).toBe('413 too-large');
  await room.change('settings', { isOpen: false });
  expect(await refusalOf(await joinWith(room.code))).toBe('403 joining-closed');
  expect((await room.report(ada)).status).toBe(200);
  await room.change('member', { learner: ada.learner, isRemoved: true });
  expect(await refusalOf(await room.report(ada))).toBe('401 unknown-token');
});

test('joins are limited in rate, and a class in size', async ({ start }) => {
  const joinMany = async (room, count) => {
    const outcomes = {};
    for (let done = 0; done < count; done += 50)
      for (const { error } of await times(50, () => room.join('Ada')))
        outcomes[error?.code ?? 'joined'] = (outcomes[error?.code ?? 'joined'] ?? 0) + 1;
    await room.stop();
    return outcomes;
  };
  expect(await joinMany(await start(), 650)).toEqual({ joined: 600, 'too-fast': 50 });
  expect(await joinMany(await start(), 450)).toEqual({ joined: 400, 'class-full': 50 });
});

test('reports, help and model requests are limited for each learner', async ({ start, model }) => {
  const room = await start(model);
  const [ada, kwame] = [await room.join('Ada'), await room.join('Kwame')];
  const help = ({ token }) => room.send('PUT', 'help', token, { isAsking: true });
  expect(tally(await times(61, () => room.report(ada)))).toEqual({ 200: 60, 429: 1 });
  expect(tally(await times(31, () => help(ada)))).toEqual({ 200: 30, 429: 1 });
  await room.change('member', { learner: ada.learner, budget: 0 });
  expect(tally(await times(121, () => room.ask(ada)))).toEqual({ 402: 120, 429: 1 });

  expect(await refusalOf(await room.report(kwame, 0, 'x'.repeat(2 << 20)))).toBe('413 too-large');
  expect(await refusalOf(await room.ask(kwame, 'x'.repeat(2 << 20)))).toBe('413 too-large');
  expect(tally([await room.report(kwame), await help(kwame)])).toEqual({ 200: 2 });
  expect(model.received).toEqual([]);
});

test('parallel requests share a budget', async ({ start, model }) => {
  const room = await start(model);
  const [ada, ...others] = await times(7, (index) => room.join(`Learner ${index}`));
  const { promise: gate, resolve: release } = withResolvers();
  model.script.push(...Array(20).fill(streams(words('Hel'), gate, ending('stop'))));
  const first = await times(6, () => room.ask(ada));
  expect(tally(first)).toEqual({ 200: 4, 429: 2 });
  await room.change('member', { learner: others[0].learner, budget: MOST });
  const second = await times(3, () => room.ask(others[0]));
  expect(tally(second)).toEqual({ 200: 1, 429: 2 });
  await room.change('settings', { classBudget: 7 * MOST });
  const third = await Promise.all(others.slice(1).map((who) => room.ask(who)));
  expect(tally(third)).toEqual({ 200: 2, 429: 3 });
  release();
  await Promise.all([...first, ...second, ...third].map((response) => response.text()));
  expect([model.received.length, (await room.board()).spent]).toEqual([7, 7 * USAGE]);
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

for (const [name, reply] of [
  ['before it begins', () => never],
  ['in the middle', streams(words('Hel'), never)],
  ['just before its usage', streams(words('Hello'), delta({}, 'stop'), never)],
] as const)
  test(`an answer that the learner cuts ${name} is charged in full`, async ({ start, model }) => {
    const room = await start(model);
    const ada = await room.join('Ada');
    await room.change('settings', { learnerBudget: MOST });
    model.script.push(reply);
    const abort = new AbortController();
    const asking = room.ask(ada, QUESTION, { signal: abort.signal }).then((response) => response.text());
    await expect.poll(() => model.received.length, SOON).toBe(1);
    abort.abort();
    await expect(asking).rejects.toThrow();
    await expect
      .poll(async () => refusalOf(await room.ask(ada)), { ...SOON, interval: 200 })
      .toBe('402 budget-spent');
    await expect.poll(() => model.received[0].isClosed, SOON).toBe(true);
    expect((await room.me(ada)).spent).toBe(MOST);
  });

test('an endless answer ends with the budget, and one with no usage is estimated', async ({
  start,
  model,
}) => {
  const room = await start(model);
  const ada = await room.join('Ada');
  const long = delta({ content: 'x'.repeat(300) });
  model.script.push(streams(long, delta({}, 'stop')), streams(Array(20).fill(long), never));
  await (await room.ask(ada)).text();
  expect((await room.me(ada)).spent).toBe(MOST - 8000 + 100);
  await room.change('settings', { learnerBudget: 1000 });
  expect(await (await room.ask(ada)).text()).toMatch(/"finish_reason":"length".*\n\ndata: \[DONE\]\n\n$/);
  await expect.poll(() => model.received[1].isClosed, SOON).toBe(true);
  expect(await refusalOf(await room.ask(ada))).toBe('402 budget-spent');
});
