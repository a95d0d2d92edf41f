import { expect, test } from 'vitest';
import { changeEntry, named, REFUNDS, uriOf } from '#test-support/servers/skills.mjs';
import { linesOnSkills } from '#test-support/skills';

const withFiles = (name, count) =>
  changeEntry(name, ({ resources }) => {
    while (resources.length < count) resources.push({ ...resources[0], uri: uriOf(name, resources.length) });
  });

test('warns of a skill over a limit, and advises on the rest', async () => {
  const files = { ...REFUNDS, ...named('a/same', 'b/same', 'daily', 'heavy', 'just-fits', 'wide') };
  const changes = [
    changeEntry('daily', (entry) => (entry.resources = 'dynamic')),
    changeEntry('heavy', (entry) => (entry.resources[0].size = 2 ** 24 + 1)),
    changeEntry('just-fits', (entry) => (entry.resources[0].size = 2 ** 24)),
    withFiles('wide', 1001),
  ];
  expect(await linesOnSkills('skill-portability', { files, changes })).toEqual([
    expect.stringMatching(/^warning heavy: Its files come to/),
    expect.stringMatching(/^warning wide: It has 1,001 files/),
    expect.stringMatching(/^info same: .*skill:\/\/a\/same/),
    expect.stringMatching(/^info daily: It is dynamic/),
    expect.stringMatching(/^info refunds: It has allowed-tools/),
  ]);
});
