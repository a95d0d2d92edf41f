import { ChevronDown, ChevronUp, RotateCw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { pause } from '@/core/util/async';
import { type OutputLine, type ProcessState, discoverNoiseIn } from '@/core/command/process';
import { wrappedExceptionIn } from '@/core/command/traceback';
import { reconnectProcess, readProcess, restartProcess } from '@/web/stores/servers/process';
import { markStale } from '@/web/stores/session/runs';
import { markChanged, type Session } from '@/web/stores/session/session';
import { Badge } from '@/web/ui/badge';
import { Button, IconButton } from '@/web/ui/button';
import { Divider } from '@/web/ui/layout/divider';
import { VirtualList } from '@/web/ui/lists/virtual-list';
import { useSession } from '@/web/workbench/session-context';

const POLL_MS = 500;
const OPEN_PERCENT = 30;
/** The `phase` of any running process. That of an ended process is its number of restarts. */
const RUNNING = -1;
const ABOUT_NOISE =
  'This Python SDK does not know server/discover, so the errors that it logged for it are expected.';

/** How Node, Python, Go, Rust and Java begin the line that names an error. Stack frames are indented. */
const NAMES_AN_ERROR =
  /^(?:[\w.]*(?:Error|Exception)\b|Exception in|error\b|panic:|fatal\b|thread .* panicked)/i;

/**
 * The index of the line that most likely says why a process ended, or -1. Of chained errors, the last is the
 * uncaught one.
 */
const causeIn = (lines: string[]): number => lines.findLastIndex((line) => NAMES_AN_ERROR.test(line));

/** Python's last line names only the item that failed, so the closed panel shows the cause in its place. */
function describeWrappedException(lines: string[]): string | undefined {
  const found = wrappedExceptionIn(lines);
  return found && (found.line ? `Line ${found.line}: ${found.message}` : found.message);
}

function useProcessState(session: Session): ProcessState | undefined {
  const [state, setState] = useState<ProcessState>();
  useEffect(() => {
    const { key, runs } = session;
    const polling = new AbortController();
    const { signal } = polling;
    const poll = async (): Promise<void> => {
      for (let last: ProcessState | undefined; !signal.aborted; await pause(POLL_MS, signal)) {
        const next = await readProcess(key, last?.revision);
        if (next === 'same' || signal.aborted) continue;
        if (next && last && next.restarts !== last.restarts) {
          markStale(runs, next.startedAt);
          if (!session.client.isOpen) markChanged(session);
          reconnectProcess(key);
        }
        setState((last = next));
      }
    };
    void poll();
    return () => polling.abort();
  }, [session]);
  return state;
}

interface LineProps {
  line: OutputLine;
  isCause: boolean;
  isOpen: boolean;
}

function Line({ line: { stream, text }, isCause, isOpen }: LineProps): ReactNode {
  return (
    <p
      className={`text-xs leading-5 ${isOpen ? 'exact' : 'truncate font-mono'} ${isCause ? 'bg-danger-soft' : ''}`}
    >
      <span className={stream === 'stdout' ? 'text-warn' : 'text-muted'}>
        {stream === 'stdout' ? 'stdout, not JSON-RPC: ' : 'stderr: '}
      </span>
      {text}
    </p>
  );
}

/** The process behind a stdio server: one line while all is well, and open at the cause when it is not. */
export default function ProcessPanel(): ReactNode {
  const session = useSession();
  const state = useProcessState(session);
  // What the user chose holds until the process ends or starts, so that it cannot hide a new crash.
  const [choice, setChoice] = useState<{ isOpen: boolean; query: string; phase: number }>();
  const [percent, setPercent] = useState(OPEN_PERCENT);
  if (!state) return null;
  const { command, ending, output, restarts } = state;
  const phase = ending === undefined ? RUNNING : restarts;
  const { isOpen, query } =
    choice?.phase === phase ? choice : { isOpen: ending !== undefined && output.length > 0, query: '' };
  const wanted = isOpen ? query.trim().toLowerCase() : '';
  const lines = output.filter(({ text }) => text.toLowerCase().includes(wanted));
  const cause = ending === undefined ? -1 : causeIn(lines.map(({ text }) => text));
  const printed = output.map(({ text }) => text);
  const noise = ending === undefined ? discoverNoiseIn(printed) : undefined;
  const summary = isOpen ? undefined : noise?.isLast ? ABOUT_NOISE : describeWrappedException(printed);

  const list = (
    <VirtualList
      // Remounts the list, so that it scrolls to `reveal` again.
      key={`${isOpen} ${phase}`}
      aria-label="Output"
      isMeasured={isOpen}
      count={lines.length}
      rowHeight={20}
      reveal={cause >= 0 ? cause : lines.length - 1}
      className={
        isOpen ? 'min-h-0 flex-1 px-3 pb-1.5' : 'h-5 min-w-0 flex-1 [scrollbar-width:none] max-sm:hidden'
      }
    >
      {(index) => lines[index] && <Line line={lines[index]} isCause={index === cause} isOpen={isOpen} />}
    </VirtualList>
  );
  return (
    <>
      <section
        aria-label="Process"
        style={isOpen ? { height: `${percent}%` } : undefined}
        className={`flex shrink-0 flex-col bg-sunken text-xs ${isOpen ? 'max-h-[70%] min-h-24' : 'border-b'}`}
      >
        <div className={`flex items-center gap-x-2 py-0.5 pr-1 pl-3 ${ending ? 'flex-wrap' : ''}`}>
          <span role="status" className="max-w-full min-w-0 shrink-0">
            <Badge tone={ending ? 'danger' : 'ok'}>{ending ?? 'Running'}</Badge>
          </span>
          <code
            title={command}
            className={`min-w-0 flex-1 truncate ${isOpen || lines.length === 0 ? '' : 'sm:max-w-2/5 sm:flex-initial'}`}
          >
            {command}
          </code>
          {isOpen ? (
            <input
              type="search"
              aria-label="Search the output"
              placeholder="Search"
              value={query}
              onChange={({ target }) => setChoice({ isOpen, query: target.value, phase })}
              className="field h-6 min-h-0 w-28 text-xs sm:w-44"
            />
          ) : summary ? (
            <p title={summary} className="min-w-0 flex-1 truncate text-muted max-sm:hidden">
              {summary}
            </p>
          ) : (
            lines.length > 0 && list
          )}
          <Button
            inPalette
            small
            tone="quiet"
            icon={RotateCw}
            onClick={() => void restartProcess(session.key)}
          >
            Restart
          </Button>
          <IconButton
            icon={isOpen ? ChevronUp : ChevronDown}
            label={isOpen ? 'Hide the output' : 'Show the output'}
            aria-expanded={isOpen}
            onClick={() => setChoice({ isOpen: !isOpen, query, phase })}
          />
        </div>
        {isOpen && noise && <p className="px-3 pb-1 text-muted">{ABOUT_NOISE}</p>}
        {isOpen &&
          (lines.length > 0 ? (
            list
          ) : (
            <p className="px-3 text-muted">{wanted ? 'No line matches.' : 'It has printed nothing.'}</p>
          ))}
      </section>
      {isOpen && (
        <Divider
          direction="vertical"
          label="Resize the output"
          onMove={setPercent}
          onReset={() => setPercent(OPEN_PERCENT)}
          className="bg-line-strong"
        />
      )}
    </>
  );
}
