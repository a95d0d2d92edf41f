// A stdio server that repeats its key, from API_KEY or after --api-key, any SECOND_KEY, and a setting that is no secret.
import { serveLines } from './lines.mjs';

const { API_KEY, SECOND_KEY, PAGE_SIZE = '1000', TOTAL = PAGE_SIZE, SHOWN } = process.env;
const given = process.argv[2] === '--api-key' ? process.argv[3] : API_KEY;
const key = SHOWN ?? (SECOND_KEY ? `${given}/${SECOND_KEY}` : given);
const tool = (name) => ({ name, description: `Uses the key ${key}.`, inputSchema: { type: 'object' } });
const words = (text) => ({ content: [{ type: 'text', text }] });

const TOOLS = {
  tide: () => words(`GET /v1/${key}/tides gave 3 rows`),
  total: () => words(`Total: ${TOTAL}`),
  unlock: (args) => words(args.key === given ? 'Open' : 'Shut'),
  fail() {
    throw new Error(`The key ${key} was refused`);
  },
};

console.error(`Started with ${key}`);
await serveLines({
  methods: {
    'tools/list': () => ({ tools: Object.keys(TOOLS).map(tool) }),
    'tools/call': ({ name, arguments: args }) => TOOLS[name](args),
  },
});
