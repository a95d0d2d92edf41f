import { createStore, type StoreApi } from 'zustand';
import { causeOf } from '@/core/explain/failures';
import { throttled } from '@/core/util/async';
import { MOST_OUTPUT, type Output, type Problem, type Program } from '@/engines/sandbox/messages';
import { warmUp } from '@/engines/sandbox/sandbox';
import { SandboxServer } from '@/engines/sandbox/sandbox-server';
import type { LoggedRequest } from '@/engines/sandbox/service/service';
import { usePython } from '@/web/environment/python-files';
import { markStale } from '@/web/stores/session/runs';
import { openSession, type Session } from '@/web/stores/session/session';

export interface RunnerState {
  /** Missing until some code has started. From then on it serves the last code that did. */
  session?: Session;
  phase: 'waiting' | 'starting' | 'running' | 'failed' | 'stopped';
  problem?: Problem;
  output: Output[];
  /** The running code's latest requests to the practice service. */
  requests: LoggedRequest[];
}

const OUTPUT_THROTTLE_MS = 50;
const SHOWN_REQUESTS = 100;
/** The next sandbox boots only after the lists have been drawn. */
const WARM_UP_AFTER_MS = 150;

/** Runs a learner's code, and keeps one session connected to it across reloads. */
export class Runner {
  readonly store: StoreApi<RunnerState> = createStore<RunnerState>(() => ({
    phase: 'waiting',
    output: [],
    requests: [],
  }));
  /** The code that it was last asked to run. */
  source?: string;
  private output: Output[] = [];
  private requests: LoggedRequest[] = [];
  private turn = 0;
  private handshake: Promise<unknown> = Promise.resolve();

  private readonly showOutput = throttled(() => {
    this.output = this.output.slice(-MOST_OUTPUT);
    this.requests = this.requests.slice(-SHOWN_REQUESTS);
    this.store.setState({ output: [...this.output], requests: [...this.requests] });
  }, OUTPUT_THROTTLE_MS);

  private readonly server = new SandboxServer({
    onOutput: (output) => {
      this.output.push(output);
      this.showOutput();
    },
    onRequest: (request) => {
      this.requests.push(request);
      this.showOutput();
    },
    onStopped: (problem) => this.store.setState({ phase: 'stopped', problem }),
  });

  constructor(
    private readonly key: string,
    /** What every run of it shares. */
    readonly setup: Omit<Program, 'code'> = { language: 'typescript' },
  ) {}

  async run(source: string): Promise<void> {
    const turn = ++this.turn;
    this.source = source;
    this.store.setState({ phase: 'starting' });
    // A handshake that is under way must finish before its server is replaced.
    await this.handshake;
    if (turn !== this.turn) return;
    performance.mark('playground-reload');
    this.requests = [];
    this.clearOutput();
    const problem = await this.server.load({ ...this.setup, code: source });
    if (turn !== this.turn) return;
    if (problem) this.store.setState({ phase: 'failed', problem });
    else {
      this.store.setState({ problem: undefined });
      await (this.handshake = this.connect(turn));
    }
    // A download that failed is tried again only when the learner asks.
    if (this.setup.language !== 'python' || usePython.getState().state !== 'failed')
      setTimeout(() => warmUp(this.setup.language), WARM_UP_AFTER_MS);
  }

  /** Runs the code unless it is running already. Resolves once it has started or failed. */
  serve(source: string): Promise<RunnerState> {
    const { phase } = this.store.getState();
    if (source !== this.source || (phase !== 'running' && phase !== 'starting')) void this.run(source);
    return new Promise((resolve) => {
      const check = (state: RunnerState): void => {
        if (state.phase === 'starting') return;
        unsubscribe();
        resolve(state);
      };
      const unsubscribe = this.store.subscribe(check);
      check(this.store.getState());
    });
  }

  clearOutput(): void {
    this.output = [];
    this.showOutput();
  }

  stop(): void {
    this.turn++;
    this.source = undefined;
    this.store.getState().session?.close();
    this.server.stop();
  }

  private async connect(turn: number): Promise<void> {
    const earlier = this.store.getState().session;
    if (earlier) markStale(earlier.runs);
    const failure = await (earlier?.client.server ? earlier.client.open() : this.openAnew(earlier));
    if (turn !== this.turn || this.store.getState().phase === 'stopped') return;
    this.store.setState(
      failure ? { phase: 'stopped', problem: { message: causeOf(failure) } } : { phase: 'running' },
    );
  }

  private async openAnew(earlier: Session | undefined): ReturnType<Session['client']['open']> {
    earlier?.close();
    const session = openSession(this.key, { lines: this.server }, {}, earlier?.runs);
    this.store.setState({ session });
    await session.opened;
    return session.status.getState().failure;
  }
}
