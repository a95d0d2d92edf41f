// Talks to a class's server as its pages do, and reads its folder.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MODELS } from './servers/model.mjs';

export const KEY = 'sk-teacher-0123456789abcdef';
export const PRIVATE = '.mcp-lab-class';
export const QUESTION = { model: MODELS[0], messages: [{ role: 'user', content: 'Hi' }], stream: true };
/** What the scripted model says that an answer used. */
export const USAGE = 1234;
/** The most that QUESTION may cost. */
export const MOST = Math.ceil(JSON.stringify(QUESTION).length / 2) + 8000;
export const never = new Promise(() => {});

export const reportOf = ({ learner, name }, second = 0, code = 'a') => ({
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

/** `started` has the class's `site`, its join `code` and the `teacherToken`. */
export function clientOf(started) {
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

export const filesIn = (folder) => readdirSync(folder).filter((name) => name !== PRIVATE);
export const reportsIn = (folder) =>
  filesIn(folder).map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
export const codeIn = (report) => report.courses[0].exercises[0].code;
export const refusalOf = async (response) => `${response.status} ${(await response.json()).error.code}`;
export const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
export const tally = (responses) =>
  responses.reduce((counts, { status }) => ({ ...counts, [status]: (counts[status] ?? 0) + 1 }), {});
