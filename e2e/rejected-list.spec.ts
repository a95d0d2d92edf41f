import { mkdirSync, writeFileSync } from 'node:fs';
import { RpcError } from '../test-support/servers/host.mjs';
import { expect, test } from './support/fixtures';
import { runCommand } from './support/processes.mjs';

const tool = (name, type) => ({ name, inputSchema: { type } });
const LISTS = {
  'is sound': [() => ({ tools: [tool('a', 'object')] }), 0, 0],
  'has another tool that a host rejects': [
    () => ({ tools: [tool('a', 'object'), tool('b', 'string')] }),
    1,
    1,
  ],
  'is null': [() => ({ tools: null }), 1, 1],
  // With no list, a call may still be tried by hand.
  fails: [() => Promise.reject(new RpcError(-32603, 'No database')), 1, 0],
};

for (const [name, [list, testCode, callCode]] of Object.entries(LISTS))
  test(`a tool that answers well, in a list that ${name}`, async ({ serve }) => {
    const { url } = await serve({
      methods: { 'tools/list': list, 'tools/call': () => ({ content: [{ type: 'text', text: 'Done' }] }) },
    });
    mkdirSync(test.info().outputDir, { recursive: true });
    const file = test.info().outputPath('cases.json');
    const cases = [{ name: 'A', tool: 'a', expect: [{ text: 'Done' }] }];
    writeFileSync(file, JSON.stringify({ format: 'mcp-lab-cases', version: 3, cases }));
    expect((await runCommand(['test', file, url])).code).toBe(testCode);
    expect(await runCommand(['call', url, 'a'])).toMatchObject({ code: callCode, stdout: 'Done' });
  });
