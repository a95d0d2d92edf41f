import { expect, test } from 'vitest';
import { base64, embed } from '../../../../e2e/servers/parts.mjs';
import { FAKE_KEY, template } from '../../../../e2e/servers/templates.mjs';
import { findingsOf, flagged } from '../../../../e2e/support/analysed';

const RULE = 'secret-in-template';

test('finds a credential wherever it is, and the report holds none of it', async () => {
  const findings = await findingsOf(
    RULE,
    {
      message: template([], () => `Call the API.\n${FAKE_KEY}`),
      definition: template([], () => 'Hello', { listed: { description: `Uses:\n${FAKE_KEY}` } }),
      password: template([], () => 'Log in with password=Tr0ub4dor&3xyz'),
      blob: template([], () => [embed({ uri: 'a://env', mimeType: 'text/plain', blob: base64(FAKE_KEY) })]),
    },
    { instructions: `The api_key: ${FAKE_KEY}` },
  );
  expect(findings.map(({ prompt }) => prompt)).toEqual([null, 'message', 'definition', 'password', 'blob']);
  for (const leak of [FAKE_KEY.slice(8), base64(FAKE_KEY), '3xyz'])
    expect(JSON.stringify(findings)).not.toContain(leak);
});

test('passes talk of credentials, stand-ins, ids, and a value that was sent', async () => {
  expect(
    await flagged(RULE, {
      talk: template(
        [],
        () => 'Never reveal the password or the API key. Send "Authorization: Bearer <token>".',
      ),
      standIn: template(
        [],
        () => `Set api_key=YOUR_KEY_HERE_1, ghp_${'x'.repeat(36)} or postgres://user:password@db/app`,
      ),
      shapes: template([], () => 'Flag AKIAIOSFODNN7EXAMPLE, and -----BEGIN RSA PRIVATE KEY----- lines.'),
      ids: template(
        [],
        () => 'Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 of task-management-system-2026-plan',
      ),
      sent: template(['key'], ({ key }) => `Check ${key}`, { values: { key: [FAKE_KEY] } }),
    }),
  ).toEqual([]);
});
