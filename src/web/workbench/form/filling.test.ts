// @vitest-environment jsdom
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { act, createElement } from 'react';
import { expect, test, vi } from 'vitest';
import { entriesFor, generatedForms } from '#test-support/form-entries';
import {
  branchesOf,
  controlOf,
  enter,
  fieldsIn,
  keyOf,
  pickerOf,
  press,
  sentAfter,
  setValue,
  type,
} from '#test-support/form-user';

// The real menu loads on demand and needs layout, so the browser's tests open it. Here its entries are buttons.
vi.mock('@/web/ui/menu', () => ({
  Menu: ({ groups }) =>
    groups
      .flat()
      .map(({ name, run }) => createElement('button', { key: name, type: 'button', onClick: run }, name)),
}));
vi.mock('@/web/ui/editor/code-editor', () => ({ CodeEditor: () => null }));

const TEXT = { type: 'string' };
const object = (properties, more) => ({ type: 'object', properties, ...more });
const field = (...path) => path.reduce((outer, name) => fieldsIn(outer).get(name), null);
const box = (...path) => controlOf(field(...path));
const shown = () => document.body.textContent;

function expectSentAsEntered({ schema, entry }) {
  const sent = sentAfter(schema, () => expect(enter(null, entry), 'the form has the controls').toBe(true));
  expect(JSON.parse(sent)).toEqual(entry.value);
}

const REAL_TOOLS = readFileSync('test-support/fixtures/tool-schemas.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test('the sample of real tools is whole', () => expect(REAL_TOOLS.length).toBeGreaterThan(80));

test.each([...new Set(REAL_TOOLS.map(({ source }) => source))])(
  'for the tools of %s, the value sent is the value entered',
  (source) => {
    for (const { schema } of REAL_TOOLS.filter((tool) => tool.source === source)) {
      const forms = entriesFor(schema).map((entry) => ({ schema, entry }));
      fc.assert(fc.property(forms, expectSentAsEntered), {
        seed: 13,
        numRuns: source.startsWith('Python') ? 3 : 1,
        endOnFailure: true,
      });
    }
  },
);

test('for generated schemas, the value sent is the value entered', () => {
  fc.assert(fc.property(generatedForms, expectSentAsEntered), { seed: 13, numRuns: 60, endOnFailure: true });
});

test.each([
  ['.5', '0.5'],
  ['+5', '5'],
  ['-.5e3', '-0.5e3'],
  ['5.', '5'],
  ['007', '7'],
  ['−2', '-2'],
  ['+9007199254740993.10', '9007199254740993.10'],
  ['1,5', '"1,5"', 'more than one number'],
  ['1 000', '"1 000"', 'more than one number'],
  ['1.000.000', '"1.000.000"', 'more than one number'],
  ['0x10', '"0x10"', 'sent as a string'],
  ['.', '"."', 'sent as a string'],
])('%s in a number box stays as typed, and is sent as %s', (typed, json, warning) => {
  const sent = sentAfter(object({ n: { type: 'number' } }), () => {
    type(box('n'), typed);
    expect(box('n').value).toBe(typed);
    expect(shown()).toContain(warning ?? `Sends ${json}`);
  });
  expect(sent).toBe(`{"n":${json}}`);
});

test.each([
  ['.5', '0.5', 'Sends 0.5'],
  ['+5', '5', 'Sends 5'],
  ['1,5', '"1,5"', 'sent as a string'],
  ['007', '"007"', 'sent as a string'],
])('%s in a box for any JSON is sent as %s', (typed, json, note) => {
  const sent = sentAfter(object({ n: {} }), () => {
    type(box('n'), typed);
    expect(shown()).toContain(note);
  });
  expect(sent).toBe(`{"n":${json}}`);
});

test('an emptied item keeps its row and is left out, but emptied text is ""', () => {
  const schema = object({
    n: { type: 'array', items: { type: 'number' } },
    s: { type: 'array', items: TEXT },
  });
  const fill = () => {
    setValue(box('n', 'n[0]'), '');
    type(box('n', 'n[1]'), '5');
    setValue(box('s', 's[0]'), '');
  };
  expect(sentAfter(schema, fill, '{"n":[1,2],"s":["a"]}')).toBe('{"n":[25],"s":[""]}');
});

test('a member that the schema does not name can be retyped', () => {
  const fill = () => {
    setValue(box('x'), '');
    type(box('x'), '2');
  };
  expect(sentAfter(object({}), fill, '{"x":1}')).toBe('{"x":2}');
});

test('another branch keeps what the two share, and a constant that all share is not sent unasked', () => {
  const schema = object(
    { note: TEXT, confirm: { const: true } },
    { oneOf: [object({ via: { const: 'post' }, street: TEXT }), object({ via: { const: 'locker' } })] },
  );
  const fill = () => {
    expect(branchesOf(null)).toEqual(['post', 'locker']);
    type(box('street'), 'a');
    type(box('note'), 'b');
    setValue(pickerOf(null), '1');
  };
  expect(sentAfter(schema, fill)).toBe('{"via":"locker","note":"b"}');
});

test('the first branch can be chosen like any other, and the menu names no branch whose tag is not sent', () => {
  const union = { oneOf: [object({ op: { const: 'list' } }), object({ op: { const: 'get' }, id: TEXT })] };
  const chooseFirst = (where) => {
    expect(pickerOf(where).selectedOptions[0].text).toBe('Choose…');
    setValue(pickerOf(where), '0');
    expect(pickerOf(where).selectedOptions[0].text).toBe('list');
  };
  expect(sentAfter(union, () => chooseFirst(null))).toBe('{"op":"list"}');
  expect(sentAfter(object({ a: union }), () => chooseFirst(field('a')))).toBe('{"a":{"op":"list"}}');
});

test('names that only a condition or a requirement gives are fields too', () => {
  const conditions = JSON.parse(
    '{"if":{"required":["a"]},"then":{"properties":{"b":{}}},"else":{"required":["c"]}}',
  );
  const schema = object(
    { a: TEXT },
    { ...conditions, required: ['d'], anyOf: [{ required: ['a'] }, { required: ['e'] }] },
  );
  sentAfter(schema, () => {
    expect([...fieldsIn(null).keys()]).toEqual(['a', 'b', 'd', 'e', 'c']);
    expect(pickerOf(null)).toBeUndefined();
  });
});

test('an object that invites other members lets them be added', () => {
  const fill = () => {
    type(document.querySelector('[aria-label="Another property"]'), 'n');
    press(null, 'Add');
    type(box('n'), '+1');
  };
  expect(sentAfter(object({ a: TEXT }, { additionalProperties: { type: 'number' } }), fill)).toBe('{"n":1}');
});

const EXPLODING = {
  allOf: Array.from({ length: 60 }, (_, at) => ({
    oneOf: [object({ [`a${at}`]: TEXT }), object({ [`b${at}`]: TEXT })],
  })),
};

test.each([
  ['another document', { $ref: 'other.json' }],
  ['a loop', { $ref: '#' }],
  ['2^60 branches', EXPLODING],
])('%s gets a box for JSON, at the root and below it', (_, schema) => {
  expect(sentAfter(schema, () => setValue(document.querySelector('textarea'), '{"k": "v"}'))).toBe(
    '{"k":"v"}',
  );
  const nested = object({ a: schema.$ref === '#' ? { $ref: '#/properties/a' } : schema });
  expect(sentAfter(nested, () => type(box('a'), '{"k": "v"}'))).toBe('{"a":{"k":"v"}}');
});

test('a box for an undescribed list or object does not claim to take any JSON', () => {
  sentAfter(object({ a: { type: 'array' }, b: { type: 'object' }, c: {} }), () => {
    const notes = ['a', 'b', 'c'].map((name) => box(name).placeholder);
    expect(notes).toEqual(['A list: […]', 'An object: {…}', 'Any JSON']);
  });
});

test('objects that stand for 90,000 fields stay closed, and open a part at a time', () => {
  const wide = (schema) =>
    object(Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`p${at}`, schema])));
  sentAfter({ ...wide({ $ref: '#/$defs/Wide' }), $defs: { Wide: wide(TEXT) } }, () => {
    expect(document.querySelectorAll('[data-field]')).toHaveLength(300);
    press(field('p0'), 'Fill in');
    expect(fieldsIn(field('p0')).size).toBe(20);
    press(field('p0'), 'Show 280 more of 300');
    expect(fieldsIn(field('p0')).size).toBe(300);
  });
});

