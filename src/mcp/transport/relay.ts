// How a page reaches a remote server: directly where the browser allows it, else through the command's relay.
import { objectOf, parseJson, stringOf } from '@/lib/json';
import { type Fetch, isRepeatable } from '../protocol';

export const TOKEN_HEADER = 'Mcp-Lab-Token';
/** Marks a response as the relay's own failure, and not the server's answer. Its value is a system error code. */
export const RELAY_ERROR_HEADER = 'Mcp-Lab-Error';
export const STALE_TOKEN = 'STALE_TOKEN';
export const RELAY_GONE = 'RELAY_GONE';
export const PROCESS_ENDED = 'PROCESS_ENDED';
export const WORKER_FAILED = 'WORKER_FAILED';
export const NO_PROCESS = 'NO_PROCESS';

const relayedResponses = new WeakSet<Response>();
export const isRelayed = (response: Response): boolean => relayedResponses.has(response);

/** The shape in which Node's fetch reports a failure to connect. */
export const networkError = (code: string): TypeError => new TypeError('fetch failed', { cause: { code } });

export function networkCodeOf(error: unknown): string | undefined {
  const cause = error instanceof Error ? error.cause : undefined;
  if (typeof cause !== 'object' || cause === null) return undefined;
  if ('code' in cause && typeof cause.code === 'string') return cause.code;
  return cause instanceof Error ? cause.message : undefined;
}

/** Sends a request to an endpoint of the `mcp-lab` command that served this page. */
export async function fetchFromCommand(
  path: string,
  token: string,
  init: RequestInit = {},
): Promise<Response> {
  const headers = new Headers(init.headers);
  headers.set(TOKEN_HEADER, token);
  const response = await fetch(path, { ...init, headers }).catch((error: unknown) => {
    throw init.signal?.aborted ? error : networkError(RELAY_GONE);
  });
  const code = response.headers.get(RELAY_ERROR_HEADER);
  if (code) throw networkError(code);
  return response;
}

export function relayFetch(token: string): Fetch {
  return async (url, init) => {
    const response = await fetchFromCommand(`/relay?url=${encodeURIComponent(String(url))}`, token, init);
    relayedResponses.add(response);
    return response;
  };
}

function rpcMethodOf({ body }: RequestInit): string | undefined {
  return typeof body === 'string' ? stringOf(objectOf(parseJson(body)).method) : undefined;
}

export class RelayFallback {
  private readonly relayedOrigins = new Set<string>();

  constructor(
    private readonly direct: Fetch,
    private readonly relay?: Fetch,
  ) {}

  isRelayed(url: string | URL): boolean {
    return this.relayedOrigins.has(new URL(url).origin);
  }

  /** False when there is no relay, or it is in use for this address already. */
  switchToRelay(url: string | URL): boolean {
    if (!this.relay || this.isRelayed(url)) return false;
    this.relayedOrigins.add(new URL(url).origin);
    return true;
  }

  readonly fetch: Fetch = async (url, init = {}) => {
    const { relay } = this;
    if (!relay) return this.direct(url, init);
    // A browser sends a form before it checks CORS, which would spend a sign-in code and hide the answer.
    if (this.isRelayed(url) || init.body instanceof URLSearchParams) return relay(url, init);
    try {
      return await this.direct(url, init);
    } catch (error) {
      const method = rpcMethodOf(init);
      if (init.signal?.aborted) throw error;
      if (method !== undefined && !isRepeatable(method)) {
        // It may have run, so it is not sent again. If the browser was the obstacle, the next try gets past it.
        this.switchToRelay(url);
        throw error;
      }
      const response = await relay(url, init);
      this.switchToRelay(url);
      return response;
    }
  };
}
