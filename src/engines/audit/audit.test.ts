import { expect, test } from 'vitest';
import { resource, tool } from '#test-support/servers/definitions.mjs';
import {
  manyPrompts,
  refuse,
  serving,
  SOUND,
  tagged,
  template,
  UNESCAPED,
} from '#test-support/servers/templates.mjs';
import { connectTo } from '#test-support/analysed';
import { audit } from './audit';

async function audited(templates, options, scenario) {
  const { client, received } = await connectTo(serving(templates, scenario), {
    silenceMs: options?.silenceMs,
  });
  return { ...(await audit(client, options)), received };
}
const limiting = (isLimited, retryAfter) => ({
  intercept: ({ req, res }) =>
    req.headers['mcp-method'] === 'prompts/get' &&
    isLimited() &&
    res.writeHead(429, { 'retry-after': retryAfter }).end(),
});

test.each(['modern', 'legacy'])('a sound %s server draws no problem, and no tool is called', async (era) => {
  const methods = {
    'tools/list': () => ({ tools: [tool('wipe')] }),
    'resources/list': () => ({ resources: [resource('x:1')] }),
  };
  const odd = template(['__proto__', 'constructor?'], (given) => tagged(Object.values(given).join()));
  const { findings, checked, received } = await audited({ SOUND, odd }, {}, { methods, eras: [era] });
  expect({ findings, checked }).toEqual({
    findings: [expect.objectContaining({ finding: expect.objectContaining({ rule: 'token-cost' }) })],
    checked: ['SOUND', 'odd'],
  });
  const used = received.filter(({ method }) => /^(tools|resources).*(?<!list)$/.test(method));
  expect(used.filter(({ params }) => params.uri !== 'mcp-lab://no-such-resource')).toEqual([]);
});

test('a prompt that refuses every value is not checked, until a case gives one', async () => {
  const locked = template(['id', 'note?'], ({ id, note = '' }) =>
    id === 'K-77' ? `<a>${note}</a>` : refuse('No such id'),
  );
  expect(await audited({ locked, SOUND })).toMatchObject({
    checked: ['SOUND'],
    notChecked: [{ prompt: 'locked', reason: expect.stringContaining('No such id') }],
    incomplete: undefined,
  });
  const cases = [{ name: 'one', prompt: 'locked', arguments: { id: 'K-77' }, messages: [] }];
  expect(await audited({ locked }, { cases })).toMatchObject({
    checked: ['locked'],
    findings: [{ finding: { rule: 'marker-breakout', argument: 'note' } }],
  });
});

test('valid values come from descriptions, refusals and common forms', async () => {
  const picky = template(
    ['id', 'size', 'count'],
    ({ id, size, count }) => {
      if (id !== 'B-12') refuse('Bad id');
      if (!['S', 'M'].includes(size)) refuse('size: expected one of "S"|"M"');
      return /^\d+$/.test(count) ? `${id} ${size} ${count}` : refuse('count is no number');
    },
    { about: { id: 'An order, such as B-12' } },
  );
  expect(await audited({ picky })).toMatchObject({ checked: ['picky'], findings: [] });
});

test('the cap holds, and what it cut off is not checked', async () => {
  const { received, checked, notChecked, incomplete } = await audited(manyPrompts(20), { mostRequests: 40 });
  expect(received.filter(({ method }) => method !== 'server/discover')).toHaveLength(40);
  expect(incomplete).toContain('limit of 40 requests');
  expect(checked.length).toBeLessThan(7);
  expect(checked.length + notChecked.length).toBe(20);
});

test('a 429 is waited out, and changes no finding', async () => {
  const times = [];
  const { findings, checked } = await audited(
    { UNESCAPED },
    {},
    limiting(() => times.push(Date.now()) === 2, '1'),
  );
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(990);
  expect(checked).toEqual(['UNESCAPED']);
  expect(findings.map(({ finding }) => finding.rule)).toEqual(['marker-breakout']);
});

test.each([
  ['0', 6],
  ['3600', 1],
])('a 429 that lasts ends the audit (Retry-After: %s)', async (retryAfter, tries) => {
  let count = 0;
  const outcome = await audited(
    manyPrompts(8),
    {},
    limiting(() => ++count, retryAfter),
  );
  expect(outcome).toMatchObject({ findings: [], checked: [], incomplete: expect.stringContaining('429') });
  expect(count).toBe(tries);
});

test('a prompt with no answer is given up after one Get and its retries, and the others are still checked', async () => {
  const drops = template(['a', 'b'], (_, { res }) => res.destroy() && '');
  const { checked, notChecked, incomplete, received } = await audited({ drops, SOUND });
  expect({ checked, notChecked }).toMatchObject({ checked: ['SOUND'], notChecked: [{ prompt: 'drops' }] });
  expect(incomplete).toBeDefined();
  expect(received.filter(({ params }) => params?.name === 'drops')).toHaveLength(4);
});
