// The host's loop: model → calls → results → model. Only a decision of `run` leads from a model's request to a server.
import { pause } from '@/core/util/async';
import { formatDuration, messageOf } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { joinSecrets, type KnownSecrets } from '@/core/secrets/secrets';
import type { Client } from '@/core/client/client';
import {
  type Call,
  type Entry,
  MOST_TOOL_ROUNDS,
  type Outcome,
  roundsInTurn,
  type Turn,
} from './conversation';
import type { Endpoint } from './endpoint-address';
import type { ModelFailure } from './endpoint-failures';
import { buildRequest, type ModelRequest, type Setup } from './request';
import { estimatePiece } from './request-tokens';
import { runCall } from './run-call';
import { entryWithout, outcomeWithout } from './sent-back';
import { estimateTokens } from './tokens';
import { checkCalls, type Offer, readArguments } from './tools';

export type Decision =
  /** The loop never fills in a `{{secret:…}}`. `approvedJson` is for arguments that the user has approved with their values. */
  | { type: 'run'; approvedJson?: string }
  /** The model is told so, and asked again. */
  | { type: 'refuse'; reason: string }
  /** The call stays open in the conversation. Once it has its outcome, run the loop again. */
  | { type: 'wait' }
  | { type: 'end' };

export interface CallRequest {
  call: Call;
  offer: Offer;
  /** The arguments, as a compact JSON object. */
  json: string;
}

export type LoopStep =
  /** What the model is told. */
  | { type: 'request'; request: ModelRequest }
  /** Part of an answer came. `soFar` makes a copy, so call it only to draw. */
  | { type: 'progress'; soFar: () => Turn }
  /** The endpoint is busy, and is asked again after `ms`. */
  | { type: 'retry'; ms: number; failure: ModelFailure }
  /** The answer, as it joins the conversation. */
  | { type: 'turn'; turn: Turn }
  /** A call of the last turn has its outcome. */
  | { type: 'outcome'; call: Call; index: number };

export type LoopEnding =
  /** `waiting` and `ended` follow from a decision, and `stopped` from the signal. */
  | { type: 'answered' | 'waiting' | 'ended' | 'stopped' }
  | { type: 'limit'; limit: 'rounds' | 'tokens' }
  /** The model's own mistake, with `endsOnMistake`. There is no call if the endpoint withheld it. */
  | { type: 'mistake'; mistake: 'broken-json' | 'unknown-tool'; problem: string; call?: Call }
  /** The endpoint's failure, which says nothing about the model or the server. */
  | { type: 'failed'; failure: ModelFailure };

interface LoopUsage {
  input: number;
  output: number;
  /** The endpoint reported no usage for at least one answer. */
  isEstimated: boolean;
  /** Not counting those that were sent again. */
  requests: number;
}

export interface LoopResult {
  ending: LoopEnding;
  /** The whole conversation. What the loop added has its secrets replaced. */
  entries: Entry[];
  usage: LoopUsage;
  ms: number;
}

export interface LoopOptions {
  endpoint: Endpoint;
  entries: Entry[];
  /** The model's name, the tools and the instructions. The clients' secrets and the endpoint's key are added to `known`. */
  setup: Setup;
  /** By the key of a tool's source. */
  clients?: ReadonlyMap<string, Client>;
  /** Asked about each call that could be run, in order, after the one before it has its outcome. */
  decide: (request: CallRequest) => Decision | Promise<Decision>;
  /** `rounds` is also the most requests. `tokens` counts input and output, over all of them. */
  limits?: { rounds?: number; tokens?: number };
  /** How long the endpoint may send nothing. The default is long, since a local model can read for minutes. */
  silenceMs?: number;
  signal: AbortSignal;
  /** `entries` is the conversation so far. */
  onStep?: (step: LoopStep, entries: Entry[]) => void;
  /** Ends at broken JSON or an unknown tool, with no call of that answer run. Otherwise the model is told. */
  endsOnMistake?: boolean;
  /** Waits and asks again after HTTP 429 or 503, within `LIMITS`. */
  retries?: boolean;
  /** For a conversation that can change while the loop runs: gives it again before each later request. */
  reread?: () => Pick<LoopOptions, 'entries' | 'setup'>;
}

