import { proxy } from 'hono/proxy';
import { webUrl } from '@/mcp/address';
import { networkCodeOf, RELAY_ERROR_HEADER, TOKEN_HEADER } from '@/mcp/transport/relay';
import { followRedirects } from './follow-redirects';

/** They describe the page or this hop, and are no business of the server's. */
const WITHHELD = new RegExp(
  `^(${TOKEN_HEADER}|cookie|origin|referer|host|content-length|expect|sec-.*)$`,
  'i',
);
/** They would act on the command's own origin. */
const NOT_PASSED_BACK = new RegExp(
  `^(${RELAY_ERROR_HEADER}|set-cookie|clear-site-data|alt-svc|strict-transport-security|location|refresh|access-control-.*)$`,
  'i',
);

/** Passes a body on, and calls `onBreak` in place of failing, which would print a stack trace. */
function quietly(body: ReadableStream<Uint8Array>, onBreak: () => void): ReadableStream<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  body.pipeTo(writable, { preventAbort: true }).catch(onBreak);
  return readable;
}

/** `hangUp` drops the page's connection, as the server dropped ours. */
export async function relay(request: Request, hangUp: () => void): Promise<Response> {
  const url = webUrl(new URL(request.url).searchParams.get('url') ?? '');
  if (!url) return new Response('The url parameter must be an http or https address.', { status: 400 });
  const headers = [...request.headers].filter(([name]) => !WITHHELD.test(name));
  // Read whole, so that it can be sent again after a redirect.
  const body = request.body ? await request.arrayBuffer() : undefined;
  // `raw` is where the proxy looks for hop-by-hop headers to remove.
  const send = followRedirects((address, { headers: given, ...init } = {}) =>
    proxy(address, { ...init, raw: new Request(address, { headers: given }) }),
  );
  try {
    const response = await send(url, { method: request.method, headers, body, signal: request.signal });
    const passed = new Headers([...response.headers].filter(([name]) => !NOT_PASSED_BACK.test(name)));
    passed.set('cache-control', 'no-store');
    return new Response(response.body && quietly(response.body, hangUp), {
      status: response.status,
      headers: passed,
    });
  } catch (error) {
    const code = (networkCodeOf(error) ?? 'FAILED').replace(/[^\w ]/g, '');
    return new Response(`The relay could not reach ${url.host}: ${code}`, {
      status: 502,
      headers: { [RELAY_ERROR_HEADER]: code },
    });
  }
}
