import { setImmediate } from 'node:timers/promises';
import type { OutputLine } from '@/core/command/process';
import { loggedExceptionIn } from '@/core/command/traceback';
import type { Problem } from '@/engines/sandbox/messages';
import type { StdioServer } from '../stdio/stdio-server';

/** Each call of the result looks only at what the server has printed since the call before. */
export function watchExceptions(server: () => StdioServer | undefined): () => Promise<Problem | undefined> {
  const seen = new WeakSet<OutputLine>();
  return async () => {
    // The traceback is written before the reply, but to another pipe.
    await setImmediate();
    const fresh = (server()?.state.output ?? []).filter((line) => !seen.has(line));
    for (const line of fresh) seen.add(line);
    return loggedExceptionIn(fresh.map(({ text }) => text));
  };
}
