import { ArrowUpRight, Check, EyeOff, Pencil, Play, Trash2 } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { type Case, type CaseResult, maskingDifferences } from '@/analysis/cases/case';
import { clip, plural } from '@/lib/format';
import { undoable } from '@/stores/undo';
import { Badge } from '@/ui/badge';
import { Button, IconButton } from '@/ui/button';
import { Note } from '@/ui/note';
import { MessageDiffView } from '@/workbench/result/message-diff';
import { useSession } from '@/workbench/session-context';
import type { OnView } from '@/workbench/view';
import { recordResults, startCases } from './jobs';
import { saveCase } from './saved-cases';
import { useOpenPrompt } from './use-open-prompt';

const TONES = { passed: 'ok', failed: 'danger', 'not-run': 'warn' } as const;
const MOST_CHANGES_SHOWN = 20;

interface CaseCardProps {
  kept: Case;
  result?: CaseResult;
  isBusy: boolean;
  onView: OnView;
  onEdit: () => void;
  onDelete: () => void;
}

export function CaseCard({ kept, result, isBusy, onView, onEdit, onDelete }: CaseCardProps): ReactNode {
  const session = useSession();
  const openPrompt = useOpenPrompt(onView);
  const card = useRef<HTMLElement>(null);
  const changes = result?.diff.filter(({ status }) => status !== 'same') ?? [];
  const expects = kept.error === undefined ? plural(kept.messages.length, 'message') : `error ${kept.error}`;

  const replaceWith = (verb: string, changed: Case): Case => {
    undoable(`${verb} in the case “${kept.name}”.`, () => saveCase(session.key, changed));
    // The button that was pressed is about to go.
    card.current?.focus();
    return changed;
  };
  const accept = (): void =>
    recordResults(session, [
      {
        tested: replaceWith('Accepted the change', { ...kept, ...result?.actual }),
        status: 'passed',
        diff: [],
      },
    ]);

  return (
    <article ref={card} tabIndex={-1} aria-label={kept.name} className="rounded-lg border bg-surface">
      <div className="flex flex-wrap items-center gap-x-2 py-1.5 pr-1.5 pl-3">
        <div className="min-w-40 flex-1">
          <h3 className="flex items-center gap-2 font-medium wrap-anywhere">
            {result && <Badge tone={TONES[result.status]}>{result.status.replace('-', ' ')}</Badge>}
            {kept.name}
          </h3>
          <p className="text-xs wrap-anywhere text-muted">
            <span className="font-mono">
              /{kept.prompt} {clip(JSON.stringify(kept.arguments), 120)}
            </span>{' '}
            · expects {expects}
          </p>
        </div>
        <div className="flex">
          <IconButton
            icon={Play}
            label="Run this case"
            onClick={() => isBusy || startCases(session, [kept])}
          />
          <IconButton
            icon={ArrowUpRight}
            label="Open in the explorer"
            onClick={() => openPrompt(kept.prompt, kept.arguments)}
          />
          <IconButton icon={Pencil} label="Edit" onClick={onEdit} />
          <IconButton icon={Trash2} label="Delete" onClick={onDelete} />
        </div>
      </div>
      {result && result.status !== 'passed' && (
        <div className="space-y-2 rounded-b-lg border-t bg-sunken p-3">
          {result.reason && <Note>{clip(result.reason, 1000)}</Note>}
          {changes.slice(0, MOST_CHANGES_SHOWN).map((row, index) => (
            <MessageDiffView key={index} row={row} />
          ))}
          {changes.length > MOST_CHANGES_SHOWN && (
            <p className="text-muted">
              And {plural(changes.length - MOST_CHANGES_SHOWN, 'more change')}. The command mcp-lab test
              prints them all.
            </p>
          )}
          <div className="flex flex-wrap gap-2 empty:hidden">
            {result.actual && (
              <Button small icon={Check} onClick={accept}>
                Accept the change
              </Button>
            )}
            {changes.some(({ status }) => status === 'changed') && (
              <Button
                small
                icon={EyeOff}
                disabled={isBusy}
                onClick={() =>
                  startCases(session, [
                    replaceWith('Masked the differences', { ...kept, messages: maskingDifferences(result) }),
                  ])
                }
              >
                Mask the differences
              </Button>
            )}
          </div>
        </div>
      )}
    </article>
  );
}
