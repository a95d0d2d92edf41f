// Runs the probes of one era on a process or session of its own.
import { deferred } from '@/core/util/async';
import { objectOf, stringOf } from '@/core/json/json';
import {
  declares,
  type Dialect,
  ERROR_CODES,
  isSessionLost,
  LEGACY_VERSIONS,
  LISTEN,
  metaKey,
  type Reply,
  withOutcome,
} from '@/core/mcp';
import type { AuditedList } from '../lists';
import type { AuditRun } from '../run';
import { codeOf } from './answers';
import { type Conversation, within } from './conversation';
import { probeHeaders, probeSession } from './http-probes';
import { type Plan, type Probe, probesFor, UNKNOWN_VERSION } from './probes';
import { reasonOf, type WireRecord } from './record';

/** How long a reply is waited for once a later request has been answered. */
const GRACE_MS = 3000;
const ORDINARY = 'an ordinary request';
/** A version that hosts in use still ask for. */
const OLDER_VERSION = '2025-06-18';
/** A server may put these in a 404 that is about the request, and not about the session. */
const NOT_FOUND: unknown[] = [ERROR_CODES.methodNotFound, ERROR_CODES.invalidParams, -32002];

const hasEnded = (reply: Reply): boolean =>
  reply.type === 'failure' && reply.failure.code === 'process-ended';

const isLost = ({ peer: { transport } }: Conversation, reply: Reply): boolean =>
  transport.hasSession && !NOT_FOUND.includes(codeOf(reply)) && isSessionLost(reply, '', true);

/** The list with the shortest first page, since it is asked for several times. */
function cheapestOf(lists: AuditedList[], dialect: Dialect): string {
  const sizeOf = ({ pages }: AuditedList): number => pages[0]?.text?.length ?? 0;
  const [list] = lists.filter(({ pages }) => pages.length > 0).sort((a, b) => sizeOf(a) - sizeOf(b));
  return list?.spec.method ?? (dialect === 'modern' ? 'server/discover' : 'ping');
}

export class EraProbes {
  private readonly lists: AuditedList[];
  private readonly ordinary: string;

  constructor(
    private readonly run: AuditRun,
    private readonly record: WireRecord,
    private readonly dialect: Dialect,
  ) {
    this.lists = [...run.otherLists, run.listing];
    this.ordinary = cheapestOf(
      this.lists.filter(({ spec }) => declares(run.server, spec.capability)),
      dialect,
    );
  }

  async probe(): Promise<void> {
    const { run, record, dialect, lists, ordinary } = this;
    const [session, greeting] = await this.negotiate();
    if (greeting.type !== 'result') {
      // A server of 2026-07-28 need not speak the earlier era.
      if (dialect === run.server.dialect)
        run.skip(
          'the wire',
          `A second ${record.isHttp ? 'session' : 'process'} did not start. ${reasonOf(greeting)}`,
        );
      return;
    }
    record.keep('greeting', dialect, 'the handshake', greeting);
    const control = await this.control(session);
    if (control.type !== 'result') return this.giveUp(session, control);
    record.keep('ordinary', dialect, ORDINARY, control);

    const server = { ...run.server, dialect, capabilities: objectOf(greeting.result.capabilities) };
    const plan: Plan = { server, lists, ordinary, isHttp: record.isHttp, isLocal: record.isLocal };
    const probes = probesFor(plan);
    const [replies] = await Promise.all([
      this.together(session, probes),
      this.listen(session, plan),
      probeHeaders(record, plan),
    ]);
    const after = await this.control(session);
    if (hasEnded(after)) return this.oneByOne(probes);
    for (const [{ name, what }, reply] of replies)
      if (!isLost(session, reply)) record.keep(name, dialect, what, reply);
    if (after.type !== 'result') return this.giveUp(session, after);
    // Where a request went unanswered, such a reply may be meant for it.
    if (replies.every(([, { type }]) => type !== 'cancelled')) record.unpaired.push(...session.unpaired);
    await probeSession(record, session, plan, stringOf(greeting.result.protocolVersion));
  }

  private control(session: Conversation): Promise<Reply> {
    return session.send(ORDINARY, { method: this.ordinary, params: {} });
  }

  private giveUp(session: Conversation, reply: Reply): void {
    const { record, dialect } = this;
    if (isLost(session, reply)) record.lost.push({ name: 'ordinary', dialect, what: ORDINARY, reply });
    if (record.isLocal && reply.http?.networkError?.code === 'ECONNREFUSED')
      record.fatal.push({
        name: 'after-probes',
        dialect,
        what: 'one of the requests just before this one',
        reply,
      });
    this.run.skip(
      'the rest of the wire',
      `${this.ordinary} failed on a session of its own. ${reasonOf(reply)}`,
    );
  }

