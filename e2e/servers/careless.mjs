// A stdio server with a sound tool, one that breaks its output schema, one that prints, and one that fails as Python's do.
import { RpcError } from '../../test-support/servers/host.mjs';
import { serveLines } from './lines.mjs';
import { object, tide, words } from '../../test-support/servers/parts.mjs';

const outputSchema = object({ open: { type: 'integer' } });
const TOOLS = {
  sound: () => ({ ...words('2'), structuredContent: { open: 2 } }),
  stats: () => ({ ...words('2'), structuredContent: { open: '2' } }),
  search() {
    console.log('searching');
    return TOOLS.sound();
  },
  raises() {
    throw new RpcError(0, 'No such issue');
  },
};

await serveLines({
  methods: {
    'tools/list': () => ({ tools: Object.keys(TOOLS).map((name) => tide({ name, outputSchema })) }),
    'tools/call': ({ name }) => TOOLS[name](),
  },
});