const INTEGER = { type: 'integer' };
const listOf = (items) => ({ type: 'array', items });
const mapOf = (additionalProperties) => ({ type: 'object', additionalProperties });
const chosen = (...path) => pickerOf(field(...path)).selectedOptions[0].text;
const LISTS = object({ a: { anyOf: [listOf(TEXT), listOf(INTEGER)] } });
const ENUMS = {
  anyOf: [
    object({ kind: { enum: ['cat', 'dog'] }, n: TEXT }),
    object({ kind: { enum: ['car', 'bus'] }, n: INTEGER }),
  ],
};

function visitJson() {
  for (const tab of [...document.querySelectorAll('[role=tab]')].reverse())
    void act(() => tab.dispatchEvent(new MouseEvent('mousedown', { bubbles: true })));
}

test.each([
  ['lists', LISTS.properties.a, '[1]', 'list of integer'],
  [
    'lists of lists',
    { anyOf: [listOf(listOf(TEXT)), listOf(listOf(INTEGER))] },
    '[[],[1]]',
    'list of list of integer',
  ],
  ['enums', ENUMS, '{"kind":"bus"}', 'car | bus'],
  ['maps', { anyOf: [mapOf(TEXT), mapOf(INTEGER)] }, '{"k":1}', 'map of integer'],
  ['a list and a tuple', { anyOf: [listOf(TEXT), listOf([TEXT, INTEGER])] }, '["k",1]', '[string, integer]'],
  [
    'lists of objects',
    { anyOf: [listOf(object({ x: TEXT })), listOf(object({ y: TEXT }))] },
    '[{"y":""}]',
    'list of {y}',
  ],
  [
    'lists of models',
    { anyOf: [listOf({ $ref: '#/$defs/Cat' }), listOf({ $ref: '#/$defs/Dog' })] },
    '[{"barks":1}]',
    'list of Dog',
  ],
  [
    'the same names',
    { anyOf: [object({ x: TEXT }), object({ x: INTEGER })] },
    '{"x":1}',
    'object {x: integer}',
  ],
])('in a union of %s, a draft opens on its own branch, which has its own name', (_, a, value, name) => {
  const $defs = {
    Cat: object({ lives: INTEGER }, { title: 'Cat' }),
    Dog: object({ barks: INTEGER }, { title: 'Dog' }),
  };
  const check = () => {
    expect(chosen('a')).toBe(name);
    expect(new Set(branchesOf(field('a'))).size).toBe(2);
  };
  expect(sentAfter(object({ a }, { $defs }), check, `{"a":${value}}`)).toBe(`{"a":${value}}`);
});

