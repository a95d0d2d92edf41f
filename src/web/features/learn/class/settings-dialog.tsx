// Who may join, who has, and what each may spend on the model.
import { type ReactNode, useState } from 'react';
import { formatCount } from '@/core/util/format';
import type { Member, MemberChange, SettingsChange } from '@/engines/class/api';
import { Badge } from '@/web/ui/badge';
import { Button } from '@/web/ui/button';
import { Dialog } from '@/web/ui/dialog';
import { Form } from '@/web/ui/form';
import { Labelled } from '@/web/ui/labelled';
import { Alert } from '@/web/ui/note';
import { Switch } from '@/web/ui/switch';
import { type ClassState, isNearlySpent } from './board';
import { changeClass } from './follow-board';

interface BudgetProps {
  id?: string;
  label?: string;
  value?: number;
  /** The budget that applies while the field is empty. Without it, the field is required. */
  otherwise?: number;
  onSave: (tokens: number | undefined) => void;
}

function BudgetField({ id, label, value, otherwise, onSave }: BudgetProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const saved = String(value ?? '');
  const text = typed ?? saved;
  return (
    <Form className="flex gap-2" onSubmit={() => onSave(text === '' ? undefined : Number(text))}>
      <input
        id={id}
        aria-label={label}
        type="number"
        min={0}
        max={Number.MAX_SAFE_INTEGER}
        required={otherwise === undefined}
        placeholder={otherwise?.toString()}
        value={text}
        onChange={({ target }) => setTyped(target.value)}
        className="field"
      />
      <Button type="submit" disabled={text === saved}>
        Save
      </Button>
    </Form>
  );
}

interface LineProps {
  member: Member;
  /** Missing where the class has no model. */
  usualBudget?: number;
  onChange: (change: MemberChange) => void;
}

function MemberLine({
  member: { learner, name, spent, budget },
  usualBudget,
  onChange,
}: LineProps): ReactNode {
  const [isRemoving, setRemoving] = useState(false);
  return (
    <li aria-label={name} className="flex flex-wrap items-center gap-2 px-3 py-1.5">
      <span className="min-w-0 grow basis-24 font-medium wrap-anywhere">{name}</span>
      {usualBudget !== undefined && (
        <>
          {isNearlySpent(spent, budget ?? usualBudget) && <Badge tone="warn">little left</Badge>}
          <div className="flex min-w-0 items-center gap-2">
            <span className="whitespace-nowrap text-muted tabular-nums">{formatCount(spent)} of</span>
            <div className="w-48 min-w-0">
              <BudgetField
                label={`Budget of ${name}`}
                value={budget}
                otherwise={usualBudget}
                onSave={(tokens) => onChange({ learner, budget: tokens ?? null })}
              />
            </div>
          </div>
        </>
      )}
      <Button
        tone="quiet"
        onBlur={() => setRemoving(false)}
        onClick={() => (isRemoving ? onChange({ learner, isRemoved: true }) : setRemoving(true))}
      >
        {isRemoving ? 'Yes, remove' : 'Remove'}
      </Button>
    </li>
  );
}

interface SettingsProps {
  state: ClassState;
  members: Member[];
  onClose: () => void;
}

export function SettingsDialog({
  state: { settings, modelNames, spent },
  members,
  onClose,
}: SettingsProps): ReactNode {
  const [problem, setProblem] = useState<string>();
  const onChange = (change: SettingsChange | MemberChange): void => void changeClass(change).then(setProblem);
  return (
    <Dialog title="Class settings" isWide={modelNames !== undefined} onClose={onClose}>
      <Switch
        data-deliberate
        label="New learners may join"
        isOn={settings.isOpen}
        onChange={(isOpen) => onChange({ isOpen })}
      />
      {modelNames ? (
        <>
          <p>
            The class has used {formatCount(spent)} tokens of {modelNames.join(' and ')}. Budgets are in
            tokens.
          </p>
          <div className="grid gap-4 sm:grid-cols-2">
            <Labelled label="Budget of the class">
              {({ id }) => (
                <BudgetField
                  id={id}
                  value={settings.classBudget}
                  onSave={(classBudget) => onChange({ classBudget })}
                />
              )}
            </Labelled>
            <Labelled label="Budget of each learner">
              {({ id }) => (
                <BudgetField
                  id={id}
                  value={settings.learnerBudget}
                  onSave={(learnerBudget) => onChange({ learnerBudget })}
                />
              )}
            </Labelled>
          </div>
        </>
      ) : (
        <p className="text-muted">The class has no model. To give it yours, start it again with --model.</p>
      )}
      <Alert text={problem} />
      {members.length > 0 && (
        <>
          <ul
            aria-label="Learners who joined"
            className="max-h-[40dvh] divide-y overflow-y-auto rounded-lg border"
          >
            {members.map((member) => (
              <MemberLine
                key={member.learner}
                member={member}
                usualBudget={modelNames && settings.learnerBudget}
                onChange={onChange}
              />
            ))}
          </ul>
          <p className="text-[13px] text-muted">
            A removed learner’s report stays in the folder. They can join anew until you close joining.
          </p>
        </>
      )}
    </Dialog>
  );
}
