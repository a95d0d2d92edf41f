// The SDK's stdio module, with the page in the place of stdin and stdout.
import { deserializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { serveStdio as serveOverTransport } from '@modelcontextprotocol/server/stdio';
import { deferred } from '@/lib/async';
import { print, problemOf, tell } from './page';

let reader: Transport | undefined;
const listening = deferred();

/** Resolves once a server reads from the transport. */
export const whenListening = listening.promise;

export function deliver(line: string): void {
  try {
    reader?.onmessage?.(deserializeMessage(line));
  } catch (error) {
    print({ level: 'error', ...problemOf(error) });
  }
}

function listen(transport: Transport): void {
  reader = transport;
  listening.resolve();
}

export class StdioServerTransport implements Transport {
  onclose?: () => void;
  onmessage?: Transport['onmessage'];

  async start(): Promise<void> {
    listen(this);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    tell({ type: 'line', line: JSON.stringify(message) });
  }

  async close(): Promise<void> {
    this.onclose?.();
    tell({ type: 'failed', problem: { message: 'The code closed its server.' } });
  }
}

/** Builds the first server at once, where the SDK would wait for a request, so that its mistakes show at the start. */
export const serveStdio: typeof serveOverTransport = (factory, options) => {
  const built = [factory({ era: 'modern' })];
  return serveOverTransport((context) => (context.era === 'modern' && built.pop()) || factory(context), {
    onerror: (error) => print({ level: 'error', ...problemOf(error) }),
    ...options,
    transport: new StdioServerTransport(),
  });
};
