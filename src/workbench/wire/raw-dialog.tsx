import { type ReactNode, useState } from 'react';
import { objectOf, parseJson } from '@/lib/json';
import { textAt } from '@/lib/json-spans';
import { paramHeaders } from '@/mcp/primitives/param-headers';
import { indentJson, readTypedJson } from '@/lib/typed-json';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { CodeEditor } from '@/ui/editor/code-editor';
import { Note } from '@/ui/note';
import { useSession } from '../session-context';

export default function RawDialog({ draft, onClose }: { draft: string; onClose: () => void }): ReactNode {
  const { connection, catalog, wireFocus } = useSession();
  const [text, setText] = useState(() => indentJson(draft));
  const { json, problem = json?.startsWith('{') ? undefined : 'A message is one JSON object.' } =
    readTypedJson(text);

  const send = async (): Promise<void> => {
    if (json === undefined || problem) return;
    onClose();
    const { method, params } = objectOf(parseJson(json));
    const tool =
      method === 'tools/call'
        ? catalog.store.getState().tool?.items.find(({ id }) => id === objectOf(params).name)
        : undefined;
    const mirrors = tool && connection.mirrorsArguments;
    const headers = mirrors
      ? paramHeaders(tool.inputSchema, textAt(json, ['params', 'arguments']) ?? '{}')
      : undefined;
    const reply = await connection.sendRaw(json, { headers });
    if (reply.exchange) wireFocus.setState({ entry: reply.exchange });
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
        onSubmit={() => void send()}
        className="h-80 rounded-md border border-line-strong p-0.5"
      />
      {problem && <Note tone="danger">{problem}</Note>}
      <Button tone="primary" disabled={problem !== undefined} onClick={() => void send()}>
        Send
      </Button>
    </Dialog>
  );
}
