// One HTTP request, with a record of what passed.
import { messageOf } from '@/core/util/format';
import type { Failure } from '../failure';
import type { Fetch, FetchInit, Header } from '../protocol';
import { type HttpRecord, headerOf, type Report, report, type Tap } from '../wire/exchange';
import { readBody, TooLargeError } from './body-reader';
import { isRelayed, networkCodeOf, ownFailureOf } from './relay';
import type { Delivery } from './transport';

export interface HttpClient {
  fetch: Fetch;
  /** For the MCP server alone, and never for an authorization server. */
  credentials?(): Header[];
  /** Headers to leave out. */
  omitted?: string[];
  tap: Tap;
}

export type Called =
  | { http: HttpRecord; response: Response; failure?: undefined }
  | { http?: undefined; response?: undefined; failure: Failure };

/** Never rejects. `onHttp` gets the record as the request leaves, and again when it has a response or has failed. */
export async function call(
  { fetch, credentials, omitted = [] }: HttpClient,
  url: string | URL,
  init: FetchInit,
  onHttp: (http: HttpRecord) => void,
): Promise<Called> {
  let headers: Headers;
  try {
    headers = new Headers(init.headers);
    for (const [name, value] of credentials?.() ?? []) headers.set(name, value);
    for (const name of omitted) headers.delete(name);
  } catch (error) {
    return { failure: { code: 'unsendable', reason: messageOf(error) } };
  }
  const request = { method: init.method ?? 'GET', url: String(url), requestHeaders: [...headers] };
  onHttp(request);
  try {
    const response = await fetch(url, { ...init, headers });
    const responseHeaders = [...response.headers];
    const http = { ...request, status: response.status, responseHeaders, isRelayed: isRelayed(response) };
    onHttp(http);
    return { http, response };
  } catch (error) {
    if (init.signal?.aborted) return { failure: { code: 'closed' } };
    const http = { ...request, networkError: { code: networkCodeOf(error) } };
    onHttp(http);
    return { failure: ownFailureOf(error) ?? { code: 'network', http } };
  }
}

export const isOk = ({ status = 0 }: HttpRecord): boolean => status >= 200 && status < 300;

export const isEventStream = (http: HttpRecord): boolean =>
  isOk(http) && /^text\/event-stream/i.test(headerOf(http.responseHeaders, 'content-type') ?? '');

export const breakOf = (error?: unknown): Failure => ({
  code: error instanceof TooLargeError ? 'too-large' : 'dropped',
});

export const wholeBody = (response: Response): Promise<Delivery> =>
  readBody(response).then(
    (body) => ({ body }),
    (error: unknown) => ({ failure: breakOf(error) }),
  );

/** A request that carries no JSON-RPC, and so is an exchange of its own. Any body but an event stream is read. */
export async function plainCall(
  client: HttpClient,
  url: string | URL,
  init: FetchInit,
): Promise<Called & { body?: string }> {
  const { method = 'GET', body: sent } = init;
  const text = typeof sent === 'string' || sent instanceof URLSearchParams ? sent.toString() : '';
  let exchange: Report | undefined;
  const called = await call(client, url, init, (http) => {
    if (exchange) return exchange.add({ http });
    const target = new URL(url).pathname;
    exchange = report(client.tap, { from: 'client', kind: 'http', method, target, text, http });
  });
  if (called.failure || (init.nature === 'standing' && isEventStream(called.http))) return called;
  const { body, failure } = await wholeBody(called.response);
  if (failure) return { failure };
  if (body?.text) exchange?.answer(body.text);
  return { ...called, body: body?.text };
}
