// Lets several clients, such as two tabs or a page and its reload, share one process.
import { pause } from '@/core/util/async';
import { type Json, type JsonObject, type JsonPath, objectOf, parseJson, stringOf } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { replaceAt } from '@/core/json/json-text';
import {
  type Failure,
  idOfMalformed,
  isHandshake,
  isPastId,
  isRpcId,
  likeliestOwner,
  LISTEN,
  mayAsk,
  messagesIn,
  metaKey,
  type Pipe,
  type Received,
  type RpcId,
  type TransportListener as Tab,
} from '@/core/mcp';
import { Questions } from './questions';

const TOKEN_PATH = ['params', '_meta', 'progressToken'];
const SUBSCRIPTION_PATH = ['params', '_meta', metaKey('subscriptionId')];
const CANCELLED_PATH = ['params', 'requestId'];
const TASK_PATH = ['params', 'taskId'];
const FOLLOWS_TASK = /^tasks\/(get|result)$/;
/**
 * A 2025 server does not say which request its question is about. So clients take turns with the requests
 * that may lead to one, and none waits longer than this.
 */
const TURN_MS = 3000;
/** A question that follows a request this closely is about that request. */
const AT_ONCE_MS = 500;
/** A flood of output is not passed on to the page. */
const MOST_PRINTED = 3;

interface Forwarded {
  tab: Tab;
  method: string;
  /** The id and the line as the client wrote them. */
  ownId: RpcId;
  ownLine: string;
  /** The id and the line as they go to the process. */
  id: number;
  line: string;
  token?: Json;
  /** The task that it asks about. */
  taskId?: string;
  printed: number;
  /** Missing while it waits for its turn. */
  sentAt?: number;
  over: AbortController;
}

/** A request keeps its id unless another client has used that one. Only the first `initialize` reaches the process. */
export class Multiplexer {
  /** Some older servers exit on `server/discover`, and some ignore it. Those are not asked again. */
  probeProblem?: 'fatal' | 'ignored';
  /** Whether the process was sent `server/discover` and has said nothing since. */
  isProbeOpen = false;

  private readonly tabs = new Set<Tab>();
  private readonly forwarded = new Map<number, Forwarded>();
  private readonly questions = new Questions();
  private initialized?: { reply: Received; isConfirmed?: boolean };
  private highestId = 0;

  constructor(private readonly write: (line: string) => void) {}

  attach(tab: Tab): Pipe {
    this.tabs.add(tab);
    return {
      write: (line) => this.tabs.has(tab) && this.send(tab, line),
      close: () => this.detach(tab),
    };
  }

  /** Takes a message from the process, or a reply that is not JSON. */
  receive(received: Received, message?: JsonObject): void {
    this.isProbeOpen = false;
    const method = stringOf(message?.method);
    if (message && method !== undefined) return this.pass(received, method, message);
    const id = message ? message.id : idOfMalformed(received.text);
    // A log may quote a client's answer, which looks just like a reply.
    if ((!message || received.warnings?.length) && this.questions.wasJustAnswered(id)) return;
    this.withOwner(id, (request) => {
      if (!message) return request.tab.onText({ ...received, answers: request.ownId });
      if (request.method !== 'initialize') return this.answer(request, received, message.id);
      if (message.result != null) this.initialized = { reply: received };
      else this.probeProblem = undefined;
      // Other clients' `initialize` requests were held back for this answer.
      for (const one of [request, ...this.withMethod('initialize')]) this.answer(one, received, one.id);
    });
  }

  /** Tells the requests under way of a line on stdout that was no message. */
  reportPrinted(text: string): void {
    for (const request of this.awaited())
      if (request.printed++ < MOST_PRINTED)
        request.tab.onText({ text, during: request.ownId, isPrinted: true });
  }

  /** For a reply that had to be dropped unread. `head` is its start. */
  lose(head: string, failure: Failure): void {
    this.withOwner(idOfMalformed(head), ({ tab, ownId }) => tab.onLost(ownId, failure));
  }

  /** For a process that was restarted after the probe ended it: sends the other unanswered requests again. */
  replayWithoutProbe(): void {
    this.probeProblem = 'fatal';
    this.withholdProbes();
    for (const { line, sentAt } of this.forwarded.values()) if (sentAt !== undefined) this.write(line);
  }

