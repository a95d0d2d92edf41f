// Around one connection of a command: what goes to stderr, Ctrl+C, and the exit code.
import { explainFailure, describeListStop } from '@/core/explain/failures';
import { TERMINAL_FLAGS } from '@/core/explain/explanation';
import { MASK } from '@/core/secrets/secrets';
import type { Client, Environment } from '@/core/client/client';
import { type Failure, type Listing, type Question, wantsCredentials, webUrl } from '@/core/mcp';
import { discoverNoiseIn } from '@/core/command/process';
import { incidentsOf, type Problem } from '@/core/verdict/verdict';
import { EXIT, exitOnInterrupt } from '../../exit-codes';
import type { StdioServer } from '../../stdio/stdio-server';
import type { ServerSpec } from '../../target';
import { indent, keepOutOfWarnings, oneLine, warn } from '../../terminal';
import { type ConnectOptions, createClient } from '../../environment';
import { traceWire } from './verbose';

/** Work for a server that wants credentials. Resolves with the exit code. */
export type OnRefused = (client: Client) => Promise<number>;

export interface WorkOptions {
  onRefused?: OnRefused;
  /** Called after a failure. If true, the server's last output is not printed, since it would look like the cause. */
  isCauseElsewhere?: () => boolean;
}

export function failureText(failure: Failure): string {
  const { cause, evidence, next } = explainFailure(failure, TERMINAL_FLAGS);
  return [cause, evidence && indent(evidence), next].filter(Boolean).join('\n');
}

export const printNote = (text: string): void => warn(`mcp-lab: ${oneLine(text)}`);

export const warnOfProblems = (problems: Problem[]): void =>
  new Set(problems.map(({ message }) => message)).forEach(printNote);

/** Says what is wrong with each list. False if one is cut short. */
export function warnOfLists(listings: Listing[]): boolean {
  for (const { warnings, stop, incidents } of listings) {
    (stop ? [...warnings, describeListStop(stop)] : warnings).forEach(printNote);
    warnOfProblems(incidentsOf({ incidents }));
  }
  return listings.every(({ stop }) => !stop);
}

const earlyEndText = (ending: string): string =>
  ending.startsWith('Could not start')
    ? 'The server’s program could not be started. Check its name, install it, or give its whole path.'
    : 'The server’s process ended before it answered.';

function warnOfDeclined(question: Question): void {
  // Nothing is declined: the server's error stands, and says where to go.
  if (question.type === 'url' && question.isRefusal) return;
  const what =
    question.type === 'sampling'
      ? 'asked for a model’s reply (sampling)'
      : `asked “${oneLine(question.message)}”${question.type === 'url' ? ` (${oneLine(question.url)})` : ''}`;
  const answer = {
    sampling: '{"text": "…"}',
    url: '{"action": "accept"}',
    form: '{"action": "accept", "content": {…}}',
  }[question.type];
  warn(
    `mcp-lab: The server ${what}, and MCP Lab declined. To answer, give call, get or read --answer '${answer}'.`,
  );
}

/** Resolves with the exit code. `signal` aborts on Ctrl+C. */
export type Work = (client: Client, stdio: StdioServer | undefined, signal: AbortSignal) => Promise<number>;

/** Connects, does the work, and leaves neither a session nor a process behind. Resolves with the exit code. */
export async function withClient(
  target: ServerSpec,
  options: ConnectOptions & { verbose?: boolean },
  work: Work,
  { onRefused, isCauseElsewhere, ...own }: Environment & WorkOptions = {},
): Promise<number> {
  const { client, stdio, open, close } = await createClient(target, options, {
    onDeclined: warnOfDeclined,
    ...own,
  });
  keepOutOfWarnings(() => client.wire.secrets.known);
  if (options.verbose) traceWire(client.wire);
  const interrupt = new AbortController();
  const stopListening = exitOnInterrupt(EXIT.couldNotRun, () => {
    const cancelled = client.cancelHeld();
    interrupt.abort();
    return cancelled.then(close);
  });
  try {
    const failure = await open();
    if (failure) {
      const ending = stdio?.state.ending;
      const text = ending ? earlyEndText(ending) : failureText(failure);
      warn(`mcp-lab: ${text}`);
      if (target.startHint && !ending) warn(`mcp-lab: The server did not start. ${target.startHint}.`);
      for (const name of new Set(webUrl(target.address)?.searchParams.keys()))
        if (text.includes(`${name}=${MASK}`))
          warn(`mcp-lab: Masked the value of “${name}” in the address. It was sent as you gave it.`);
    }
    if (failure && onRefused && wantsCredentials(failure)) return await onRefused(client);
    // Errors about our own `server/discover` would pass for the cause of a later failure.
    const early = failure ? [] : (stdio?.state.output ?? []);
    const noise = new Set(discoverNoiseIn(early.map(({ text }) => text)) ? early : []);
    const code = failure ? EXIT.couldNotRun : await work(client, stdio, interrupt.signal);
    if (!stdio || code === EXIT.ok || interrupt.signal.aborted) return code;
    const { ending } = stdio.state;
    if (!ending && isCauseElsewhere?.()) return code;
    // What it printed about the failure may come just after its reply.
    await close();
    const output = stdio.state.output.filter((line) => !noise.has(line));
    if (code === EXIT.couldNotRun || output.length > 0)
      warn((await import('./last-output')).lastOutputOf(stdio.state.command, output, ending));
    return code;
  } finally {
    await close();
    stopListening();
  }
}
