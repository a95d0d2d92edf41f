import { expect, test } from 'vitest';
import { object, resource, tool } from '#test-support/servers/definitions.mjs';
import { SOUND } from '#test-support/servers/templates.mjs';
import { flagged } from '#test-support/analysed';
import { linesOn } from '#test-support/audited';

const RULE = 'missing-description';

test('advises on a prompt or an argument that says nothing of itself', async () => {
  expect(
    await flagged(RULE, {
      SOUND,
      mute: { ...SOUND, listed: { description: undefined } },
      blank: { ...SOUND, about: { text: ' ' } },
    }),
  ).toEqual(['mute', 'blank.text']);
});

test('advises on a tool, its parameters and a resource, once each', async () => {
  const parameters = {
    a: {},
    b: true,
    c: { description: 'C' },
    d: { $ref: '#' },
    e: { anyOf: [{ description: 'E' }] },
  };
  const tools = [
    tool('sound'),
    tool('mute', { description: '' }),
    tool('vague', { inputSchema: object(parameters) }),
  ];
  expect(await linesOn(RULE, { tools, resources: [resource('x:1', { description: undefined })] })).toEqual(
    ['info mute', 'info vague: Nothing describes a, b, so', 'info x:1'].map((text) =>
      expect.stringContaining(text),
    ),
  );
});
