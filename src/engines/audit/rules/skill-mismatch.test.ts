import { expect, test } from 'vitest';
import { changeEntry, MIXED, uriOf } from '#test-support/servers/skills.mjs';
import { linesOnSkills } from '#test-support/skills';

test('finds a wrong digest, size and frontmatter, and passes sound and dynamic skills', async () => {
  expect(await linesOnSkills('skill-mismatch', MIXED)).toEqual([
    expect.stringMatching(/^error longer: SKILL.md: It has \d+ bytes/),
    expect.stringMatching(/^error mislabelled: SKILL.md: In its frontmatter, description/),
    expect.stringMatching(/^error tampered: SKILL.md: Its digest is sha256:/),
  ]);
});

test('finds a listed file that is not served', async () => {
  const changes = [changeEntry('refunds', (entry) => (entry.resources[1].uri = uriOf('refunds', 'gone.md')))];
  expect(await linesOnSkills('skill-mismatch', { changes })).toEqual([
    expect.stringMatching(/^error refunds: gone.md: It could not be read/),
  ]);
});