  private async start(what = 'the handshake', version?: string): Promise<[Conversation, Reply]> {
    const session = this.record.open(this.dialect);
    const greeting = await session.greet(what, version);
    if (greeting.type !== 'result' || session.isModern) return [session, greeting];
    const confirmation = 'notifications/initialized';
    const reply = await session.send(confirmation, { method: confirmation, id: null });
    if (reply.type === 'result') this.record.keep('notification', this.dialect, confirmation, reply);
    return [session, greeting];
  }

  /**
   * Asks for a version that is not the server's newest. A correct server answers with one that it supports, so
   * the probes can go on in the same session.
   */
  private async negotiate(): Promise<[Conversation, Reply]> {
    const { record, dialect } = this;
    if (dialect === 'modern') return record.isLocal ? this.negotiateModern() : this.start();
    const version = record.isLocal ? UNKNOWN_VERSION : OLDER_VERSION;
    const what = `initialize with the version ${version}`;
    const [first, reply] = await this.start(what, version);
    if (reply.type === 'result' && LEGACY_VERSIONS.includes(stringOf(reply.result.protocolVersion) ?? ''))
      return [first, reply];
    await first.close();
    if (codeOf(reply) === ERROR_CODES.unsupportedVersion && this.run.server.dialect === 'modern')
      return [first, reply];
    const second = await this.start();
    if (second[1].type === 'result') record.keep('unknown-version', dialect, what, reply);
    return second;
  }

  /** A newer host names its version in its first request, and the official SDK checks only that one on stdio. */
  private async negotiateModern(): Promise<[Conversation, Reply]> {
    const { record, dialect } = this;
    const what = `a request of the version ${UNKNOWN_VERSION}`;
    const session = record.open(dialect);
    const reply = await session.greet(what, UNKNOWN_VERSION);
    const started: [Conversation, Reply] = hasEnded(reply)
      ? await this.start()
      : [session, await session.greet('the handshake')];
    if (started[1].type !== 'result') return started;
    if (hasEnded(reply)) record.fatal.push({ name: 'unknown-version', dialect, what, reply });
    else record.keep('unknown-version', dialect, what, reply);
    return started;
  }

  /**
   * Sends the probes, and then an ordinary request. A server that works in order has handled them all once it
   * answers that.
   */
  private async together(session: Conversation, probes: Probe[]): Promise<[Probe, Reply][]> {
    const waiting = new AbortController();
    const startedAt = Date.now();
    const all = Promise.all(
      probes.map(async (probe): Promise<[Probe, Reply]> => {
        // One signal for each, since Node warns of more than ten listeners on one.
        const signal = AbortSignal.any([waiting.signal]);
        return [probe, await session.send(probe.what, probe, signal)];
      }),
    );
    await this.control(session);
    await within(GRACE_MS + (Date.now() - startedAt) * probes.length, all);
    waiting.abort();
    return all;
  }

  /** Finds which of them ends the process. Each is followed by an ordinary request, and an ended process is replaced. */
  private async oneByOne(probes: Probe[]): Promise<void> {
    const { record, dialect } = this;
    let session: Conversation | undefined;
    const before = record.fatal.length;
    for (const probe of probes) {
      if (!session) {
        [session] = await this.start();
        const control = await this.control(session);
        if (control.type !== 'result') return this.giveUp(session, control);
      }
      const { name, what } = probe;
      for (const [, reply] of await this.together(session, [probe]))
        if (hasEnded(await this.control(session))) record.fatal.push({ name, dialect, what, reply });
        else record.keep(name, dialect, what, reply);
      if (session.peer.isClosed) session = undefined;
    }
    if (record.fatal.length === before)
      this.run.skip('requests sent together', 'The process ended on them, and on none of them alone.');
  }

  /** Its observation is a result once the subscription is acknowledged. */
  private async listen(session: Conversation, { server }: Plan): Promise<void> {
    const list = ['tools', 'prompts', 'resources'].find((one) => declares(server, one, 'listChanged'));
    if (!session.isModern || !list) return;
    const id = 'mcp-lab-listen';
    const acknowledged = deferred<true>();
    session.onNotification = (method, { _meta }) => {
      const isOurs = objectOf(_meta)[metaKey('subscriptionId')] === id;
      if (isOurs && method === 'notifications/subscriptions/acknowledged') acknowledged.resolve(true);
    };
    const over = new AbortController();
    const params = { notifications: { [`${list}ListChanged`]: true } };
    const listening = session.send(LISTEN, { method: LISTEN, id, params }, over.signal, () => {});
    await this.control(session);
    const outcome = await within(GRACE_MS, Promise.race([acknowledged.promise, listening]));
    over.abort();
    const reply = await listening;
    const kept = outcome === true ? withOutcome(reply, { type: 'result', result: {}, warnings: [] }) : reply;
    this.record.keep('listen', this.dialect, LISTEN, kept);
  }
}
