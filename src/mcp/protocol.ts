import { version } from '../../package.json';

export const MODERN_VERSION = '2026-07-28';
export const CLIENT_INFO = { name: 'mcp-lab', title: 'MCP Lab', version };

/** The one seam: a remote server, the relay, a worker and the sandbox are each a function of this type. */
export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** 2026-07-28 is `modern`; `legacy` is a 2025 revision over Streamable HTTP; `sse` is the older HTTP+SSE. */
export const DIALECTS = ['modern', 'legacy', 'sse'] as const;
export type Dialect = (typeof DIALECTS)[number];

export type Header = [name: string, value: string];
export type RpcId = string | number;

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

/** Sending one of these twice changes nothing on the server. */
export function isRepeatable(method: string): boolean {
  return /^(initialize|ping|server\/discover|prompts\/|resources\/|completion\/|logging\/|subscriptions\/|notifications\/)|\/list$/.test(
    method,
  );
}
