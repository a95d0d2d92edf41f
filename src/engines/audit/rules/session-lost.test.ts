import { expect, test } from 'vitest';
import { SOUND } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';

test('finds a session that is lost during the audit, and passes one that lasts', async () => {
  const forget = (_, { state }) => (state.sessions.clear(), { tools: [] });
  const scenario = { eras: ['legacy'], methods: { 'tools/list': forget } };
  expect(await flagged('session-lost', { SOUND }, scenario)).toEqual(['the server']);
  expect(await flagged('session-lost', { SOUND }, { eras: ['legacy'] })).toEqual([]);
});
