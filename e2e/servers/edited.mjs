// A stdio server for an author to work on. What it says comes from words.txt in its folder, read once.
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const words = readFileSync('words.txt', 'utf8').trim();
if (words.startsWith('throw')) {
  console.error('SyntaxError: Unexpected token');
  for (let frame = 0; frame < 40; frame++) console.error(`    at frame${frame} (node:internal)`);
  process.exit(1);
}
const note = (event) => appendFileSync('events.log', `${event}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const text = (value) => ({ type: 'text', text: value });
note(`start ${process.argv.slice(2).join(' ')}`.trim());
process.stderr.write(`Ready: ${words}`);

let client;
let roots = [];
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result: answer } = JSON.parse(line);
  const reply = (result) => send({ id, result });
  // As the filesystem server does: it asks at once, and takes a moment over the answer.
  if (method === 'notifications/initialized' && client.roots) send({ id: 'roots', method: 'roots/list' });
  if (id === undefined) continue;
  if (method === undefined) setTimeout(() => ({ roots } = answer));
  else if (method === 'initialize') {
    client = params.capabilities;
    reply({
      protocolVersion: '2025-06-18',
      capabilities: { prompts: {}, tools: {} },
      serverInfo: { name: 'edited', version: '1' },
    });
  } else if (method === 'prompts/list')
    reply({ prompts: [{ name: 'greet', arguments: [{ name: 'who' }] }, { name: `new-${words}` }] });
  else if (method === 'prompts/get') {
    const said = `${words}, ${params.arguments?.who} ${process.env.MARK ?? ''}`.trim();
    reply({ messages: [{ role: 'user', content: text(said) }] });
  } else if (method === 'tools/list')
    reply({ tools: ['count', 'fail', 'roots'].map((name) => ({ name, inputSchema: { type: 'object' } })) });
  else if (params?.name === 'count') {
    note('count');
    reply({ content: [text('Counted')] });
  } else if (params?.name === 'fail') {
    console.error('\nKeyError: city');
    reply({ content: [text('It failed')], isError: true });
  } else if (params?.name === 'roots')
    reply({ content: [text(client.roots ? JSON.stringify(roots) : 'No roots declared')] });
  else send({ id, error: { code: -32601, message: 'Method not found' } });
}
