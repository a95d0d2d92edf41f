import { expect, test } from 'vitest';
import { embed, say } from '#test-support/servers/parts.mjs';
import { FAKE_KEY } from '#test-support/servers/templates.mjs';
import { findSecrets } from '@/core/secrets/outgoing';
import { expectationOf } from './case';
import { redactCase } from './case-secrets';
import { judgeCase, maskingDifferences } from './judge-case';

const answer = (...messages) => ({ type: 'result', result: { messages }, warnings: [] });
const caseOf = (reply, args = {}) => ({ name: 'one', prompt: 'p', arguments: args, ...expectationOf(reply) });
const image = (data) => ({ role: 'user', content: { type: 'image', mimeType: 'image/png', data } });
const refusal = (code) => ({ type: 'error', error: { code, message: 'No' } });

test.each([
  ['white space', answer(say('a')), answer(say('a '))],
  [
    'what looks like a password',
    answer(say('the password is SHA256-hashed')),
    answer(say('the password is MD5-encrypted')),
  ],
  ['what looks like a key', answer(say(FAKE_KEY)), answer(say(`${FAKE_KEY}2`))],
  ['a role', answer(say('a')), answer(say('a', 'assistant'))],
  ['a URI', answer(embed({ uri: 'a://1', text: '' })), answer(embed({ uri: 'a://2', text: '' }))],
  ['an image', answer(image('AAAA')), answer(image('AAAB'))],
  ['one more message', answer(say('{{*}}')), answer(say('a'), say('b'))],
  ['an error for no messages', answer(), refusal(-32602)],
  ['another error', refusal(-32602), refusal(-32603)],
])('a case fails on %s', (_, saved, now) => {
  expect([judgeCase(caseOf(saved), saved).status, judgeCase(caseOf(saved), now).status]).toEqual([
    'passed',
    'failed',
  ]);
});

test('a case with every place ticked holds no credential, and still passes', () => {
  const reply = answer(say(`Use ${FAKE_KEY} and letmein on let x = 1;`));
  const known = [{ name: 'TOKEN', value: 'letmein' }];
  const kept = caseOf(reply, { code: 'let x = 1;', password: 'hunter22' });
  const { places, write } = findSecrets((redactor) => redactCase(kept, redactor), known);
  const exported = write(places);
  expect(exported).toMatchObject({
    arguments: { code: 'let x = 1;', password: '••••••' },
    messages: [
      { text: expect.stringMatching(/^Use {{secret:KEY_\w{8}}} and {{secret:TOKEN}} on let x = 1;$/) },
    ],
  });
  expect(judgeCase(exported, reply, known).status).toBe('passed');
});

test.each([
  ['a message before it', (time) => ['Be brief.', `Report of ${time}`, 'Bye.']],
  ['one before it and one fewer after', (time) => ['Be brief.', `Report of ${time}`]],
  ['a message before it and another word', (time) => ['Be brief.', `Report for ${time}`, 'Bye.']],
  ['a move', (time) => ['Bye.', `Report of ${time}`]],
])('a mask outlives accepting %s', (_, textsAt) => {
  const replyAt = (time) => answer(...textsAt(time).map((text) => say(text)));
  const saved = caseOf(answer(say('Report of {{*}}'), say('Bye.')));
  const { status, actual } = judgeCase(saved, replyAt('10:15'));
  expect([status, actual.messages.map(({ text }) => text)]).toEqual(['failed', textsAt('{{*}}')]);
  expect(judgeCase({ ...saved, ...actual }, replyAt('11:30')).status).toBe('passed');
});

const judgeTexts = (expected, texts) =>
  judgeCase(caseOf(answer(...expected.map((text) => say(text)))), answer(...texts.map((text) => say(text))));

test.each([
  ['{"at":"{{*}}","n":1}', '{"n":1,"at":"10:15"}', 'passed'],
  ['{"at":{{*}},"n":1}', '{\n  "n": 1.0,\n  "at": 17\n}', 'passed'],
  ['{"note":"{{*}}"}', '{"note":"a\\nb"}', 'passed'],
  ['{"note":"{{*}}"}', '{"note":"a","debug":"b"}', 'failed'],
  ['{"a":1,"b":2}', '{"b":2,"a":1}', 'passed'],
  ['{"at":"{{*}}","n":1}', '{"n":1,"at":null}', 'failed'],
  ['{"at":17{{*}},"n":1}', '{"n":1,"at":5}', 'failed'],
  ['{"n":0.123456789012345678}', '{"n":0.123456789012345679}', 'failed'],
])('the JSON text %s against %j has %s', (expected, text, status) => {
  expect(judgeTexts([expected], [text]).status).toBe(status);
});

test.each([
  [['{"at": "{{*}}", "n": 1}'], ['{"n": 2, "at": "10:15"}'], ['{"at": "{{*}}", "n": 2}']],
  [['{"id":{{*}},"n":1}'], ['{"n":2,"id":7}'], ['{"id":{{*}},"n":2}']],
  [
    ['[{"id":{{*}},"name":"lamp"}]'],
    ['[{"id":1,"name":"desk"},{"id":2,"name":"lamp"}]'],
    ['[{"id":1,"name":"desk"},{"id":{{*}},"name":"lamp"}]'],
  ],
  [['[{{*}},5]'], ['[30,17,5]'], undefined],
  [['{{*}}', 'Bye.'], ['Total 30', '10:15', 'Bye.'], undefined],
  [['Balance 10 at {{*}}'], ['At 10:15 balance 10'], undefined],
])('%j, accepted as %j, becomes %j', (expected, texts, accepted) => {
  const { status, actual, reason } = judgeTexts(expected, texts);
  expect([status, actual?.messages.map(({ text }) => text)]).toEqual(['failed', accepted]);
  expect(/where a mask belongs/.test(reason)).toBe(!accepted);
});

test('in JSON text, only the values that differ are masked, whatever the order of the keys', () => {
  const { messages } = maskingDifferences(judgeTexts(['{"id":1,"n":5}'], ['{"n":5,"id":2}']));
  expect(messages[0].text).toBe('{"id":{{*}},"n":5}');
});

test('another error in the place of a refusal cannot be accepted', () => {
  expect(judgeCase(caseOf(refusal(-32602)), refusal(-32603))).toMatchObject({
    status: 'failed',
    actual: undefined,
  });
});

test.each([
  ['[{"id":1}]', '[]', false],
  ['Balance 10', 'Error: database is down', false],
  ['Balance 10', 'Balance 20', true],
  ['job-1', 'job-2', true],
])('%s, now %s, can be masked: %s', (was, now, canMask) => {
  expect(judgeCase(caseOf(answer(say(was))), answer(say(now))).canMask).toBe(canMask);
});
