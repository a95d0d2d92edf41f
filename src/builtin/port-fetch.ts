// A fetch function across a MessagePort. Bodies stream back in chunks, and an abort reaches the handler.
import type { Fetch, Header } from '@/mcp/protocol';

interface PortRequest {
  url: string;
  method: string;
  headers: Header[];
  body?: string;
}

type PortEvent =
  | { type: 'head'; status: number; headers: Header[] }
  | { type: 'chunk'; bytes: Uint8Array }
  | { type: 'end' }
  | { type: 'error' };

interface Target {
  postMessage(message: unknown, transfer: Transferable[]): void;
}

/** `broken` aborts when the other side has died, and will answer nothing. */
export function portFetch(target: Target, broken: AbortSignal): Fetch {
  return (url, { method = 'GET', headers, body, signal } = {}) =>
    new Promise((resolve, reject) => {
      const { port1: port, port2 } = new MessageChannel();
      const over = new AbortController();
      let output: ReadableStreamDefaultController<Uint8Array> | undefined;
      const hangUp = (): void => {
        over.abort();
        port.postMessage('abort');
        port.close();
      };
      const fail = (reason: unknown): void => {
        hangUp();
        output?.error(reason);
        reject(reason);
      };
      for (const ending of [signal, broken]) {
        if (ending?.aborted) return fail(ending.reason);
        ending?.addEventListener('abort', () => fail(ending.reason), { signal: over.signal });
      }
      port.onmessage = ({ data: event }: MessageEvent<PortEvent>) => {
        if (event.type === 'head') {
          const stream = new ReadableStream<Uint8Array>({
            start: (controller) => void (output = controller),
            cancel: hangUp,
          });
          resolve(new Response(event.status === 204 ? null : stream, event));
        } else if (event.type === 'chunk') output?.enqueue(event.bytes);
        else if (event.type === 'error') fail(new TypeError('The server failed.'));
        else {
          output?.close();
          hangUp();
        }
      };
      const request: PortRequest = {
        url: String(url),
        method,
        headers: [...new Headers(headers)],
        body: typeof body === 'string' ? body : undefined,
      };
      target.postMessage(request, [port2]);
    });
}

/** The other side of `portFetch`: answers one message event. */
export async function answerPortRequest(
  { data: { url, ...init }, ports: [port] }: MessageEvent<PortRequest>,
  handle: (request: Request) => Promise<Response>,
): Promise<void> {
  if (!port) return;
  const post = (event: PortEvent): void => port.postMessage(event);
  const gone = new AbortController();
  port.onmessage = () => {
    gone.abort();
    port.close();
  };
  try {
    const { status, headers, body } = await handle(new Request(url, { ...init, signal: gone.signal }));
    post({ type: 'head', status, headers: [...headers] });
    await body?.pipeTo(new WritableStream({ write: (bytes) => post({ type: 'chunk', bytes }) }), {
      signal: gone.signal,
    });
    post({ type: 'end' });
  } catch {
    post({ type: 'error' });
  }
}
