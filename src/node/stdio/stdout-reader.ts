// Finds the messages in a process's stdout, even badly framed or malformed ones, and separates its other output.
import { isUtf8 } from 'node:buffer';
import type { JsonObject } from '@/core/json/json';
import { closedContainerAt } from '@/core/json/json-spans';
import { LIMITS } from '@/core/util/limits';
import { FRAMING_PROBLEMS, framingOf, type Message, messagesIn, type Received } from '@/core/mcp';
import { LineSplitter } from './line-splitter';

export interface StdoutListener {
  /** `message` is missing for a reply that is not JSON. */
  onMessage(received: Received, message?: JsonObject): void;
  onOutput(line: string): void;
  onTooLong(head: string): void;
}

/** How long a process has to finish what it began, or to follow a logged copy of a reply with the real one. */
const WAIT_MS = 300;
/** How many `{` to try in a log line that may have a message in it. */
const MOST_STARTS = 20;

/** A server's log may quote the client's requests. */
const isServersOwn = ({ method = '' }: Message): boolean =>
  /^$|^(elicitation|sampling|roots)\/|^notifications\/(?!initialized|cancelled)/.test(method);

const validMessagesIn = (text: string): Message[] =>
  messagesIn(text, true).filter(({ kind }) => kind !== 'malformed');

/** The messages among other text, and that text. */
function extractMessages(line: string): { found: Message[]; rest: string } {
  const found: Message[] = [];
  let [rest, from, misses] = ['', 0, 0];
  for (let at = line.indexOf('{'); at >= 0 && misses < MOST_STARTS; at = line.indexOf('{', at)) {
    const end = closedContainerAt(line, at);
    const inside = end === undefined ? [] : validMessagesIn(line.slice(at, end));
    if (end === undefined || inside.length === 0 || !inside.every(isServersOwn)) {
      misses++;
      at = end ?? at + 1;
      continue;
    }
    found.push(...inside);
    rest += line.slice(from, at);
    at = from = end;
  }
  return { found, rest: rest + line.slice(from) };
}

export class StdoutReader {
  private readonly lines = new LineSplitter({
    onLine: (bytes) => this.readLine(bytes),
    onTooLong: (head) => this.listener.onTooLong(head),
  });
  /** The lines of what may be one message, printed with line breaks. */
  private held?: { text: string; warnings: string[] };
  /** By id, replies that may be only a log's copy of one that is still to come. */
  private readonly deferred = new Map<unknown, { timer: NodeJS.Timeout; give: () => void }>();
  private idle?: NodeJS.Timeout;

  constructor(private readonly listener: StdoutListener) {}

  /** The start of a line that has no newline yet. */
  get unfinished(): string {
    return this.lines.head;
  }

  push(chunk: Buffer): void {
    this.lines.push(chunk);
    clearTimeout(this.idle);
    if (this.held || this.lines.lastPiece) this.idle = setTimeout(() => this.onIdle(), WAIT_MS).unref();
  }

  end(): void {
    clearTimeout(this.idle);
    this.readLine(this.lines.take(), FRAMING_PROBLEMS.noNewline);
    this.releaseHeld();
    for (const { give } of this.deferred.values()) give();
  }

  /** A line that ends as a message does may never get its newline. Any other is still being written. */
  private onIdle(): void {
    if (/[}\]]\s*$/.test(this.lines.lastPiece?.subarray(-8).toString() ?? '')) {
      const text = (this.held?.text ?? '') + this.lines.unfinished().toString();
      if (closedContainerAt(text, text.indexOf('{')) !== undefined)
        this.readLine(this.lines.take(), FRAMING_PROBLEMS.noNewline);
    }
    this.releaseHeld();
  }

  private readLine(bytes: Buffer, framing?: string): void {
    const line = bytes.toString();
    const text = line.replace(/^\uFEFF/, '').trimEnd();
    if (text === '') return;
    const warnings = [framing ?? [], isUtf8(bytes) ? [] : FRAMING_PROBLEMS.notUtf8].flat();
    const found = this.held && /^\s/.test(text) ? [] : validMessagesIn(text);
    if (found.length > 0) {
      this.releaseHeld();
      for (const one of found) this.give(one, [...warnings, ...framingOf(line)]);
    } else if (this.held) {
      this.held.text += `\n${text}`;
      this.held.warnings = [...new Set([...this.held.warnings, ...warnings])];
      if (/^[}\]]/.test(text) || this.held.text.length > LIMITS.replyBytes) this.releaseHeld();
    } else if (/^(\{|\[\s*(\{|$))/.test(text) && closedContainerAt(text, 0) === undefined)
      this.held = { text, warnings };
    else this.readInvalid(text, warnings);
  }

  private releaseHeld(): void {
    if (!this.held) return;
    const { text, warnings } = this.held;
    this.held = undefined;
    const found = validMessagesIn(text);
    for (const one of found) this.deferReply(one, [...warnings, FRAMING_PROBLEMS.severalLines]);
    if (found.length === 0) this.readInvalid(text, warnings);
  }

  private readInvalid(text: string, warnings: string[]): void {
    const { found, rest } = extractMessages(text);
    for (const one of found) this.deferReply(one, [...warnings, FRAMING_PROBLEMS.sharesLine]);
    for (const line of rest.split('\n')) if (line.trim()) this.listener.onOutput(line);
    for (const one of messagesIn(rest, true)) if (one.kind === 'malformed') this.deferReply(one, warnings);
  }

  private give({ text, json, kind, id }: Message, warnings: string[]): void {
    if (kind === 'reply') {
      this.forget(id);
      // A malformed reply whose id could not be read may have been a copy of this one.
      this.forget(undefined);
    }
    this.listener.onMessage({ text, warnings }, json);
  }

  private deferReply({ text, json, method, id }: Message, warnings: string[]): void {
    if (method !== undefined) return this.listener.onMessage({ text, warnings }, json);
    this.forget(id);
    const give = (): void => {
      this.forget(id);
      this.listener.onMessage({ text, warnings }, json);
    };
    this.deferred.set(id, { give, timer: setTimeout(give, WAIT_MS) });
  }

  private forget(id: unknown): void {
    clearTimeout(this.deferred.get(id)?.timer);
    this.deferred.delete(id);
  }
}
