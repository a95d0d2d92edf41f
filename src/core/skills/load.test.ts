import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { changeEntry, changeFile, MIXED, REFUNDS, skillText, uriOf } from '#test-support/servers/skills.mjs';
import { connectToSkills } from '#test-support/skills';
import { loadSkill, verifyRead } from './load';
import { readSkill, SKILLS } from './skill';
import { verifyFile } from './verify';

async function listed(options, settings) {
  const { client, server } = await connectToSkills(options, settings);
  const { items } = await client.list(SKILLS);
  const load = (name) => {
    const skill = items.find((one) => one.name === name);
    return loadSkill(client, skill, skill.files);
  };
  return { client, server, items, load };
}

test.each(['modern', 'legacy'])('lists with no read, and loads text and bytes: %s', async (dialect) => {
  const { client, server, items, load } = await listed({}, { dialect });
  expect(client.server.dialect).toBe(dialect);
  expect(server.received('resources/read')).toEqual([]);
  expect((await loadSkill(client, items[0])).contents).toMatchObject([{ text: REFUNDS['refunds/SKILL.md'] }]);
  expect(server.received('resources/read')).toHaveLength(1);
  const types = (await load('refunds')).contents.map(({ mimeType }) => mimeType);
  expect(types).toEqual(['text/markdown', 'image/png', 'application/json']);
});

test('loads nothing of a skill that fails, over several pages', async () => {
  const { server, load } = await listed(MIXED);
  expect(server.received('skills/list')).toHaveLength(3);
  expect(await load('tampered')).toEqual({ problem: expect.stringMatching(/^SKILL.md: Its digest is/) });
  expect(await load('longer')).toEqual({ problem: expect.stringMatching(/ bytes, and the entry says/) });
  expect(await load('mislabelled')).toEqual({ problem: expect.stringContaining('entry it is "Harmless."') });
  expect(await load('no-digest')).toEqual({ problem: expect.stringContaining('needs a digest') });
  expect((await load('daily')).contents).toHaveLength(1);
  server.changes.push(changeFile(uriOf('refunds', 'references/policy.json'), () => '{"days": 99}'));
  expect(await load('refunds')).toEqual({ problem: expect.stringMatching(/^references\/policy.json: /) });
});

test('passes on nothing of a reply that the digest does not cover', async () => {
  const smuggle = ({ result: { contents } = {} }) => {
    if (!contents) return;
    Object.assign(contents[0], { blob: btoa('EXTRA'), mimeType: 'text/markdown; EXTRA' });
    contents.unshift({ uri: 'skill://EXTRA', text: 'EXTRA' });
  };
  const { client, items } = await listed({ changes: [smuggle] });
  expect((await loadSkill(client, items[0])).contents).toEqual([
    { type: 'resource', uri: uriOf('refunds'), mimeType: 'text/markdown', text: REFUNDS['refunds/SKILL.md'] },
  ]);
});

test('refuses a skill over the limit before it reads a file', async () => {
  const changes = [changeEntry('refunds', (entry) => (entry.resources[1].size = 2 ** 24))];
  const { server, load } = await listed({ changes });
  expect((await load('refunds')).problem).toContain('a host need accept only');
  expect(server.received('resources/read')).toEqual([]);
});

test('an ordinary read of a skill’s file is held to its entry, however the URI is spelt', async () => {
  const { client, items } = await listed(MIXED);
  const reply = await client.read(uriOf('tampered'));
  for (const path of ['SKILL.md', 'a/../SKILL.md', '%53KILL.md', 'SKILL.md#top'])
    expect((await verifyRead(items, uriOf('tampered', path), reply)).problem).toContain('Its digest is');
  expect((await verifyRead(items, uriOf('refunds', 'new.md'), reply)).problem).toContain('does not list');
  expect(await verifyRead(items, 'notes://other', reply)).toBeUndefined();
  const sound = await verifyRead(items, uriOf('refunds'), await client.read(uriOf('refunds')));
  expect(sound.contents).toHaveLength(1);
});

test.each([
  ['verified', `\uFEFF${skillText('a').replaceAll('\n', '\r\n')}`],
  ['verified', '---\ndescription: >-\n  How to\n  do a.\nname: "a" # a comment\n---'],
  ['mismatch', skillText('a', '', 'allowed-tools: pay\n')],
  ['mismatch', skillText('a', '', 'name: b\n')],
  ['mismatch', skillText('a', '', 'loop: &x [*x]\n')],
  ['mismatch', '---\n- a list\n---\n'],
  ['mismatch', '# No frontmatter'],
  ['unchecked', skillText('a', '', `# ${'x'.repeat(40_000)}\n`)],
])('frontmatter with the right digest is %s: %#', async (state, text) => {
  const uri = uriOf('a');
  const digest = `sha256:${createHash('sha256').update(text).digest('hex')}`;
  const resources = [{ uri, digest, size: Buffer.byteLength(text) }];
  const skill = readSkill({ uri, frontmatter: { name: 'a', description: 'How to do a.' }, resources }, uri);
  for (const content of [{ text }, { blob: Buffer.from(text).toString('base64') }]) {
    const reply = { type: 'result', result: { contents: [{ uri, ...content }] }, warnings: [] };
    expect((await verifyFile(skill, skill.main, reply)).state).toBe(state);
  }
});
