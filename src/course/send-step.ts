// Sends one step of a check to a learner's server.
import type { Severity } from '@/analysis/audit/rule';
import { pause } from '@/lib/async';
import { type JsonObject, stringOf } from '@/lib/json';
import { LISTEN } from '@/mcp/protocol';
import type { Reply } from '@/mcp/rpc/reply';
import type { Progress } from '@/mcp/rpc/sending';
import type { Connection } from '@/mcp/session/connection';
import type { Step } from './course';
import type { Witness } from './witness';

/** Stands for `server/discover` or `initialize`, whichever the server answered. */
export const HANDSHAKE = 'handshake';
/** Stands for `resources/subscribe` or `subscriptions/listen`, whichever the era has. */
const SUBSCRIBE = 'subscribe';
const AUDIT = 'audit';
/** When a request that reports no progress is cancelled. */
const CANCEL_MS = 200;

export interface Sent {
  /** As it went to the server. */
  request: object;
  reply: Reply;
  progress: JsonObject[];
}

const resultOf = (result: JsonObject): Reply => ({ type: 'result', result, faults: [] });

async function auditOf(connection: Connection): Promise<JsonObject> {
  const [{ audit }, { subjectOf }] = await Promise.all([
    import('@/analysis/audit/audit'),
    import('@/analysis/audit/finding'),
  ]);
  const { findings, incomplete } = await audit(connection);
  const textsOf = (severity: Severity): string[] =>
    findings
      .filter(({ finding }) => finding.severity === severity)
      .map(({ finding }) => `${subjectOf(finding)?.name ?? 'The server'}: ${finding.message} ${finding.fix}`);
  return {
    errors: [...textsOf('error'), ...(incomplete ? [incomplete] : [])],
    warnings: textsOf('warning'),
    notes: textsOf('info'),
  };
}

async function subscribe(
  connection: Connection,
  witness: Witness,
  uri: string,
): Promise<Omit<Sent, 'progress'>> {
  const call = connection.era?.subscription?.(uri, true);
  if (!call) witness.expectNewStream();
  const refusal = await connection.live.setSubscribed(uri, true);
  await witness.whenListening();
  return {
    request: call ?? { method: LISTEN, params: { notifications: { resourceSubscriptions: [uri] } } },
    reply: refusal ?? resultOf({}),
  };
}

export async function sendStep(connection: Connection, witness: Witness, step: Step): Promise<Sent> {
  const { send: method, params, wait, cancel } = step;
  const progress: JsonObject[] = [];
  if (step.notified !== undefined) await witness.whenListening();
  witness.begin(step);
  if (wait) await pause(wait);

  if (method === HANDSHAKE) {
    const { name, instructions, capabilities } = connection.server ?? {};
    const reply = resultOf({ name, instructions, capabilities });
    return { request: { method: connection.handshake?.method }, reply, progress };
  }
  if (method === SUBSCRIBE)
    return { ...(await subscribe(connection, witness, stringOf(params?.uri) ?? '')), progress };
  if (method === AUDIT)
    return { request: { audit: 'the whole server' }, reply: resultOf(await auditOf(connection)), progress };

  const cancelling = new AbortController();
  const timer = cancel ? setTimeout(() => cancelling.abort(), CANCEL_MS) : undefined;
  const onProgress = (report: Progress): void => {
    progress.push({ ...report });
    if (cancel) cancelling.abort();
  };
  const reply = await connection.request(method, params ?? {}, {
    signal: cancelling.signal,
    onProgress: cancel || step.progress !== undefined ? onProgress : undefined,
  });
  clearTimeout(timer);
  return { request: { method, params }, reply, progress };
}
