// `mcp-lab class` as its pages use it, with no browser.
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import {
  delta,
  ending,
  fails,
  MODELS,
  says,
  serveModel,
  streams,
  words,
} from '../test-support/servers/model.mjs';
import { runCommand, startClass } from './support/processes.mjs';

const KEY = 'sk-teacher-0123456789abcdef';
const PRIVATE = '.mcp-lab-class';
const QUESTION = { model: MODELS[0], messages: [{ role: 'user', content: 'Hi' }], stream: true };
/** What the scripted model says that an answer used. */
const USAGE = 1234;
/** The most that QUESTION may cost. */
const MOST = Math.ceil(JSON.stringify(QUESTION).length / 2) + 8000;
const never = new Promise(() => {});

const reportOf = ({ learner, name }, second = 0, code = 'a') => ({
  format: 'mcp-lab-report',
  version: 2,
  learner,
  name,
  savedAt: new Date(Date.UTC(2027, 0, 1, 9, 0, second)).toISOString(),
  courses: [
    {
      id: 'sums',
      title: 'Sums',
      exercises: [{ lesson: 'sums', id: 'six', title: 'Six', state: 'failing', code }],
      answers: [],
    },
  ],
});

async function open(folder, args, options) {
  const started = await startClass(folder, args, options);
  const send = (method, path, token, body, init) =>
    fetch(`${started.site}class/${path}`, {
      method,
      headers: token ? { 'mcp-lab-token': token } : {},
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      ...init,
    });
  const get = async (path, token) => (await send('GET', path, token)).json();
  return {
    ...started,
    send,
    join: async (name, learner) =>
      (await send('POST', 'join', '', { code: started.code, name, learner })).json(),
    me: ({ token }) => get('me', token),
    report: (who, ...rest) => send('PUT', 'report', who.token, reportOf(who, ...rest)),
    ask: ({ token }, body = QUESTION, init) => send('POST', 'model/chat/completions', token, body, init),
    board: (cursor) => get(`teacher/board${cursor ? `?cursor=${cursor}` : ''}`, started.teacherToken),
    change: (path, body) => send('PATCH', `teacher/${path}`, started.teacherToken, body),
  };
}

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: ({}, use, testInfo) => use(testInfo.outputPath('reports')),
  start: async ({ folder }, use) => {
    const started = [];
    await use(async (args = [], port = ['--port', '0']) => {
      const env = { ...process.env, MCP_LAB_MODEL_KEY: KEY };
      started.push(await open(folder, [...port, ...args], { env }));
      return started.at(-1);
    });
    await Promise.all(started.map(({ stop }) => stop()));
  },
  // oxlint-disable-next-line no-empty-pattern -- As above.
  model: async ({}, use) => {
    const model = await serveModel([], { key: KEY });
    await use({ ...model, args: ['--model', model.url, '--model-name', MODELS[0]] });
    await model.close();
  },
});

