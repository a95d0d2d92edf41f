import { version } from '../../../package.json';

export const MODERN_VERSION = '2026-07-28';
/** Those that open with `initialize`, newest first. */
export const LEGACY_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];
export const CLIENT_INFO = { name: 'mcp-lab', title: 'MCP Lab', version };

export interface FetchInit extends RequestInit {
  /** `once` must not be sent twice. `standing` opens a stream that stays open. Any other request is brief, and safe to repeat. */
  nature?: 'once' | 'standing';
}

/** A remote server, the relay and the built-in server's worker are each a function of this type. */
export type Fetch = (url: string | URL, init?: FetchInit) => Promise<Response>;

/** 2026-07-28 is `modern`; `legacy` opens with `initialize`; `sse` does so over the older HTTP+SSE. */
export const DIALECTS = ['modern', 'legacy', 'sse'] as const;
export type Dialect = (typeof DIALECTS)[number];

export type Header = [name: string, value: string];
export type RpcId = string | number;

/** The name of a `_meta` key that the specification reserves. */
export const metaKey = (name: string): string => `io.modelcontextprotocol/${name}`;

export const LISTEN = 'subscriptions/listen';

export const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'];

export const ERROR_CODES = {
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  headerMismatch: -32020,
  unsupportedVersion: -32022,
  urlElicitationRequired: -32042,
};

export function isRpcId(value: unknown): value is RpcId {
  return typeof value === 'string' || typeof value === 'number';
}

export const isHandshake = (method: string | undefined): boolean =>
  method === 'initialize' || method === 'server/discover';

/** Whether a server may ask the user a question while it handles this request. */
export const mayAsk = (method: string): boolean =>
  method === 'tools/call' || method === 'prompts/get' || method === 'resources/read';

/** Sending one of these twice changes nothing on the server. */
export function isRepeatable(method: string): boolean {
  return /^(initialize|ping|server\/discover|prompts\/|resources\/|completion\/|logging\/|subscriptions\/|notifications\/|(tasks|skills)\/get)|\/list$/.test(
    method,
  );
}
