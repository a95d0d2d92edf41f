// What the stages of an audit share: those for the wire, the skills and the calls get the same `AuditRun`.
import type { Client } from '@/core/client/client';
import type { ProcessState } from '@/core/command/process';
import type { Dialect, Failure, Prompt, ServerInfo } from '@/core/mcp';
import type { Case } from '@/engines/cases/case';
import type { Prober } from '@/engines/probing/prober';
import type { AuditedList } from './lists';
import type { Hits, Rule } from './rule';

/**
 * Which tools the user asked to have called. `among` limits `all` to those names, and protects existing data as
 * `all` does.
 */
export type CallChoice = 'read-only' | 'all' | string[] | { among: string[] };

interface AnotherSettings {
  /** Detected when left out. */
  dialect?: Dialect;
  /** Leaves out the user's headers and tokens, and starts no sign-in. */
  isAnonymous?: boolean;
}

/** A client on a process or session of its own. It declines every question. */
export interface Another {
  client: Client;
  /** Does the handshake. Resolves with why it failed, or with nothing. */
  open: () => Promise<Failure | undefined>;
  /** Ends the session or the process. */
  close: () => Promise<unknown>;
  /** Given for a stdio server. */
  stdio?: { readonly state: ProcessState };
}

export type OpenAnother = (settings?: AnotherSettings) => Promise<Another>;

/** A part of the audit that did not run. */
export interface Skipped {
  /** As in "tool delete_issue" or "Host and Origin". */
  what: string;
  reason: string;
}

export interface AuditRun {
  client: Client;
  server: ServerInfo;
  prober: Prober;
  signal?: AbortSignal;
  /** With their secrets filled in. */
  cases: Case[];
  call?: CallChoice;
  /** Missing where there can be only one process, as for a stdio server in the page. */
  openAnother?: OpenAnother;
  listing: AuditedList<Prompt>;
  /** Of tools, resources and resource templates. */
  otherLists: AuditedList[];
  /** False when the audit is limited to one kind of item. */
  isWhole: boolean;
  /** Runs one hook of every rule, and keeps the hits. */
  apply: (hitsOf: (rule: Rule) => Hits | undefined) => Promise<unknown>;
  /** Lists a part as not checked. It does not change the exit code. */
  skip: (what: string, reason: string) => void;
  /** Makes the audit incomplete. */
  fail: (reason: string) => void;
  /** `noun` is what is counted, as in "tool". */
  progress: (noun: string, done: number, total: number) => void;
  /** A stage adds the name of each tool that it calls. */
  called: Set<string>;
}
