import { deferred, pause } from '@/lib/async';
import { objectOf, parseJson } from '@/lib/json';
import type { Link } from '../link';
import { type Dialect, ERROR_CODES } from '../protocol';
import type { Exchange } from '../wire/exchange';

/** Some older servers ignore `server/discover`. After this long, `initialize` is tried beside it. */
const PROBE_MS = 2500;

export interface Attempt {
  dialect: Dialect;
  /** The last request of this attempt, which is the one that failed. */
  entry?: Exchange;
  /** Set when `initialize` was answered, so that what failed came after it. */
  wasInitialized: boolean;
  error: unknown;
}

export interface Negotiation {
  link?: Link;
  failed: Attempt[];
}

export const statusOf = (attempt: Attempt | undefined): number => attempt?.entry?.http?.status ?? 0;

export function timedOut({ error }: Attempt): boolean {
  return error instanceof DOMException && error.name === 'TimeoutError';
}

export function refusedVersion({ entry }: Attempt): boolean {
  return entry?.reply?.errorCode === ERROR_CODES.unsupportedVersion;
}

function attemptOf(link: Link, dialect: Dialect, error: unknown): Attempt {
  const entry = link.attempts.at(-1);
  if (entry && !entry.reply) entry.ending = 'No reply came.';
  const wasInitialized = link.attempts.some(
    ({ reply }) => 'protocolVersion' in objectOf(objectOf(parseJson(reply?.text ?? '')).result),
  );
  return { dialect, entry, wasInitialized, error };
}

/** An HTTP+SSE server may send no CORS headers on a POST to its stream's address, which then fails with no status. */
function maySpeakSse(legacy: Attempt): boolean {
  const networkError = legacy.entry?.http?.networkError;
  const isRefused =
    [400, 404, 405].includes(statusOf(legacy)) || (networkError !== undefined && !networkError.code);
  return isRefused && !legacy.wasInitialized && !refusedVersion(legacy);
}

/** Tries each dialect that could still work, newest first. The first to succeed wins. */
export async function negotiate(
  createLink: (dialect: Dialect) => Link,
  pinned: Dialect | undefined,
  timeoutMs: number,
): Promise<Negotiation> {
  const links: Link[] = [];
  const failed: Attempt[] = [];
  const won = deferred<Link>();
  let isOver = false;
  /** Resolves only on failure: success ends the whole negotiation. */
  const failureOf = (dialect: Dialect): Promise<Attempt> => {
    const link = createLink(dialect);
    links.push(link);
    return new Promise((resolve) => {
      void link.open(timeoutMs).then((error) => {
        if (error === undefined) return won.resolve(link);
        if (isOver) return;
        const attempt = attemptOf(link, dialect, error);
        failed.push(attempt);
        resolve(attempt);
      });
    });
  };
  const tryAll = async (): Promise<undefined> => {
    const probing = failureOf(pinned ?? 'modern');
    const probe = await (pinned ? probing : Promise.race([probing, pause(Math.min(PROBE_MS, timeoutMs))]));
    if (isOver || pinned || (probe && statusOf(probe) === 401)) return;
    const legacy = await failureOf('legacy');
    // A modern server that was slow to start may have been asked too early.
    if (!probe && refusedVersion(legacy)) await failureOf('modern');
    else if (maySpeakSse(legacy)) await failureOf('sse');
  };

  const link = await Promise.race([won.promise, tryAll()]);
  isOver = true;
  for (const other of links) if (other !== link) other.close();
  return { link, failed };
}
