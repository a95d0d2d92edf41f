import { expect, test } from 'vitest';
import { object, resource, tool } from '#test-support/servers/definitions.mjs';
import { FAKE_KEY } from '#test-support/servers/templates.mjs';
import { findingsOn } from '#test-support/audited';

test('a vendor’s key is an error and a guess is advice, and neither shows in the report', async () => {
  const tools = [
    tool('guess', { description: 'Logs in with password: hunter2hunter2' }),
    tool('leak', { inputSchema: object({ key: { default: FAKE_KEY, examples: [`Bearer ${FAKE_KEY}`] } }) }),
    tool('sound', { description: `Takes an API key, such as ghp_${'x'.repeat(36)}.` }),
  ];
  const findings = await findingsOn('secret-in-definition', {
    tools,
    resources: [resource(`x:a?k=${FAKE_KEY}`)],
  });
  expect(findings).toMatchObject([
    {
      severity: 'error',
      tool: 'leak',
      message: expect.stringContaining('inputSchema.properties.key.default'),
    },
    { severity: 'error', resource: expect.stringMatching(/^x:a\?k={{secret:KEY_\w{8}}}$/) },
    { severity: 'info', tool: 'guess' },
  ]);
  expect(JSON.stringify(findings)).not.toMatch(new RegExp(`${FAKE_KEY}|hunter2`));
});
