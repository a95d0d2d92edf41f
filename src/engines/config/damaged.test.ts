import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forAnyDamage, isExplained } from '#test-support/damage';
import { readHostConfig } from './host-config';

test('a damaged configuration is refused with its cause, or lists servers that are usable or say why not', () => {
  const configs = readdirSync('test-support/configs').map((name) =>
    readFileSync(`test-support/configs/${name}`, 'utf8'),
  );
  forAnyDamage(configs, (text) => {
    const { servers, problem } = readHostConfig(text);
    if (!servers) return void expect(problem).toSatisfy(isExplained);
    for (const { type, name, why, url, words } of servers) {
      expect(name).toBeTypeOf('string');
      if (type === 'unusable') expect(why).toSatisfy(isExplained);
      else for (const part of words ?? [url]) expect(part).toBeTypeOf('string');
    }
  });
});

test('endless nesting is refused as that', () => {
  expect(readHostConfig(`mcpServers: ${'['.repeat(20_000)}`).problem).toBe(
    'The YAML is nested too deeply to read.',
  );
});
