// An exercise's variables, service and files, in the command's sandbox. The page runs the same workers.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { checkExercise } from '@/engines/course/check/check';
import { printed } from '@/engines/course/check/judge';
import type { Exercise } from '@/engines/course/course';
import { readLesson } from '@/engines/course/read/read-lesson';
import { sampleSetupOf } from '@/engines/course/setup';
import { setSandboxHost } from '@/engines/sandbox/host';
import type { Language } from '@/engines/sandbox/messages';
import { runScript } from '@/engines/sandbox/sandbox';
import { inChildProcess } from './child-process';
import { loadPythonFiles } from './python-files';

vi.setConfig({ testTimeout: 120_000 });
beforeAll(() => setSandboxHost(inChildProcess, async () => ({ problems: [] }), loadPythonFiles));

const LESSON = readFileSync('test-support/fixtures/services.md', 'utf8');

function exerciseAt(index: number): Exercise {
  const exercise = readLesson('services.md', LESSON).blocks[index];
  if (exercise?.type !== 'exercise') throw new Error(`Block ${index} is no exercise.`);
  return exercise;
}
const [parcels, client] = [exerciseAt(0), exerciseAt(1)];
const SOLUTIONS = { typescript: parcels.solution, python: parcels.python?.solution ?? '' };

const check = (language: Language, from: string | RegExp = '', to = '') =>
  checkExercise(parcels, { language, code: SOLUTIONS[language].replace(from, to) });
const script = (language: Language, code: string) =>
  runScript({ language, code, ...sampleSetupOf(parcels, language) });

describe.each([
  ['typescript', 'encodeURIComponent(id)', /signal: .*/],
  ['python', "quote(id, safe='')", 'timeout=3'],
] as const)('%s', (language, escaping, timeout) => {
  test('the solution passes, and each step has its own requests', async () => {
    const { headline, trials } = await check(language);
    expect(headline).toBe('Passed. Your server met 4 checks.');
    expect(trials.map(({ requests }) => requests)).toEqual(
      [/A%2F1%20%C3%A9%3Fw\w+ → 200/, /BUSY → 429/, /BUSY → 200/, /SLOW → no answer/].map(({ source }) =>
        expect.stringMatching(new RegExp(`^GET /parcels/${source}\n  authorization: Bearer key w\\w+$`)),
      ),
    );
  });

  test('a value that is not escaped fails, with the request', async () => {
    const { trials } = await check(language, escaping, 'id');
    expect(trials[0]).toMatchObject({ state: 'missed', requests: expect.stringMatching(/A\/1.* → 404/) });
  });

  test('the right answer with no request fails', async () => {
    const lookUp = language === 'python' ? '    url = f' : '  try {';
    const early = language === 'python' ? '    return "Leeds"\n' : "  return 'Leeds';\n";
    const { trials } = await check(language, lookUp, early + lookUp);
    expect(trials[0]).toMatchObject({
      miss: expect.stringContaining('requests to the service'),
      requests: 'None',
    });
  });

  test('a request with no time-out fails, and says so', async () => {
    const { isPass, trials } = await check(language, timeout, language === 'python' ? 'timeout=None' : '');
    expect([isPass, trials[3]?.miss]).toEqual([false, expect.stringContaining('a time-out of')]);
  });
});

test.each([
  [
    'typescript',
    "await fetch('https://other.invalid/a')",
    /cannot reach https:\/\/other.invalid\/a.*PARCELS_URL/,
  ],
  ['typescript', 'await fetch(`${process.env.PARCEL_URL}/a`)', /cannot reach undefined\/a.*PARCELS_URL/],
  ['typescript', "import axios from 'axios'; axios.get('')", /Use fetch/],
  ['typescript', "import { DatabaseSync } from 'node:sqlite'; DatabaseSync", /from 'sql.js'/],
  [
    'typescript',
    'for (let i = 0; i < 5000; i++) void fetch(`${process.env.PARCELS_URL}`)',
    /1000 HTTP requests/,
  ],
  [
    'python',
    'import httpx2\nhttpx2.get("https://other.invalid/a")',
    /cannot reach https:\/\/other.invalid\/a/,
  ],
  ['python', 'import httpx', /httpx2/],
  ['python', 'import requests', /httpx2/],
  ['python', 'import os, urllib.request\nurllib.request.urlopen(os.environ["PARCELS_URL"])', /httpx2/],
] as const)('%s: %s fails with advice', async (language, code, advice) => {
  expect((await script(language, code)).problem?.message).toMatch(advice);
});

