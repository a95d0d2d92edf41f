import { expect, test } from 'vitest';
import { RpcError } from '#test-support/servers/host.mjs';
import { refuse, serving, template } from '#test-support/servers/templates.mjs';
import { connectTo } from '#test-support/analysed';
import { loadList, PROMPTS } from '@/core/mcp/primitives/lists';
import { findBaseline } from './baseline';
import { Prober } from './prober';
import { Subject } from './subject';

async function baselineOf(one) {
  const { client } = await connectTo(serving({ one }));
  const prober = new Prober(client);
  const trial = await findBaseline(new Subject(prober, (await loadList(client, PROMPTS)).items[0]), []);
  return { filled: trial.isAccepted ? Object.keys(trial.args).sort() : undefined, sent: prober.sent };
}

/** What each type accepts, pydantic's words for refusing, and its schema. */
const TYPES = {
  a: [/^\d+$/, 'Input should be a valid integer, unable to parse string as an integer', { type: 'integer' }],
  b: [/^(terse|chatty)$/, "Input should be 'terse' or 'chatty'", { enum: ['terse', 'chatty'] }],
  c: [/^(true|false)$/, 'Input should be a valid boolean, unable to interpret input', { type: 'boolean' }],
  input: [
    /^\d{4}-\d\d-\d\d$/,
    'Input should be a valid date or datetime',
    { type: 'string', format: 'date' },
  ],
  type: [/^[\da-f-]{36}$/, 'Input should be a valid UUID', { type: 'string', format: 'uuid' }],
  f: [/^25[01]$/, 'Input should be greater than or equal to 250', { type: 'integer', minimum: 250 }],
  g: [/^.{30,}$/, 'String should have at least 30 characters', { type: 'string', minLength: 30 }],
  zip: [
    /^[A-Z]\d{5}$/,
    "String should match pattern '^[A-Z]\\d{5}$'",
    { type: 'string', pattern: '^[A-Z]\\d{5}$' },
  ],
  h: [/^\[".*"\]$/, 'Input should be a valid list', { type: 'array', items: { type: 'string' } }],
};
const NAMES = Object.keys(TYPES);
const wrongIn = (given) => NAMES.filter((name) => name in given && !TYPES[name][0].test(given[name]));

test.each([
  [
    'all at once, as pydantic does',
    (wrong, given) =>
      `Error rendering prompt one: ${wrong.length} validation errors for one\n${wrong.map((name) => `${name}\n  ${TYPES[name][1]} [type=x, input_value='${given[name]}', input_type=str]\n    For further information visit https://errors.pydantic.dev/2.14/v/x`).join('\n')}`,
  ],
  ['one at a time', ([name]) => `${name}: ${TYPES[name][1]}`],
  [
    'on one line',
    (wrong) => `Invalid arguments: ${wrong.map((name) => `${name}: ${TYPES[name][1]}`).join(', ')}`,
  ],
  ['with the name last', (wrong) => wrong.map((name) => `${TYPES[name][1]} at ${name}`).join('\n')],
  [
    'as a list of issues',
    (wrong) =>
      JSON.stringify(
        wrong.map((name) => ({ message: TYPES[name][1], path: [name] })),
        null,
        2,
      ),
  ],
])('each argument gets a value of its own from refusals that come %s', async (_, wordsFor) => {
  const fill = (given) => (wrongIn(given).length > 0 ? refuse(wordsFor(wrongIn(given), given)) : 'Fine');
  for (const args of [NAMES, NAMES.map((name) => `${name}?`)])
    expect((await baselineOf(template(args, fill))).filled).toEqual(NAMES.toSorted());
});

const silently = (isValid) => (given) =>
  isValid(given) ? 'Fine' : Promise.reject(new RpcError(0, 'Error rendering prompt one.'));

test('a schema in the description, as fastmcp writes it, gives a value at the first try', async () => {
  const about = Object.fromEntries(
    NAMES.map((name) => [
      name,
      `Provide as a JSON string matching the following schema: ${JSON.stringify(TYPES[name][2])}`,
    ]),
  );
  const fill = silently((given) => wrongIn(given).length === 0);
  expect(await baselineOf(template(NAMES, fill, { about }))).toEqual({
    filled: NAMES.toSorted(),
    sent: NAMES.length + 1,
  });
});

test('where a refusal names nothing, values are combined, and an optional argument is tried by itself', async () => {
  const fill = silently(
    ({ x, y, z = 'true', locked }) => /^\d+$/.test(x) && y === 'true' && z === 'true' && !locked,
  );
  expect((await baselineOf(template(['x', 'y', 'locked?', 'z?'], fill))).filled).toEqual(['x', 'y', 'z']);
});

test('a refusal that names only the value, or only what would do, is understood', async () => {
  const fill = ({ x, y }) => {
    if (!/^\d+$/.test(x)) refuse(`invalid literal for int() with base 10: '${x}'`);
    return ['red', 'teal'].includes(y) ? 'Fine' : refuse('Choose from red, teal');
  };
  expect((await baselineOf(template(['x', 'y'], fill))).filled).toEqual(['x', 'y']);
});

test('the search for a value that cannot be guessed ends', async () => {
  const { filled, sent } = await baselineOf(template([...NAMES, 'z?'], () => refuse('No')));
  expect(filled).toBeUndefined();
  expect(sent).toBeLessThan(80);
});
