import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { formatCount, messageOf, plural } from '@/core/util/format';
import { LIMITS } from '@/core/util/limits';
import { readTextFile } from '@/core/util/text-file';
import { type ImportedServer, saveImported } from '@/web/stores/servers/imported-server';
import { applySettings } from '@/web/stores/servers/current-server';
import { maskAddress } from '@/web/stores/servers/server-address';
import { secretsOf, servers } from '@/web/stores/servers/servers';
import { undoable } from '@/web/stores/undo/undo';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { Snippet } from '@/web/ui/failure-view';
import { FileField } from '@/web/ui/file-field';
import { LabelledInput, LabelledTextarea } from '@/web/ui/labelled';
import { Alert, Note } from '@/web/ui/note';
import { headerWarning } from '@/engines/config/header-problems';
import { readHostConfig, TOO_LARGE } from '@/engines/config/host-config';
import { replacesToken } from '@/web/stores/secrets/merge-secrets';
import { type Finished, finishServers } from './finish-servers';

const TOO_MANY = `It lists more than ${formatCount(LIMITS.importServers)} servers, the limit for one import. Leave out those that you do not need.`;

function noteOn({ key, headers }: ImportedServer): string | undefined {
  const warning = headers.map(([name]) => headerWarning(name)).find(Boolean);
  if (warning) return warning;
  if (replacesToken(secretsOf(key), headers))
    return 'Its Authorization header replaces the bearer token that you set earlier.';
  return (
    servers.get(key) && 'It is here already. What the file leaves out or you leave empty stays as it is.'
  );
}

function ServerRow({ server }: { server: Finished }): ReactNode {
  const note = server.type === 'remote' && noteOn(server);
  return (
    <li className="space-y-1 p-2.5">
      <p className="font-medium wrap-anywhere">{server.name}</p>
      {server.type === 'command' && (
        <Snippet
          label="A local command, which a page cannot start. Run mcp-lab --config FILE to get all of them, or this one in a terminal:"
          text={server.line}
        />
      )}
      {server.type === 'unusable' && <Note>{server.why}</Note>}
      {server.type === 'remote' && (
        <p className="exact text-xs text-muted">
          {[
            maskAddress(server.key),
            ...server.headers.map(([name]) => `${name} header`),
            server.clientId && `client ID ${server.clientId}`,
            server.silenceMs && `time-out ${server.silenceMs / 1000} s`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </p>
      )}
      {server.notes?.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
      {server.type === 'command' && server.isSandboxed && (
        <Note>Its host runs it in a sandbox (sandboxEnabled). This line would run it with no sandbox.</Note>
      )}
      {server.type === 'remote' && (server.scope ?? server.callbackPort) && (
        <Note tone="info">
          Its OAuth scopes and callbackPort are used by mcp-lab login, and not by the page.
        </Note>
      )}
      {note && <Note tone="info">{note}</Note>}
    </li>
  );
}

export default function ImportDialog({
  source,
  onClose,
}: {
  source: string | File;
  onClose: () => void;
}): ReactNode {
  const [file, setFile] = useState<File>();
  const [text, setText] = useState(typeof source === 'string' ? source : '');
  const [fileName, setFileName] = useState<string>();
  const [values, setValues] = useState(new Map<string, string>());
  const [added, setAdded] = useState<number>();
  const [fileProblem, setFileProblem] = useState<string>();

  useEffect(() => {
    const chosen = file ?? source;
    if (typeof chosen === 'string') return;
    readTextFile(chosen, TOO_LARGE).then(
      (contents) => {
        setText(contents);
        setFileName(chosen.name);
        // They were typed for the servers of another file.
        setValues(new Map());
        setFileProblem(contents.trim() ? undefined : `${chosen.name}: The file is empty.`);
      },
      (error: unknown) => setFileProblem(`${chosen.name}: ${messageOf(error)}`),
    );
  }, [file, source]);

  const config = useMemo(() => (text.trim() ? readHostConfig(text, fileName) : undefined), [text, fileName]);
  const isTooMany = config?.problem === undefined && (config?.servers.length ?? 0) > LIMITS.importServers;
  const problem = fileProblem ?? config?.problem ?? (isTooMany ? TOO_MANY : undefined);
  const read = config?.problem === undefined && !problem ? config : undefined;
  const filled = (read?.blanks ?? []).map(({ key, fallback }) => [key, values.get(key)?.trim() || fallback]);
  const given = new Map(filled.filter((pair): pair is [string, string] => pair[1] !== undefined));
  const masked = (read?.blanks ?? []).flatMap(({ key, isMasked }) => (isMasked ? [key] : []));
  const finished = finishServers(read?.servers ?? [], given, masked);
  const remotes = finished.filter((server) => server.type === 'remote');

  if (added !== undefined) {
    const leftOut = finished.filter(({ type }) => type !== 'remote').map(({ name }) => name);
    return (
      <Dialog title="Import servers" onClose={onClose}>
        <Note tone="ok" role="status">
          Added {plural(added, 'server')} to the menu in the address field. Secrets stay in this tab, unless
          you tick Remember in a server’s settings.
        </Note>
        {leftOut.length > 0 && <p className="wrap-anywhere text-muted">Not added: {leftOut.join(', ')}.</p>}
        <Button autoFocus tone="primary" onClick={onClose}>
          Done
        </Button>
      </Dialog>
    );
  }
  return (
    <Dialog title="Import servers" onClose={onClose}>
      <LabelledTextarea
        label="Configuration"
        hint="From Claude, VS Code, Cursor, Windsurf, Gemini CLI, Zed, opencode, Codex, Continue, Goose, Roo Code or the MCP registry. No new server is connected to, and nothing is run."
        rows={5}
        spellCheck={false}
        placeholder="Paste it here, or drop the file"
        value={text}
        onText={(typed) => {
          setText(typed);
          setFileName(undefined);
          setFileProblem(undefined);
        }}
        className="field font-mono text-xs"
      />
      <FileField aria-label="Choose a file" onPick={setFile} />
      <Alert text={problem} />
      {finished.length > 0 && (
        <ul aria-label="Servers found" className="divide-y rounded-md border">
          {finished.map((server, index) => (
            <ServerRow key={index} server={server} />
          ))}
        </ul>
      )}
      {read?.blanks.map(({ key, label, fallback, isMasked }) => (
        <LabelledInput
          key={key}
          label={label}
          type={isMasked ? 'password' : 'text'}
          placeholder={isMasked ? undefined : fallback}
          autoComplete="off"
          value={values.get(key) ?? fallback ?? ''}
          onText={(typed) => setValues(new Map(values).set(key, typed))}
        />
      ))}
      <Button
        tone="primary"
        disabled={remotes.length === 0}
        onClick={() => {
          const label = `Imported ${plural(remotes.length, 'server')} over earlier settings.`;
          undoable(label, () => remotes.forEach(saveImported));
          for (const { key } of remotes) applySettings(key);
          setAdded(remotes.length);
        }}
      >
        Add {remotes.length === 0 ? 'servers' : plural(remotes.length, 'server')}
      </Button>
    </Dialog>
  );
}
