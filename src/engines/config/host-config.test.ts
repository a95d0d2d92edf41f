import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '@/core/util/limits';
import { readHostConfig } from './host-config';

const sample = (file) => readFileSync(`test-support/configs/${file}`, 'utf8');
const remote = (name, url, more) => ({ type: 'remote', name, url, headers: [], ...more });
const authorized = (value) => ({ headers: [['Authorization', value]] });

const DOCS = remote('docs', 'http://127.0.0.1:9/mcp');
const NOTES = { type: 'command', name: 'notes', line: 'mcp-lab -- node notes.js' };

const EXPECTED = {
  'claude-desktop.json': [
    [
      remote('tickets', 'https://tickets.example/mcp', authorized('Bearer sample-token')),
      {
        type: 'command',
        name: 'files',
        line: "mcp-lab -- npx -y @modelcontextprotocol/server-filesystem 'C:\\Users\\Zoë\\My Notes'",
      },
    ],
    [],
  ],
  'claude-code.json': [
    [
      remote('orders', '${ORDERS_URL:-http://localhost:8000}/mcp', {
        headers: [['X-Api-Key', '${ORDERS_KEY}']],
      }),
      remote('old', 'http://localhost:8001/sse'),
    ],
    ['ORDERS_URL', 'ORDERS_KEY'],
  ],
  'vscode.jsonc': [
    [remote('docs', 'https://docs.example/mcp', authorized('Bearer ${input:key}'))],
    ['Docs API key'],
  ],
  'cursor.json': [
    [remote('wiki', 'https://wiki.example/mcp', authorized('Bearer ${env:WIKI_TOKEN}'))],
    ['WIKI_TOKEN'],
  ],
  'opencode.json': [[NOTES, DOCS], []],
  'continue.yaml': [[DOCS, NOTES], []],
  'codex.toml': [[DOCS, { ...NOTES, line: 'NOTES_DIR=./notes mcp-lab -- node notes.js' }], []],
  'details.json': [
    [
      remote('docs', 'http://127.0.0.1:${input:port}/mcp', { clientId: 'known-client' }),
      {
        ...NOTES,
        envFile: '.env',
        line: 'set -a && . ./.env && set +a && LOG="${LEVEL:-info}" BASE_URL=http://127.0.0.1:9 mcp-lab -- node "${HOME:?}"/notes.js',
      },
    ],
    ['Port'],
  ],
  'windsurf.json': [[remote('crm', 'https://crm.example/mcp')], []],
  'gemini.json': [[remote('maps', 'http://localhost:3000/mcp', { silenceMs: 5000 })], []],
  'zed.jsonc': [[remote('search', 'https://search.example/mcp')], []],
  'registry-server.json': [[remote('example.weather/forecast', 'https://weather.example/mcp')], []],
};

test.each(Object.entries(EXPECTED))(
  '%s imports, also with a byte-order mark, CRLF and a comment',
  (file, [servers, labels]) => {
    const saved =
      `\uFEFF${/toml|yaml/.test(file) ? '#' : '//'} mine\n\n${sample(file).replace('\uFEFF', '')}`.replace(
        /\r?\n/g,
        '\r\n',
      );
    for (const text of [sample(file), saved]) {
      const config = readHostConfig(text);
      expect(config.servers.map(({ words: _words, env: _env, ...shown }) => shown)).toEqual(servers);
      expect(config.blanks.map(({ label }) => label)).toEqual(labels);
    }
  },
);

test('a fragment, a code fence, the registry’s wrapper and keys in another letter case, import', () => {
  for (const text of [
    '"a": {"url": "https://a.example/"},',
    '```json\n{"servers": {"a": {"url": "https://a.example/"}}}\n```',
    '{"servers": [{"server": {"name": "a", "remotes": [{"url": "https://a.example/"}]}}]}',
    '{"MCPServers": {"a": {"URL": "https://a.example/"}}}',
  ]) {
    expect(readHostConfig(text).servers).toEqual([remote('a', 'https://a.example/')]);
  }
});

