import { objectOf, parseJson } from '@/lib/json';
import type { Link } from './link';
import { type Dialect, ERROR_CODES } from './protocol';
import type { WireEntry } from './wire-log';

/** Some older servers ignore `server/discover`, so the first try at it is short. */
const PROBE_MS = 2500;

export interface Attempt {
  dialect: Dialect;
  /** The last request of this attempt, which is the one that failed. */
  entry?: WireEntry;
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

/** Tries each dialect that could still work, newest first. */
export async function negotiate(
  createLink: (dialect: Dialect) => Link,
  pinned: Dialect | undefined,
  timeoutMs: number,
): Promise<Negotiation> {
  const negotiation: Negotiation = { failed: [] };
  const attempt = async (dialect: Dialect, ms: number): Promise<Attempt | undefined> => {
    const link = createLink(dialect);
    const error = await link.open(ms);
    if (error === undefined) return void (negotiation.link = link);
    const entry = link.attempts.at(-1);
    if (entry && !entry.reply) entry.ending = 'No reply came.';
    const wasInitialized = link.attempts.some(
      ({ reply }) => 'protocolVersion' in objectOf(objectOf(parseJson(reply?.text ?? '')).result),
    );
    const failure = { dialect, entry, wasInitialized, error };
    negotiation.failed.push(failure);
    return failure;
  };

  const probe = await attempt(pinned ?? 'modern', pinned ? timeoutMs : Math.min(PROBE_MS, timeoutMs));
  if (!probe || pinned || statusOf(probe) === 401) return negotiation;
  const legacy = await attempt('legacy', timeoutMs);
  if (!legacy || legacy.wasInitialized) return negotiation;
  if (
    timedOut(probe) &&
    !timedOut(legacy) &&
    statusOf(legacy) !== 401 &&
    !(await attempt('modern', timeoutMs))
  )
    return negotiation;
  // An HTTP+SSE server may have no CORS headers on a POST to its stream's address, which then fails with no status.
  const mayBeSse =
    [400, 404, 405].includes(statusOf(legacy)) ||
    (legacy.entry?.http?.networkError && !legacy.entry.http.networkError.code);
  if (mayBeSse && !refusedVersion(legacy)) await attempt('sse', timeoutMs);
  return negotiation;
}
