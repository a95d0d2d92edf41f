import { type ReactNode, useState } from 'react';
import { indentJson, readTypedJson } from '@/core/json/typed-json';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { CodeEditor } from '@/web/ui/editor/code-editor';
import { Note } from '@/web/ui/note';
import { useSession } from '../session-context';
import { sendRaw } from './raw-requests';

export default function RawDialog({ draft, onClose }: { draft: string; onClose: () => void }): ReactNode {
  const session = useSession();
  const [text, setText] = useState(() => indentJson(draft));
  const { json, problem = json?.startsWith('{') ? undefined : 'A message is one JSON object.' } =
    readTypedJson(text);

  const send = (): void => {
    if (json === undefined || problem) return;
    onClose();
    void sendRaw(session, json);
  };

  return (
    <Dialog title="Send a JSON-RPC message" onClose={onClose}>
      <p className="text-muted">
        It goes out as you write it, right or wrong. Leave out the id to make it a notification.
      </p>
      <CodeEditor
        label="Message as JSON"
        language="json"
        value={text}
        onChange={setText}
        onSubmit={send}
        className="h-80 rounded-md border border-line-strong p-0.5"
      />
      {problem && <Note tone="danger">{problem}</Note>}
      <Button data-deliberate tone="primary" disabled={problem !== undefined} onClick={send}>
        Send
      </Button>
    </Dialog>
  );
}
