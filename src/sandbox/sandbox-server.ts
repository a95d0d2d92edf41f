import { objectOf, parseJson } from '@/lib/json';
import { LineBridge } from '@/mcp/line-bridge';
import { compile } from './compile';
import type { Output, Problem } from './messages';
import { type Sandbox, takeSandbox } from './sandbox';

/** The SDK's transport wants a web address. No request leaves the page. */
export const SANDBOX_URL = 'http://sandbox.invalid/mcp';

interface ServerListeners {
  onOutput: (output: Output) => void;
  onStopped: (problem: Problem) => void;
}

/** A learner's server as one fetch function, which stays the same while the code behind it is replaced. */
export class SandboxServer {
  private readonly bridge = new LineBridge((line) => this.write(line));
  private readonly unanswered = new Set<unknown>();
  private running?: Sandbox;
  private starting?: Sandbox;
  private stoppedBy?: Problem;
  readonly fetch = this.bridge.fetch;

  constructor(private readonly listeners: ServerListeners) {}

  /**
   * Resolves with what kept the code from starting, in which case the earlier code goes on serving.
   * Otherwise clients must open their connections again.
   */
  async load(source: string): Promise<Problem | undefined> {
    this.starting?.stop();
    // Most code is unfinished while it is typed, and need not use up the waiting sandbox.
    const { problem: syntaxProblem } = compile(source);
    if (syntaxProblem) return syntaxProblem;
    const sandbox = (this.starting = takeSandbox());
    const { problem } = await sandbox.run(source, 'server', {
      onOutput: this.listeners.onOutput,
      onLine: (line) => sandbox === this.running && this.receive(line),
      onStopped: (cause) => this.onStopped(cause),
    });
    if (problem) return problem;
    this.running?.stop();
    this.running = sandbox;
    this.starting = this.stoppedBy = undefined;
    this.unanswered.clear();
    this.bridge.reset();
    return undefined;
  }

  stop(): void {
    this.starting?.stop();
    this.running?.stop();
    this.bridge.reset();
  }

  private write(line: string): void {
    const { id, method } = objectOf(parseJson(line));
    if (id !== undefined && method !== undefined) this.unanswered.add(id);
    // Later, since the bridge is still in the middle of sending.
    if (this.stoppedBy) queueMicrotask(() => this.refuseUnanswered());
    else this.running?.write(line);
  }

  private receive(line: string): void {
    const { id, method } = objectOf(parseJson(line));
    if (method === undefined) this.unanswered.delete(id);
    this.bridge.receive(line);
  }

  private onStopped(problem: Problem): void {
    this.stoppedBy = problem;
    this.listeners.onStopped(problem);
    this.refuseUnanswered();
  }

  private refuseUnanswered(): void {
    const error = { code: -32000, message: `MCP Lab: ${this.stoppedBy?.message}` };
    for (const id of this.unanswered) this.receive(JSON.stringify({ jsonrpc: '2.0', id, error }));
  }
}
