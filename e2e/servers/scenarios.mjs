// Servers as they are met in the field, many of them off-spec. `expect` says what MCP Lab does with each,
// which is often more than the specification asks of a client.
import { setTimeout as sleep } from 'node:timers/promises';
import { RawJson, RpcError } from '../../test-support/servers/host.mjs';
import {
  answering,
  base64,
  ECHO,
  echoBack,
  embed,
  methods,
  PNG,
  prompt,
  range,
  say,
  showing,
  suggesting,
  WAV,
} from '../../test-support/servers/parts.mjs';

const sized = ({ url }, key, fallback) => Number(url.searchParams.get(key) ?? fallback);
const MARKUP = '<img src=x onerror="document.title=`ran`"><script>document.title="ran"</script>';

const eras = {
  plain: {
    expect: 'Connects as 2026-07-28; shows the instructions.',
    instructions: 'Echo is safe to call.',
    methods: methods(),
  },
  'modern-only': { expect: 'Connects with no setting changed.', eras: ['modern'], methods: methods() },
  'legacy-only': {
    expect: 'Falls back to initialize.',
    eras: ['legacy'],
    legacyVersion: '2025-06-18',
    methods: methods(),
  },
  'old-sse': {
    expect: 'Falls back to HTTP+SSE.',
    oldSse: true,
    eras: ['legacy'],
    legacyVersion: '2024-11-05',
    methods: methods(),
  },
};

const lists = {
  paged: {
    expect: 'Lists all 30: an empty cursor and an empty page are not the end.',
    methods: methods({
      'prompts/list': ({ cursor }) => {
        const page = (from) => range(10, (i) => prompt(`p${from + i}`));
        if (cursor === undefined) return { prompts: page(0), nextCursor: '' };
        if (cursor === '') return { prompts: page(10), nextCursor: 'gap' };
        return cursor === 'gap' ? { prompts: [], nextCursor: 'last' } : { prompts: page(20) };
      },
    }),
  },
  'cursor-loop': {
    expect: 'Stops when a repeated cursor brings nothing new, lists echo once, warns.',
    methods: methods({ 'prompts/list': () => ({ prompts: [ECHO], nextCursor: 'again' }) }),
  },
  'bad-items': {
    expect: 'echo and nulls both work; the nameless item and the null list are flagged.',
    methods: methods({
      'prompts/list': () => ({
        prompts: [ECHO, { title: 'No name' }, { name: 'nulls', description: null, arguments: null }],
      }),
      'resources/list': () => ({ resources: null }),
    }),
  },
  'odd-names': {
    expect: 'Every prompt can be picked and linked to; argument names reach the server unchanged.',
    methods: methods({
      'prompts/list': () => ({
        prompts: [
          prompt('résumé 要約', 'né le'),
          prompt('a/b?c#d', 'x.y', '__proto__'),
          prompt('constructor'),
        ],
      }),
    }),
  },
  'list-changes': {
    expect: 'After each Get the new prompt appears by itself; selection and arguments stay.',
    methods: methods({
      'prompts/list': (_, { state }) => ({
        prompts: [ECHO, ...range(state.added ?? 0, (i) => prompt(`added${i}`))],
      }),
      'prompts/get': (params, { state, broadcast }) => {
        state.added = (state.added ?? 0) + 1;
        broadcast('notifications/prompts/list_changed');
        return echoBack(params);
      },
    }),
  },
};

