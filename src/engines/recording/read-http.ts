// Turns the HTTP lines of one recorder into exchanges.
import {
  type Failure,
  headerOf,
  type HttpRecord,
  messagesIn,
  type Report,
  report,
  type Tap,
} from '@/core/mcp';
import type { HttpLine } from './format';
import { addMessage, type Unanswered } from './pairing';

type Line<Type> = Extract<HttpLine, { type: Type }>;

/** An HTTP request whose response has not ended. */
interface Open {
  http: HttpRecord;
  /** The messages that it carried, or else the request itself. */
  reports: Report[];
  unanswered: Unanswered;
  /** The response's body, unless that was a reply. */
  body?: string;
  /** Over HTTP+SSE, the session ends with this stream. */
  isSession?: boolean;
}

const SESSION = 'mcp-session-id';
const ACCEPTED = 202;

/** A question comes in the response to its call, or else on a stream that all calls of the session share. */
function causesOn(open?: Open): number[] {
  if (!open) return [];
  const carried = open.reports.filter(({ exchange }) => exchange.kind === 'request');
  return (carried.length > 0 ? carried : [...open.unanswered.client.values()]).map(
    ({ exchange }) => exchange.id,
  );
}

export class HttpReader {
  private readonly open = new Map<number, Open>();
  /** Hosts number their requests alike, so ids pair within a session. Its key is its id, or its address for messages. */
  private readonly sessions = new Map<string, Unanswered>();
  /** With no session, the host's answer to a question still comes in a request of its own. */
  private readonly questions = new Map<string, Report>();

  constructor(
    private readonly tap: Tap,
    private readonly process: string,
  ) {}

  add(line: HttpLine): void {
    if (line.type === 'request') return this.addRequest(line);
    const open = this.open.get(line.request);
    if (line.type === 'body' || line.type === 'event') this.addContent(line, open);
    else if (open && line.type === 'response') this.addResponse(line, open);
    else if (open && line.type === 'end') this.end(line, open);
  }

  /** The recorder has stopped. */
  close(at: number): void {
    for (const [request, open] of this.open) this.end({ request, at, closedBy: 'client' }, open);
  }

  private addRequest({ request, at, method, url, headers, text }: Line<'request'>): void {
    const http = { method, url, requestHeaders: headers };
    const id = headerOf(headers, SESSION);
    const unanswered = this.sessions.get(id ?? new URL(url).href) ?? {
      client: new Map(),
      server: id === undefined ? this.questions : new Map(),
    };
    if (id !== undefined) this.sessions.set(id, unanswered);
    const arrival = { from: 'client', at, process: this.process, http } as const;
    const messages = messagesIn(text);
    const reports = messages.flatMap((message) => {
      const added = addMessage(this.tap, message, arrival, unanswered);
      if (!added) return report(this.tap, { ...arrival, kind: 'stray', method: 'unexpected text', text });
      return message.method === undefined ? [] : added;
    });
    if (messages.length === 0)
      reports.push(
        report(this.tap, { ...arrival, kind: 'http', method, target: new URL(url).pathname, text }),
      );
    this.open.set(request, { http, reports, unanswered });
  }

  private addResponse({ status, headers }: Line<'response'>, open: Open): void {
    open.http = { ...open.http, status, responseHeaders: headers };
    for (const sent of open.reports) sent.add({ http: open.http });
  }

  /** `open` is missing in the end of a large file, which starts after the request. */
  private addContent(line: Line<'body' | 'event'>, open?: Open): void {
    const { at, text, event } = line;
    const arrival = { from: 'server', at, process: this.process } as const;
    if (event === 'endpoint' && open && URL.canParse(text, open.http.url)) {
      open.unanswered = { client: new Map(), server: new Map() };
      open.isSession = true;
      this.sessions.set(new URL(text, open.http.url).href, open.unanswered);
      report(this.tap, { ...arrival, kind: 'note', method: 'Address for messages', text });
      return;
    }
    const unanswered = open?.unanswered ?? { client: new Map(), server: this.questions };
    const added = messagesIn(text).map((message) => {
      if (message.kind !== 'request') return addMessage(this.tap, message, arrival, unanswered);
      // With no session, two open questions may have one id, and an answer then fits either.
      const earlierCauses = unanswered.server.get(String(message.id))?.exchange.causes ?? [];
      const causes = [...new Set([...earlierCauses, ...causesOn(open)])];
      return addMessage(this.tap, message, { ...arrival, causes }, unanswered);
    });
    if (text === '' || (added.length > 0 && added.every(Boolean))) return;
    if (open && line.type === 'body') open.body = text;
    else report(this.tap, { ...arrival, kind: 'stray', method: 'unexpected text', text });
  }

  private end(
    { request, at, closedBy, code }: Pick<Line<'end'>, 'request' | 'at' | 'closedBy' | 'code'>,
    open: Open,
  ): void {
    this.open.delete(request);
    const { body, reports, unanswered, isSession } = open;
    const { status } = open.http;
    const http =
      status === undefined && closedBy === 'server' ? { ...open.http, networkError: { code } } : open.http;
    const isRefused = status !== undefined && status >= 300;
    const failure: Failure = http.networkError
      ? { code: 'network', http }
      : isRefused || body !== undefined
        ? { code: 'http', http, body }
        : { code: 'dropped' };
    const ending = closedBy === 'client' && !isRefused ? { isCancelled: true } : { failure };
    for (const sent of reports) {
      const { kind, reply, isCancelled } = sent.exchange;
      if (reply || isCancelled) continue;
      if (kind === 'http' && body !== undefined) sent.answer(body, undefined, { at });
      const lacksReply = kind === 'request' && status !== ACCEPTED;
      if (lacksReply || status === undefined || (isRefused && kind !== 'http')) sent.add({ http, ...ending });
    }
    if (isSession)
      for (const waiting of unanswered.client.values()) if (!waiting.exchange.failure) waiting.add(ending);
  }
}
