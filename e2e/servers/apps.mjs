// Tools with Apps. Each App speaks the bridge by hand, and leaves `ask` and `heard` for a test to use.
import { RpcError } from '../../test-support/servers/host.mjs';

export const APP_TYPE = 'text/html;profile=mcp-app';

const BRIDGE = `<script>
  const waiting = new Map();
  window.heard = [];
  window.tell = (method, params) => parent.postMessage({ jsonrpc: '2.0', method, params }, '*');
  window.ask = (method, params) => new Promise((resolve) => {
    const id = waiting.size + 1;
    waiting.set(id, resolve);
    parent.postMessage({ jsonrpc: '2.0', id, method, params }, '*');
  });
  addEventListener('message', ({ data }) => {
    if (!data.method) return waiting.get(data.id)(data.result ?? data.error);
    heard.push(data);
    if (data.id !== undefined) parent.postMessage({ jsonrpc: '2.0', id: data.id, result: {} }, '*');
    if (data.method === 'ui/notifications/tool-result')
      document.querySelector('output').textContent = data.params.content[0].text;
  });
  const appInfo = { name: 'by-hand', version: '1' };
  ask('ui/initialize', { appInfo, appCapabilities: {}, protocolVersion: '2026-01-26' }).then((welcome) => {
    window.welcome = welcome;
    tell('ui/notifications/initialized');
  });
</script>`;

export const page = (rest = '') => `<!doctype html><output></output>${BRIDGE}\n${rest}`;

/** `apps` holds the contents of each tool's resource, or null for one that is missing. */
export function withApps(apps) {
  const tool = (name, ui) => ({
    name,
    inputSchema: { type: 'object', properties: { city: { type: 'string' } } },
    _meta: { ui },
  });
  return {
    methods: {
      'tools/list': () => ({
        tools: [
          ...Object.keys(apps).map((name) => tool(name, { resourceUri: `ui://${name}` })),
          tool('refresh', { visibility: ['app'] }),
          tool('erase', { visibility: ['model'] }),
        ],
      }),
      'tools/call': ({ name, arguments: given }) => ({
        content: [{ type: 'text', text: `${name} got ${JSON.stringify(given)}` }],
      }),
      'resources/list': () => ({ resources: [] }),
      'resources/read': ({ uri }) => {
        const contents = apps[uri.replace('ui://', '')];
        if (!contents) throw new RpcError(-32602, 'Resource not found');
        return { contents: [{ uri, mimeType: APP_TYPE, text: page(), ...contents }] };
      },
    },
  };
}
