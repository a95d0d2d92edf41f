import { expect, test } from 'vitest';
import { object } from '#test-support/servers/definitions.mjs';
import { auditCalling, data, reader, refuse, say } from '#test-support/called';

test('reports each error of the verdict once, and passes a sound answer and a refusal', async () => {
  const outputSchema = object({ count: { type: 'integer' } });
  const key = `ghp_${'k3Jx9Qw2Lm7Z'.repeat(3)}`;
  const { of } = await auditCalling({
    sound: reader({}, () => data({ count: 1 }), { outputSchema }),
    refuses: reader({}, () => refuse('Closed today.'), { outputSchema }),
    mistyped: reader({ 'limit?': { type: 'integer' } }, () => data({ count: '1' }), { outputSchema }),
    shapeless: reader({}, () => ({ content: [{ type: 'text' }] })),
    leaks: reader({}, () => say(key)),
  });
  expect(of('invalid-answer')).toMatchObject(['mistyped', 'shapeless', 'leaks'].map((tool) => ({ tool })));
  expect(of('invalid-answer')[0].args).toEqual({});
  expect(JSON.stringify(of('invalid-answer'))).not.toContain(key);
});
