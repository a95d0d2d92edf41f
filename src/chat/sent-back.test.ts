import { encode } from 'js-base64';
import { expect, test } from 'vitest';
import { textPart } from './conversation';
import { entryWithout } from './sent-back';

const known = new Map([['letmein', 'token']]);
const turnWith = (text, model) => ({
  type: 'assistant',
  model,
  text,
  reasoning: text,
  extra: `{"a":"${text}"}`,
  calls: [{ arguments: `["${text}"]`, extra: `{"a":"${text}"}` }],
});
const promptWith = (text) => ({
  type: 'prompt',
  arguments: '{"key":"letmein"}',
  parts: [
    textPart(text),
    { content: { type: 'resource', uri: `a://${text}`, blob: encode(text) }, faults: [] },
  ],
});

test('a known secret is taken out of what a server or a model sent', () => {
  expect(entryWithout(known, turnWith('letmein', 'tiny'))).toEqual(turnWith('••••••', 'tiny'));
  expect(entryWithout(known, promptWith('letmein'))).toEqual(promptWith('••••••'));
});

test('what the user typed stays', () => {
  for (const entry of [{ type: 'typed', parts: [textPart('letmein')] }, turnWith('letmein')])
    expect(entryWithout(known, entry)).toEqual(entry);
});
