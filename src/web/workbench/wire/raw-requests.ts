// The messages that the user has written or resent by hand, while they wait for their reply.
import { create } from 'zustand';
import { causeOf } from '@/core/explain/failures';
import { isObject, objectOf, parseJson } from '@/core/json/json';
import { textAt } from '@/core/json/json-spans';
import { isFlat, outlineOf, paramHeaders, type Task } from '@/core/mcp';
import { notify } from '@/web/stores/notices';
import type { Session } from '@/web/stores/session/session';

export interface RawRequest {
  id: number;
  session: Session;
  method: string;
  target?: string;
  /** What the call has become. */
  task?: Task;
  cancel: () => void;
}

/** Apart from the log, so that Pause, Clear and a visit to another screen all leave Cancel in reach. */
export const useRawRequests = create<RawRequest[]>(() => []);
let nextId = 1;

/** Sends a JSON object as written, follows a task that it starts, and opens the last entry, unless the user is reading another. */
export async function sendRaw(session: Session, json: string): Promise<void> {
  const { client, catalog, wireFocus } = session;
  const message = objectOf(parseJson(json));
  const { method, target } = outlineOf(message);
  const tool =
    method === 'tools/call' && client.mirrorsArguments
      ? catalog.store.getState().tool?.items.find(({ id }) => id === objectOf(message.params).name)
      : undefined;
  const headers = tool && paramHeaders(tool.inputSchema, textAt(json, ['params', 'arguments']) ?? '{}');
  const abort = new AbortController();
  const id = nextId++;
  const request = { id, session, method, target, cancel: () => abort.abort() };
  const onTask = (task: Task): void =>
    useRawRequests.setState(
      (all) => all.map((other) => (other.id === id ? { ...other, task } : other)),
      true,
    );

  // Close the edited entry, or its reply would be mistaken for this request's.
  wireFocus.setState({ entry: undefined });
  useRawRequests.setState((all) => [...all, request], true);
  const { signal } = abort;
  const startedAt = Date.now();
  const first = await client.sendRaw(json, { headers, signal });
  const result = method === 'tools/call' && first.type === 'result' ? first.result : {};
  const isTask = isFlat(result) || (isObject(objectOf(message.params).task) && isObject(result.task));
  const reply = isTask
    ? await client.request(method, {}, { signal, onTask, resumeFrom: { result, startedAt } })
    : first;
  useRawRequests.setState((all) => all.filter((other) => other.id !== id), true);
  const last = reply.exchange ?? first.exchange;
  if (last) wireFocus.setState(({ entry = last }) => ({ entry }));
  if (reply.type === 'failure' && (isTask || !last))
    notify(`${isTask ? 'The task gave no result.' : 'The message was not sent.'} ${causeOf(reply.failure)}`);
}
