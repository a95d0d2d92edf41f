import { createStore, type StoreApi } from 'zustand';
import { throttled } from '@/lib/async';
import { LIMITS } from '@/lib/limits';
import type { Connection } from '@/mcp/session/connection';
import { invoke } from '@/mcp/primitives/invoke';
import type { Item } from '@/mcp/primitives/items';
import type { Progress } from '@/mcp/rpc/sending';
import type { Reply } from '@/mcp/rpc/reply';
import type { RequestOptions } from '@/mcp/session/extension';
import type { Task } from '@/mcp/tasks/task';
import { type Selection, selectionKey } from './drafts';

/** One Get, Call or Read. It is under way until it has a reply. */
export interface Run {
  id: number;
  item: Item;
  argumentsJson: string;
  startedAt: number;
  cancel: () => void;
  progress?: Progress;
  /** The user's choice, where the call could be a task or not. */
  asTask?: boolean;
  task?: Task;
  /** The earlier replies, each of which asked for input. */
  rounds: Reply[];
  reply?: Reply;
  ms?: number;
}

export interface Runs {
  /** Newest first. */
  all: Run[];
  /** An earlier run that the user has reopened. */
  reopened?: number;
  /** Runs up to this id were made before the server's code last changed. */
  staleUpTo?: number;
}

const RUNS_PER_ITEM = 10;
const RUNS_IN_ALL = 200;
const PROGRESS_REST_MS = 50;
let nextRunId = 1;

export const createRuns = (): StoreApi<Runs> => createStore<Runs>(() => ({ all: [] }));

export function runsOf({ all }: Runs, selection: Selection): Run[] {
  return all.filter(({ item }) => item.kind === selection.kind && item.id === selection.id);
}

/** Marks the runs that began before the server's code changed. */
export function markStale(runs: StoreApi<Runs>, changedAt = Infinity): void {
  runs.setState(({ all }) => ({ staleUpTo: all.find(({ startedAt }) => startedAt < changedAt)?.id }));
}

function withinBounds(runs: Run[]): Run[] {
  const counts = new Map<string, number>();
  let size = 0;
  return runs.filter(({ item, reply }, index) => {
    const count = (counts.get(selectionKey(item)) ?? 0) + 1;
    counts.set(selectionKey(item), count);
    size += reply?.text?.length ?? 0;
    return !reply || (count <= RUNS_PER_ITEM && index < RUNS_IN_ALL && size <= LIMITS.wireBytes);
  });
}

export async function startRun(
  connection: Connection,
  runs: StoreApi<Runs>,
  item: Item,
  argumentsJson: string,
  { asTask, resumeFrom }: Pick<RequestOptions, 'asTask' | 'resumeFrom'> = {},
): Promise<Run & { reply: Reply }> {
  const abort = new AbortController();
  const startedAt = resumeFrom?.startedAt ?? Date.now();
  const started = performance.now() - (resumeFrom ? Date.now() - startedAt : 0);
  let run: Run = {
    id: nextRunId++,
    item,
    argumentsJson,
    startedAt,
    asTask,
    cancel: () => abort.abort(),
    rounds: [],
  };
  const publish = (): void =>
    runs.setState(({ all }) => ({ all: all.map((other) => (other.id === run.id ? run : other)) }));
  const publishProgress = throttled(publish, PROGRESS_REST_MS);

  const replying = invoke(connection, item, argumentsJson, {
    signal: abort.signal,
    asTask,
    resumeFrom,
    onTask(task) {
      run = { ...run, task };
      publish();
    },
    onProgress(progress) {
      run = { ...run, progress };
      publishProgress();
    },
    onRound(round) {
      run = { ...run, rounds: [...run.rounds, round] };
      publish();
    },
  });
  runs.setState(({ all }) => ({ all: withinBounds([run, ...all]), reopened: undefined }));
  const reply = await replying;
  const finished = { ...run, reply, task: reply.task, ms: performance.now() - started };
  run = finished;
  publish();
  return finished;
}
