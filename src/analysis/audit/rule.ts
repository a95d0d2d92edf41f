import type { JsonObject } from '@/lib/json';
import type { ServerInfo } from '@/mcp/session/server-info';
import type { Exchange } from '@/mcp/wire/exchange';
import type { Prober } from '../prober';
import type { Subject, Trial } from '../subject';
import type { PromptListing } from './list-prompts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a rule saw, and the exchange that proves it. */
export interface Hit {
  message: string;
  /** In place of the rule's own. Only what is proved is an error or a warning: a guess is info. */
  severity?: Severity;
  /** In place of the rule's own. */
  fix?: string;
  argument?: string;
  entry: Exchange | undefined;
  /** Set when the proof is a Get, which the explorer can repeat. */
  args?: JsonObject;
  /** A credential that must not show anywhere in the report. */
  secret?: string;
}

export interface ServerContext {
  prober: Prober;
  server: ServerInfo;
  handshake?: Exchange;
  listing: PromptListing;
}

export interface PromptContext {
  subject: Subject;
  /** A Get with valid values. Missing when the server accepted none. */
  baseline?: Trial;
  /** The page of the list that holds the prompt. */
  listed?: Exchange;
  /** Records that part of the prompt could not be judged. */
  skip: (reason: string) => void;
}

export type Hits = Iterable<Hit> | AsyncIterable<Hit>;

export interface Rule {
  /** Public: scripts filter on it. */
  id: string;
  /** The gravest that it gives. */
  severity: Severity;
  finds: string;
  fix: string;
  /** A lesson of the course on prompts. */
  lesson: string;
  onServer?: (context: ServerContext) => Hits;
  onPrompt?: (context: PromptContext) => Hits;
}

export const provedBy = ({ reply, args }: Trial): Pick<Hit, 'entry' | 'args'> => ({
  entry: reply.exchange,
  args,
});
