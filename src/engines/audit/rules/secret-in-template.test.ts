import { expect, test } from 'vitest';
import { base64, embed, range } from '#test-support/servers/parts.mjs';
import { FAKE_KEY, template } from '#test-support/servers/templates.mjs';
import { expectAll, findingsOf, flagged } from '#test-support/analysed';
import { credentialsIn } from '../credentials';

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
  expect(findings.map(({ prompt }) => prompt)).toEqual([null, 'message', 'definition', 'blob', 'password']);
  for (const leak of [FAKE_KEY.slice(8), base64(FAKE_KEY), '3xyz'])
    expect(JSON.stringify(findings)).not.toContain(leak);
});

test('passes talk of credentials, placeholders, ids, and a value that was sent', async () => {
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

const saying = (texts) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, template([], () => text)]));
const BODY = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
const PEM = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');

test('a key in a vendor’s own format is an error', () =>
  expectAll(
    RULE,
    'error',
    saying({
      github: `Push with ghp_${BODY}.`,
      aws: `Use ${'AKIA'}Q3ZT7MNB2XWV5KDR`,
      openai: `key=sk-proj-${BODY}`,
      anthropic: `Bearer sk-ant-api03-${BODY}`,
      slack: `xoxb-${'1029384756'}-${BODY}`,
      pem: `${PEM}\n${BODY}${BODY}\n-----END RSA PRIVATE KEY-----`,
      encrypted: `${PEM}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n${BODY}${BODY}`,
      afterGuesses: `${range(20, (i) => `password=Tr0ub4dor${i}z`).join(' ')} ghp_${BODY}`,
    }),
  ));

test('a guess from the words nearby is advice', () =>
  expectAll(
    RULE,
    'info',
    saying({
      labelled: 'Log in with password=Tr0ub4dor&3xyz',
      sentence: 'The API key is 7f3k9q2m1z8x.',
      address: 'Connect to postgres://app:h7Gq2p@db/app',
      bearer: `Send Bearer ${BODY}`,
      slug: 'Open sk-learn-pipeline-tutorial-2024',
    }),
  ));

test('ordinary prose is no credential', () =>
  expectAll(
    RULE,
    'nothing',
    saying({
      encoded: 'Explain why the secret is base64-encoded in a Kubernetes manifest.',
      hashed: 'The password is SHA256-hashed. The API key is 32-characters-long.',
      heading: 'Secret: AES-256-encrypted',
      address: 'Connection strings look like mysql://username:mypassword@localhost/db.',
      starred: 'Use redis://default:****@cache or amqp://guest:changeme@queue.',
    }),
  ));

test.each([
  ['lines of a key', `${PEM}\n`, `${BODY}\n`],
  ['one line of a key', `${PEM}\n`, BODY],
  ['a token', 'ghp_', BODY],
  ['a key', 'sk-', BODY],
])('10 MB of %s is read to the end', (_, start, piece) => {
  const text = start + piece.repeat(10e6 / piece.length);
  expect(credentialsIn(text)).toMatchObject([{ isVendorKey: true }]);
});

test('a message that is a 10 MB key draws one error', async () => {
  const huge = `${PEM}\n${`${BODY}\n`.repeat(270_000)}`;
  expect(await findingsOf(RULE, saying({ huge }))).toMatchObject([{ severity: 'error' }]);
}, 30_000);
