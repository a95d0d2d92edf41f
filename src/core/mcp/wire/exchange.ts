import type { Failure } from '../failure';
import type { Header, RpcId } from '../protocol';

/** The HTTP request that carried a message, and the head of its response. */
export interface HttpRecord {
  readonly method: string;
  readonly url: string;
  readonly requestHeaders: Header[];
  readonly status?: number;
  readonly responseHeaders?: Header[];
  readonly isRelayed?: boolean;
  /** Set when no response came. `code` is the system's error code, which browsers hide. */
  readonly networkError?: { code?: string };
}

interface Answer {
  /** Exactly as it arrived. */
  readonly text: string;
  readonly ms: number;
  readonly errorCode?: number;
  /** What is wrong with the way it came. */
  readonly warnings?: string[];
  /** From the same counter as the exchanges' ids, so that replies can be ordered among them. */
  readonly order: number;
}

/** What went wrong around a request, apart from its reply: a line of other text on stdout, or a session that had to be renewed. */
export type Incident = { type: 'printed'; line: string } | { type: 'session-lost' };

const MOST_INCIDENTS = 3;

/** A message and what has come of it so far. It never changes: a later state is a new value with the same id. */
export type Exchange = Readonly<{
  /** Rises with time, over all connections. */
  id: number;
  at: number;
  /** `app` and `host` are the two ends of an App's bridge, which the server never sees. */
  from: 'client' | 'server' | 'app' | 'host';
  /**
   * `http` carries no JSON-RPC (a stream, a sign-in step); `stray` is text that is no message; `note` comes
   * from MCP Lab.
   */
  kind: 'request' | 'notification' | 'http' | 'stray' | 'note';
  /** The JSON-RPC method, the HTTP method, or the title of a note. */
  method: string;
  /** The prompt, tool, resource or path concerned. */
  target?: string;
  rpcId?: RpcId;
  /** Why it was sent, where no user asked for it. */
  why?: string;
  /** In a recording, which run of the server it belongs to. */
  process?: string;
  /** For a server's request in a recording of HTTP: the ids of the exchanges that may have led to it. */
  causes?: number[];
  /** Exactly as it was sent. */
  text: string;
  http?: HttpRecord;
  reply?: Answer;
  incidents?: Incident[];
  /** Why no reply will come. */
  failure?: Failure;
  /** The result of a tool that ran and failed. */
  isToolError?: boolean;
  /** We ended it ourselves, which is no failure. */
  isCancelled?: boolean;
}>;

/** A listener that is called with each new state of each exchange. */
export type Tap = (exchange: Exchange) => void;

type Fields = Omit<Exchange, 'id' | 'at'> & { at?: number };

interface Answered {
  isToolError?: boolean;
  warnings?: string[];
  at?: number;
}

let nextInOrder = 1;

/** Sends each new state of one exchange to a `Tap`. */
export class Report {
  exchange: Exchange;

  constructor(
    private readonly tap: Tap,
    fields: Fields,
  ) {
    this.exchange = { at: Date.now(), ...fields, id: nextInOrder++ };
    tap(this.exchange);
  }

  add(change: Partial<Exchange>): void {
    this.exchange = { ...this.exchange, ...change };
    this.tap(this.exchange);
  }

  note(incident: Incident): void {
    const { incidents = [] } = this.exchange;
    if (incidents.length < MOST_INCIDENTS) this.add({ incidents: [...incidents, incident] });
  }

  answer(text: string, errorCode?: number, { isToolError, warnings, at = Date.now() }: Answered = {}): void {
    const reply = { text, errorCode, warnings, ms: at - this.exchange.at, order: nextInOrder++ };
    this.add({ reply, isToolError: isToolError || undefined });
  }
}

export const report = (tap: Tap, fields: Fields): Report => new Report(tap, fields);

export function headerOf(headers: Header[] | undefined, name: string): string | undefined {
  return headers?.find(([key]) => key === name)?.[1];
}
