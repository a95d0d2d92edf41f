import { objectOf, parseJson } from '@/lib/json';
import { keysInAddress, PARAMETER } from '@/lib/secrets/secret-names';
import { MASK, maskKnown, SIGN_IN_FIELD, withoutScheme } from '@/lib/secrets/secrets';
import type { Header } from '../protocol';
import { type Exchange, headerOf, type HttpRecord } from './exchange';

/** What the user gave for a server. */
export interface GivenSecrets {
  url?: string;
  /** Each is a secret, unless `plainHeaders` names it. */
  headers?: Header[];
  plainHeaders?: string[];
  /** Masked inputs that are part of the address or of a header, each as its name and value. */
  inputs?: [name: string, value: string][];
}

/** HTTP defines these to carry credentials. */
const CREDENTIAL_HEADERS = ['authorization', 'set-cookie'];
/** In the path of an address for messages, anything shorter is a word such as `messages`. */
const SHORTEST_ID_IN_PATH = 16;

const isSignInStep = ({ kind }: Exchange): boolean => kind === 'http' || kind === 'note';

/** In JSON, `code` names an error. */
function fieldsOf(text: string): [name: string, value: unknown][] {
  return text.trimStart().startsWith('{')
    ? Object.entries(objectOf(parseJson(text))).filter(([name]) => name !== 'code')
    : [...text.matchAll(PARAMETER)].flatMap(([pair]) => [...new URLSearchParams(pair)]);
}

/** The known secrets of one connection: those that the user gave, and those that sign-in and the server issued. */
export class WireSecrets {
  readonly known = new Map<string, string>();
  /** They show on screen, where they explain the protocol, and a curl command needs them. An export masks them. */
  readonly sessionIds = new Map<string, string>();
  private readonly secretHeaders: Set<string>;

  constructor(private readonly given: GivenSecrets) {
    const { url = '', headers = [], plainHeaders = [], inputs = [] } = given;
    this.secretHeaders = new Set(CREDENTIAL_HEADERS);
    for (const name of plainHeaders) this.secretHeaders.delete(name.toLowerCase());
    for (const [name] of headers)
      if (!plainHeaders.includes(name)) this.secretHeaders.add(name.toLowerCase());
    for (const [name, value] of [...keysInAddress(url), ...inputs]) this.known.set(value, name);
    this.learnHeaders(headers);
  }

  /** What to call the value of this header, if it is a secret. */
  nameOf(header: string): string | undefined {
    const name = header.toLowerCase();
    if (!this.secretHeaders.has(name)) return undefined;
    return name === 'authorization' ? 'token' : `${name} header`;
  }

  learn(exchange: Exchange): void {
    const { text, reply, http } = exchange;
    if (http) {
      this.learnHeaders([...http.requestHeaders, ...(http.responseHeaders ?? [])]);
      const sessionId = headerOf(http.responseHeaders, 'mcp-session-id');
      if (sessionId) this.sessionIds.set(sessionId, 'session id');
    }
    if (isSignInStep(exchange)) {
      for (const [name, value] of [...fieldsOf(text), ...fieldsOf(reply?.text ?? '')])
        if (SIGN_IN_FIELD.test(name) && typeof value === 'string') this.known.set(value, name);
    } else if (http) this.learnMessageAddress(http.url);
  }

  /** For the screen. The bodies of MCP messages stay exact. */
  masked(exchange: Exchange): Exchange {
    const { text, target, reply, http } = exchange;
    const shown = http ? { ...exchange, http: this.maskedHttp(http) } : exchange;
    if (!isSignInStep(exchange)) return shown;
    return {
      ...shown,
      target: target && maskKnown(target, this.known),
      text: maskKnown(text, this.known),
      reply: reply && { ...reply, text: maskKnown(reply.text, this.known) },
    };
  }

  private learnHeaders(headers: Header[]): void {
    for (const [header, value] of headers) {
      const name = this.nameOf(header);
      if (name) this.known.set(withoutScheme(value), name);
    }
  }

  /** Over HTTP+SSE the server names an address for messages. What that adds to its own address names the session. */
  private learnMessageAddress(address: string): void {
    const { url = address } = this.given;
    if (address === url) return;
    const { pathname, searchParams } = new URL(address);
    const segments = pathname.split('/').filter(({ length }) => length >= SHORTEST_ID_IN_PATH);
    for (const part of [...segments, ...searchParams.values()])
      if (!url.includes(part)) this.sessionIds.set(part, 'session id');
  }

  private maskedHttp(http: HttpRecord): HttpRecord {
    const maskedHeader = ([name, value]: Header): Header => [
      name,
      this.nameOf(name)
        ? value.slice(0, value.length - withoutScheme(value).length) + MASK
        : maskKnown(value, this.known),
    ];
    return {
      ...http,
      url: maskKnown(http.url, this.known),
      requestHeaders: http.requestHeaders.map(maskedHeader),
      responseHeaders: http.responseHeaders?.map(maskedHeader),
    };
  }
}
