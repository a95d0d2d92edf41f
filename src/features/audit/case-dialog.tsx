import { EyeOff } from 'lucide-react';
import { type FormEvent, type ReactNode, useRef, useState } from 'react';
import type { Case } from '@/analysis/cases/case';
import { ANY, maskStretch } from '@/analysis/masks';
import { headingOf, type Message } from '@/analysis/messages';
import { clip, plural } from '@/lib/format';
import { undoable } from '@/stores/undo';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Labelled } from '@/ui/labelled';
import { Note } from '@/ui/note';
import { LONG_TEXT } from '@/ui/viewers/text-viewer';
import { useSession } from '@/workbench/session-context';
import { findCase, removeCase, saveCase } from './saved-cases';

const MOST_EDITORS = 20;

function ExpectedText({
  message,
  number,
  onChange,
}: {
  message: Message;
  number: number;
  onChange: (text: string) => void;
}): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [isHinting, setHinting] = useState(false);
  // A text area turns every line end into \n, and the case must keep the server's own.
  const change = (text: string): void =>
    onChange(message.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
  const maskSelection = (): void => {
    const { value = '', selectionStart = 0, selectionEnd = 0 } = field.current ?? {};
    setHinting(selectionStart === selectionEnd);
    if (selectionStart < selectionEnd) change(maskStretch(value, selectionStart, selectionEnd));
    field.current?.focus();
  };
  return (
    <div className="space-y-1">
      <Labelled label={`Message ${number}: ${clip(headingOf(message), 120)}`}>
        {(control) => (
          <textarea
            {...control}
            ref={field}
            value={message.text}
            spellCheck={false}
            rows={Math.min(8, message.text.split('\n').length + 1)}
            onChange={({ target }) => change(target.value)}
            className="field exact block"
          />
        )}
      </Labelled>
      <Button small tone="quiet" icon={EyeOff} onClick={maskSelection}>
        Mask the selection
      </Button>
      <span role="status" className="text-xs text-muted">
        {isHinting && ' First select the text that varies.'}
      </span>
    </div>
  );
}

interface CaseDialogProps {
  initial: Case;
  /** Whether `initial` has yet to be stored. */
  isNew?: boolean;
  onSaved?: (saved: Case) => void;
  onClose: () => void;
}

/** Names a case, and edits what it expects. */
export function CaseDialog({ initial, isNew, onSaved, onClose }: CaseDialogProps): ReactNode {
  const { key } = useSession();
  const [name, setName] = useState(initial.name);
  const [messages, setMessages] = useState(initial.messages);
  const [problem, setProblem] = useState<string>();
  const editable = [...initial.messages.entries()]
    .filter(([, { text }]) => text.length <= LONG_TEXT)
    .slice(0, MOST_EDITORS)
    .map(([index]) => index);

  const save = (event: FormEvent): void => {
    event.preventDefault();
    const saved = { ...initial, name: name.trim(), messages };
    if (saved.name === '') return setProblem('Give the case a name.');
    if ((isNew || saved.name !== initial.name) && findCase(key, saved.name))
      return setProblem('Another case has this name. Choose a different one.');
    undoable(`Edited the case “${initial.name}”.`, () => {
      saveCase(key, saved);
      if (!isNew && saved.name !== initial.name) removeCase(key, initial.name);
    });
    (onSaved ?? onClose)(saved);
  };

  return (
    <Dialog title={isNew ? 'Save as a case' : 'Edit the case'} onClose={onClose}>
      <form onSubmit={save} className="space-y-4">
        <Labelled label="Name" hint={`/${initial.prompt} ${clip(JSON.stringify(initial.arguments), 200)}`}>
          {(control) => (
            <input
              {...control}
              value={name}
              onChange={({ target }) => setName(target.value)}
              className="field"
            />
          )}
        </Labelled>
        {problem && (
          <Note tone="danger" role="alert">
            {problem}
          </Note>
        )}
        <p className="text-muted">
          {initial.error === undefined
            ? `The case passes while the server returns these messages. Mask what varies, such as a time: ${ANY} stands for any text within a line.`
            : `The case passes while the server answers with error ${initial.error}.`}
        </p>
        {editable.map((index) => {
          const message = messages[index];
          return (
            message && (
              <ExpectedText
                key={index}
                message={message}
                number={index + 1}
                onChange={(text) => setMessages(messages.with(index, { ...message, text }))}
              />
            )
          );
        })}
        {editable.length < messages.length && (
          <Note tone="info">
            Also expected, and too much to edit here: {plural(messages.length - editable.length, 'message')}.
            Use Mask the differences after a run, or edit the exported file.
          </Note>
        )}
        <div className="flex justify-end">
          <Button type="submit" tone="primary">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
