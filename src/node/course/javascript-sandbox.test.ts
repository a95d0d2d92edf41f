// The real SDKs in the command's child process. The page runs the same worker.
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { setSandboxHost } from '@/engines/sandbox/host';
import { SandboxServer } from '@/engines/sandbox/sandbox-server';
import { validateInTime } from '../validate';
import { inChildProcess } from './child-process';
import { loadPythonFiles } from './python-files';

beforeAll(() => setSandboxHost(inChildProcess, validateInTime, loadPythonFiles));

const HEAD = `import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
const server = new McpServer({ name: 'mine', version: '1' });
const say = (text) => ({ messages: [{ role: 'user', content: { type: 'text', text } }] });`;
const CONNECT = 'await server.connect(new StdioServerTransport());';
const SERVE = "import { serveStdio } from '@modelcontextprotocol/server/stdio';";

async function problemOf(body: string) {
  const server = new SandboxServer({ onOutput() {}, onStopped() {} });
  onTestFinished(() => server.stop());
  return server.load({ language: 'typescript', code: `${HEAD}\n${body}` });
}

test.each([
  ['serveStdio(() => {\n  say({\n    a: 1\n    b: 2 });\n});', 8, /comma .* line 7/],
  [`import fs from "node:fs"; fs.x();\n${CONNECT}`, 5, /^'node:fs' cannot be imported.*You can import/s],
  [`z.string();\n${CONNECT}`, 5, /Write: import { z } from 'zod'/],
  [
    "import { serveStdio } from '@modelcontextprotocol/server';\nserveStdio(() => server);",
    6,
    /Write: import { serveStdio } from '@modelcontextprotocol\/server\/stdio'/,
  ],
  [`${SERVE}\nserveStdio(() =>\nserver.tool());`, 7, /Write: server\.registerTool\(/],
])('the mistake in %j is on line %i, and is explained', async (body, line, message) => {
  expect(await problemOf(body)).toMatchObject({ line, message: expect.stringMatching(message) });
});

test.each([
  [`${SERVE}\nserveStdio(() => { later; });\nconst later = 1;`, 'End it with: return server'],
  ['', 'ended without starting a server. End it with: serveStdio'],
])('%j starts no server, and is told how to end', async (body, message) => {
  expect((await problemOf(body))?.message).toContain(message);
});
