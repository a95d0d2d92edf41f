import { expect, test } from 'vitest';
import { SAMPLING } from '#test-support/servers/checkout.mjs';
import { readSampling } from './sampling';

const outline = (params) =>
  readSampling(params).map(({ role, content, warnings }) => [
    role,
    content.path?.join('.') ?? content.type,
    warnings.length,
  ]);

test('each block of a sampling request is a part, after the system prompt', () => {
  expect(outline(SAMPLING)).toEqual([
    ['system', 'text', 0],
    ['user', 'image', 0],
    ['user', 'audio', 0],
    ['user', 'text', 0],
  ]);
});

test('a tool’s use and result are shown whole with their media, and only what is off-spec has a warning', () => {
  const messages = [
    { role: 'assistant', content: { type: 'tool_use', id: '1', name: 'draw', input: {} } },
    {
      role: 'user',
      content: [{ type: 'tool_result', toolUseId: '1', content: [SAMPLING.messages[0].content] }],
    },
    { content: { type: 'image', data: '?' } },
  ];
  expect(outline({ messages })).toEqual([
    ['assistant', 'messages.0.content', 0],
    ['user', 'messages.1.content.0', 0],
    ['user', 'image', 0],
    ['no role', 'messages.2.content', 1],
  ]);
});
