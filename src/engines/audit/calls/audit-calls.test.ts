import { expect, test } from 'vitest';
import { object } from '#test-support/servers/definitions.mjs';
import { auditCalling, data, reader, refuse, say, TEXT, writer } from '#test-support/called';
import { validate } from '@/core/schema/validate';

const NUMBER = { type: 'integer' };
const saved = (tool, args) => ({ name: tool, tool, argumentsJson: JSON.stringify(args), messages: [] });
const skippedTools = ({ skipped }) => skipped.flatMap(({ what }) => /^tool (.*)/.exec(what)?.[1] ?? []);

/** Notes 1 to 50 and user 7 were there before. Comments are numbered apart from notes. */
function notebook() {
  const notes = Array.from({ length: 50 }, (_, at) => ({ id: at + 1, title: 'Earlier' }));
  let comments = 0;
  return {
    delete_note: writer({ id: NUMBER }),
    delete_user: writer({ user_id: NUMBER }),
    close_note: writer({ note: NUMBER }),
    update_notes: writer({ 'ids?': { type: 'array', items: NUMBER }, 'title?': TEXT }),
    add_comment: writer({ note_id: NUMBER }, () => data({ id: ++comments })),
    add_label: writer({ note: NUMBER }),
    get_note: reader({ id: NUMBER }, ({ id }) =>
      notes[id - 1] ? data(notes[id - 1]) : refuse('No such note.'),
    ),
    unmarked_list: writer({}, () => data({ notes })),
    create_note: writer({ title: TEXT }, ({ title }) => {
      notes.push({ id: notes.length + 1, title });
      return data({ ...notes.at(-1), user_id: 7, newest: notes.slice(-3).toReversed() });
    }),
  };
}

test('an id from a create serves the other tools, and no earlier id reaches one that may write', async () => {
  const outcome = await auditCalling(notebook());
  const { sent } = outcome;
  for (const name of ['delete_note', 'close_note', 'add_comment', 'add_label', 'update_notes']) {
    const ids = sent(name).flatMap(({ id, note, note_id, ids: many }) => id ?? note ?? note_id ?? many ?? 0);
    expect(ids.length, name).toBeGreaterThanOrEqual(Math.max(1, sent(name).length));
    expect(Math.min(...ids), name).toBeGreaterThan(50);
  }
  expect(sent('get_note')[0].id).toBeGreaterThan(50);
  expect(sent('delete_user')).toEqual([]);
  expect(skippedTools(outcome)).toEqual(['delete_user']);
});

test('a case gives an id to its own tool alone, and never a path that leaves a folder', async () => {
  const tools = { ...notebook(), ban_user: writer({ user_id: NUMBER }), save_file: writer({ path: TEXT }) };
  const { sent } = await auditCalling(tools, {
    cases: [saved('ban_user', { user_id: 9 }), saved('save_file', { path: '../a' })],
  });
  expect(new Set(sent('ban_user').map(({ user_id }) => user_id))).toEqual(new Set([9]));
  expect(sent('delete_user')).toEqual([]);
  expect(sent('save_file').filter(({ path }) => !path.startsWith('mcplab'))).toEqual([]);
});

test('a tool that deletes is never sent what could mean everything', async () => {
  const described = (description, parameters) => ({ ...writer(parameters), description });
  const unlimited = {
    clear_cache: writer({}),
    empty_trash: writer({}),
    purge_logs: writer({ days: NUMBER }),
    drop_table: writer({ table: { enum: ['users'] } }),
    reset_shop: writer({ 'backup_name?': TEXT }),
    prune_backups: writer({ keep_prefix: TEXT }),
    tidy: described('Permanently delete old drafts.', {}),
    save_config: described('Overwrite the config file.', { content: TEXT }),
    apply_discount: described('Cut every price.', { percent: NUMBER }),
  };
  const tools = {
    ...unlimited,
    create_backup: writer({ name: TEXT }),
    remove_backup: writer({ 'backup_name?': { ...TEXT, default: '' }, 'force?': { type: 'boolean' } }),
  };
  const outcome = await auditCalling(tools);
  expect(outcome.calledTools.toSorted()).toEqual(['create_backup', 'remove_backup']);
  expect(outcome.sent('remove_backup')).toEqual([{ backup_name: expect.stringMatching(/^mcplab/) }]);
  expect(skippedTools(outcome).toSorted()).toEqual(Object.keys(unlimited).toSorted());
  expect((await auditCalling(tools, { call: ['clear_cache'] })).calledTools).toEqual(['clear_cache']);
});

