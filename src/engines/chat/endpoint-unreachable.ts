// Why a request did not reach a model's endpoint.
import { clip } from '@/core/util/format';
import { answersGet, isLocalNetwork, isLoopback, networkCodeOf, ownFailureOf } from '@/core/mcp';
import type { Explanation } from '@/core/explain/explanation';
import { wordsForNetwork } from '@/core/explain/http-failures';
import type { Endpoint } from './endpoint-address';

/** For a request that Node made, whose failures have a code. */
export function unreachable(error: unknown, endpoint: Endpoint): Explanation {
  if (ownFailureOf(error) && endpoint.setIn === 'class')
    return {
      cause: 'The class’s server, which gives this page its model, does not answer.',
      next: 'Check your network, then try again. If that does not help, tell your teacher.',
    };
  if (ownFailureOf(error))
    return {
      cause: 'The mcp-lab command that gave this page its model has stopped.',
      next: 'Start it again, and open the address that it prints.',
    };
  const { cause, next } = wordsForNetwork(networkCodeOf(error) ?? 'FAILED', new URL(endpoint.baseUrl).host);
  return { cause: `The model’s endpoint could not be reached. ${cause}`, next };
}

/** A browser reports CORS and a closed port alike. A bare request that needs no CORS, and has no key, tells them apart. */
export async function blocked({ baseUrl }: Endpoint, page: URL | undefined): Promise<Explanation> {
  const { host, hostname, protocol } = new URL(baseUrl);
  const isThere = await answersGet(`${baseUrl}/models`, 'no-cors');
  if (isThere && page) {
    return {
      cause: 'The endpoint is running, but CORS blocks this page from reading its answer.',
      evidence: `${host} answers a request that needs no CORS. The real one was blocked, or dropped before any answer.`,
      next: 'Allow this page’s origin in the endpoint’s settings. Some endpoints leave these headers off a refusal, so check the key too. With mcp-lab --model URL --model-name NAME, no CORS is needed.',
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
  const needsLocalAccess = page && isLocalNetwork(hostname) && !isLocalNetwork(page.hostname);
  return {
    cause: `Nothing answers at ${clip(host, 80)}.`,
    next: `Start the endpoint, and check the base URL and its port.${needsLocalAccess ? ' Then allow “local network access” for this site in the browser’s site settings.' : ''}`,
  };
}
