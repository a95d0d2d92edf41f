import type { ChildProcess } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { pause, shared } from '@/lib/async';
import { clip, formatBytes, shellWord } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import type { Failure } from '@/mcp/failure';
import { type LineServer, type Pipe, PROCESS_STARTUP_MS } from '@/mcp/transport/lines';
import type { ProcessState } from '@/mcp/transport/process-state';
import type { TransportListener } from '@/mcp/transport/transport';
import { LineSplitter } from './line-splitter';
import { shutDown, signalTree, SPAWN_OPTIONS } from './process-tree';
import { StdoutReader } from './stdout-reader';
import { Switchboard } from './switchboard';

const MOST_LINES = 500;
const FIRST_STRAYS = 3;
const LONGEST_LINE = 2000;
/** A process closes its stdout a moment before it is seen to exit. */
const EXIT_MS = 500;
const ENDED: Failure = { code: 'process-ended' };
const NO_STRAYS: ProcessState['stray'] = { count: 0, first: [] };

type OutputLine = ProcessState['output'][number];

const outputLine = (stream: OutputLine['stream'], line: string): OutputLine => ({
  stream,
  text: stripVTControlCharacters(clip(line, LONGEST_LINE)).trimEnd(),
});

/** A child process that speaks MCP on its standard streams. */
export class StdioServer implements LineServer {
  readonly name = 'stdio';
  readonly startupMs = PROCESS_STARTUP_MS;
  private readonly shown: ProcessState;
  private unfinished: () => ProcessState['output'] = () => [];
  private readonly switchboard = new Switchboard((line) => this.child?.stdin?.write(`${line}\n`));
  private child?: ChildProcess;
  private ended = new AbortController();
  /** Why we are ending it, if that is its own doing. */
  private fault?: string;

  constructor(
    private readonly command: string[],
    private readonly onEnded?: (ending: string) => void,
  ) {
    this.shown = { revision: 0, command: command.map(shellWord).join(' '), output: [], stray: NO_STRAYS };
    process.once('exit', () => this.signal('SIGKILL'));
    this.start();
  }

  /** Its output ends with any line that has no newline yet. */
  get state(): ProcessState {
    return { ...this.shown, output: [...this.shown.output, ...this.unfinished()] };
  }

  attach(listener: TransportListener): Promise<Pipe | Failure> {
    return Promise.resolve(
      this.child?.stdin?.writableEnded === false ? this.switchboard.attach(listener) : ENDED,
    );
  }

  readonly stop = shared(async (): Promise<void> => {
    const { child } = this;
    if (!child) return;
    this.switchboard.end(ENDED);
    await shutDown({
      closeInput: () => child.stdin?.end(),
      signal: (name) => this.signal(name),
      ended: this.ended.signal,
    });
  });

  async restart(): Promise<void> {
    await this.stop();
    this.switchboard.diesOnProbe = false;
    if (!this.child) this.start();
  }

  private signal(name: NodeJS.Signals): void {
    if (this.child?.pid !== undefined) signalTree(this.child.pid, name);
  }

  private print(stream: 'stdout' | 'stderr', line: string): void {
    const { output } = this.shown;
    const printed = outputLine(stream, line);
    if (printed.text && output.push(printed) > MOST_LINES) output.shift();
    this.shown.revision++;
  }

  private printStray(line: string): void {
    const { count, first } = this.shown.stray;
    const kept = count < FIRST_STRAYS ? [...first, outputLine('stdout', line).text] : first;
    this.shown.stray = { count: count + 1, first: kept };
    this.print('stdout', line);
  }

  private start(): void {
    const [program = '', ...args] = this.command;
    const child = (this.child = spawn(program, args, SPAWN_OPTIONS));
    const ended = (this.ended = new AbortController());
    this.fault = undefined;
    Object.assign(this.shown, {
      ending: undefined,
      output: [],
      stray: NO_STRAYS,
      revision: this.shown.revision + 1,
    });
    this.readOutput(child, ended.signal);
    // A write to a process that has just ended fails, and `close` tells that story.
    child.stdin?.on('error', () => {});
    child.on('error', (error) => {
      const isMissing = 'code' in error && error.code === 'ENOENT';
      this.fault = `Could not start: ${isMissing ? `${program} was not found` : error.message}`;
    });
    child.on('exit', () => {
      this.signal('SIGKILL');
      // A child of its own that left the group may hold the streams open for ever.
      void pause(EXIT_MS, ended.signal).then(() =>
        [child.stdout, child.stderr].map((stream) => stream?.destroy()),
      );
    });
    child.on('close', (code, signal) =>
      this.onEnd(this.fault ?? (signal ? `Ended by ${signal}` : `Exited with code ${code}`)),
    );
  }

  private readOutput({ stdin, stdout, stderr }: ChildProcess, ended: AbortSignal): void {
    const messages = new StdoutReader({
      onMessage: (received, message) => this.switchboard.receive(received, message),
      onOutput: (line) => this.printStray(line),
      onTooLong: (head) => {
        const limit = formatBytes(LIMITS.replyBytes);
        this.print('stdout', `A line passed ${limit}, the limit for one reply, and was dropped.`);
        this.switchboard.lose(head, { code: 'too-large' });
      },
    });
    const onStdoutEnd = async (): Promise<void> => {
      messages.end();
      await pause(EXIT_MS, ended);
      if (ended.aborted || stdin?.writableEnded) return;
      this.fault = 'Closed its stdout, and so was ended';
      await this.stop();
    };
    stdout?.on('data', (chunk: Buffer) => messages.push(chunk)).on('end', () => void onStdoutEnd());

    const log = new LineSplitter({ onLine: (bytes) => this.print('stderr', bytes.toString()) });
    stderr
      ?.on('data', (chunk: Buffer) => log.push(chunk))
      .on('end', () => this.print('stderr', log.take().toString()));

    this.unfinished = () =>
      [outputLine('stdout', messages.unfinished), outputLine('stderr', log.head)].filter(({ text }) => text);
    for (const stream of [stdout, stderr]) stream?.on('data', () => this.shown.revision++);
  }

  private onEnd(ending: string): void {
    this.child = undefined;
    this.ended.abort();
    if (this.switchboard.isProbeOpen && !this.switchboard.diesOnProbe) {
      this.start();
      return this.switchboard.replayWithoutProbe();
    }
    this.shown.ending = ending;
    this.shown.revision++;
    this.switchboard.end(ENDED);
    this.onEnded?.(ending);
  }
}
