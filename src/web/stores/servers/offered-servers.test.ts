// Entries of a configuration that share a command each keep their own work, from one launch to the next.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { environments, storedAddress } from '#test-support/config-entries.mjs';
import { chooseServer, readConfigFile } from '@/node/config-file';
import { Launch } from '@/node/serve/launch';

let folder: string;
let script: string;

function projectIn(path: string): string {
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, 'server.mjs'), '');
  return path;
}

/** Each record is a property, as in the browser's. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

beforeEach(() => {
  folder = projectIn(realpathSync(mkdtempSync(join(tmpdir(), 'mcp-lab-'))));
  script = join(folder, 'server.mjs');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('matchMedia', () => ({}));
  vi.stubGlobal('location', { hash: '' });
  vi.stubGlobal('window', { localStorage: new Storage(), sessionStorage: new Storage() });
});

const draftKey = (address) => `mcp-lab:draft:${JSON.stringify([address, 'prompt', 'greet'])}`;

function store(address, name, data) {
  const { localStorage } = window;
  localStorage.setItem(
    `mcp-lab:server:${address}`,
    JSON.stringify({ version: 1, data: { name, connectedAt: 1 } }),
  );
  localStorage.setItem(draftKey(address), JSON.stringify({ version: 1, data }));
}

/** The draft that a new page finds for this server of the configuration. */
async function draftOf(config, server) {
  const file = join(folder, 'mcp.json');
  writeFileSync(file, JSON.stringify(config));
  const configured = await readConfigFile(file);
  const { address } = chooseServer(configured, server, file);
  vi.resetModules();
  const { saveOffered } = await import('./offered-servers');
  const { draftId, drafts } = await import('../drafts');
  const saved = saveOffered({ ...new Launch({ configured }).info, server: address });
  return drafts.get(draftId(saved.server, { kind: 'prompt', id: 'greet' }));
}

test('work stays with its entry when the other is moved or removed', async () => {
  store(storedAddress([script]), 'staging', 's');
  store(storedAddress([script], 'production'), 'production', 'p');
  expect(await draftOf(environments('production'), 'production')).toBe('p');
  expect(await draftOf(environments('staging'), 'staging')).toBe('s');
  expect(await draftOf(environments('production', 'staging'), 'production')).toBe('p');
  expect(await draftOf(environments('production', 'staging'), 'staging')).toBe('s');
  expect(await draftOf(environments('staging'), 'staging')).toBe('s');
});

test('an entry that takes another’s place does not get its work', async () => {
  store(storedAddress([script]), 'staging', 's');
  expect(await draftOf(environments('production'), 'production')).toBeUndefined();
  expect(await draftOf(environments('staging'), 'staging')).toBe('s');
});

test('a project’s server finds its work, unless that may be another project’s', async () => {
  const [shop, other] = ['shop', 'other'].map((name) => projectIn(join(folder, name)));
  const servers = (word) => ({
    mcpServers: {
      db: { command: 'node', args: ['server.mjs', word] },
      same: { command: 'node', args: ['server.mjs'] },
    },
  });
  const config = { projects: { [shop]: servers('production'), [other]: servers('test') } };
  store(storedAddress([script, 'production']), 'db', 'p');
  store(storedAddress([script, 'test']), 'db', 't');
  store(storedAddress([script]), 'same', 'unknown');
  expect(await draftOf(config, `db@${other}`)).toBe('t');
  expect(await draftOf(config, `db@${shop}`)).toBe('p');
  expect(await draftOf(config, `same@${other}`)).toBeUndefined();
});
