import { type ReactNode, useEffect, useState } from 'react';
import { openImport } from '@/web/features/connect/dialogs';
import WorkspaceDialog from '@/web/features/your-work/workspace-dialog';
import { formatOf } from '@/core/json/versioned-file';
import { notify } from '@/web/stores/notices';
import { navigate } from '@/web/stores/route';

const ELSEWHERE = {
  cases: 'is a cases file. Open the Cases page of its server, and drop it there.',
  snapshot: 'is a snapshot. Open the Changes page of its server, and drop it there.',
  report: 'is a progress report. Open the roster, at the top of Learn, and drop it there.',
  course: 'looks like a course. Open Learn, and drop it on the list of courses.',
};

const KINDS = ['workspace', 'recording', 'cases', 'snapshot', 'report'] as const;

async function kindOf(file: File): Promise<(typeof KINDS)[number] | 'course' | 'servers'> {
  if (/\.(md|markdown|mdx|zip)$/i.test(file.name)) return 'course';
  const format = await formatOf(file);
  if (format === 'mcp-lab-wire' || file.name.endsWith('.jsonl')) return 'recording';
  return KINDS.find((kind) => format === `mcp-lab-${kind}`) ?? 'servers';
}

/** As if the file had been chosen in it. False if it is no file field. */
function giveTo(field: EventTarget | null, file: File): boolean {
  if (!(field instanceof HTMLInputElement) || field.type !== 'file') return false;
  const transfer = new DataTransfer();
  transfer.items.add(file);
  field.files = transfer.files;
  field.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

interface Drop {
  file: File;
  target: EventTarget | null;
}

/** A file goes to the field that it was dropped on, or that of the open dialog or the drop area, or else to the import of its kind. */
async function deliver({ file, target }: Drop, openWorkspace: (file: File) => void): Promise<void> {
  if (giveTo(target, file) || giveTo(document.querySelector('dialog[open] [type=file]'), file)) return;
  const kind = await kindOf(file);
  if (kind === 'workspace') return openWorkspace(file);
  const area = target instanceof Element ? target.closest('[data-drop-area]') : null;
  if (area && giveTo(area.querySelector('[type=file]'), file)) return;
  if (kind === 'recording') {
    await (await import('@/web/features/recording/open-recording')).openRecording(file);
    navigate('#/recording');
  } else if (kind === 'servers') openImport(file);
  else if (!giveTo(document.querySelector(`[data-imports=${kind}]`), file))
    notify(`${file.name} ${ELSEWHERE[kind]}`);
}

export default function DroppedFile({ drop }: { drop: Drop }): ReactNode {
  const [workspace, setWorkspace] = useState<File>();
  useEffect(() => void deliver(drop, setWorkspace), [drop]);
  return workspace && <WorkspaceDialog file={workspace} onClose={() => setWorkspace(undefined)} />;
}
