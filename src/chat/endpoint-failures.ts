// Failures of a model's endpoint, in words.
import { clip, formatBytes } from '@/lib/format';
import { objectOf, parseJson, stringOf } from '@/lib/json';
import { LIMITS } from '@/lib/limits';
import { isLocalNetwork, isLoopback } from '@/mcp/address';
import type { Explanation } from '@/explain/explanation';
import type { Endpoint } from './endpoint-address';

const LOOK_MS = 4000;
const CHECK_BASE_URL = 'Check the base URL in the model settings. It usually ends in /v1.';

export const CUT: Explanation = {
  cause: 'The stream ended before the model had finished.',
  next: 'Check that the endpoint is still running, then try again.',
};
export const TOO_LARGE: Explanation = {
  cause: `The model’s answer passed ${formatBytes(LIMITS.replyBytes)}, which is the limit for one reply.`,
  next: 'The model may be repeating itself. Try again, or use another.',
};
export const REDIRECTED: Explanation = {
  cause: 'The endpoint redirects to another address.',
  next: 'The key and the conversation go only to the base URL that you entered. Enter the final address in the model settings.',
};

export function notTheApi(evidence: string): Explanation {
  return { cause: 'The answer is not that of an OpenAI-compatible API.', evidence, next: CHECK_BASE_URL };
}

export function errorInStream(evidence: string): Explanation {
  return {
    cause: 'The endpoint reported an error part-way through its answer.',
    evidence,
    next: 'Try again. If it comes back, the endpoint’s own log may say more.',
  };
}

export function refusal({ status, headers }: Response, body: string, { key }: Endpoint): Explanation {
  const { error } = objectOf(parseJson(body));
  const { message, code } = objectOf(error);
  const evidence = `HTTP ${status} ${stringOf(message) ?? stringOf(error) ?? body}`.trim();
  const failure = (cause: string, next: string): Explanation => ({ cause, evidence, next });
  if (status === 401) {
    return key
      ? failure('The endpoint refused the key.', 'Enter a valid key in the model settings.')
      : failure('The endpoint wants a key.', 'Enter one in the model settings.');
  }
  if (status === 403)
    return failure(
      'The endpoint does not allow this request.',
      'Check that the key may use this model, and that the endpoint accepts this page’s origin.',
    );
  if (status === 404 || status === 405) {
    return code === 'model_not_found' || /\bmodel\b/i.test(evidence)
      ? failure('The endpoint has no such model.', 'Press “List models” in the model settings, and pick one.')
      : failure('A server is there, but it has no model API at this path.', CHECK_BASE_URL);
  }
  if (code === 'insufficient_quota' || status === 402)
    return failure(
      'The account behind the key has no credit left.',
      'Waiting will not help: add credit, or use another endpoint.',
    );
  if (status === 429) {
    const seconds = Number(headers.get('retry-after'));
    return failure(
      'The endpoint’s rate limit was reached.',
      `Wait ${seconds > 0 ? `${seconds} s` : 'a moment'}, then try again.`,
    );
  }
  if (status >= 500) return failure('The endpoint failed.', 'Try again. Its own log may say more.');
  if (code === 'context_length_exceeded' || status === 413 || /context (size|length|window)/i.test(evidence))
    return failure(
      'The request is too long for this model.',
      'Remove the largest entries. “What the model sees” gives the size of each.',
    );
  return failure(
    'The endpoint refused the request.',
    'If this model takes no tools, switch “Offer tools” off. If it takes no images, audio or files, remove the entry that holds them.',
  );
}

/** A browser reports CORS and a closed port alike. A bare request that needs no CORS, and has no key, tells them apart. */
export async function blocked({ baseUrl }: Endpoint, page: URL | undefined): Promise<Explanation> {
  const { host, hostname, protocol } = new URL(baseUrl);
  const isThere = await fetch(`${baseUrl}/models`, {
    mode: 'no-cors',
    credentials: 'omit',
    cache: 'no-store',
    signal: AbortSignal.timeout(LOOK_MS),
  }).then(
    () => true,
    () => false,
  );
  if (isThere && page) {
    return {
      cause: 'The endpoint is running, but CORS keeps this page from reading its answer.',
      evidence: `${host} answers a request that needs no CORS. The real one was blocked, or dropped before any answer.`,
      next: 'Allow this page’s origin in the endpoint’s settings. Some endpoints leave these headers off a refusal, so check the key too.',
      snippets: [
        { label: 'For Ollama, set this before it starts', text: `OLLAMA_ORIGINS=${page.origin}` },
        {
          label: 'Headers for any other endpoint to send',
          text: `Access-Control-Allow-Origin: ${page.origin}\nAccess-Control-Allow-Headers: Authorization, Content-Type`,
        },
      ],
    };
  }
  if (page?.protocol === 'https:' && protocol === 'http:' && !isLoopback(hostname)) {
    return {
      cause: 'The browser blocks an HTTPS page from using a plain HTTP endpoint.',
      next: 'Use the endpoint’s https address, or run MCP Lab on your own machine.',
    };
  }
  const isFenced = page && isLocalNetwork(hostname) && !isLocalNetwork(page.hostname);
  return {
    cause: `Nothing answers at ${clip(host, 80)}.`,
    next: `Start the endpoint, and check the base URL and its port.${isFenced ? ' Then allow “local network access” for this site in the browser’s site settings.' : ''}`,
  };
}