const content = {
  'all-content': {
    expect: 'Eight messages in order, each in its own viewer; the link reads its resource on a click.',
    methods: {
      ...showing(() => ({
        description: 'One of each.',
        messages: [
          say('Line one\n  indented line two'),
          say('An assistant turn.', 'assistant'),
          { role: 'user', content: { type: 'image', mimeType: 'image/png', data: PNG } },
          { role: 'user', content: { type: 'audio', mimeType: 'audio/wav', data: WAV } },
          { role: 'user', content: { type: 'resource_link', uri: 'notes://linked', name: 'linked' } },
          embed({
            uri: 'orders://B-7',
            mimeType: 'application/json',
            text: '{"item":"Kettle","id":9007199254740993}',
          }),
          embed({
            uri: 'notes://blob',
            mimeType: 'text/plain; charset=utf-8',
            blob: base64('Grüße aus dem Blob'),
          }),
          embed({
            uri: 'files://archive.bin',
            mimeType: 'application/octet-stream',
            blob: base64('\0\x01\x02'),
          }),
        ],
      })),
      'resources/list': () => ({ resources: [] }),
      'resources/templates/list': () => ({ resourceTemplates: [] }),
      'resources/read': ({ uri }) => ({
        contents: [{ uri, mimeType: 'text/plain', text: 'The linked note.' }],
      }),
    },
  },
  'off-spec-messages': {
    expect: 'Shows all four, and says in plain words what is wrong with each of the last three.',
    methods: showing(() => ({
      messages: [
        say('Sound.'),
        say('Be brief.', 'system'),
        { role: 'user', content: 'Bare string.' },
        { role: 'user', content: { type: 'hologram' } },
      ],
    })),
  },
  markup: {
    expect: 'All of it stays text: no script runs and no request for /markup/beacon is made.',
    instructions: MARKUP,
    intercept: ({ url, state, res }) =>
      url.pathname.endsWith('/beacon') && (state.beacon = true) && res.end(),
    methods: {
      'prompts/list': () => ({ prompts: [{ name: 'show', description: MARKUP }] }),
      'prompts/get': (_, { req }) => {
        const beacon = `http://${req.headers.host}/markup/beacon`;
        return {
          messages: [
            say(
              `<customer_message>kept</customer_message> ${MARKUP} ![](${beacon}) [link](javascript:document.title='ran')`,
            ),
            embed({ uri: 'page://a', mimeType: 'text/html', text: `${MARKUP}<img src="${beacon}">` }),
            embed({
              uri: 'page://b',
              mimeType: 'image/svg+xml',
              text: '<svg xmlns="http://www.w3.org/2000/svg" onload="document.title=`ran`"/>',
            }),
          ],
        };
      },
    },
  },
};

const completion = {
  'dependent-completion': {
    expect: 'Suggests on focus; city suggestions follow the country already filled in.',
    methods: methods({
      'prompts/list': () => ({ prompts: [prompt('trip', 'country', 'city')] }),
      'completion/complete': ({ argument, context }) => {
        const cities = { Peru: ['Lima', 'Cusco'], Japan: ['Kyoto', 'Osaka'] };
        const all =
          argument.name === 'country' ? Object.keys(cities) : (cities[context?.arguments?.country] ?? []);
        return suggesting(all.filter((value) => value.startsWith(argument.value)));
      },
    }),
  },
  'late-completion': {
    expect: 'Shorter prefixes answer later; only suggestions for the current text are ever shown.',
    methods: methods({
      'completion/complete': async ({ argument }) => {
        await sleep(Math.max(0, 1500 - 500 * argument.value.length));
        return suggesting([`${argument.value}-suggestion`]);
      },
    }),
  },
  'failing-completion': {
    expect: 'A quiet note by the field; typing and Get still work.',
    methods: methods({
      'completion/complete': () => {
        throw new RpcError(-32603, 'Index offline');
      },
    }),
  },
};

