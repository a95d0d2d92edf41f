// Stdio servers for the bridge. The argument picks one: modern, legacy, dies-on-discover, ignores-discover or crashes.
import { createInterface } from 'node:readline';

const kind = process.argv[2];
const text = (words) => ({ messages: [{ role: 'user', content: { type: 'text', text: words } }] });

if (kind === 'crashes') {
  console.error('Error: no database');
  process.exit(7);
}
console.error(`pid ${process.pid}, greeting ${process.env.GREETING}`);
console.log('Starting up…');

if (kind === 'modern') {
  const { McpServer } = await import('@modelcontextprotocol/server');
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
  serveStdio(() => {
    const server = new McpServer({ name: kind, version: '1' });
    server.registerPrompt('hello', {}, () => text('Hello'));
    server.registerPrompt('quit', {}, () => process.exit(3));
    return server;
  });
} else {
  let isInitialized = false;
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    const answer = (outcome) => console.log(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
    if (method === 'server/discover' && kind === 'dies-on-discover') process.exit(1);
    if (id === undefined || (method === 'server/discover' && kind === 'ignores-discover')) continue;
    console.log(JSON.stringify({ level: 'info', id, method }));
    if (params?.name === 'quit') process.exit(3);
    if (method === 'initialize' && !isInitialized) {
      isInitialized = true;
      answer({
        result: {
          protocolVersion: '2025-06-18',
          capabilities: { prompts: {} },
          serverInfo: { name: kind, version: '1' },
        },
      });
    } else if (method === 'prompts/list')
      answer({ result: { prompts: [{ name: 'hello' }, { name: 'quit' }] } });
    else if (method === 'prompts/get') answer({ result: text(`Hello, from ${line}`) });
    else answer({ error: { code: -32601, message: 'Method not found' } });
  }
}