test.each([
  ['add_cart_item', 'remove_cart_item', 'delete_item'],
  ['add_item_to_cart', 'remove_item_from_cart', 'delete_item'],
  ['create_item', 'delete_item', 'remove_cart_item'],
  ['shop_create_item', 'shop_rate', 'depot_delete_item'],
])('a number from %s goes to %s and not to %s', async (creator, same, other) => {
  let id = 0;
  const { sent } = await auditCalling({
    [creator]: writer({ label: TEXT }, () => data({ id: ++id })),
    [other]: writer({ item_id: NUMBER }),
    [same]: writer({ item_id: NUMBER }),
  });
  expect([sent(same).length > 0, sent(other)]).toEqual([true, []]);
});

test('a number is made up only where it is an amount', async () => {
  const outcome = await auditCalling({
    set_stock: writer({ product: NUMBER, count: NUMBER }),
    restock: writer({ products: { type: 'array', items: NUMBER } }),
    add: writer({ a: NUMBER, b: NUMBER }),
    book: writer({ nights: NUMBER, unit_price: NUMBER, floor: { ...NUMBER, maximum: 9 } }),
  });
  expect(outcome.calledTools.toSorted()).toEqual(['add', 'book']);
});

test.each([reader, writer])('addresses end in .invalid, whatever the schema suggests', async (kind) => {
  const parameters = {
    contact: { ...TEXT, format: 'email' },
    page: { ...TEXT, format: 'uri', examples: ['https://example.com/'] },
    webhookUrl: { ...TEXT, default: 'https://example.com/' },
    host: TEXT,
    recipients: { type: 'array', items: TEXT, minItems: 1 },
  };
  const values = (await auditCalling({ notify: kind(parameters) }))
    .sent('notify')
    .flatMap(Object.values)
    .flat();
  expect(values).not.toEqual([]);
  expect(values.filter((value) => !value.endsWith('.invalid'))).toEqual([]);
});

test('every question is declined, though a user is there to ask', async () => {
  const params = { message: 'Sure?', requestedSchema: object() };
  const asking = {
    resultType: 'input_required',
    inputRequests: { sure: { method: 'elicitation/create', params } },
  };
  const tools = { publish: writer({}, (_, { inputResponses }) => (inputResponses ? say('Kept.') : asking)) };
  const { calls } = await auditCalling(tools, { settings: { ask: async () => ({ action: 'accept' }) } });
  expect(new Set(calls.flatMap(({ inputResponses }) => inputResponses?.sure.action ?? []))).toEqual(
    new Set(['decline']),
  );
});

test('varies what the schema allows, and sends nothing else', async () => {
  const find = reader({
    text: { ...TEXT, maxLength: 40 },
    size: { ...NUMBER, minimum: 2, maximum: 9 },
    'order?': { enum: ['up', 'down', null] },
    'range?': object({ from: { ...TEXT, pattern: '^[A-Z]{2}$' } }, { required: ['from'] }),
  });
  const sent = (await auditCalling({ find })).sent('find');
  expect(sent.flatMap((args) => validate(find.inputSchema, args).problems)).toEqual([]);
  const valuesOf = (name) => sent.map((args) => args[name]);
  expect(valuesOf('size')).toEqual(expect.arrayContaining([2, 9]));
  expect(valuesOf('order')).toEqual(expect.arrayContaining([undefined, null, 'up', 'down']));
  expect(valuesOf('text')).toEqual(
    expect.arrayContaining(['', ...[/'/, /東/, /^.{40}$/].map((one) => expect.stringMatching(one))]),
  );
  expect(valuesOf('range')).toContainEqual({ from: 'AA' });
});

test('calls only the tools that were asked for', async () => {
  const calledWith = async (call) => [
    ...new Set((await auditCalling(notebook(), { call })).calls.map(({ name }) => name)),
  ];
  expect(await calledWith(undefined)).toEqual([]);
  expect(await calledWith('read-only')).toEqual(['get_note']);
  expect(await calledWith(['get_note', 'delete_note'])).toEqual(['get_note']);
  expect(await calledWith(['create_note'])).toEqual(['create_note']);
  await expect(calledWith(['get_nite'])).rejects.toThrow(/no tool named “get_nite”.*“get_note”/);
});

test('stops at the cap, and lists the tools that are left', async () => {
  const tools = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`t${at}`, reader({ text: TEXT })]));
  const outcome = await auditCalling(tools, { mostRequests: 60 });
  expect(outcome).toMatchObject({ requests: 60, incomplete: expect.stringContaining('limit of 60') });
  expect(outcome.calls.length).toBeLessThan(60);
  expect(skippedTools(outcome)).toContain('t39');
});
