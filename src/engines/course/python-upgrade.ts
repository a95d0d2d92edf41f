// Turns a server for Python's `mcp` 1.x, or for the separate `fastmcp` package, into one for `mcp` 2.x.
// What it is not sure of stays as it is, for Python to report.
import {
  applyEdits,
  type Argument,
  type Call,
  callsIn,
  type Edit,
  type Import,
  importsIn,
  maskOf,
  replacements,
} from './python-source';

type Rule = (mask: string, code: string) => Edit[];

const NEW_MODULE = 'mcp.server.mcpserver';
const OLD_MODULE = /(?<![\w.])mcp\.server\.fastmcp\b/g;
const NEW_NAMES = new Map([
  ['FastMCP', 'MCPServer'],
  ['FastMCPError', 'MCPServerError'],
  ['McpError', 'MCPError'],
]);

/** What the `fastmcp` package has in common with the SDK, and the SDK's module for it. */
const SHARED_WITH_FASTMCP = new Map([
  ['fastmcp', { to: NEW_MODULE, names: ['FastMCP', 'Context'] }],
  ['fastmcp.server', { to: NEW_MODULE, names: ['FastMCP', 'Context'] }],
  ['fastmcp.server.context', { to: NEW_MODULE, names: ['Context'] }],
  ['fastmcp.utilities.types', { to: NEW_MODULE, names: ['Image', 'Audio'] }],
  ['fastmcp.exceptions', { to: `${NEW_MODULE}.exceptions`, names: ['ToolError', 'ResourceError'] }],
]);

/** The settings that moved from the constructor to `run`, by the transport that takes them. */
const RUN_SETTINGS = new Map([
  ['stdio', []],
  ['sse', ['host', 'port', 'transport_security', 'sse_path', 'message_path']],
  [
    'streamable-http',
    // oxfmt-ignore
    ['host', 'port', 'transport_security', 'streamable_http_path', 'json_response', 'stateless_http', 'event_store', 'retry_interval'],
  ],
]);
const MOVED_SETTINGS = new Set([...RUN_SETTINGS.values()].flat());

/** Fields whose names are unlikely to belong to anything but MCP. */
const MCP_FIELD =
  /(?<=\.)(isError|structuredContent|(in|out)putSchema|nextCursor|uriTemplate|resourceTemplates|(client|server)Info|progressToken|(readOnly|destructive|idempotent|openWorld)Hint)\b(?!\s*\()/g;
/** The low-level server's decorators, which 2.x does not have. */
const OLD_DECORATOR =
  /^[ \t]*@[\w.]+\.(list_(tools|prompts|resources|resource_templates)|call_tool|get_prompt|read_resource)\(/m;

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const isOfSdk = ({ module }: Import): boolean => /^mcp(\.|$)/.test(module);
const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });
const hasComment = (mask: string, code: string, start: number, end: number): boolean =>
  code
    .slice(start, end)
    .split('')
    .some((char, at) => char === '#' && mask[start + at] === ' ');

/** Whether the code needs `mcp` 1.x or the separate `fastmcp` package, and so cannot run on `mcp` 2.x. */
export function isForOlderSdk(code: string): boolean {
  const mask = maskOf(code);
  const imports = importsIn(mask);
  return (
    mask.search(OLD_MODULE) >= 0 ||
    /^[ \t]*(from|import)[ \t]+fastmcp\b|\bmcp\.(server\.FastMCP|McpError)\b/m.test(mask) ||
    imports.some((one) => isOfSdk(one) && one.names.some((name) => NEW_NAMES.has(name))) ||
    (imports.some((one) => isOfSdk(one) && one.names.includes('Server')) && OLD_DECORATOR.test(mask))
  );
}

const moveFromFastmcp: Rule = (mask) =>
  importsIn(mask).flatMap(({ module, names, start, end }) => {
    const shared = SHARED_WITH_FASTMCP.get(module);
    return shared && names.every((name) => shared.names.includes(name))
      ? { start, end, text: shared.to }
      : [];
  });

const renameModule: Rule = (mask) => replacements(mask, OLD_MODULE, () => NEW_MODULE);

