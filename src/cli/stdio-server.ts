import type { ChildProcess } from 'node:child_process';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { deferred, pause } from '@/lib/async';
import { clip, formatBytes, shellWord } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { LineBridge } from '@/mcp/line-bridge';
import type { ProcessState } from '@/mcp/transport/process-state';
import type { Fetch } from '@/mcp/protocol';
import { PROCESS_ENDED, RELAY_ERROR_HEADER } from '@/mcp/transport/relay';

const MOST_LINES = 500;
const LONGEST_LINE = 2000;
const GRACE_MS = 2000;
const STARTUP_MS = 8000;
const POLL_MS = 50;
const WITHDRAW_MS = 500;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Unlike `readline`, this gives up on a line that passes the limit, and does not buffer it without end. */
function readLines(stream: Readable | null, onLine: (line: string) => void, onTooLong: () => void): void {
  let line: string | undefined = '';
  const extend = (piece: string): void => {
    if (line === undefined) return;
    line = line.length + piece.length > LIMITS.replyBytes ? undefined : line + piece;
    if (line === undefined) onTooLong();
  };
  const finish = (): void => {
    if (line?.trim()) onLine(line.trimEnd());
    line = '';
  };
  stream?.setEncoding('utf8').on('end', finish);
  stream?.on('data', (chunk: string) =>
    chunk.split('\n').forEach((piece, index) => {
      if (index > 0) finish();
      extend(piece);
    }),
  );
}

/** A child process that speaks MCP on its standard streams, offered as a fetch function. */
export class StdioServer {
  readonly state: ProcessState;
  private readonly bridge = new LineBridge((line) => this.child?.stdin?.write(`${line}\n`));
  private child?: ChildProcess;
  private ended = deferred();
  private startedAt = 0;
  /** Set once the process has exited on a `server/discover`, as some older servers do. */
  private diesOnDiscover = false;

  constructor(
    private readonly command: string[],
    private readonly onEnded?: (ending: string) => void,
  ) {
    this.state = { revision: 0, command: command.map(shellWord).join(' '), output: [] };
    process.once('exit', () => this.signal('SIGKILL'));
    this.start();
  }

  readonly fetch: Fetch = async (url, init) => {
    const method = new Headers(init?.headers).get('mcp-method');
    if (method === null) await this.outwaitProbe(init?.signal ?? undefined);
    if (!this.child || init?.signal?.aborted)
      return new Response(this.state.ending, {
        status: 502,
        headers: { [RELAY_ERROR_HEADER]: PROCESS_ENDED },
      });
    if (this.diesOnDiscover && method === 'server/discover')
      return new Response('This server exits on server/discover.', { status: 400 });
    return this.bridge.fetch(url, init);
  };

  /** `initialize` would fix the era of a server that is only slow to start, as it is under `npx`. */
  private async outwaitProbe(signal: AbortSignal | undefined): Promise<void> {
    const isWaiting = (): boolean =>
      this.bridge.isProbeOpen && !signal?.aborted && Date.now() - this.startedAt < STARTUP_MS;
    if (!isWaiting()) return;
    while (isWaiting()) await pause(POLL_MS);
    // A client that has just had its probe answered withdraws this request.
    await pause(WITHDRAW_MS, signal);
  }

  async stop(): Promise<void> {
    if (!this.child) return;
    this.bridge.reset();
    this.child.stdin?.end();
    this.signal('SIGTERM');
    const timer = setTimeout(() => this.signal('SIGKILL'), GRACE_MS);
    await this.ended.promise;
    clearTimeout(timer);
  }

  async restart(): Promise<void> {
    await this.stop();
    this.diesOnDiscover = false;
    if (!this.child) this.start();
  }

  /** The whole group, since `npx` and shells run the server as a child of their own. */
  private signal(name: NodeJS.Signals): void {
    const pid = this.child?.pid;
    try {
      if (pid !== undefined) process.kill(HAS_PROCESS_GROUPS ? -pid : pid, name);
    } catch {
      // It has ended already.
    }
  }

  private print(stream: 'stdout' | 'stderr', line: string): void {
    const { output } = this.state;
    if (output.push({ stream, text: stripVTControlCharacters(clip(line, LONGEST_LINE)) }) > MOST_LINES)
      output.shift();
    this.state.revision++;
  }

  private start(): void {
    const [program = '', ...args] = this.command;
    const child = spawn(program, args, { detached: HAS_PROCESS_GROUPS });
    this.child = child;
    this.ended = deferred();
    this.startedAt = Date.now();
    Object.assign(this.state, { ending: undefined, output: [], revision: this.state.revision + 1 });

    const tooLong = `A line passed ${formatBytes(LIMITS.replyBytes)}, the limit for one reply, and was dropped.`;
    readLines(
      child.stdout,
      (line) =>
        this.bridge.receive(line.replace(/^\uFEFF/, '').replaceAll('\r', ' ')) || this.print('stdout', line),
      () => {
        this.print('stdout', tooLong);
        this.bridge.failNewest(tooLong);
      },
    );
    readLines(
      child.stderr,
      (line) => this.print('stderr', line),
      () => {},
    );
    // A write to a process that has just ended fails, and `close` tells that story.
    child.stdin?.on('error', () => {});

    let failure: string | undefined;
    child.on(
      'error',
      (error) =>
        (failure =
          'code' in error && error.code === 'ENOENT'
            ? `Could not start: ${program} was not found`
            : `Could not start: ${error.message}`),
    );
    child.on('exit', () => this.signal('SIGKILL'));
    child.on('close', (code, signal) =>
      this.onEnd(failure ?? (signal ? `Ended by ${signal}` : `Exited with code ${code}`)),
    );
  }

  private onEnd(ending: string): void {
    this.child = undefined;
    this.ended.resolve();
    if (this.bridge.isProbeOpen && !this.diesOnDiscover) {
      this.diesOnDiscover = true;
      this.start();
      return this.bridge.replayWithoutProbe();
    }
    this.state.ending = ending;
    this.state.revision++;
    this.bridge.reset();
    this.onEnded?.(ending);
  }
}