  /** Call when the process has stopped. */
  end(failure: Failure): void {
    const tabs = [...this.tabs];
    // A process that never finished a handshake was broken anyway, so the probe may not be the cause.
    if (!this.initialized) this.probeProblem = undefined;
    this.tabs.clear();
    for (const request of this.forwarded.values()) this.finish(request);
    this.questions.clear();
    this.initialized = undefined;
    this.isProbeOpen = false;
    this.highestId = 0;
    for (const tab of tabs) tab.onEnd(failure);
  }

  private detach(tab: Tab): void {
    if (!this.tabs.delete(tab)) return;
    const own = this.awaited().filter((request) => request.tab === tab);
    // Some servers do not name the task in its question. With no call under way, it is the awaited task's.
    const awaitedTask = own.some(({ method }) => mayAsk(method))
      ? undefined
      : own.find(({ method }) => method === 'tasks/result')?.taskId;
    for (const request of this.forwarded.values()) {
      // A handshake cannot be cancelled, and the next client needs its answer.
      if (request.tab !== tab || isHandshake(request.method)) continue;
      const params = { requestId: request.id };
      this.cancel(request, JSON.stringify({ jsonrpc: '2.0', method: 'notifications/cancelled', params }));
    }
    for (const refusal of this.questions.leave(tab, awaitedTask)) this.write(refusal);
  }

  private send(tab: Tab, line: string): void {
    const [message] = messagesIn(line);
    // A batch, or what is no message, goes to the process as it is.
    if (message?.text !== line) return this.write(line);
    const { kind, id, method, json } = message;
    if (kind === 'request') return void this.forward(tab, method, id, line);
    if (method === 'notifications/cancelled') {
      const { requestId } = objectOf(json?.params);
      const request = [...this.forwarded.values()].find((one) => one.tab === tab && one.ownId === requestId);
      return request && this.cancel(request, replaceAt(line, CANCELLED_PATH, String(request.id)));
    }
    if (method === 'notifications/initialized' && this.initialized) {
      if (this.initialized.isConfirmed) return;
      this.initialized.isConfirmed = true;
    }
    if (kind === 'reply' && isRpcId(id)) this.questions.close(id, tab);
    this.write(line);
  }

  private async forward(tab: Tab, method: string, ownId: RpcId, ownLine: string): Promise<void> {
    const isFree = Number.isSafeInteger(ownId) && Number(ownId) > this.highestId;
    const id = (this.highestId = isFree && typeof ownId === 'number' ? ownId : this.highestId + 1);
    const line =
      id === ownId ? ownLine : replaceAt(replaceAt(ownLine, ['id'], String(id)), TOKEN_PATH, String(id));
    const token = parseJson(textAt(line, TOKEN_PATH) ?? '');
    const taskId = FOLLOWS_TASK.test(method) ? stringOf(parseJson(textAt(line, TASK_PATH) ?? '')) : undefined;
    const request: Forwarded = {
      tab,
      method,
      ownId,
      ownLine,
      id,
      line,
      token,
      taskId,
      printed: 0,
      over: new AbortController(),
    };
    const isInitializing = this.withMethod('initialize').length > 0;
    this.forwarded.set(id, request);

    if (method === 'initialize') {
      if (this.isProbeOpen) this.probeProblem = 'ignored';
      // `initialize` decides the server's era, so a late answer to an earlier probe would mislead.
      this.withholdProbes();
      if (this.initialized) return this.answer(request, this.initialized.reply, id);
      if (isInitializing) return;
    } else if (method === 'server/discover') {
      if (this.initialized || isInitializing || this.probeProblem) return this.withholdProbes();
      this.isProbeOpen = true;
    }
    for (let ahead = this.aheadOf(request); ahead; ahead = this.aheadOf(request))
      await pause((ahead.sentAt ?? 0) + TURN_MS - Date.now(), ahead.over.signal);
    if (request.over.signal.aborted) return;
    request.sentAt = Date.now();
    this.write(line);
    if (taskId !== undefined) this.questions.pickUp(taskId, tab);
  }

  /** Another client's request whose turn it still is. */
  private aheadOf({ tab, method, over }: Forwarded): Forwarded | undefined {
    if (!this.initialized || !mayAsk(method) || over.signal.aborted) return undefined;
    return this.possibleAskers().find(
      (other) => other.tab !== tab && Date.now() < (other.sentAt ?? 0) + TURN_MS,
    );
  }

