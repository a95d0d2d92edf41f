import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LISTS } from '@/core/mcp';
import { SKILLS } from '@/core/skills/skill';
import { changeEntry, named, REFUNDS, skillText } from '#test-support/servers/skills.mjs';
import { connectToSkills } from '#test-support/skills';
import { compareRedacted } from './compare';
import { whatIsLeftOut } from './skill-changes';
import { sortSnapshot } from './snapshot';
import { readSnapshot, writeSnapshot } from './snapshot-file';
import { snapshotOf } from './take';

const STORED = readSnapshot(readFileSync('e2e/stored/snapshot-1-skills.json', 'utf8'));

async function taken(options) {
  const { client } = await connectToSkills(options);
  const items = (await Promise.all(LISTS.map((spec) => client.list(spec)))).flatMap((list) => list.items);
  return readSnapshot(
    writeSnapshot(sortSnapshot(snapshotOf(client.server, items, (await client.list(SKILLS)).items))),
  );
}
const linesOf = (before, after) =>
  compareRedacted(before, after, [])
    .changes.filter(({ kind }) => kind === 'skill')
    .map(({ effect, name, message }) => `${effect} ${name.split('/')[2]}: ${message}`);

test('a stored snapshot matches its server, in any order of files', async () => {
  const now = await taken({ changes: [changeEntry('refunds', (entry) => entry.resources.reverse())] });
  expect(now.skills).toEqual(STORED.skills);
  expect(compareRedacted(STORED, now, []).changes).toEqual([]);
});

test('lists each change to a skill', async () => {
  const before = await taken({ files: { ...REFUNDS, ...named('daily', 'old', 'spoilt') } });
  const files = {
    ...named('daily', 'fresh', 'spoilt'),
    'refunds/SKILL.md': skillText('refunds', 'New words', 'allowed-tools: pay delete\n'),
    'refunds/references/policy.json': REFUNDS['refunds/references/policy.json'],
    'refunds/run.sh': 'true',
  };
  const changes = [
    changeEntry('daily', (entry) => (entry.resources = 'dynamic')),
    changeEntry('spoilt', (entry) => delete entry.frontmatter.description),
  ];
  expect(linesOf(before, await taken({ files, changes }))).toEqual([
    expect.stringMatching(/^breaking spoilt: Its entry is now invalid/),
    expect.stringMatching(/^unproved daily: It is now dynamic/),
    expect.stringMatching(/^unproved old: The skill is no longer listed/),
    'compatible refunds: The field allowed-tools changed.',
    'compatible refunds: The file SKILL.md changed.',
    'compatible refunds: The file assets/stamp.png is gone.',
    'compatible refunds: The file run.sh is new.',
    'compatible spoilt: The description was removed.',
    'compatible fresh: The skill is new.',
  ]);
});

test('a snapshot taken without skills gives no change, and one of a server that had none does', () => {
  const without = readSnapshot(writeSnapshot({ ...STORED, skills: undefined }));
  expect([...linesOf(without, STORED), ...linesOf(STORED, without)]).toEqual([]);
  expect(whatIsLeftOut(without, STORED)).toContain('Skills were not compared');

  const none = { ...without, server: { ...without.server, capabilities: {} } };
  expect(whatIsLeftOut(none, STORED)).toBeUndefined();
  expect(linesOf(none, STORED)).toEqual(['compatible refunds: The skill is new.']);
  expect(linesOf(STORED, none)).toEqual(['breaking refunds: The skill is gone.']);
});
