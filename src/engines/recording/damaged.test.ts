import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainEntry } from '@/core/explain/exchanges';
import { stepsOf } from '@/core/explain/sequence';
import { WireSecrets } from '@/core/mcp/wire/wire-secrets';
import { damaged, forAnyDamage, isExplained, RUNS, sample } from '#test-support/damage';
import { RecordingReader } from './read-recording';
import { readWireExport } from './read-wire-export';

function listener() {
  const latest = new Map();
  return { tap: (exchange) => latest.set(exchange.id, exchange), all: () => [...latest.values()] };
}

function expectDrawable(exchanges) {
  for (const sentence of [
    ...exchanges.map(explainEntry),
    ...stepsOf(exchanges).map(({ caption }) => caption),
  ])
    expect(sentence).toBeTypeOf('string');
}

function read(...pieces) {
  const { tap, all } = listener();
  const reader = new RecordingReader({ hear: tap, secrets: new WireSecrets({}) });
  for (const piece of pieces) reader.push(piece);
  reader.end();
  expectDrawable(all());
  return {
    lines: reader.read + reader.damaged + reader.newer,
    unfinished: reader.unfinished,
    texts: all().map(({ text, reply }) => [text, reply?.text]),
  };
}

test.each([1, 2])(
  'each line of a damaged recording of version %i is read or counted, wherever it was cut as it grew',
  (version) => {
    const property = fc.property(damaged(sample(`recording-${version}.jsonl`)), fc.nat(3000), (text, cut) => {
      const whole = read(text);
      const ended = text.slice(0, text.length - whole.unfinished.length);
      expect(whole.lines).toBe(ended.split('\n').filter((line) => line.trim()).length);
      expect(read(text.slice(0, cut), text.slice(cut))).toEqual(whole);
    });
    fc.assert(property, RUNS);
  },
);

test('a damaged Wire export is refused with its cause, or can be drawn', () => {
  const entry = {
    id: 1,
    at: '2026-07-28T10:00:00.000Z',
    from: 'client',
    kind: 'request',
    method: 'prompts/get',
    text: '{"id":1}',
    reply: { text: '{"result":{}}', ms: 4 },
    http: { method: 'POST', url: 'http://a.test/mcp', requestHeaders: [['accept', 'a']], status: 200 },
  };
  const file = JSON.stringify(
    { format: 'mcp-lab-wire', version: 1, entries: [entry, { ...entry, kind: 'http' }] },
    null,
    1,
  );
  expect(readWireExport(file, () => {})).toBeUndefined();
  forAnyDamage([file, sample('wire-1.json'), sample('wire-with-app-1.json')], (text) => {
    const { tap, all } = listener();
    const problem = readWireExport(text, tap);
    if (problem === undefined) expectDrawable(all());
    else expect([isExplained(problem), all()]).toEqual([true, []]);
  });
});

test('the stored export opens, with each reply beside its request', () => {
  const { tap, all } = listener();
  expect(readWireExport(sample('wire-1.json'), tap)).toBeUndefined();
  expect(all().find(({ method }) => method === 'prompts/get').reply.text).toContain('Café');
});