  private possibleAskers(): Forwarded[] {
    return this.awaited().filter(({ method }) => mayAsk(method));
  }

  /** The clients whose requests may have led to a question. A task's question names its task. */
  private askersOf(taskId: string | undefined): Tab[] {
    const following = this.awaited().filter((one) => taskId !== undefined && one.taskId === taskId);
    const possible = this.possibleAskers();
    const fresh = possible.filter(({ sentAt = 0 }) => Date.now() - sentAt < AT_ONCE_MS);
    const likeliest = [following, fresh, possible].find((some) => some.length > 0);
    return (likeliest ?? this.withMethod('tasks/result')).map(({ tab }) => tab);
  }

  private awaited(): Forwarded[] {
    return [...this.forwarded.values()].filter(
      ({ method, sentAt }) => sentAt !== undefined && method !== LISTEN,
    );
  }

  private withMethod(method: string): Forwarded[] {
    return [...this.forwarded.values()].filter((request) => request.method === method);
  }

  private withholdProbes(): void {
    this.isProbeOpen = false;
    for (const request of this.withMethod('server/discover')) {
      this.finish(request);
      request.tab.onLost(request.ownId, {
        code: 'probe-withheld',
        why: this.probeProblem ?? 'initialized',
      });
    }
  }

  private cancel(request: Forwarded, notice: string): void {
    this.finish(request);
    if (request.sentAt !== undefined) this.write(notice);
  }

  private finish(request: Forwarded): void {
    this.forwarded.delete(request.id);
    request.over.abort();
  }

  private find(id: Json | undefined): Forwarded | undefined {
    return isRpcId(id) ? this.forwarded.get(Number(id)) : undefined;
  }

  private withOwner(id: Json | undefined, settle: (request: Forwarded) => void): void {
    const give = (request: Forwarded | undefined): void => {
      if (!request || request.over.signal.aborted) return;
      this.finish(request);
      settle(request);
    };
    if (isPastId(id, this.highestId)) give(this.find(id));
    else void likeliestOwner(() => this.awaited()).then(give);
  }

  /** An id that the process got wrong stays wrong, so that the client can say so. */
  private answer(request: Forwarded, received: Received, idSent: Json | undefined): void {
    this.finish(request);
    const isRenumbered =
      idSent === request.id && (request.id !== request.ownId || request.method === 'initialize');
    const text = isRenumbered ? restored(received.text, ['id'], request, ['id']) : received.text;
    request.tab.onText({ ...received, text, answers: request.ownId });
  }

  /** A request or a notification from the process. */
  private pass(received: Received, method: string, { id, params }: JsonObject): void {
    const { progressToken, requestId, _meta } = objectOf(params);
    const subscriptionId = objectOf(_meta)[metaKey('subscriptionId')];
    const toOwner = (key: Json | undefined, path: JsonPath, ownPath: JsonPath): void => {
      const request = this.find(key);
      request?.tab.onText({ ...received, text: restored(received.text, path, request, ownPath) });
    };
    if (isRpcId(id)) {
      const taskId = stringOf(objectOf(objectOf(_meta)[metaKey('related-task')]).taskId);
      return this.questions.put(id, method, received, this.askersOf(taskId), [...this.tabs], taskId);
    }
    if (method === 'notifications/cancelled' && isRpcId(requestId)) {
      if (this.questions.withdraw(requestId, received)) return;
      const request = this.find(requestId);
      if (request?.method !== LISTEN) return;
      toOwner(requestId, CANCELLED_PATH, ['id']);
      return this.finish(request);
    }
    if (isRpcId(progressToken)) {
      // A request that kept its id kept its token too, which may be anything.
      const owner = [...this.forwarded.values()].find(({ token }) => token === progressToken);
      if (owner) return toOwner(owner.id, ['params', 'progressToken'], TOKEN_PATH);
    }
    if (isRpcId(subscriptionId)) return toOwner(subscriptionId, SUBSCRIPTION_PATH, ['id']);
    for (const tab of this.tabs) tab.onText(received);
  }
}

/** The text with our id at `path` turned back into what the client wrote at `ownPath`. */
function restored(text: string, path: JsonPath, { ownLine }: Forwarded, ownPath: JsonPath): string {
  return replaceAt(text, path, textAt(ownLine, ownPath) ?? 'null');
}
