// Turns the failed attempts to connect into one failure.
import { isLocalNetwork, isLoopback } from '../address';
import type { Failure, Obstacle } from '../failure';
import { ERROR_CODES } from '../protocol';
import { headerOf } from '../wire/exchange';
import { ERAS } from './eras';
import { type Attempt, errorCodeOf, failureOf, refusedVersion, statusOf } from './handshake';
import { hidesSession, isSessionLost, isWebPage, isWrongPath, TRANSPORT_CODES } from './signs';

export interface Situation {
  /** Missing for a server that is not reached over HTTP. */
  url?: string;
  /** The page's address, when a browser's rules apply. */
  page?: URL;
  /** Names of the user's own headers. */
  headerNames?: string[];
  isPinned: boolean;
}

const LOOK_MS = 4000;

/** A bare GET needs no preflight, and under `no-cors` it needs no CORS headers either. */
export async function answersGet(url: string, mode: RequestMode): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(LOOK_MS);
    const response = await fetch(url, { mode, credentials: 'omit', cache: 'no-store', signal });
    await response.body?.cancel();
    return true;
  } catch {
    return false;
  }
}

/** A browser reports every blocked request alike, so this looks again in ways that tell the causes apart. */
async function findObstacle(url: string, page: URL): Promise<Obstacle> {
  if (await answersGet(url, 'cors')) return 'preflight';
  if (await answersGet(url, 'no-cors')) return 'cors';
  const { protocol, hostname } = new URL(url);
  if (page.protocol === 'https:' && protocol === 'http:' && !isLoopback(hostname)) return 'mixed-content';
  return isLocalNetwork(hostname) && !isLocalNetwork(page.hostname) ? 'local-network' : 'unreachable';
}

function otherPaths(url: string | undefined): string[] {
  if (url === undefined) return [];
  const { origin, pathname, search } = new URL(url);
  const base = pathname.replace(/\/(mcp|sse)?\/?$/, '');
  const paths = new Set([`${base}/mcp`, `${base}/sse`, '/mcp', '/sse']);
  paths.delete(pathname.replace(/\/$/, ''));
  return Array.from(paths, (path) => origin + path + search);
}

/** The answer of a server that does not speak this dialect, which says nothing about its health. */
function isDialectRefused(attempt: Attempt): boolean {
  const [status, code] = [statusOf(attempt), errorCodeOf(attempt)];
  const { dialect, reached, reply } = attempt;
  if (refusedVersion(attempt) || attempt.offered.length > 0) return true;
  if (reached !== 'nothing' || status >= 500) return false;
  if (code === ERROR_CODES.methodNotFound || failureOf(attempt)?.code === 'probe-withheld') return true;
  if (dialect === 'sse') return status > 0 && !(status === 200 && isWebPage(reply.http, reply.text));
  if (code === undefined) return status >= 400;
  // Older servers have no one way to refuse a request that comes before `initialize`.
  return ERAS[dialect].isStateless && [...TRANSPORT_CODES, ERROR_CODES.invalidParams].includes(code);
}

function progressOf(attempt: Attempt): number {
  if (attempt.reached !== 'nothing') return attempt.reached === 'greeting' ? 5 : 4;
  if (isDialectRefused(attempt)) return 1;
  if (statusOf(attempt) > 0 || attempt.reply.text !== undefined) return 3;
  // An older server may well ignore the probe, and no server should ignore `initialize`.
  return attempt.dialect === 'legacy' ? 2 : 0;
}

/** Breaks ties. Most servers give their most useful error in answer to `initialize`. */
const PREFERENCE = ['legacy', 'modern', 'sse'];

function furthest(attempts: Attempt[]): Attempt | undefined {
  return attempts.toSorted(
    (a, b) => progressOf(b) - progressOf(a) || PREFERENCE.indexOf(a.dialect) - PREFERENCE.indexOf(b.dialect),
  )[0];
}

function judge(best: Attempt, attempts: Attempt[], { url, isPinned }: Situation): Failure {
  const { reply } = best;
  const failure = failureOf(best);
  const said = { http: reply.http, body: reply.text };
  const status = statusOf(best);
  if (best.reached === 'stream' && failure?.code === 'http' && status < 500)
    return { ...failure, code: 'message-address-refused' };
  const hasSession = headerOf(reply.http?.requestHeaders, 'mcp-session-id') !== undefined;
  if (best.reached === 'greeting' && hasSession && isSessionLost(reply, '', true))
    return { code: 'session-lost-at-once', ...said };
  if (isDialectRefused(best)) {
    if (isPinned && !isWebPage(reply.http, reply.text)) return { code: 'wrong-pin', ...said };
    const isShared = Object.values(ERAS).some(({ versions }) =>
      versions.some((one) => best.offered.includes(one)),
    );
    if (!isShared && (refusedVersion(best) || best.offered.length > 0))
      return { code: 'no-common-version', offered: best.offered };
    if (isWrongPath(attempts.filter((attempt) => statusOf(attempt) > 0)) && status > 0)
      return { code: 'wrong-path', ...said, offers: otherPaths(url) };
  } else if (failure?.code === 'http')
    return status < 300 ? { ...failure, offers: otherPaths(url) } : failure;
  else if (failure) return failure;
  return { code: 'handshake-refused', ...said };
}

/** Diagnoses from the attempt that got furthest. */
export async function diagnose(attempts: Attempt[], situation: Situation): Promise<Failure> {
  const { url, page, headerNames = [] } = situation;
  const refusal = attempts.find((attempt) => [401, 403, 421, 429].includes(statusOf(attempt)));
  if (refusal) return failureOf(refusal) ?? { code: 'closed' };
  const hidden = attempts.find(hidesSession)?.reply;
  if (hidden?.http && page && url)
    return { code: 'session-hidden', url, http: hidden.http, body: hidden.text };

  // If the server names a version that we speak, the attempt with that version is the one to diagnose.
  const offered = attempts.flatMap((attempt) => attempt.offered);
  const withNamedVersion = attempts.filter(({ dialect }) =>
    ERAS[dialect].versions.some((one) => offered.includes(one)),
  );
  const naming = attempts.filter((attempt) => attempt.offered.length > 0);
  const best = furthest(withNamedVersion) ?? furthest(naming) ?? furthest(attempts);
  if (!best) return { code: 'closed' };

  // The GET that tries HTTP+SSE needs no preflight, so a refusal of it says nothing about the POSTs.
  const blamed =
    best.dialect === 'sse' && best.reached === 'nothing'
      ? (attempts.find(({ reply }) => reply.http?.networkError) ?? best)
      : best;
  const { networkError } = blamed.reply.http ?? {};
  if (!networkError || networkError.code || !page || !url) return judge(blamed, attempts, situation);
  return { code: 'blocked', obstacle: await findObstacle(url, page), url, page: page.origin, headerNames };
}
