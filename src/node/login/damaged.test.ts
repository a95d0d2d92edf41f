import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { forAnyDamage, sample } from '#test-support/damage';
import { LIMITS } from '@/core/util/limits';
import { TokenFile } from './stored-sign-in';

const STORED = sample('tokens-1.json');
const ADDRESS = 'http://127.0.0.1:45811/mcp';

/** Under the name that the release gave it. */
function pathOfFile() {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-lab-tokens-'));
  vi.stubEnv('XDG_CONFIG_HOME', folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  mkdirSync(join(folder, 'mcp-lab/tokens'), { recursive: true });
  return join(folder, 'mcp-lab/tokens/6a0aac9d9b0705f54277d9d37410b841.json');
}

test('the stored token file is found by its server’s address, and opens whole', () => {
  writeFileSync(pathOfFile(), STORED);
  expect(new TokenFile(ADDRESS).load()).toEqual(JSON.parse(STORED).credentials);
});

test('a damaged token file is no sign-in, or gives a token that is text', () => {
  const path = pathOfFile();
  forAnyDamage([STORED], (text) => {
    writeFileSync(path, text);
    const { tokens, client } = new TokenFile(ADDRESS).load();
    if (tokens) expect(tokens.access_token).toBeTypeOf('string');
    if (client) expect(client.client_id).toBeTypeOf('string');
  });
});

test('a token file over the limit is no sign-in', () => {
  writeFileSync(pathOfFile(), STORED.padEnd(LIMITS.stateFileBytes + 1));
  expect(new TokenFile(ADDRESS).load().tokens).toBeUndefined();
});
