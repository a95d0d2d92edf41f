// A server on the 1.x SDK that refuses a call until a page has been visited, and asks a model about an image.
import { randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { UrlElicitationRequiredError } from '@modelcontextprotocol/sdk/types.js';
import { PNG, WAV, words } from './parts.mjs';
import { startSdkOne } from './sdk-one.mjs';

export const SAMPLING = {
  maxTokens: 9,
  systemPrompt: 'Be brief.',
  messages: [
    { role: 'user', content: { type: 'image', mimeType: 'image/png', data: PNG } },
    {
      role: 'user',
      content: [
        { type: 'audio', mimeType: 'audio/wav', data: WAV },
        { type: 'text', text: 'What is it?' },
      ],
    },
  ],
};

/** `state.steps` are the pages that are still to be visited. */
export async function startCheckout() {
  const state = { steps: ['Pay first.'], calls: 0 };
  const build = () => {
    const server = new McpServer({ name: 'checkout', version: '1' });
    server.registerTool('order', {}, () => {
      state.calls++;
      const [message] = state.steps;
      if (!message) return words('Ordered');
      const elicitationId = randomUUID();
      const url = `http://pay.test/checkout?id=${elicitationId}`;
      throw new UrlElicitationRequiredError([{ mode: 'url', message, elicitationId, url }]);
    });
    server.registerTool('caption', {}, async ({ requestId }) => {
      const { content } = await server.server.createMessage(SAMPLING, { relatedRequestId: requestId });
      return words(`Caption: ${content.text}`);
    });
    return server;
  };
  return { ...(await startSdkOne({ build })), state };
}
