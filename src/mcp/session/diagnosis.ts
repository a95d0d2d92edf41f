// Turns the failed attempts to connect into one cause, its evidence and the next step.
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/client';
import { shellWord } from '@/lib/format';
import { type JsonObject, objectOf, parseJson, stringsOf } from '@/lib/json';
import { isLocalNetwork, isLoopback, publicAddress, webUrl } from '../address';
import { TooLargeError } from '../transport/body-reader';
import { bodyEvidence, brokenStream, failureOf, hidesChallenge, isWebPage, silence } from '../failures';
import { type Attempt, refusedVersion, statusOf, timedOut } from './negotiation';
import { type Dialect, MODERN_VERSION } from '../protocol';
import type { Failure } from '../rpc/reply';
import { PROCESS_ENDED } from '../transport/relay';
import { headerOf, type Exchange } from '../wire/exchange';

export interface Situation {
  url: string;
  pinned?: Dialect;
  timeoutMs: number;
  /** Names of the user's own headers. */
  headerNames: string[];
  /** The page's address, when a browser's rules apply. */
  page?: URL;
}

const LOOK_MS = 4000;
const MCP_HEADERS = [
  'Content-Type',
  'Authorization',
  'Mcp-Protocol-Version',
  'Mcp-Method',
  'Mcp-Name',
  'Mcp-Session-Id',
  'Last-Event-ID',
];
const EXPOSE = 'Access-Control-Expose-Headers: Mcp-Session-Id, WWW-Authenticate';

function commandSnippet(url: string): { label: string; text: string } {
  return {
    label: 'Or install MCP Lab’s command, which is free of browser rules, and run',
    text: `mcp-lab ${shellWord(publicAddress(url))}`,
  };
}

function corsSnippets({ url, headerNames }: Situation, page: URL): Failure['snippets'] {
  const headers = [
    `Access-Control-Allow-Origin: ${page.origin}`,
    'Access-Control-Allow-Methods: GET, POST, DELETE',
    `Access-Control-Allow-Headers: ${[...MCP_HEADERS, ...headerNames.filter((name) => name !== 'authorization')].join(', ')}`,
    EXPOSE,
  ];
  return [{ label: 'Headers for the server to send', text: headers.join('\n') }, commandSnippet(url)];
}

/** A bare GET needs no preflight, and under `no-cors` it needs no CORS headers either. */
async function answersGet(url: string, mode: RequestMode): Promise<boolean> {
  try {
    const response = await fetch(url, {
      mode,
      credentials: 'omit',
      cache: 'no-store',
      signal: AbortSignal.timeout(LOOK_MS),
    });
    await response.body?.cancel();
    return true;
  } catch {
    return false;
  }
}

function unreachable(situation: Situation, page: URL, server: URL): Failure {
  const evidence = `Not even a plain request to ${server.host} got an answer that the browser let through.`;
  const snippets = [commandSnippet(situation.url)];
  if (isLocalNetwork(server.hostname) && !isLocalNetwork(page.hostname)) {
    return {
      cause: `Either nothing is listening at ${server.host}, or the browser keeps this page out of your local network.`,
      evidence,
      next: 'Check that the server is running. Then allow “local network access” for this site in the browser’s site settings.',
      snippets,
    };
  }
  const causes = [
    !isLoopback(server.hostname) && 'the name is misspelt or you are offline',
    server.protocol === 'https:' && 'it has no certificate that the browser trusts',
    'the server shuts out other origins altogether',
  ].filter((cause) => cause !== false);
  return {
    cause: `Nothing is listening at ${server.host}, or ${causes.join(', or ')}.`,
    evidence,
    next: 'Start the server, and check the address and its port. If it is running, look for a Cross-Origin-Resource-Policy header, which helmet adds.',
    snippets,
  };
}

/** A browser reports every blocked request alike, so this looks again in ways that tell the causes apart. */
async function blockedInBrowser(situation: Situation, page: URL, server: URL): Promise<Failure> {
  if (await answersGet(situation.url, 'cors')) {
    return {
      cause: 'The server refused the browser’s CORS preflight.',
      evidence:
        'A plain GET was let through, but a POST with MCP’s headers was not. The browser asks for those first, with OPTIONS.',
      next: 'Have the server answer OPTIONS with status 204 and these headers, before it checks credentials.',
      snippets: corsSnippets(situation, page),
    };
  }
  if (await answersGet(situation.url, 'no-cors')) {
    return {
      cause: 'The server is running, but CORS keeps this page from reading its answers.',
      evidence: `${server.host} answered, with no Access-Control-Allow-Origin header that allows ${page.origin}.`,
      next: 'Check that this is its MCP endpoint, since any web page would look the same from here. Then add these headers to every response, including the answer to OPTIONS.',
      snippets: corsSnippets(situation, page),
    };
  }
  if (page.protocol === 'https:' && server.protocol === 'http:' && !isLoopback(server.hostname)) {
    return {
      cause: 'The browser blocks an HTTPS page from using a plain HTTP server.',
      evidence: `This page is at ${page.origin}, and the server is at ${server.origin}.`,
      next: 'Use the server’s https address, if it has one.',
      offers: [situation.url.replace(/^http:/, 'https:')],
      snippets: [commandSnippet(situation.url)],
    };
  }
  return unreachable(situation, page, server);
}

/** The server gave a session in its answer to `initialize`, and the browser hid the header. */
export function hidesSession({ wasInitialized, entry }: Attempt): boolean {
  const http = entry?.http;
  return (
    wasInitialized &&
    http?.status === 400 &&
    !http.isRelayed &&
    !headerOf(http.requestHeaders, 'mcp-session-id')
  );
}