interface Answer {
  turn: Turn;
  failure?: ModelFailure;
}

const FIRST_RETRY_MS = 1000;

function usageOf(request: ModelRequest, { usage, text, reasoning = '', calls }: Turn): [number, number] {
  if (usage) return [usage.input, usage.output];
  const input = request.pieces.reduce((sum, piece) => sum + estimatePiece(piece).tokens, 0);
  return [input, estimateTokens([text, reasoning, ...calls.map((call) => call.arguments)].join(' '))];
}

function mistakeIn({ calls }: Turn): LoopEnding | undefined {
  const call = calls.find(({ outcome }) => outcome?.type === 'invalid');
  if (call?.outcome?.type !== 'invalid') return undefined;
  const mistake = call.tool === undefined ? 'unknown-tool' : 'broken-json';
  return { type: 'mistake', mistake, problem: call.outcome.problem, call };
}

class Loop {
  entries: Entry[];
  readonly usage: LoopUsage = { input: 0, output: 0, isEstimated: false, requests: 0 };
  private setup: Setup;

  constructor(private readonly options: LoopOptions) {
    this.entries = options.entries;
    this.setup = options.setup;
  }

  async run(): Promise<LoopEnding> {
    const { signal, limits, endsOnMistake, reread } = this.options;
    for (;;) {
      if (signal.aborted) return { type: 'stopped' };
      if (roundsInTurn(this.entries) >= (limits?.rounds ?? MOST_TOOL_ROUNDS))
        return { type: 'limit', limit: 'rounds' };
      if (this.tokensLeft <= 0) return { type: 'limit', limit: 'tokens' };
      const { turn, ending } = await this.takeTurn();
      if (ending) return ending;
      if (turn.calls.length === 0) return { type: 'answered' };
      const end = (endsOnMistake ? mistakeIn(turn) : undefined) ?? (await this.settleCalls(turn));
      if (end) return end;
      if (reread) ({ entries: this.entries, setup: this.setup } = reread());
    }
  }

  private get tokensLeft(): number {
    return (this.options.limits?.tokens ?? Infinity) - this.usage.input - this.usage.output;
  }

  /** Read each time, since a call can add secrets. */
  private get known(): KnownSecrets {
    const { clients, endpoint } = this.options;
    return joinSecrets(
      this.setup.known ?? [],
      ...Array.from(clients?.values() ?? [], ({ wire }) => wire.secrets.known),
      [{ name: 'MODEL_KEY', value: endpoint.key ?? '' }],
    );
  }

  private tell(step: LoopStep): void {
    this.options.onStep?.(step, this.entries);
  }

  private async takeTurn(): Promise<{ turn: Turn; ending?: LoopEnding }> {
    const { signal, endsOnMistake } = this.options;
    const known = this.known;
    const request = buildRequest(this.entries, { ...this.setup, known });
    this.usage.requests++;
    this.tell({ type: 'request', request });
    const answer = await this.ask(request);
    const { failure } = answer;
    const checked = entryWithout(known, {
      ...answer.turn,
      calls: checkCalls(answer.turn.calls, this.setup.tools),
    });
    const turn = checked.type === 'assistant' ? checked : answer.turn;
    const wasInterrupted = turn.ending === 'cut' || turn.ending === 'stopped';
    if (!wasInterrupted || turn.text || turn.reasoning) {
      const [input, output] = usageOf(request, turn);
      this.usage.input += input;
      this.usage.output += output;
      this.usage.isEstimated ||= !turn.usage;
      this.entries = [...this.entries, turn];
      this.tell({ type: 'turn', turn });
    }
    if (signal.aborted) return { turn, ending: { type: 'stopped' } };
    if (turn.ending === 'stopped') return { turn, ending: { type: 'limit', limit: 'tokens' } };
    if (failure?.isBrokenCall && endsOnMistake) {
      const problem = `${failure.cause} ${failure.evidence ?? ''}`.trim();
      return { turn, ending: { type: 'mistake', mistake: 'broken-json', problem } };
    }
    return { turn, ending: failure && { type: 'failed', failure } };
  }