/** 2.x takes the code and the message themselves. */
const unwrapErrorData: Rule = (mask, code) => {
  if (!importsIn(mask).some((one) => isOfSdk(one) && one.names.includes('McpError'))) return [];
  const wrappers = callsIn(mask, /(?<![\w.])(\w+\.)*ErrorData\(/g);
  return callsIn(mask, /(?<![\w.]|class )McpError\(/g).flatMap(({ open, end, args: [only, other] }) => {
    if (!only || other) return [];
    const inner = wrappers.find((call) => call.start === only.valueStart && call.end === only.end);
    if (!inner || hasComment(mask, code, open, inner.open) || hasComment(mask, code, inner.end, end))
      return insert(open, '.from_error_data');
    return [
      { start: open, end: inner.open, text: '' },
      { start: inner.end, end, text: '' },
    ];
  });
};

const renameClasses: Rule = (mask) => {
  const imported = importsIn(mask)
    .filter(isOfSdk)
    .flatMap(({ names }) => names);
  return [...NEW_NAMES].flatMap(([name, text]) => {
    const bare = imported.includes(name) ? String.raw`|(?<![\w.])` : '';
    const pattern = new RegExp(
      String.raw`(?:(?<=\bmcp\.(?:server\.(?:mcpserver\.)?)?)${bare})${name}\b`,
      'g',
    );
    // Called by its full name, the error still has its ErrorData.
    return replacements(mask, pattern, () => text).map((edit) =>
      name === 'McpError' && mask[edit.start - 1] === '.' && mask[edit.end] === '('
        ? { ...edit, text: `${text}.from_error_data` }
        : edit,
    );
  });
};

const shortenImport: Rule = (mask) =>
  importsIn(mask)
    .filter(({ module, names }) => module === NEW_MODULE && names.join() === 'MCPServer')
    .map(({ start, end }) => ({ start, end, text: 'mcp.server' }));

/** Each `name = MCPServer(…)` at the top level. */
const serversIn = (mask: string): (Call & { name: string })[] =>
  callsIn(mask, /^\w+(?:: *\w+)? *= *MCPServer\(/gm).map((call) => ({
    ...call,
    name: /^\w+/.exec(mask.slice(call.start))?.[0] ?? '',
  }));

/** The second parameter is now `title`. */
const nameInstructions: Rule = (mask) =>
  callsIn(mask, /(?<![\w.]|class )MCPServer\(/g).flatMap(({ args: [, second] }) =>
    second && !second.keyword && mask[second.start] !== '*' ? insert(second.start, 'instructions=') : [],
  );

/** Only `fastmcp` takes a decorator that is not called. */
const callDecorators: Rule = (mask) =>
  serversIn(mask).flatMap(({ name }) =>
    replacements(
      mask,
      new RegExp(String.raw`@${name}\.(tool|prompt)(?=[ \t\r]*$)`, 'gm'),
      (all) => `${all}()`,
    ),
  );

/** Takes arguments out of a call, and leaves the comments between them. */
function removals(mask: string, code: string, { args }: Call, removed: Argument[]): Edit[] {
  const lastKept = args.findLast((one) => !removed.includes(one));
  return removed.flatMap(({ start, end, comma }) => {
    const after = comma === undefined ? end : comma + 1;
    const lineStart = code.lastIndexOf('\n', start) + 1;
    const rest = /^[ \t]*(\r?\n)?/.exec(code.slice(after))?.[0] ?? '';
    if (code.slice(lineStart, start).trim() === '' && rest.endsWith('\n'))
      return { start: lineStart, end: after + rest.length, text: '' };
    const own = { start, end: after + (rest.endsWith('\n') ? 0 : rest.length), text: '' };
    const before = comma === undefined ? lastKept?.comma : undefined;
    if (before === undefined || hasComment(mask, code, before, start)) return own;
    return [
      own,
      { start: before, end: before + (/^, */.exec(code.slice(before))?.[0].length ?? 1), text: '' },
    ];
  });
}

const moveSettingsToRun: Rule = (mask, code) =>
  serversIn(mask).flatMap((server) => {
    const moved = server.args.filter(({ keyword = '' }) => MOVED_SETTINGS.has(keyword));
    const isServedOtherwise = new RegExp(String.raw`\b${server.name}\.(settings|\w+_app|run_\w+)\b`).test(
      mask,
    );
    const runs = callsIn(mask, new RegExp(String.raw`(?<![\w.])${server.name}\.run\(`, 'g'));
    if (isServedOtherwise || runs.length === 0) return [];
    if (moved.some(({ start, end }) => hasComment(mask, code, start, end))) return [];
    const edits = removals(mask, code, server, moved);
    for (const { args } of runs) {
      const transport = args.find(({ keyword = 'transport' }) => keyword === 'transport');
      const literal = transport ? code.slice(transport.valueStart, transport.end) : '"stdio"';
      const taken = RUN_SETTINGS.get(/^["']([\w-]+)["']$/.exec(literal)?.[1] ?? '');
      if (!taken) return [];
      const added = moved
        .filter(({ keyword = '' }) => taken.includes(keyword) && !args.some((one) => one.keyword === keyword))
        .map(({ start, end }) => `, ${code.slice(start, end)}`);
      edits.push(insert(args.at(-1)?.end ?? 0, added.join('')));
    }
    return edits;
  });

/** `Context` no longer takes the session's type. */
const dropSessionType: Rule = (mask) =>
  replacements(mask, /(?<=\bContext\[)ServerSession, */g, () => '').concat(
    /\bctx: *Context\b/.test(mask) ? replacements(mask, /(?<=\bctx\.)fastmcp\b/g, () => 'mcp_server') : [],
  );

/** Calls of the protocol's types, such as `ToolAnnotations(…)` and `types.Tool(…)`. */
function callsOfTypes(mask: string): Call[] {
  const imports = importsIn(mask).filter(({ module }) => ['mcp', 'mcp.types'].includes(module));
  const names = imports.flatMap((one) => one.names).filter((name) => /^[A-Z]/.test(name));
  const modules = [
    String.raw`mcp\.types`,
    ...(imports.some((one) => one.names.includes('types')) ? ['types'] : []),
    ...(/^[ \t]*import mcp\.types as (\w+)/m.exec(mask)?.slice(1) ?? []),
  ];
  const callees = [...names, ...modules.map((module) => String.raw`${module}\.[A-Z]\w*`)];
  return callsIn(mask, new RegExp(String.raw`(?<![\w.])(${callees.join('|')})\(`, 'g'));
}

const renameKeywords: Rule = (mask) =>
  callsOfTypes(mask)
    .flatMap(({ args }) => args)
    .flatMap(({ keyword = '', start, valueStart, end }): Edit[] => {
      // A URI is now a plain string.
      if (keyword === 'uri' && mask.startsWith('AnyUrl(', valueStart))
        return [insert(valueStart, 'str('), insert(end, ')')];
      const isField = /^[a-z]+([A-Z][a-z]+)+$/.test(keyword);
      return isField ? [{ start, end: start + keyword.length, text: snakeCase(keyword) }] : [];
    });

/** A name that the file also uses without a dot, or assigns to `self`, may be a field of its own. */
const renameFields: Rule = (mask) =>
  replacements(mask, MCP_FIELD, (name) =>
    new RegExp(String.raw`((?<![\w.])|\bself\.)${name}\b`).test(mask) ? name : snakeCase(name),
  );

const RULES = [
  moveFromFastmcp,
  renameModule,
  unwrapErrorData,
  renameClasses,
  shortenImport,
  nameInstructions,
  callDecorators,
  moveSettingsToRun,
  dropSessionType,
  renameKeywords,
  renameFields,
];

/** The code for `mcp` 2.x, or nothing if there is nothing to change. Strings and comments stay as they are. */
export function upgradePython(code: string): string | undefined {
  if (!isForOlderSdk(code)) return undefined;
  const upgraded = RULES.reduce((text, rule) => applyEdits(text, rule(maskOf(text), text)), code);
  return upgraded === code ? undefined : upgraded;
}
