// A course of one exercise, whose server answers a knock.
import { mkdir, writeFile } from 'node:fs/promises';
import { test } from '@playwright/test';

export const fence = (words, code) => `\`\`\`${words}\n${code}\n\`\`\`\n\n`;
export const serverSaying = (text) => `import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
serveStdio(() => {
  const server = new McpServer({ name: 'door', version: '1' });
  server.registerTool('knock', {}, () => ({ content: [{ type: 'text', text: '${text}' }] }));
  return server;
});`;
export const CHECK = `steps:
  - { should: Answer a knock, send: tools/call, params: { name: knock }, text: Come in, hint: Be kind. }`;
export const exercise = (solution) =>
  fence('ts exercise title="Open up"', serverSaying('Go away')) +
  fence('ts solution', solution) +
  fence('yaml check', CHECK);

/** Inside the project, where a server finds the SDK. */
export async function written(name, text) {
  await mkdir(test.info().outputDir, { recursive: true });
  await writeFile(test.info().outputPath(name), text);
  return test.info().outputPath(name);
}