const filesIn = (folder) => readdirSync(folder).filter((name) => name !== PRIVATE);
const reportsIn = (folder) =>
  filesIn(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
const codeIn = (report) => report.courses[0].exercises[0].code;
const refusalOf = async (response) => `${response.status} ${(await response.json()).error.code}`;
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const tally = (responses) =>
  responses.reduce((counts, { status }) => ({ ...counts, [status]: (counts[status] ?? 0) + 1 }), {});

/** fetch cannot set Host. */
async function statusWith(url, headers) {
  const [response] = await once(request(url, { headers }).end(), 'response');
  return response.resume().statusCode;
}

test('a report is an ordinary file, and an older one never replaces it', async ({ start, folder }) => {
  const room = await start();
  expect(room.site).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(room.site)).text()).toContain('<div id="root">');
  const ada = await room.join('Ada', 'a'.repeat(32));
  expect(tally(await times(20, (index) => room.report(ada, 20 - index, `try ${20 - index}`)))).toEqual({
    200: 20,
  });
  expect(await (await room.report(ada, 3)).json()).toEqual({ savedAt: reportOf(ada, 20).savedAt });
  expect(await refusalOf(await room.send('PUT', 'report', ada.token, '{"format":'))).toBe('400 bad-request');
  expect(reportsIn(folder)).toEqual([reportOf({ learner: 'a'.repeat(32), name: 'Ada' }, 20, 'try 20')]);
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

test('scripts are sent compressed to a browser that takes that', async ({ start }) => {
  const { site } = await start();
  const [script] = /assets\/[\w-]+\.js/.exec(await (await fetch(site)).text());
  const [small, plain] = await Promise.all(
    ['br, gzip', 'identity'].map((encoding) =>
      fetch(site + script, { headers: { 'accept-encoding': encoding } }),
    ),
  );
  expect([small, plain].map(({ headers }) => headers.get('content-encoding'))).toEqual(['gzip', null]);
  for (const name of ['content-type', 'cache-control'])
    expect(small.headers.get(name)).toBe(plain.headers.get(name));
  expect(await small.text()).toBe(await plain.text());
  expect((await fetch(`${site}assets/gone.js`)).status).toBe(404);
});

test('a learner writes only their own report, and reads nobody’s', async ({ start, folder }) => {
  const room = await start();
  const ada = await room.join('Ada');
  await room.report(ada, 0, 'of Ada');
  const twin = await room.join('Ada', ada.learner);
  await room.report({ ...ada, token: twin.token }, 9, 'of the other');
  expect(twin.learner).not.toBe(ada.learner);
  expect(Object.fromEntries(reportsIn(folder).map((one) => [one.learner, codeIn(one)]))).toEqual({
    [ada.learner]: 'of Ada',
    [twin.learner]: 'of the other',
  });

  const forTeacher = [
    'GET teacher/board',
    'GET teacher/course',
    'PATCH teacher/settings',
    'PATCH teacher/member',
  ];
  const forLearner = ['GET me', 'PUT report', 'PUT help', 'POST model/chat/completions'];
  for (const [lines, other] of [
    [forTeacher, ada.token],
    [forLearner, room.teacherToken],
  ])
    for (const line of lines)
      for (const token of ['', room.code, other])
        expect(await refusalOf(await room.send(...line.split(' '), token)), line).toBe('401 unknown-token');

  const headers = { 'mcp-lab-token': room.teacherToken };
  const [file] = filesIn(folder);
  const absent = ['class/report', file, `class/${file}`, `${PRIVATE}/class.json`, '..%2fcli/mcp-lab.js'];
  for (const path of [...absent, 'relay', 'stdio', 'launch', 'process', 'recording', 'course'])
    expect((await fetch(room.site + path, { headers })).status, path).toBe(404);
});

test('a name stays text, in its file’s name and in the terminal', async ({ start, folder }) => {
  const room = await start();
  let printed = '';
  for (const stream of [room.child.stdout, room.child.stderr]) stream.on('data', (text) => (printed += text));
  const names = ['../../up', '.hidden', 'CON', '\x1b[2J<b>\u202e', 'Zoë 李', '𠀀'.repeat(50), '???'];
  for (const name of names) expect((await room.report(await room.join(name))).status, name).toBe(200);
  expect(
    filesIn(folder)
      .map((name) => name.replace(/-\w{12}\.json$/, ''))
      .toSorted(),
  ).toEqual(['up', 'hidden', 'CON', '2J-b', 'Zoë-李', '𠀀'.repeat(40), 'learner'].toSorted());
  expect((await room.board()).members.map(({ name }) => name)).toEqual(names);
  await room.stop();
  expect(printed).not.toContain('\x1b');
});

test('a kill in mid-class loses nothing that was acknowledged', async ({ start, folder, model }) => {
  const room = await start(model.args);
  const learners = await times(30, (index) => room.join(`Learner ${index}`));
  const [ada] = learners;
  await room.send('PUT', 'help', ada.token, { isAsking: true, message: 'Step 2' });
  await room.change('settings', { learnerBudget: 50_000 });
  model.script.push(streams(words('Hel'), never));
  await room.ask(ada);

  const acknowledged = new Map();
  let count = 0;
  const closed = once(room.child, 'close');
  await Promise.allSettled(
    learners.map(async (who) => {
      for (let second = 0; (await room.report(who, second, 'x'.repeat(50_000))).ok; second++) {
        acknowledged.set(who.learner, reportOf(who, second).savedAt);
        if (++count === 200) room.child.kill('SIGKILL');
      }
    }),
  );
  expect(count).toBeGreaterThanOrEqual(200);
  await closed;

  const again = await start(model.args, []);
  expect([again.learners, again.teacher]).toEqual([room.learners, room.teacher]);
  const kept = new Map(reportsIn(folder).map(({ learner, savedAt }) => [learner, savedAt]));
  expect([...acknowledged].filter(([learner, savedAt]) => !(kept.get(learner) >= savedAt))).toEqual([]);
  expect(await again.me(ada)).toMatchObject({ help: { message: 'Step 2' }, budget: 50_000, spent: MOST });
  expect(tally(await Promise.all(learners.map((who) => again.report(who, 99))))).toEqual({ 200: 30 });
  expect(filesIn(folder)).toHaveLength(30);

  expect(statSync(join(folder, PRIVATE)).mode & 0o077).toBe(0);
  const stored = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
  expect(stored.filter((text) => text.includes(ada.token) || text.includes(KEY))).toEqual([]);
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
  const room = await start(model.args);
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

test('the class has the teacher’s model and no other, and pays what the endpoint counted', async ({
  start,
  model,
}) => {
  const room = await start(model.args);
  const ada = await room.join('Ada');
  expect(ada).toMatchObject({ budget: 200_000, spent: 0, models: { names: [MODELS[0]] } });
  model.script.push(says('Hello'), fails(500, `No luck with ${KEY}`));
  expect(await (await room.ask(ada)).text()).toContain('[DONE]');
  expect(await (await room.ask(ada)).text()).toMatch(/No luck with •+"/);
  expect(await refusalOf(await room.ask(ada, { ...QUESTION, model: MODELS[1] }))).toBe('404 model_not_found');
  expect(model.received.map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${KEY}`,
    `Bearer ${KEY}`,
  ]);
  const board = await room.board();
  expect(board).toMatchObject({
    spent: USAGE,
    members: [{ spent: USAGE }],
    settings: { classBudget: 5_000_000 },
  });
  expect(JSON.stringify([ada, board])).not.toContain(KEY);

  const kwame = await room.join('Kwame');
  const complaintOf = async (who) => (await (await room.ask(who)).json()).error.message;
  await room.change('settings', { learnerBudget: USAGE });
  expect(await complaintOf(ada)).toContain('Your budget for the model has 0 of 1,234 tokens left');
  await room.change('member', { learner: ada.learner, budget: 5000 });
  model.script.push(says('Again'));
  expect(await (await room.ask(ada)).text()).toContain('[DONE]');
  await room.change('settings', { classBudget: 2 * USAGE });
  expect(await complaintOf(kwame)).toContain('The class’s budget for the model has 0 of 2,468');
  expect(await refusalOf(await room.change('settings', { classBudget: -1 }))).toBe('400 bad-request');
});

test('parallel requests share a budget', async ({ start, model }) => {
  const room = await start(model.args);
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
])
  test(`an answer that the learner cuts ${name} is charged in full`, async ({ start, model }) => {
    const room = await start(model.args);
    const ada = await room.join('Ada');
    await room.change('settings', { learnerBudget: MOST });
    model.script.push(reply);
    const abort = new AbortController();
    const asking = room.ask(ada, QUESTION, { signal: abort.signal }).then((response) => response.text());
    await expect.poll(() => model.received.length).toBe(1);
    abort.abort();
    await expect(asking).rejects.toThrow();
    await expect
      .poll(async () => refusalOf(await room.ask(ada)), { intervals: [500] })
      .toBe('402 budget-spent');
    await expect.poll(() => model.received[0].isClosed).toBe(true);
    expect((await room.me(ada)).spent).toBe(MOST);
  });

test('an endless answer ends with the budget, and one with no usage is estimated', async ({
  start,
  model,
}) => {
  const room = await start(model.args);
  const ada = await room.join('Ada');
  const long = delta({ content: 'x'.repeat(300) });
  model.script.push(streams(long, delta({}, 'stop')), streams(Array(20).fill(long), never));
  await (await room.ask(ada)).text();
  expect((await room.me(ada)).spent).toBe(MOST - 8000 + 100);
  await room.change('settings', { learnerBudget: 1000 });
  expect(await (await room.ask(ada)).text()).toMatch(/"finish_reason":"length".*\n\ndata: \[DONE\]\n\n$/);
  await expect.poll(() => model.received[1].isClosed).toBe(true);
  expect(await refusalOf(await room.ask(ada))).toBe('402 budget-spent');
});

test('the site lists the learners’ copy of --course, and only the teacher gets the full one', async ({
  start,
}, testInfo) => {
  const path = testInfo.outputPath('sums.md');
  const fence = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n\n`;
  const solution = 'const hiddenAnswer = 2 * 3; hiddenAnswer;';
  writeFileSync(
    path,
    `# Sums\n\n${fence('js exercise title="Six"', '0;')}${fence('yaml check', 'value: 6')}${fence('js solution', solution)}`,
  );
  const room = await start(['--course', path]);
  expect((await (await room.send('GET', 'info')).json()).course).toEqual({ id: 'sums', title: 'Sums' });
  const index = await (await fetch(`${room.site}courses/index.yaml`)).json();
  expect([index.path[0], index.courses[1]]).toEqual(['sums', 'basics']);
  const zip = await (await fetch(`${room.site}courses/${index.courses[0]}`)).arrayBuffer();
  const texts = Object.values(unzipSync(new Uint8Array(zip))).map((bytes) => strFromU8(bytes));
  expect(texts.join()).toContain('Six');
  expect(texts.join()).not.toContain('hiddenAnswer');
  expect(await (await room.send('GET', 'teacher/course', room.teacherToken)).text()).toContain(solution);
});

test('takes the Host and Origin of a room or a proxy only when told to', async ({ start }) => {
  const statuses = async (args) => {
    const { stop, learners } = await start(args, port);
    const all = await Promise.all(
      [
        { host: 'school.example', origin: 'https://school.example' },
        { origin: 'https://school.example' },
        { host: 'room.example:81', origin: 'http://room.example:81' },
        { origin: 'https://other.example' },
        { origin: 'null' },
      ].map((headers) => statusWith(`${first.site}class/info`, headers)),
    );
    await stop();
    return [learners.split('#')[0], ...all];
  };
  const first = await start();
  const port = ['--port', new URL(first.site).port];
  await first.stop();
  expect(await statuses([])).toEqual([first.site, 403, 403, 403, 403, 403]);
  expect(await statuses(['--host', '127.0.0.1'])).toEqual([first.site, 200, 403, 200, 403, 403]);
  const url = 'https://school.example/lab';
  expect(await statuses(['--url', url])).toEqual([`${url}/`, 200, 200, 403, 403, 403]);
});

test('says why it cannot start, and leaves the folder as it was', async ({ start, folder }) => {
  const failure = async (...args) => {
    const { code, stderr } = await runCommand(['class', ...args, '--port', '0']);
    return `${code} ${stderr}`;
  };
  const room = await start();
  expect(await failure(folder)).toMatch(/^2 .*Another mcp-lab class is using this folder/);
  expect((await room.report(await room.join('Ada'))).status).toBe(200);
  await room.stop();
  expect(await failure(folder, '--url', 'school.example')).toMatch(/^2 .*--url: Give the address/);
  expect(await failure(join(folder, filesIn(folder)[0]))).toMatch(/^2 .*cannot be used as a folder/);
  const settings = join(folder, PRIVATE, 'class.json');
  writeFileSync(settings, '{');
  expect(await failure(folder)).toMatch(/^2 .*class\.json: /);
  expect(readFileSync(settings, 'utf8')).toBe('{');
});
