import { type ReactNode, useId, useMemo, useState } from 'react';
import type { Tool } from '@/mcp/items';
import { Labelled } from '@/ui/labelled';
import { Tabs } from '@/ui/tabs';
import { ArgumentsForm } from '@/workbench/form/arguments-form';
import { formOfItem } from '@/workbench/form/form-model';
import { SubmitButton } from '@/workbench/form/submit-button';
import { useSession } from '@/workbench/session-context';
import { playTurn } from './host';
import { useSetup } from './setup';

const MOVES = ['Write a reply', 'Request a tool'] as const;

function ReplyForm({ onSubmit }: { onSubmit: (text: string) => void }): ReactNode {
  const [text, setText] = useState('');
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(text);
      }}
      className="flex items-end gap-2"
    >
      <textarea
        aria-label="The assistant’s reply"
        placeholder="What would a model answer?"
        required
        rows={1}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
        }}
        className="field field-sizing-content max-h-40 resize-none py-1.5"
      />
      <SubmitButton>Reply</SubmitButton>
    </form>
  );
}

function ToolArguments({ tool, onSubmit }: { tool: Tool; onSubmit: (json: string) => void }): ReactNode {
  const [text, setText] = useState('{}');
  const form = useMemo(() => formOfItem(tool), [tool]);
  return (
    <ArgumentsForm form={form} text={text} onChange={setText} onSubmit={onSubmit}>
      <SubmitButton>Request</SubmitButton>
    </ArgumentsForm>
  );
}

function RequestForm({
  tools,
  onSubmit,
}: {
  tools: Map<string, Tool>;
  onSubmit: (name: string, json: string) => void;
}): ReactNode {
  const [chosen, setChosen] = useState('');
  const [first = ''] = tools.keys();
  const name = tools.has(chosen) ? chosen : first;
  const tool = tools.get(name);
  if (!tool) return <p className="text-muted">No tool is offered to the model, so it can request none.</p>;
  return (
    <>
      <Labelled label="Tool" hint={tool.description}>
        {(control) => (
          <select
            {...control}
            value={name}
            onChange={({ target }) => setChosen(target.value)}
            className="field font-mono text-[13px]"
          >
            {Array.from(tools.keys(), (offered) => (
              <option key={offered}>{offered}</option>
            ))}
          </select>
        )}
      </Labelled>
      <ToolArguments key={name} tool={tool} onSubmit={(json) => onSubmit(name, json)} />
    </>
  );
}

/** With no model set up, the user makes the two moves that a model has. */
export function PlayModel(): ReactNode {
  const { key: server } = useSession();
  const { tools } = useSetup();
  const [move, setMove] = useState<(typeof MOVES)[number]>('Write a reply');
  const titleId = useId();
  return (
    <section
      aria-labelledby={titleId}
      className="space-y-2.5 rounded-lg border border-dashed border-line-strong p-3"
    >
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 id={titleId} className="font-semibold">
          Play the model
        </h3>
        <Tabs label="The model’s move" names={MOVES} current={move} onChange={setMove} />
        <p role="status" className="text-xs text-muted">
          No model is set up, so its turn is yours.
        </p>
      </div>
      <div hidden={move !== 'Write a reply'} className="mb-0">
        <ReplyForm onSubmit={(text) => playTurn(server, text, [], tools)} />
      </div>
      <div hidden={move !== 'Request a tool'} className="space-y-2.5">
        <RequestForm
          tools={tools}
          onSubmit={(name, json) => playTurn(server, '', [{ id: '', name, arguments: json }], tools)}
        />
      </div>
    </section>
  );
}
