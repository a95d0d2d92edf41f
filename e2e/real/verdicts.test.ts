// Verdicts read the Python SDK's own words, so they are tried on the real one.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pathOf } from '../../test-support/paths.mjs';
import { runCommand } from '../support/processes.mjs';

const text = 'A';
const call = (name) => ({ send: 'tools/call', params: { name, arguments: { id: 'A' } }, text });
const get = (name) => ({ send: 'prompts/get', params: { name, arguments: { id: 'A' } }, text });
const read = (uri) => ({ send: 'resources/read', params: { uri }, text });
const complete = (name) => ({
  send: 'completion/complete',
  params: { ref: { type: 'ref/prompt', name: 'silent' }, argument: { name, value: '' } },
  result: { completion: { values: ['A'] } },
});

const CASES = [
  [read('note://A'), 'no resource at “note://A”. It has'],
  [read('notes://A'), 'The resource “notes://A” threw an error: No such note.'],
  [call('refund'), 'no tool named “refund”. It has “refnud”'],
  [call('no_parameters'), 'Its arguments are the parameters of its function.'],
  [call('other_parameter'), 'no argument named “id”. It takes “key”.'],
  [call('other_type'), 'refuses this step’s arguments. id Input should be a valid integer'],
  [call('raising'), 'The tool “raising” answered with an error: No such id.'],
  [call('no_return'), 'does not fit its return type'],
  [call('untyped_no_return'), 'Its function should return a string.'],
  [get('greet'), 'Add it with @mcp.prompt().'],
  [get('no_default'), "leaves out: 'tone'. A default makes"],
  [get('looking_up'), "The prompt “looking_up” looked up 'A', and did not find it"],
  [get('silent'), 'A return may be missing.'],
  [get('bare_dict'), 'should return a string, or a list of messages.'],
  [complete('list'), 'should return Completion(values=[…])'],
  [complete('plain'), 'must be an async def.'],
];

test('each usual mistake in Python is named in the learner’s terms', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-real-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const steps = CASES.map(([step]) => ({ should: 'Work', ...step }));
  const fences = [
    ['ts exercise', '1'],
    ['ts solution', '2'],
    ['yaml check', JSON.stringify({ steps })],
  ];
  const lesson = join(folder, 'mistakes.md');
  writeFileSync(lesson, fences.map(([info, body]) => `\`\`\`${info}\n${body}\n\`\`\`\n`).join('\n'));

  const server = [process.env.PYTHON ?? 'python3', pathOf('e2e/real/learner_server.py')];
  const { code, stdout, stderr } = await runCommand([
    'course',
    'check',
    'mistakes',
    '--course',
    lesson,
    '--json',
    '--language',
    'python',
    '--',
    ...server,
  ]);
  expect(code, stderr).toBe(1);
  expect(JSON.parse(stdout).exercises[0].trials.map(({ miss }) => miss)).toEqual(
    CASES.map(([, cause]) => expect.stringContaining(cause)),
  );
});