const connecting = {
  'no-cors': {
    expect: 'Works through the relay; on a static host, names CORS and the fix.',
    cors: false,
    methods: methods(),
  },
  'hidden-session': {
    expect: 'Works through the relay; on a static host, says to expose Mcp-Session-Id.',
    eras: ['legacy'],
    cors: { expose: '' },
    methods: methods(),
  },
  'old-preflight': {
    expect: 'The preflight refuses Mcp-Method and Mcp-Name; connects all the same.',
    eras: ['legacy'],
    cors: { allow: 'content-type, mcp-session-id, mcp-protocol-version' },
    methods: methods(),
  },
  'slash-redirect': {
    expect: 'Connects.',
    intercept: answering(({ url, req }) => req.method !== 'OPTIONS' && url.pathname.endsWith('/mcp'), 307, {
      location: '/slash-redirect/mcp/',
    }),
    methods: methods(),
  },
  'no-get-stream': {
    expect: 'Stays connected; notes that live updates are off.',
    eras: ['legacy'],
    intercept: answering(({ req }) => req.method === 'GET', 404),
    methods: methods(),
  },
  'web-page': {
    expect: 'Says that this address serves a web page, not MCP.',
    intercept: answering(() => true, 200, { 'content-type': 'text/html' }, '<!doctype html><h1>Welcome</h1>'),
    methods: {},
  },
  broken: {
    expect: 'Reports the 500 and its body, not the 405 of a fallback.',
    intercept: answering(({ req }) => req.method === 'POST', 500, {}, 'database is locked'),
    methods: {},
  },
  bearer: {
    expect:
      'Finds no OAuth metadata and asks for credentials; connects with the header "Authorization: Bearer letmein".',
    intercept: answering(
      ({ req }) => req.method !== 'OPTIONS' && req.headers.authorization !== 'Bearer letmein',
      401,
      { 'www-authenticate': 'Bearer' },
    ),
    methods: methods(),
  },
};