test.each([
  [
    'typescript',
    `const headers = { Authorization: 'Bearer ' + process.env.PARCELS_KEY };
    async function main() {
      let [count, cursor] = [0, ''];
      do {
        const page = await (await fetch(process.env.PARCELS_URL + '/parcels?city=York&cursor=' + cursor, { headers })).json();
        [count, cursor] = [count + page.items.length, page.next_cursor];
      } while (cursor);
      const body = JSON.stringify({ urgent: true, text: 'é' });
      const noted = await fetch(process.env.PARCELS_URL + '/notes', { method: 'POST', headers, body });
      const refused = await fetch(new URL('/parcels', process.env.PARCELS_URL), { headers: { authorization: 'old' } });
      console.log(count, await noted.text(), (await refused.json()).error);
    }
    void main();`,
  ],
  [
    'python',
    `import os, httpx2
client = httpx2.Client(base_url=os.environ["PARCELS_URL"], headers={"Authorization": "Bearer " + os.environ["PARCELS_KEY"]})
count, cursor = 0, ""
while cursor is not None:
    page = client.get("/parcels", params={"city": "York", "cursor": cursor}).raise_for_status().json()
    count, cursor = count + len(page["items"]), page["next_cursor"]
noted = client.post("/notes", json={"urgent": True, "text": "é"})
print(count, noted.text, client.get("/parcels", headers={"authorization": "old"}).json()["error"])`,
  ],
] as const)('%s pages, posts, and gets its key back in an error', async (language, code) => {
  const { output, problem } = await script(language, code);
  expect([problem, printed(output)]).toEqual([undefined, '150 Noted: é Bad key: old']);
});

test('a later Python run has none of the variables, the service or the files', async () => {
  await script('python', 'import httpx2');
  await runScript({ language: 'python', code: 'import shop', given: [{ name: 'shop.py', code: '' }] });
  const later = (code: string) => runScript({ language: 'python', code });
  expect((await later('import os\n"PARCELS_KEY" in os.environ')).value?.json).toBe('false');
  expect((await later('import shop')).problem?.message).toContain("No module named 'shop'");
  const { problem } = await later('import httpx2\nhttpx2.get("https://api.practice.test")');
  expect(problem?.message).toContain('no network');
});

test('a Python client is judged by what it sent, in each era', async () => {
  const judge = async (code: string) => (await checkExercise(client, { language: 'python', code })).headline;
  const solution = client.python?.solution ?? '';
  expect(await judge(solution)).toMatch(/^Passed/);
  expect(await judge(solution.replace('Client(mcp)', 'Client(mcp, mode="legacy")'))).toMatch(/^Passed/);
  expect(await judge('from server import add\nprint(add(3, 4))')).toMatch(/^Not yet.*[Yy]our client/);
});

test.each([
  ['PARCELS_KEY:', 'NODE_OPTIONS:', 'changes how programs run'],
  ['PARCELS_KEY:', 'PARCELS_URL:', 'is set to the service’s address'],
  ['list: parcels', 'list: parcel', 'no list named parcel.'],
  ['header.authorization:', 'header.Authorization:', 'in lower case'],
  ['GET /parcels/SLOW', '/parcels/SLOW', 'a method and a path'],
  ['$repeat: 300', '$repeat: 1999', '2,000 records'],
  ['yaml service', 'yaml env', 'already has'],
  ['name="server.py"', 'name="../server.py"', 'Python cannot import'],
])('a lesson with %s as %s is refused', (from, to, cause) => {
  expect(() =>
    readLesson(
      'services.md',
      LESSON.replace(from, () => to),
    ),
  ).toThrow(cause);
});

test('code has no WebSocket, also on a Node that cannot stop the network', async () => {
  const { output } = await script('typescript', 'console.log(typeof WebSocket);');
  expect(output).toMatchObject([{ message: 'undefined' }]);
});
