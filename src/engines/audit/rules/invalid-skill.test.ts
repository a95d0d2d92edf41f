import { expect, test } from 'vitest';
import { changeEntry, named, REFUNDS, uriOf } from '#test-support/servers/skills.mjs';
import { linesOnSkills } from '#test-support/skills';

const also = (uri) => (entry) => entry.resources.push({ ...entry.resources[0], uri });

test('finds each kind of wrong entry', async () => {
  const broken = {
    a: [(entry) => delete entry.frontmatter, 'frontmatter is missing'],
    b: [(entry) => (entry.frontmatter.name = 'Big--Name'), 'single hyphens'],
    c: [(entry) => (entry.frontmatter.name = 'other'), 'must end in its name'],
    d: [(entry) => (entry.frontmatter.description = 'x'.repeat(1025)), '1 to 1,024'],
    e: [(entry) => (entry.frontmatter.metadata = { version: 2 }), 'values are strings'],
    f: [(entry) => delete entry.resources, 'resources are missing'],
    g: [(entry) => (entry.resources = []), 'its own SKILL.md'],
    h: [(entry) => (entry.resources[0].digest = entry.resources[0].digest.toUpperCase()), 'lowercase hex'],
    i: [(entry) => (entry.resources[0].size = '9'), 'needs a size'],
    j: [also(uriOf('j')), 'listed twice'],
    k: [also(uriOf('a')), 'outside'],
    l: [also(uriOf('l', 'x%2F..%2F..%2Fa')), 'outside'],
  };
  const changes = Object.entries(broken).map(([name, [change]]) => changeEntry(name, change));
  expect(await linesOnSkills('invalid-skill', { files: named(...Object.keys(broken)), changes })).toEqual(
    Object.values(broken).map(([, words]) => expect.stringMatching(`^error .*${String(words)}`)),
  );
});

test('passes what the SDK serves: nested skills, odd file names, and dynamic ones', async () => {
  const files = {
    ...REFUNDS,
    ...named('refunds/eu', 'acme/daily', 'live'),
    'refunds/my notes é 100%.md': 'x',
  };
  const changes = [changeEntry('live', (entry) => (entry.resources = 'dynamic'))];
  expect(await linesOnSkills('invalid-skill', { files, changes })).toEqual([]);
});
