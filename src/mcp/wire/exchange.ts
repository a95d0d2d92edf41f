import type { Header, RpcId } from '../protocol';

/** The HTTP exchange that carried a message. Credentials are already masked. */
export interface HttpRecord {
  method: string;
  url: string;
  requestHeaders: Header[];
  status?: number;
  responseHeaders?: Header[];
  isRelayed?: boolean;
  /** Set when no response came. `code` is the system's reason, which a browser keeps to itself. */
  networkError?: { code?: string };
}

export interface WireReply {
  /** Exactly as it arrived. */
  text: string;
  ms: number;
  errorCode?: number;
  /** Places it among the ids of the entries. */
  order: number;
}

export interface Exchange {
  id: number;
  at: number;
  from: 'client' | 'server';
  /** `http` carries no JSON-RPC (a stream, a sign-in step); `stray` is text that fits nowhere; `note` is our own remark. */
  kind: 'request' | 'notification' | 'http' | 'stray' | 'note';
  /** The JSON-RPC method, the HTTP method, or the title of a note. */
  method: string;
  /** The prompt, tool, resource or path concerned. */
  target?: string;
  rpcId?: RpcId;
  /** Exactly as it was sent. */
  text: string;
  http?: HttpRecord;
  reply?: WireReply;
  /** Why no reply will come. */
  ending?: string;
  /** The result of a tool that ran and failed. */
  isToolError?: boolean;
  /** We ended it ourselves, which is no failure. */
  isCancelled?: boolean;
}

export function headerOf(headers: Header[] | undefined, name: string): string | undefined {
  return headers?.find(([key]) => key === name)?.[1];
}
