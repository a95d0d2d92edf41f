// Tools and resources with state, for the tests of call, read and the cases.
import { setTimeout as pause } from 'node:timers/promises';
import { RpcError } from './host.mjs';

export const BYTES = Buffer.from([0, 255, 13, 10, 27, 200]);
const blob = BYTES.toString('base64');
const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });

/** `stamp` breaks its output schema, unless `isSound`. */
export function counter({ isSound } = {}) {
  let count = 0;
  let stamps = 0;
  const tools = {
    // A larger step takes longer, so calls that overlap would end out of order.
    add: async ({ by }) => (await pause(Math.min(by, 50)), text((count += by))),
    stamp: () => {
      const structuredContent = { ok: true, serial: ++stamps, id: `job-${stamps}` };
      return { ...text(JSON.stringify(structuredContent)), structuredContent };
    },
    fail: () => ({ ...text('Out of stock'), isError: true }),
    draw: () => ({ content: [1, 2].map(() => ({ type: 'image', mimeType: 'image/png', data: blob })) }),
    slow: (_, { _meta }, { notify }) => {
      const { progressToken } = _meta;
      notify('notifications/progress', { progressToken, progress: 1, total: 2, message: 'Half' });
      return text('Done');
    },
    hang: () => new Promise(() => {}),
  };
  const properties = { add: { by: { type: 'integer' }, note: { type: 'string' } } };
  const resources = {
    'count://now': () => ({ text: String(count) }),
    'https://files.test/a': () => ({ blob }),
  };
  return {
    methods: {
      'tools/list': () => ({
        tools: Object.keys(tools).map((name) => ({
          name,
          inputSchema: {
            type: 'object',
            properties: properties[name],
            required: name === 'add' ? ['by'] : [],
          },
          outputSchema:
            name === 'stamp' ? { type: 'object', required: isSound ? ['ok'] : ['ok', 'time'] } : undefined,
        })),
      }),
      'tools/call': (params, call) => {
        if (!tools[params.name]) throw new RpcError(-32602, 'Unknown tool');
        return tools[params.name](params.arguments, params, call);
      },
      'resources/list': () => ({ resources: Object.keys(resources).map((uri) => ({ uri, name: uri })) }),
      'resources/read': ({ uri }) => {
        if (!resources[uri]) throw new RpcError(-32602, 'Unknown resource');
        return { contents: [{ uri, ...resources[uri]() }] };
      },
    },
  };
}
