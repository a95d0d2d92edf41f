import { type ReactNode, useState } from 'react';
import { byteLength, formatBytes, messageOf, plural } from '@/lib/format';
import { LIMITS } from '@/lib/limits';
import { eraseInEveryTab } from '@/stores/erase';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Labelled } from '@/ui/labelled';
import { Note } from '@/ui/note';
import { saveFile } from '@/ui/save-file';
import { eraseLargeRecords, readStored, writeStored } from './stored-records';
import { readWorkspace, type Records, TOO_LARGE, writeWorkspace } from './workspace-file';

export default function WorkspaceDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [problem, setProblem] = useState<string>();
  const [incoming, setIncoming] = useState<{ records: Records; replaced: number }>();
  const [isErasing, setErasing] = useState<boolean>();

  const attempt = (work: () => Promise<string | void>): void => {
    setProblem(undefined);
    work().then(
      (refusal) => setProblem(refusal ?? undefined),
      (error: unknown) =>
        setProblem(
          `This browser’s storage is full or blocked, so nothing was changed (${messageOf(error)}).`,
        ),
    );
  };
  const exportAll = async (): Promise<string | void> => {
    const { stored, keptAside } = await readStored();
    const text = writeWorkspace(stored, keptAside);
    saveFile('mcp-lab-workspace.json', text);
    if (byteLength(text) > LIMITS.importBytes)
      return `The file is saved, but it is too large to import (over ${formatBytes(LIMITS.importBytes)}). Remove an imported course and export again.`;
  };
  const choose = async (file: File | undefined): Promise<string | void> => {
    setIncoming(undefined);
    if (!file) return;
    const read = file.size > LIMITS.importBytes ? { problem: TOO_LARGE } : readWorkspace(await file.text());
    if (!('records' in read)) return read.problem;
    const { stored } = await readStored();
    setIncoming({
      records: read.records,
      replaced: [...read.records].filter(([name, text]) => (stored.get(name) ?? text) !== text).length,
    });
  };

  return (
    <Dialog title="Your work in this browser" onClose={onClose}>
      <p className="text-muted">
        Servers, drafts, cases, code, courses, progress and conversations are kept here, and nowhere else.
      </p>
      <div className="flex flex-wrap items-center gap-3">
        <Button onClick={() => attempt(exportAll)}>Export</Button>
        <span className="text-muted">One file. Tokens and keys are left out or masked.</span>
      </div>
      <Labelled label="Import a workspace">
        {(control) => (
          <input
            {...control}
            type="file"
            accept=".json"
            onChange={({ target }) => attempt(() => choose(target.files?.[0]))}
            className="file-field"
          />
        )}
      </Labelled>
      {incoming && (
        <Note tone={incoming.replaced > 0 ? 'warn' : 'info'} role="status">
          <p className="mb-2">
            The file holds {plural(incoming.records.size, 'record')}.{' '}
            {incoming.replaced > 0
              ? `${incoming.replaced} would replace your own: export first to keep those.`
              : 'Nothing of yours is replaced.'}
          </p>
          <Button
            tone="primary"
            onClick={() => attempt(() => writeStored(incoming.records).then(() => location.reload()))}
          >
            Import
          </Button>
        </Note>
      )}
      {problem && (
        <Note tone="danger" role="alert">
          {problem}
        </Note>
      )}
      <hr />
      {isErasing ? (
        <Note tone="danger">
          <p className="mb-2">
            This removes all your work and every secret, in every tab. It cannot be undone.
          </p>
          <div className="flex gap-2 text-ink">
            <Button autoFocus onClick={() => setErasing(false)}>
              Keep it
            </Button>
            <Button onClick={() => attempt(() => eraseLargeRecords().finally(eraseInEveryTab))}>
              Erase it all
            </Button>
          </div>
        </Note>
      ) : (
        <div className="flex flex-wrap items-center gap-3">
          <Button autoFocus={isErasing === false} onClick={() => setErasing(true)}>
            Erase everything
          </Button>
          <span className="text-muted">For when you leave a shared machine.</span>
        </div>
      )}
    </Dialog>
  );
}