  private async ask(request: ModelRequest): Promise<Answer> {
    const { signal, retries } = this.options;
    for (let retry = 0; ; retry++) {
      const answer = await this.askOnce(request);
      const { failure } = answer;
      if (!retries || !failure?.isBusy || retry >= LIMITS.modelRetries) return answer;
      const ms = failure.retryAfterMs ?? FIRST_RETRY_MS * 2 ** retry;
      if (ms > LIMITS.modelRetryMs) return answer;
      this.tell({ type: 'retry', ms, failure });
      await pause(ms, signal);
      if (signal.aborted) return answer;
    }
  }

  private async askOnce({ body }: ModelRequest): Promise<Answer> {
    const { endpoint, signal, silenceMs = LIMITS.requestMs } = this.options;
    const { streamTurn } = await import('./endpoint');
    const [spent, silent] = [new AbortController(), new AbortController()];
    const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => silent.abort(), silenceMs);
    let timer = watch();
    // Usage comes only at the end. A chunk is about a token or more, which is enough to end an endless answer.
    let chunksLeft = this.tokensLeft;
    const any = AbortSignal.any([signal, spent.signal, silent.signal]);
    const answer = await streamTurn(endpoint, body, any, (reader) => {
      clearTimeout(timer);
      timer = watch();
      if (--chunksLeft < 0 && !reader.isFinished) spent.abort();
      this.tell({ type: 'progress', soFar: () => reader.turn });
    }).finally(() => clearTimeout(timer));
    if (!silent.signal.aborted) return answer;
    const cause = `Timed out: the endpoint was silent for ${formatDuration(silenceMs)}.`;
    return {
      turn: { ...answer.turn, calls: [], ending: 'cut' },
      failure: { cause, next: 'Check its log, then try again.' },
    };
  }

  /** Resolves with nothing if every call has its outcome. `turn` is the last entry. */
  private async settleCalls(turn: Turn): Promise<LoopEnding | undefined> {
    const { decide, signal } = this.options;
    let { calls } = turn;
    for (const [index, call] of turn.calls.entries()) {
      const offer = this.setup.tools.get(call.name);
      if (call.outcome || !offer) continue;
      const request = { call, offer, json: readArguments(call.arguments).json ?? '{}' };
      const decision = await decide(request);
      if (signal.aborted) return { type: 'stopped' };
      if (decision.type === 'end') return { type: 'ended' };
      if (decision.type === 'wait') continue;
      const outcome: Outcome =
        decision.type === 'refuse'
          ? { type: 'refused', reason: decision.reason }
          : await this.call(offer, decision.approvedJson ?? request.json);
      const settled = { ...call, outcome: outcomeWithout(this.known, outcome) };
      calls = calls.with(index, settled);
      this.entries = this.entries.with(-1, { ...turn, calls });
      this.tell({ type: 'outcome', call: settled, index });
      if (signal.aborted) return { type: 'stopped' };
    }
    return calls.every(({ outcome }) => outcome) ? undefined : { type: 'waiting' };
  }

  private async call({ tool, source }: Offer, json: string): Promise<Outcome> {
    const { clients, signal } = this.options;
    const client = clients?.get(source.key);
    if (!client) return { type: 'invalid', problem: 'Its server is not connected.' };
    return (await runCall(client, tool, json, { signal })).outcome;
  }
}

/** Asks the model, and goes on until its turn is over. Every call in `entries` must have its outcome. Never rejects. */
export async function runLoop(options: LoopOptions): Promise<LoopResult> {
  const startedAt = performance.now();
  const loop = new Loop(options);
  const ending = await loop.run().catch((error: unknown): LoopEnding => {
    const next = options.endpoint.setIn === 'terminal' ? 'Try again.' : 'Reload the page, then try again.';
    const cause = 'The request could not be made.';
    return { type: 'failed', failure: { cause, evidence: messageOf(error), next } };
  });
  return { ending, entries: loop.entries, usage: loop.usage, ms: performance.now() - startedAt };
}