/** A browser can hide a session or a challenge, and a server can refuse every request that names a page as its origin. */
export function mayBlameBrowser(attempt: Attempt): boolean {
  return hidesSession(attempt) || statusOf(attempt) === 403 || hidesChallenge(attempt.entry);
}

function replyOf(entry: Exchange | undefined): JsonObject {
  return objectOf(parseJson(entry?.reply?.text ?? ''));
}

/** The versions that the server named, in a refusal or in a handshake that we could not accept. */
function versionsOffered({ entry }: Attempt): string[] {
  const { result, error } = replyOf(entry);
  const { supportedVersions, protocolVersion = null } = objectOf(result);
  return stringsOf(supportedVersions ?? objectOf(objectOf(error).data).supported ?? [protocolVersion]);
}

function otherPaths(server: URL): string[] {
  const base = server.pathname.replace(/\/(mcp|sse)?\/?$/, '');
  const paths = new Set([`${base}/mcp`, `${base}/sse`, '/mcp', '/sse']);
  paths.delete(server.pathname.replace(/\/$/, ''));
  return Array.from(paths, (path) => server.origin + path + server.search);
}

export function isWrongPath(attempts: Attempt[]): boolean {
  return attempts.every(
    (attempt) => [404, 405].includes(statusOf(attempt)) && attempt.entry?.reply?.errorCode === undefined,
  );
}

export async function diagnose(attempts: Attempt[], situation: Situation): Promise<Failure> {
  const { page, pinned } = situation;
  const server = webUrl(situation.url);
  const find = (test: (attempt: Attempt) => unknown): Attempt | undefined => attempts.find(test);
  const answered = attempts.filter((attempt) => statusOf(attempt) > 0 && !timedOut(attempt));

  const tooLarge = find(({ error }) => error instanceof TooLargeError);
  if (tooLarge) return brokenStream(tooLarge.error);
  const ended = find(({ entry }) => entry?.http?.networkError?.code === PROCESS_ENDED);
  if (ended) return failureOf(ended.entry);
  const refusal = find((attempt) => [401, 403, 429].includes(statusOf(attempt)));
  if (refusal) return failureOf(refusal.entry);
  const hidden = find(hidesSession)?.entry;
  if (hidden && page) {
    return {
      cause: 'The server’s session header is hidden from this page.',
      evidence: `The handshake succeeded with no Mcp-Session-Id that the page could read. Then ${bodyEvidence(hidden)}`,
      next: 'Have the server expose Mcp-Session-Id to browsers.',
      snippets: [{ label: 'Header for the server to send', text: EXPOSE }, commandSnippet(situation.url)],
    };
  }

  const offered = [...new Set(attempts.flatMap(versionsOffered))];
  const blocked = find(({ entry }) => entry?.http?.networkError);
  // The GET that tries HTTP+SSE needs no preflight, so an answer to it says nothing about the POSTs.
  const isBlocked =
    blocked &&
    (answered.every(({ dialect }) => dialect === 'sse') ||
      offered.includes(MODERN_VERSION) ||
      blocked.wasInitialized);
  if (isBlocked) {
    const isUnexplained = page && server && !blocked.entry?.http?.networkError?.code;
    return isUnexplained ? blockedInBrowser(situation, page, server) : failureOf(blocked.entry);
  }

  const first = answered.find(({ dialect }) => dialect === 'legacy') ?? answered[0];
  if (!first?.entry || (attempts.some(timedOut) && first.dialect === 'modern')) {
    return attempts.some(timedOut)
      ? silence(situation.timeoutMs)
      : failureOf(attempts[0]?.entry, attempts[0]?.error);
  }
  const evidence = bodyEvidence(first.entry);
  const ours = [MODERN_VERSION, ...SUPPORTED_PROTOCOL_VERSIONS];
  if (statusOf(first) >= 500 || (first.wasInitialized && statusOf(first) >= 400))
    return failureOf(first.entry);
  if (pinned && !isWebPage(first.entry)) {
    return {
      cause: 'The server does not speak the protocol that the settings pin.',
      evidence,
      next: 'Set Protocol to “Detect” in the server settings.',
    };
  }
  if (offered.length > 0 || attempts.some(refusedVersion)) {
    return {
      cause: 'The server and MCP Lab have no protocol version in common.',
      evidence: `The server offers ${offered.join(', ') || 'none that it names'}. MCP Lab speaks ${[...new Set(ours)].join(', ')}.`,
      next: 'Update the SDK of the server, or MCP Lab, whichever is older.',
    };
  }
  if (
    statusOf(first) === 200 &&
    !first.entry.reply &&
    /event-stream/.test(headerOf(first.entry.http?.responseHeaders, 'content-type') ?? '')
  )
    return brokenStream();
  const offers = server && otherPaths(server);
  const servedPage = answered.find(
    (attempt) => statusOf(attempt) === 200 && attempt.entry && isWebPage(attempt.entry),
  );
  if (servedPage || (statusOf(first) < 300 && first.entry.reply?.errorCode === undefined))
    return { ...failureOf((servedPage ?? first).entry), offers };
  if (isWrongPath(answered)) {
    return {
      cause: 'A server is there, but it has no MCP endpoint at this path.',
      evidence,
      next: 'Most servers use /mcp, and older ones /sse.',
      offers,
    };
  }
  return {
    cause: 'The server refused the handshake.',
    evidence,
    next: 'Its answer above may say why. The Wire shows each attempt.',
  };
}
