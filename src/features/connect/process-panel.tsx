import { RotateCw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { pause } from '@/lib/async';
import { parseJson } from '@/lib/json';
import { type ProcessState, processStateSchema } from '@/mcp/transport/process-state';
import { fetchFromCommand } from '@/mcp/transport/relay';
import { connect, useCurrentServer } from '@/stores/current-server';
import { launchToken } from '@/stores/launch';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { VirtualList } from '@/ui/virtual-list';

/** Polled, because a stream would hold one of the browser's six connections to the command. */
const POLL_MS = 500;

const callCommand = (path: string, init?: RequestInit): Promise<Response | undefined> =>
  fetchFromCommand(path, launchToken() ?? '', init).catch(() => undefined);

/** `gone` once the command no longer answers. */
function useProcessState(): ProcessState | 'gone' | undefined {
  const [state, setState] = useState<ProcessState | 'gone'>();
  useEffect(() => {
    const polling = new AbortController();
    const poll = async (): Promise<void> => {
      for (let revision = -1; !polling.signal.aborted; await pause(POLL_MS, polling.signal)) {
        const response = await callCommand(`/process?revision=${revision}`);
        if (response?.status === 204) continue;
        const { data } = processStateSchema.safeParse(parseJson((await response?.text()) ?? ''));
        revision = data?.revision ?? -1;
        setState(data ?? 'gone');
      }
    };
    void poll();
    return () => polling.abort();
  }, []);
  return state;
}

/** The process behind a stdio server: whether it runs, and all that it printed which is not the protocol. */
export default function ProcessPanel(): ReactNode {
  const state = useProcessState();
  if (!state || state === 'gone') return null;
  const { command, ending, output } = state;
  const restart = async (): Promise<void> => {
    await callCommand('/process/restart', { method: 'POST' });
    connect(useCurrentServer.getState().address);
  };
  return (
    <section aria-label="Process" className="shrink-0 border-b bg-sunken text-xs">
      <div className="flex flex-wrap items-center gap-2 px-3 py-1.5">
        <span role="status" className="max-w-full">
          <Badge tone={ending ? 'danger' : 'ok'}>{ending ?? 'Running'}</Badge>
        </span>
        <code className="min-w-0 flex-1 truncate">{command}</code>
        <Button inPalette small icon={RotateCw} onClick={() => void restart()}>
          Restart
        </Button>
      </div>
      {output.length > 0 && (
        <VirtualList
          role="group"
          aria-label="Output"
          tabIndex={0}
          isMeasured
          count={output.length}
          rowHeight={20}
          reveal={output.length - 1}
          className="max-h-24 px-3 pb-1.5"
        >
          {(index) => (
            <p className="exact text-xs">
              <span className={output[index]?.stream === 'stdout' ? 'text-warn' : 'text-muted'}>
                {output[index]?.stream === 'stdout' ? 'stdout, not JSON-RPC: ' : 'stderr: '}
              </span>
              {output[index]?.text}
            </p>
          )}
        </VirtualList>
      )}
    </section>
  );
}