test('a branch that the value cannot tell outlives a visit to the JSON tab', () => {
  const fill = () => {
    setValue(pickerOf(field('a')), '1');
    press(field('a'), 'Send []');
    const before = field('a');
    visitJson();
    expect(field('a')).not.toBe(before);
    press(field('a'), 'Add an item');
    type(box('a', 'a[0]'), '2');
  };
  expect(sentAfter(LISTS, fill)).toBe('{"a":[2]}');
});

test('another branch drops a value that its enum does not list', () => {
  expect(sentAfter(ENUMS, () => setValue(pickerOf(null), '1'), '{"kind":"cat"}')).toBe('{}');
});

test.each([
  ['a map', mapOf(INTEGER)],
  ['patterns', { type: 'object', patternProperties: { '^': INTEGER } }],
])('%s keeps long integers and repeated, empty and odd keys, at the root and below it', (_, schema) => {
  const draft = '{"__proto__":9007199254740993,"":1,"k":2,"k":3}';
  const edited = '{"__proto__":9007199254740993,"":1,"k":25,"k":3,"k":4}';
  const fill = (where) => {
    const row = (at) => [...fieldsIn(where).values()].at(at);
    type(controlOf(row(2)), '5');
    press(where, 'Add an entry');
    type(keyOf(row(-1)), 'k');
    type(controlOf(row(-1)), '+4');
    expect(row(-1).textContent).toContain('also used above');
    press(where, 'Add an entry');
  };
  expect(sentAfter(schema, () => fill(null), `// A note\n${draft.replace('2,', '2, // two\n')}`)).toBe(
    edited,
  );
  expect(sentAfter(object({ a: schema }), () => fill(field('a')), `{"a":${draft}}`)).toBe(`{"a":${edited}}`);
});

test('a map offers the keys that its schema lists', () => {
  const a = { ...mapOf(TEXT), propertyNames: { $ref: '#/$defs/Size' } };
  sentAfter(object({ a }, { $defs: { Size: { enum: ['S', 'M'] } } }), () => {
    press(field('a'), 'Add an entry');
    expect([...keyOf(field('a', 'a value 1')).list.options].map(({ value }) => value)).toEqual(['S', 'M']);
  });
});

test.each([
  ['pydantic', { prefixItems: [TEXT, INTEGER], minItems: 2, maxItems: 2 }, false],
  ['zod', { prefixItems: [TEXT, INTEGER], items: false }, false],
  ['zod, in draft 7', { items: [TEXT, INTEGER], additionalItems: false }, false],
  ['zod, with a rest', { prefixItems: [TEXT, INTEGER], items: TEXT }, true],
  ['zod, in draft 7 with a rest', { items: [TEXT, INTEGER], additionalItems: TEXT }, true],
])('in a tuple of %s, each value keeps its place', (_, tuple, hasRest) => {
  const schema = object({ a: { type: 'array', ...tuple } });
  const second = () => type(box('a', 'a[1]'), '9007199254740993');
  const gapped = sentAfter(schema, second);
  expect(gapped).toBe('{"a":[null,9007199254740993]}');
  const first = () => {
    type(box('a', 'a[0]'), '1');
    expect(press(field('a'), 'Add an item')).toBe(hasRest);
  };
  expect(sentAfter(schema, first, gapped)).toBe(`{"a":["1",9007199254740993${hasRest ? ',""' : ''}]}`);
  expect(sentAfter(schema, () => setValue(box('a', 'a[0]'), ''), '{"a":["x"]}')).toBe('{}');
});

test('a tuple that contains itself opens a level at a time', () => {
  const schema = object({ a: { type: 'array', prefixItems: [TEXT, { $ref: '#/properties/a' }] } });
  const fill = () => {
    press(field('a', 'a[1]'), 'Fill in');
    type(box('a', 'a[1]', 'a[1][0]'), 'x');
  };
  expect(sentAfter(schema, fill)).toBe('{"a":[null,["x"]]}');
});
