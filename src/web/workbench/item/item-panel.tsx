import { Link2, RotateCcw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { clip } from '@/core/util/format';
import { stringifyExact } from '@/core/json/json';
import { indentJson } from '@/core/json/typed-json';
import { type Item, taskSupportOf } from '@/core/mcp';
import { replaceDraft } from '@/web/stores/drafts';
import { type Run, type Runs, runsOf } from '@/web/stores/session/runs';
import { startRun } from '@/web/stores/session/start-run';
import { Button, IconButton } from '@/web/ui/button';
import { CopyButton } from '@/web/ui/copy-button';
import { Guard } from '@/web/ui/guard';
import { Note, Warnings } from '@/web/ui/note';
import { Switch } from '@/web/ui/switch';
import { JsonViewer } from '@/web/ui/viewers/json-viewer';
import { readDraft } from '../form/arguments-form';
import { useStoredChoices } from '../form/choices';
import { ItemForm, useDraft } from '../form/item-form';
import { SubmitButton } from '../form/form-frame';
import { ItemHeader } from './item-header';
import { PRIMITIVES } from '../primitives';
import { ResourceAddress } from './resource-address';
import { useSession } from '../session-context';
import { useRuns } from '../use-runs';
import type { LinkTo } from '../view';

const TASK_CHOICES = { required: undefined, optional: 'Run as a task', possible: 'Allow a task' };

/** For a button that is about to be removed. */
const focusSubmit = ({ form }: HTMLButtonElement): void =>
  form?.querySelector<HTMLElement>('[type=submit]')?.focus();

function Definition({ item }: { item: Item }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (Object.keys(item.definition).length === 0) return null;
  return (
    <details
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="space-y-2 border-t py-3"
    >
      <summary className="text-xs font-medium text-muted">Definition</summary>
      <Guard what="The definition">{isOpen && <DefinitionJson item={item} />}</Guard>
    </details>
  );
}

function DefinitionJson({ item }: { item: Item }): ReactNode {
  return <JsonViewer text={stringifyExact(item.definition)} />;
}

/** What an item is, and the form that runs it. */
export function ItemPanel({ item, linkTo }: { item: Item; linkTo?: LinkTo }): ReactNode {
  const { client, runs } = useSession();
  const draft = useDraft(item);
  const drawn = useRuns();
  const runningIn = (state: Runs): Run | undefined => runsOf(state, item).find(({ reply }) => !reply);
  const running = runningIn(drawn);
  const reopened = runsOf(drawn, item)
    .slice(1)
    .find(({ id }) => id === drawn.reopened);
  const isUpdatedSince =
    reopened && runsOf(drawn, item).some(({ id, isUpdate }) => isUpdate && id > reopened.id);
  const { verb } = PRIMITIVES[item.kind];
  const support = item.kind === 'tool' ? taskSupportOf(client, item) : undefined;
  const taskLabel = support && TASK_CHOICES[support];
  const { chosen, choose } = useStoredChoices(draft.id);
  const asTask = taskLabel ? (chosen.task ? chosen.task === 'on' : support === 'possible') : undefined;

  const run = (argumentsJson: string): void => {
    // From the store, since a second press may come before the first is drawn.
    const earlier = runningIn(runs.getState());
    // A second press must not call a tool twice. For a prompt or a resource, it replaces the first run.
    if (earlier && item.kind === 'tool') return;
    earlier?.cancel();
    void startRun(client, runs, item, argumentsJson, { asTask });
  };

  const header = (
    <>
      <ItemHeader item={item}>
        {linkTo && (
          <CopyButton
            inPalette
            label="Copy link"
            icon={Link2}
            text={() => linkTo(item, readDraft(draft.text).json ?? draft.text)}
          />
        )}
        <IconButton inPalette label="Reset" icon={RotateCcw} onClick={draft.reset} />
      </ItemHeader>
      <Warnings warnings={item.warnings} />
      {reopened && (item.kind !== 'resource' || item.isTemplate || !isUpdatedSince) && (
        <Note tone="info">
          The result is of an earlier run, sent with <code>{clip(reopened.argumentsJson, 200)}</code>{' '}
          <Button small onClick={() => replaceDraft(draft.id, indentJson(reopened.argumentsJson))}>
            Use these arguments
          </Button>
        </Note>
      )}
      {isUpdatedSince && (
        <Note tone="info" role="status">
          This earlier run stays on screen. The resource has been read again since.{' '}
          <Button
            small
            onClick={({ currentTarget }) => {
              runs.setState({ reopened: undefined });
              focusSubmit(currentTarget);
            }}
          >
            Show the latest
          </Button>
        </Note>
      )}
    </>
  );

  return (
    <div className="flex-1 space-y-2 overflow-y-auto px-4 [container-type:size]">
      <ItemForm
        item={item}
        header={header}
        onSubmit={run}
        footer={(argumentsJson) =>
          item.kind === 'resource' && (
            <ResourceAddress
              resource={item}
              argumentsJson={argumentsJson}
              isReading={running !== undefined}
            />
          )
        }
      >
        <SubmitButton>{verb}</SubmitButton>
        {running && (
          <Button
            inPalette
            onClick={({ currentTarget }) => {
              running.cancel();
              focusSubmit(currentTarget);
            }}
          >
            Cancel
          </Button>
        )}
        {taskLabel && (
          <div className="flex items-center">
            <Switch
              label={taskLabel}
              isOn={asTask === true}
              onChange={(isOn) => choose('task', isOn ? 'on' : 'off')}
            />
          </div>
        )}
      </ItemForm>
      <Definition item={item} />
    </div>
  );
}
