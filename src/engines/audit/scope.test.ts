import { expect, test } from 'vitest';
import { offering, resource, tool } from '#test-support/servers/definitions.mjs';
import { range } from '#test-support/servers/parts.mjs';
import { serving, UNESCAPED } from '#test-support/servers/templates.mjs';
import { connectTo } from '#test-support/analysed';
import { audit } from './audit';
import { reportOf, summaryOf } from './outcome';

const UNSOUND = offering({
  tools: [...range(50, (at) => tool(`sound_${at}`)), tool('open', { inputSchema: {} })],
  resources: [resource('x:a b')],
});

async function audited(options, scenario = UNSOUND) {
  const { client, received } = await connectTo(serving({ open: UNESCAPED }, scenario));
  const outcome = await audit(client, options);
  const warnings = reportOf(outcome).findings.filter(({ severity }) => severity !== 'info');
  return { outcome, warnings, rules: warnings.map(({ rule }) => rule), received };
}

test('a finding names its item by kind, and shows that item’s part of the list', async () => {
  const { warnings, outcome } = await audited();
  expect(warnings).toMatchObject([
    { tool: 'open', prompt: null, exchange: { reply: JSON.stringify(tool('open', { inputSchema: {} })) } },
    { resource: 'x:a b', prompt: null },
    { prompt: 'open' },
  ]);
  expect(summaryOf(outcome)).toContain('51 tools, 1 resource and 1 prompt checked');
});

test.each([
  ['prompt', 'marker-breakout', /^(tools|resources)/],
  ['tool', 'invalid-schema', /^(prompts|resources)/],
  ['resource', 'invalid-uri', /^(prompts|tools)/],
])('limited to each %s, it asks about nothing else', async (only, rule, others) => {
  const { rules, received } = await audited({ only });
  expect(rules).toEqual([rule]);
  expect(received.filter(({ method }) => others.test(method))).toEqual([]);
});

test.each([
  ['invalid-schema', 'open', true],
  ['invalid-schema', 'sound_1', false],
  ['invalid-uri', 'x:a b', true],
  ['invalid-uri', 'notes', true],
  ['marker-breakout', 'open', true],
])('ignoring %s:%s leaves it out: %s', async (rule, name, isLeftOut) => {
  const { rules } = await audited({ ignored: [{ rule, name }] });
  expect([rules.includes(rule), rules.length]).toEqual(isLeftOut ? [false, 2] : [true, 3]);
});

test('a list of tools that fails leaves the audit incomplete', async () => {
  const { outcome } = await audited({}, { methods: { 'tools/list': () => JSON.parse('') } });
  expect(outcome.incomplete).toContain('tools/list failed');
});

test('a finding links to the lesson for its kind of item', async () => {
  const { outcome } = await audited(
    {},
    offering({
      tools: [tool('mute', { description: '' })],
      resources: [resource('x:a', { description: '' })],
    }),
  );
  expect(reportOf(outcome).findings.filter(({ rule }) => rule === 'missing-description')).toMatchObject([
    { tool: 'mute', lesson: '#/learn/tools/writing-for-a-model' },
    { resource: 'x:a', lesson: '#/learn/resources/first-resource' },
  ]);
});
