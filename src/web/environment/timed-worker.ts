// Work whose cost a server decides, such as matching its patterns, runs in a worker that can be ended.
import pLimit from 'p-limit';

export type Outcome<Output> = { type: 'done'; output: Output } | { type: 'slow' | 'failed' };
type Report<Output> = Outcome<Output> | { type: 'started' };

/** A page that was busy may find its timer due before it has read an answer that came in time. */
const GRACE_MS = 50;

/** The worker's side. */
export function answerJobs<Input, Output>(work: (input: Input) => Output | Promise<Output>): void {
  const report = (message: Report<Output>): void => postMessage(message);
  addEventListener('message', ({ data }: MessageEvent<Input>) => {
    report({ type: 'started' });
    Promise.resolve(data)
      .then(work)
      .then((output) => report({ type: 'done', output }))
      .catch(() => report({ type: 'failed' }));
  });
}

/** Runs one job at a time. The worker starts on first use, and loading it does not count toward the limit. */
export class TimedWorker<Input, Output> {
  private worker?: Worker;
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly start: () => Worker,
    private readonly limitMs: number,
  ) {}

  /** Undefined once the signal has aborted. A job that is still waiting then never runs. */
  async run(input: Input, signal: AbortSignal): Promise<Outcome<Output> | undefined> {
    const job = this.oneAtATime(() => (signal.aborted ? undefined : this.runNow(input)));
    const outcome = await job.catch((): Outcome<Output> => ({ type: 'failed' }));
    return signal.aborted ? undefined : outcome;
  }

  private runNow(input: Input): Promise<Outcome<Output>> {
    const worker = (this.worker ??= this.start());
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const end = (outcome: Outcome<Output>): void => {
        clearTimeout(timer);
        if (outcome.type !== 'done') {
          worker.terminate();
          this.worker = undefined;
        }
        resolve(outcome);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        end({ type: 'failed' });
      };
      worker.onmessage = ({ data }: MessageEvent<Report<Output>>) => {
        if (data.type !== 'started') return end(data);
        timer = setTimeout(() => (timer = setTimeout(end, GRACE_MS, { type: 'slow' })), this.limitMs);
      };
      worker.postMessage(input);
    });
  }
}
