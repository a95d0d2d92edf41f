import { expect, test } from 'vitest';
import { embed } from '#test-support/servers/parts.mjs';
import { escapeMarkup, refuse, serving, template } from '#test-support/servers/templates.mjs';
import { connectTo } from '#test-support/analysed';
import { loadList, PROMPTS } from '@/core/mcp/primitives/lists';
import { Prober } from '@/engines/probing/prober';
import { Subject } from '@/engines/probing/subject';
import { trace } from './trace';

/** The reply with «» around each landing, and each argument's verdict. */
async function traced(one, args) {
  const { client } = await connectTo(serving({ one }));
  const subject = new Subject(new Prober(client), (await loadList(client, PROMPTS)).items[0]);
  const traces = await trace(subject, await subject.getAgain(args));
  return traces.map(({ verdict, landings }) => [
    verdict,
    ...landings.map(
      ({ place: { text }, start, end, arrival }) =>
        `${arrival}: ${text.slice(0, start)}«${text.slice(start, end)}»${text.slice(end)}`,
    ),
  ]);
}

test.each([
  ['a', (v) => `Write a haiku about ${v} as a cat`, 'typed: Write a haiku about «a» as a cat'],
  ['a', (v) => `ban${v}na`, 'typed: ban«a»na'],
  ['<b>&', (v) => `<i>${escapeMarkup(v)}</i>`, 'escaped: <i>«&lt;b>&amp;»</i>'],
  ['say "hi"\nnow', (v) => JSON.stringify([v]), 'escaped: ["«say \\"hi\\"\\nnow»"]'],
  ['5', (v) => `Give ${Number(v)} ideas, 5 at most`, 'typed: Give «5» ideas, 5 at most'],
  ['a b', (v) => `?q=${encodeURIComponent(v)}`, 'escaped: ?q=«a%20b»'],
  ['loud', (v) => `loud: ${v.toUpperCase()}`, 'altered: loud: «LOUD»'],
  [' $& x ', (v) => `[${v}]`, 'typed: [« $& x »]'],
  [' x ', (v) => `[${v.trim()}]`, 'altered: [«x»]'],
  ['one two three four five', (v) => `Cut: ${v.slice(0, 13)}…`, 'altered: Cut: «one two three»…'],
  ['a', (v) => `A text of ${v.length} letters, a ${v}`, 'typed: A text of 1 letters, a «a»'],
])('%j lands where a probe does (%#)', async (value, fill, expected) => {
  expect(
    await traced(
      template(['v'], ({ v }) => fill(v)),
      { v: value },
    ),
  ).toEqual([['landed', expected]]);
});

test('two arguments with one value are told apart, and a coincidence is not marked', async () => {
  const one = template(['x', 'y', 'z', 'w?', 'e?'], ({ x, y }) => `a ${x} ${y}`);
  expect(await traced(one, { x: 'a', y: 'a', z: 'a', e: '' })).toEqual([
    ['landed', 'typed: a «a» a'],
    ['landed', 'typed: a a «a»'],
    ['absent'],
    ['unset'],
    ['empty'],
  ]);
});

test('a value that the server checks is followed into a resource by another valid one', async () => {
  const fill = ({ id }) =>
    ['1', '2'].includes(id) ? [embed({ uri: `o://${id}`, text: `{"count":1,"id":${id}}` })] : refuse('No');
  expect(await traced(template(['id'], fill), { id: '1' })).toEqual([
    ['landed', 'typed: o://«1»', 'typed: {"count":1,"id":«1»}'],
  ]);
});

test('an argument that only steers, or cannot be varied, marks no short match', async () => {
  expect(
    await traced(
      template(['v'], ({ v }) => (v === 'a' ? 'Write a poem' : 'Sing')),
      { v: 'a' },
    ),
  ).toEqual([['steers']]);
  expect(
    await traced(
      template(['v'], ({ v }) => (v === 'a' ? 'Write a poem' : refuse('No'))),
      { v: 'a' },
    ),
  ).toEqual([['unconfirmed']]);
});

test.each([
  ['lang', 'python', 'landed'],
  ['unit', 'furlong', 'unconfirmed'],
  ['unit', 'km', 'unconfirmed'],
])('%s=%s, which is also the fallback, is not called absent', async (name, value, verdict) => {
  const known = [value, 'javascript'];
  const one = template([name], (given) => `Use ${known.includes(given[name]) ? given[name] : value}.`);
  expect((await traced(one, { [name]: value }))[0][0]).toBe(verdict);
});

test('text that another argument brought is not taken for a fallback', async () => {
  const one = template(['x', 'y'], ({ x }) => `Use ${x}.`);
  expect(await traced(one, { x: 'furlong', y: 'furlong' })).toEqual([
    ['landed', 'typed: Use «furlong».'],
    ['absent'],
  ]);
});
