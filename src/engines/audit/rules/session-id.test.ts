import { expect, test } from 'vitest';
import { answering } from '#test-support/servers/parts.mjs';
import { overHttp } from '#test-support/wire';

const eras = ['legacy'];

test('finds 400 for a session that has ended', async () => {
  const isGone = ({ req, state }) =>
    req.headers['mcp-session-id'] && !state.sessions.has(req.headers['mcp-session-id']);
  expect(await overHttp('session-id', { eras, intercept: answering(isGone, 400) })).toEqual([
    expect.stringMatching(/^warning: .*Only 404/),
  ]);
});

test('finds an id with a space', async () => {
  const intercept = ({ res, state }) => {
    const setHeader = res.setHeader.bind(res);
    res.setHeader = (name, id) => (state.sessions.add(`a ${id}`), setHeader(name, `a ${id}`));
  };
  expect(await overHttp('session-id', { eras, intercept })).toContainEqual(
    expect.stringMatching(/^warning: .*contains a space/),
  );
});

test('passes a server that lets no client end a session', async () => {
  expect(
    await overHttp('session-id', { eras, intercept: answering(({ req }) => req.method === 'DELETE', 405) }),
  ).toEqual([]);
});
