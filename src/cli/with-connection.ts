import { redact } from '@/lib/secrets';
import { HELPDESK_ADDRESS } from '@/mcp/address';
import { Connection, type ConnectionOptions } from '@/mcp/session/connection';
import type { Header } from '@/mcp/protocol';
import type { Failure } from '@/mcp/rpc/reply';
import { EXIT } from './exit-codes';
import { followRedirects } from './follow-redirects';
import { StdioServer } from './stdio-server';
import type { Target } from './target';
import { indent, warn } from './terminal';

export interface ClientOptions {
  header?: string[];
  /** In seconds. */
  timeout?: number;
  json?: boolean;
}

/** The SDK's transport wants a web address. Nothing is sent to this one. */
const NOWHERE = 'http://local.invalid/mcp';
const LAST_LINES = 20;

/** No mistake repeats the header, whose value may be a credential. */
function readHeader(typed: string): Header {
  const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:(.*)$/s.exec(typed) ?? [];
  if (name === undefined || value === undefined)
    throw new Error('Write a header as "Name: value", as in: --header "Authorization: Bearer TOKEN"');
  if (/[^\t\x20-\x7e\xa0-\xff]/.test(value.trim()))
    throw new Error(
      `The value of the header ${name} holds a line break or a character that HTTP cannot carry.`,
    );
  return [name, value.trim()];
}

/** Failures are worded for the page, where flags are settings. */
export function failureText({ cause, evidence, next }: Failure): string {
  const step = next.replace(
    /in the server settings/,
    /time-out/.test(next) ? 'with --timeout' : 'with --header',
  );
  return [cause, evidence && indent(evidence), step].filter(Boolean).join('\n');
}

async function routeTo(
  address: string,
  stdio?: StdioServer,
): Promise<Pick<ConnectionOptions, 'url' | 'fetch'>> {
  if (stdio) return { url: NOWHERE, fetch: stdio.fetch };
  if (address !== HELPDESK_ADDRESS) return { url: address, fetch: followRedirects(fetch) };
  const [{ serveBothEras }, { createHelpdesk }] = await Promise.all([
    import('@/builtin/both-eras'),
    import('@/builtin/helpdesk'),
  ]);
  const answer = serveBothEras(createHelpdesk);
  return { url: NOWHERE, fetch: (url, init) => answer(new Request(url, init)) };
}

function lastWordsOf({ state: { command, ending, output } }: StdioServer): string {
  const lines = output.slice(-LAST_LINES).map(({ text }) => indent(text));
  return [
    `${command}: ${ending ?? 'still running'}.${lines.length > 0 ? ' Its last output:' : ''}`,
    ...lines,
  ].join('\n');
}

/** Connects, does the work, and leaves neither a session nor a process behind. Resolves with the exit code. */
export async function withConnection(
  { address, command }: Target,
  { header = [], timeout }: ClientOptions,
  work: (connection: Connection) => Promise<number>,
): Promise<number> {
  const headers = header.map(readHeader);
  if (command && headers.length > 0)
    throw new Error('A stdio server gets no headers. Pass it credentials in its environment.');
  const stdio = command && new StdioServer(command);
  // Exiting, unlike dying of the signal, ends the server's process too.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.exit(EXIT.couldNotRun));
  const connection = new Connection({
    ...(await routeTo(address, stdio)),
    headers,
    silenceMs: timeout && timeout * 1000,
  });
  try {
    const failure = await connection.open();
    if (failure) {
      const text = stdio?.state.ending
        ? 'The server’s process ended before it answered.'
        : failureText(failure);
      warn(`mcp-lab: ${redact(text, connection.wire.secrets)}`);
    }
    const code = failure ? EXIT.couldNotRun : await work(connection);
    if (stdio && code === EXIT.couldNotRun) warn(redact(lastWordsOf(stdio)));
    return code;
  } finally {
    connection.close();
    await stdio?.stop();
  }
}
