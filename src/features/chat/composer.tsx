import { Paperclip, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { Item, Prompt } from '@/mcp/primitives/items';
import { textPart } from '@/chat/conversation';
import { unsentMessages } from '@/stores/conversation';
import { draftId, replaceDraft, type Selection } from '@/stores/drafts';
import { useStored } from '@/stores/storage';
import { Button, IconButton } from '@/ui/button';
import { useFieldList } from '@/ui/use-field-list';
import { withMember } from '@/workbench/form/members';
import { useSession } from '@/workbench/session-context';
import { isBusy, stop, useActivity } from './activity';
import { commandIn, promptWithText } from './command';
import { CommandList, matchesOf } from './command-list';
import { addInput, askModel } from './host';

interface ComposerProps {
  /** A tool request must be answered before anything more is sent. */
  mustApprove: boolean;
  onPick: (selection: Selection) => void;
}

export function Composer({ mustApprove, onPick }: ComposerProps): ReactNode {
  const session = useSession();
  const { key: server } = session;
  const lists = useStore(session.catalog.store);
  const busy = isBusy(useActivity(server));
  const text = useStored(unsentMessages, server) ?? '';
  const field = useRef<HTMLTextAreaElement>(null);
  const [isListWanted, setListWanted] = useState(true);

  const command = useMemo(() => (isListWanted ? commandIn(text) : undefined), [isListWanted, text]);
  const items = useMemo(() => (command ? matchesOf(lists, command) : []), [lists, command]);

  const write = (next: string): void => {
    unsentMessages.set(server, next || undefined);
    setListWanted(true);
  };
  const pick = (item: Item): void => {
    write(command?.rest ?? '');
    onPick(item);
  };
  const list = useFieldList(items, text, pick);
  const pickWithText = (prompt: Prompt, value: string): void => {
    const [first] = prompt.arguments;
    if (first && value)
      replaceDraft(draftId(server, prompt), withMember(undefined, first.name, JSON.stringify(value)));
    write(first ? '' : value);
    onPick(prompt);
  };
  const send = (): void => {
    if (busy || mustApprove) return;
    const typed = promptWithText(text, lists.prompt?.items ?? []);
    if (typed) return pickWithText(typed.prompt, typed.value);
    if (text.trim() !== '') addInput(server, { type: 'typed', parts: [textPart(text, 'user')] });
    write('');
    void askModel(session);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, nativeEvent } = event;
    if (nativeEvent.isComposing || shiftKey || list.takeKey(event)) return;
    if (command && key === 'Escape') setListWanted(false);
    else if (list.active && key === 'Tab') pick(list.active);
    else if (key !== 'Enter') return;
    // A misspelt slash command is not sent off as a message.
    else if (command?.kind !== 'prompt') send();
    event.preventDefault();
  };

  return (
    <div className="relative mx-auto flex w-full max-w-3xl shrink-0 items-end gap-1.5 p-3">
      {command && <CommandList command={command} lists={lists} options={list.options} />}
      <IconButton
        inPalette
        icon={Paperclip}
        label="Attach a resource"
        className="mb-0.5"
        onClick={() => {
          if (commandIn(text)?.kind !== 'resource') write(/\S$/.test(text) ? `${text} @` : `${text}@`);
          field.current?.focus();
        }}
      />
      <textarea
        ref={field}
        data-composer
        aria-label="Message"
        aria-autocomplete="list"
        {...list.aria}
        placeholder="Write, or type / for a prompt"
        rows={1}
        value={text}
        onChange={({ target }) => write(target.value)}
        onFocus={() => setListWanted(true)}
        onBlur={() => setListWanted(false)}
        onKeyDown={onKeyDown}
        className="field field-sizing-content max-h-40 resize-none py-1.5"
      />
      {busy ? (
        <Button inPalette key="stop" icon={Square} onClick={() => stop(server)}>
          Stop
        </Button>
      ) : (
        <Button tone="primary" disabled={mustApprove || text.trim() === ''} onClick={send}>
          Send
        </Button>
      )}
    </div>
  );
}