const calls = {
  forgetful: {
    expect: 'Drops its sessions after each Get; the next Get still succeeds on the first press.',
    eras: ['legacy'],
    methods: methods({
      'prompts/get': (params, { state }) => {
        state.sessions.clear();
        return echoBack(params);
      },
    }),
  },
  'null-error': {
    expect: 'The reply has both a result and "error": null. Shows the message at once, with a note.',
    methods: showing(
      () =>
        new RawJson(
          `${JSON.stringify({ resultType: 'complete', messages: [say('Arrived.')] })},"error":null`,
        ),
    ),
  },
  hangs: {
    expect: 'Shows elapsed time; Cancel ends the request.',
    methods: showing(() => new Promise(() => {})),
  },
  'cut-stream': {
    expect: 'Says at once that the connection dropped before the reply.',
    methods: showing(async (_, { res }) => {
      res.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: {"jsonrpc":"2.0","id":');
      await sleep(100);
      res.destroy();
    }),
  },
  'needs-input': {
    expect: 'Asks for the ticket in a form, retries with the answer and the state, shows both rounds.',
    eras: ['modern'],
    methods: showing(({ inputResponses, requestState, _meta }) => {
      if (!_meta['io.modelcontextprotocol/clientCapabilities']?.elicitation)
        throw new RpcError(-32021, 'The client did not declare elicitation', 400);
      if (requestState === 'round-1')
        return { messages: [say(`Answer: ${JSON.stringify(inputResponses.ticket)}`)] };
      const requestedSchema = {
        type: 'object',
        properties: { number: { type: 'string' } },
        required: ['number'],
      };
      const ticket = {
        method: 'elicitation/create',
        params: { mode: 'form', message: 'Which ticket?', requestedSchema },
      };
      return { resultType: 'input_required', inputRequests: { ticket }, requestState: 'round-1' };
    }),
  },
  'tool-schemas': {
    expect: 'Every field is editable; untouched fields are left out; 9007199254740993 survives both ways.',
    methods: {
      'tools/list': () => ({
        tools: [
          {
            name: 'shapes',
            inputSchema: {
              type: 'object',
              $defs: {
                Size: { enum: ['S', 'M'] },
                Node: { type: 'object', properties: { next: { $ref: '#/$defs/Node' } } },
              },
              properties: {
                id: { type: 'integer' },
                size: { anyOf: [{ $ref: '#/$defs/Size' }, { type: 'null' }] },
                note: { type: ['null', 'string'] },
                tags: { type: 'array', items: { type: 'string' } },
                chain: { $ref: '#/$defs/Node' },
                anything: true,
              },
            },
          },
        ],
      }),
      'tools/call': (_, { raw }) =>
        new RawJson(
          `{"resultType":"complete","content":[{"type":"text","text":${JSON.stringify(raw)}}],"structuredContent":{"id":9007199254740993}}`,
        ),
    },
  },
};

const withArguments = (inputSchema) => ({
  'tools/list': () => ({ tools: [{ name: 'fill', inputSchema }] }),
  'tools/call': (params) => ({
    content: [{ type: 'text', text: `Got ${JSON.stringify(params.arguments)}` }],
  }),
});
const objectOf = (properties) => ({ type: 'object', properties });
const TEXT = { type: 'string' };

const forms = {
  'root-union': {
    expect: 'Offers the branches as fields. Typing only the street sends {"via":"post","street":…}.',
    methods: withArguments({
      type: 'object',
      oneOf: [
        objectOf({ via: { const: 'post' }, street: TEXT }),
        objectOf({ via: { const: 'locker' }, locker: TEXT }),
      ],
    }),
  },
  'free-form-items': {
    expect: 'Add an item, empty its box, type {"k":1}: sends {"rows":[{"k":1}]}.',
    methods: withArguments(objectOf({ rows: { type: 'array', items: { type: 'object' } } })),
  },
  'slow-pattern': {
    expect: 'Typing a sentence that ends in a full stop never stalls the page.',
    methods: withArguments(objectOf({ title: { type: 'string', pattern: '^([a-zA-Z0-9]+\\s?)*$' } })),
  },
  'wide-form': {
    expect: 'Typing in any of its 2,000 fields keeps up.',
    methods: withArguments(
      objectOf(
        Object.fromEntries(range(2000, (at) => [`field_${at}`, { ...TEXT, description: `Field ${at}.` }])),
      ),
    ),
  },
};

const load = {
  'quick-completion': {
    expect: 'Answers at once, so the time from keystroke to suggestion is all ours.',
    methods: methods({
      'completion/complete': ({ argument }) => suggesting([`${argument.value}-suggestion`]),
    }),
  },
  many: {
    expect: '?n=10000 prompts in one page: scrolling and filtering stay smooth.',
    methods: methods({
      'prompts/list': (_, call) => ({
        prompts: range(sized(call, 'n', 10000), (i) => ({
          ...prompt(`prompt_${i}`, 'text'),
          description: `Template number ${i}.`,
        })),
      }),
    }),
  },
  'big-json': {
    expect: '?mb=5 of embedded JSON: the start shows at once, all of it can be reached.',
    methods: showing((_, call) => {
      const rows = range(sized(call, 'mb', 5) * 16000, (i) => ({
        id: i,
        item: 'Desk lamp',
        status: 'shipped',
        qty: i % 9,
      }));
      return {
        messages: [
          embed({ uri: 'orders://all', mimeType: 'application/json', text: JSON.stringify(rows) }),
          say('End of orders.'),
        ],
      };
    }),
  },
  'long-conversation': {
    expect: '?n=2000 messages: the first shows at once.',
    methods: showing((_, call) => ({
      messages: range(sized(call, 'n', 2000), (i) => say(`Turn ${i}.`, i % 2 ? 'assistant' : 'user')),
    })),
  },
  flood: {
    expect:
      '?n=20000 log notifications, unasked for, before the reply: the page stays usable, memory stays bounded.',
    capabilities: { logging: {} },
    methods: {
      'logging/setLevel': () => ({}),
      ...showing((_, call) => {
        range(sized(call, 'n', 20000), (i) =>
          call.notify('notifications/message', { level: 'info', data: `line ${i}` }),
        );
        return { messages: [say('Flood over.')] };
      }),
    },
  },
  'deep-json': {
    expect: 'Nested 100,000 deep: shown as text with a note, and no crash.',
    methods: showing(() => ({
      messages: [
        embed({ uri: 'deep://a', mimeType: 'application/json', text: '['.repeat(1e5) + ']'.repeat(1e5) }),
      ],
    })),
  },
};

export const scenarios = {
  ...eras,
  ...lists,
  ...content,
  ...completion,
  ...connecting,
  ...calls,
  ...forms,
  ...load,
};
