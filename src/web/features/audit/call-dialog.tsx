import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { isReadOnly } from '@/engines/audit/calls/choice';
import type { Tool } from '@/core/mcp';
import { plural } from '@/core/util/format';
import { isLoaded, type Listing } from '@/web/stores/session/catalog';
import { Badge } from '@/web/ui/badge';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { Loading } from '@/web/ui/empty-state';
import { Note } from '@/web/ui/note';
import { useSession } from '@/web/workbench/session-context';

interface CallDialogProps {
  onRun: (names: string[]) => void;
  onClose: () => void;
}

/** Gives names, and never "all", so that a tool which the server adds meanwhile is not called. */
function ToolChoice({ listing, onRun, onClose }: CallDialogProps & { listing: Listing<Tool> }): ReactNode {
  const { items: tools, problem } = listing;
  const [ticked, setTicked] = useState(() => new Set(tools.filter(isReadOnly).map(({ id }) => id)));
  const chosen = tools.filter(({ id }) => ticked.has(id));
  const changing = chosen.filter((tool) => !isReadOnly(tool));
  const choose = (some: Tool[]): void => setTicked(new Set(some.map(({ id }) => id)));
  return (
    <>
      <p className="text-muted">
        The audit calls each ticked tool many times, with valid values, and reads the resources. “Read-only”
        is the server’s own claim. Calling all tools, as <code className="whitespace-nowrap">--call all</code>{' '}
        does, is for a test instance.
      </p>
      {problem && <Note>Some tools may be missing. {problem}</Note>}
      <div className="flex flex-wrap gap-2">
        <Button small onClick={() => choose(tools.filter(isReadOnly))}>
          Read-only tools
        </Button>
        <Button small onClick={() => choose(tools)}>
          All tools
        </Button>
        <Button small onClick={() => choose([])}>
          None
        </Button>
      </div>
      <div
        role="group"
        aria-label="Tools to call"
        className="max-h-[35dvh] overflow-y-auto rounded-md border px-3 py-1.5"
      >
        {tools.length === 0 && !problem && <p className="text-muted">This server lists no tools.</p>}
        {tools.map((tool) => (
          <label key={tool.id} className="flex min-h-7 items-center gap-2.5">
            <input
              type="checkbox"
              className="shrink-0"
              checked={ticked.has(tool.id)}
              onChange={({ target }) =>
                choose(target.checked ? [...chosen, tool] : chosen.filter((one) => one !== tool))
              }
            />
            <span className="min-w-0 flex-1 font-mono text-[13px] wrap-anywhere">{tool.id}</span>
            <Badge tone={isReadOnly(tool) ? 'ok' : 'warn'}>
              {isReadOnly(tool) ? 'read-only' : 'may change data'}
            </Badge>
          </label>
        ))}
      </div>
      {changing.length > 0 && (
        <Note role="status">
          You chose {plural(changing.length, 'tool')} that may create, change or delete data. Go on only if
          this server is a test instance.
        </Note>
      )}
      <div className="flex flex-row-reverse gap-2">
        <Button
          tone="primary"
          disabled={chosen.length === 0}
          onClick={() => onRun(chosen.map(({ id }) => id))}
        >
          Call {plural(chosen.length, 'tool')}
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </>
  );
}

/** Waits for the last page of tools, since the first ticks are made from the whole list. */
export function CallDialog(props: CallDialogProps): ReactNode {
  const listing = useStore(useSession().catalog.store, ({ tool }) => tool);
  return (
    <Dialog title="Choose the tools to call" onClose={props.onClose}>
      {listing && isLoaded(listing) ? (
        <ToolChoice listing={listing} {...props} />
      ) : (
        <Loading>Listing the tools…</Loading>
      )}
    </Dialog>
  );
}