test('a command’s line keeps its folder and variables, and only names the secret ones', () => {
  const text = JSON.stringify({
    mcpServers: {
      a: { command: 'run', args: ["it's"], cwd: 'my app', env: { KEY: 'secret', LEVEL: 'debug' } },
    },
  });
  expect(readHostConfig(text).servers[0].line).toBe(
    `cd 'my app' && KEY="\${KEY:?}" LEVEL=debug mcp-lab -- run 'it'\\''s'`,
  );
});

test.each([
  ['{\n"servers": {\n"a": {url: 1}}}', 'Line 3'],
  ['[mcp_servers.a]\nurl = nope', 'not valid TOML. Line 2'],
  ['[mcp_servers.a]\nurl =\u00A0"x"', 'no-break spaces'],
  ['[mcp_servers.a]\rurl = nope', 'not valid TOML. Line 2'],
  ['mcpServers:\n  - name: a\n url: b', 'not valid YAML. Line 3'],
  ['{"theme": "dark"}', 'lists no servers'],
  ['{\0"\0', 'UTF-16'],
  ['mcpServers:\n  a: {command: "b\0"}', 'Line 2: there is a NUL byte'],
  ['{"mcpServers": {"a": {"command": "b", "timeout": NaN}}}', 'Line 1: JSON has no NaN'],
])('%j is refused with its cause', (text, words) => {
  expect(readHostConfig(text).problem).toContain(words);
});

test('a file at the limit imports, and one past it is refused', () => {
  const atLimit = sample('windsurf.json').padEnd(LIMITS.importBytes);
  expect(readHostConfig(atLimit).servers).toHaveLength(1);
  expect(readHostConfig(`${atLimit} `).problem).toContain('20 MiB');
});

test('Codex’s, opencode’s and Continue’s ways to name a variable become blanks', () => {
  for (const text of [
    '[mcp_servers.a]\nurl = "https://a.example/"\nbearer_token_env_var = "KEY"',
    '{"mcp": {"a": {"url": "https://a.example/", "headers": {"Authorization": "Bearer {env:KEY}"}}}}',
    'mcpServers:\n- name: a\n  url: https://a.example/\n  requestOptions:\n    headers:\n      Authorization: Bearer ${{ secrets.KEY }}',
  ])
    expect(readHostConfig(text).servers).toEqual([
      remote('a', 'https://a.example/', authorized('Bearer ${KEY}')),
    ]);
});

test('an input with a default is a plain field that holds it', () => {
  expect(readHostConfig(sample('details.json')).blanks).toEqual([
    { key: 'input:port', label: 'Port', fallback: '9', isMasked: false },
  ]);
});

test('a key among a command’s arguments is named, and other values stay', () => {
  const args = ['--api-key', 'letmein', '--token=${MINE}', '--max-tokens', '5', 'pg://me:hunter2@db/shop'];
  const env = { SORT_KEY: 'name', TOKEN: '${OTHER}' };
  expect(readHostConfig(JSON.stringify({ a: { command: 'run', args, env } })).servers[0].line).toBe(
    'SORT_KEY=name TOKEN="${OTHER:?}" mcp-lab -- run --api-key "${API_KEY:?}" --token="${MINE:?}" --max-tokens 5 pg://me:"${PASSWORD:?}"@db/shop',
  );
});

test('an input is masked only when the file or its name says so', () => {
  const url = 'http://a.example/${REGION}/${input:team}/${input:door}/${input:token}/${API_KEY:-none}';
  const inputs = [{ id: 'team' }, { id: 'door', password: true }];
  const { blanks } = readHostConfig(JSON.stringify({ inputs, servers: { a: { url } } }));
  expect(blanks.map(({ isMasked }) => isMasked)).toEqual([false, false, true, true, true]);
});
