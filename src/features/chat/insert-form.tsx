import { X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { invoke } from '@/mcp/primitives/invoke';
import type { Prompt, Resource } from '@/mcp/primitives/items';
import type { Reply } from '@/mcp/rpc/reply';
import { inputOf } from '@/chat/from-server';
import { findItem } from '@/stores/catalog';
import type { Selection } from '@/stores/drafts';
import { Button, IconButton } from '@/ui/button';
import { FoldedText } from '@/ui/folded-text';
import { Loading } from '@/ui/empty-state';
import { Faults, Note } from '@/ui/note';
import { ItemForm } from '@/workbench/form/item-form';
import { SubmitButton } from '@/workbench/form/submit-button';
import { PRIMITIVES } from '@/workbench/primitives';
import { TroubleView } from '@/workbench/result/trouble-view';
import { useSession } from '@/workbench/session-context';
import { addInput } from './host';

const scrollIntoView = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

function Filling({ item, onInserted }: { item: Prompt | Resource; onInserted: () => void }): ReactNode {
  const { key: server, connection } = useSession();
  const [waiting, setWaiting] = useState<AbortController>();
  const [unusable, setUnusable] = useState<Reply>();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.querySelector<HTMLElement>('textarea, [type=submit]')?.focus(), []);
  useEffect(() => () => waiting?.abort(), [waiting]);

  const insert = async (json: string): Promise<void> => {
    if (waiting) return;
    const abort = new AbortController();
    setWaiting(abort);
    setUnusable(undefined);
    const reply = await invoke(connection, item, json, { signal: abort.signal });
    setWaiting(undefined);
    const input = reply.type === 'result' ? inputOf(item, json, reply) : undefined;
    if (!input?.parts.length) return setUnusable(reply);
    addInput(server, input);
    onInserted();
  };

  return (
    <div ref={frame} className="space-y-2.5">
      {item.description && <FoldedText text={item.description} className="text-muted" />}
      <Faults faults={item.faults} />
      <ItemForm item={item} onSubmit={(json) => void insert(json)}>
        <SubmitButton>{item.kind === 'prompt' ? 'Insert' : 'Attach'}</SubmitButton>
        {waiting && <Button onClick={() => waiting.abort()}>Cancel</Button>}
      </ItemForm>
      {unusable && (
        <div ref={scrollIntoView}>
          {unusable.type === 'result' ? (
            <Note role="status">
              The server returned an empty list, so nothing was added to the conversation.
            </Note>
          ) : (
            <TroubleView reply={unusable} kind={item.kind} />
          )}
        </div>
      )}
    </div>
  );
}

/** The explorer's form for a prompt or a resource, whose result goes into the conversation. */
export function InsertForm({
  selection: { kind, id },
  onClose,
}: {
  selection: Selection;
  onClose: () => void;
}): ReactNode {
  const lists = useStore(useSession().catalog.store);
  const item = useMemo(() => findItem(lists, { kind, id }), [lists, kind, id]);
  const title = kind === 'prompt' ? `/${id}` : id;
  return (
    <section
      aria-label={title}
      onKeyDown={({ key, defaultPrevented }) => key === 'Escape' && !defaultPrevented && onClose()}
      className="space-y-1 rounded-lg border border-line-strong p-3 pt-2"
    >
      <div className="flex items-center gap-2">
        <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
          <h3 className="font-mono font-semibold wrap-anywhere">{title}</h3>
          <p className="eyebrow">{PRIMITIVES[kind].chooser}</p>
        </div>
        <IconButton icon={X} label="Close the form" onClick={onClose} />
      </div>
      {item && item.kind !== 'tool' ? (
        <Filling item={item} onInserted={onClose} />
      ) : lists[kind] ? (
        <Note role="status">This server lists no prompt of that name. Type / to see those that it has.</Note>
      ) : (
        <Loading />
      )}
    </section>
  );
}
