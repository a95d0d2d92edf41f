// `mcp-lab class` as its pages use it, with no browser. src/node/class/routes.test.ts has its limits and budgets.
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { fails, MODELS, says, serveModel, streams, words } from '../test-support/servers/model.mjs';
import {
  clientOf,
  codeIn,
  filesIn,
  KEY,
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
} from '../test-support/class-client.mjs';
import { runCommand, startClass } from './support/processes.mjs';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: ({}, use, testInfo) => use(testInfo.outputPath('reports')),
  start: async ({ folder }, use) => {
    const started = [];
    await use(async (args = [], port = ['--port', '0']) => {
      const env = { ...process.env, MCP_LAB_MODEL_KEY: KEY };
      started.push(clientOf(await startClass(folder, [...port, ...args], { env })));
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
