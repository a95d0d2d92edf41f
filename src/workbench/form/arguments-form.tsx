import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { plural } from '@/lib/format';
import { readTypedJson, type TypedJson } from '@/lib/typed-json';
import type { Completion } from '@/mcp/primitives/completion';
import { CodeEditor } from '@/ui/editor/code-editor';
import { Guard } from '@/ui/guard';
import { Note } from '@/ui/note';
import { Tabs } from '@/ui/tabs';
import { Fields } from './field-editor';
import type { FormModel } from './form-model';
import { suggestInJson } from './json-suggestions';
import { withCommentsOf } from './keep-comments';
import { type Completer, completionNote } from './use-suggestions';
import { warningsFor } from './warnings';

export interface ArgumentsFormProps {
  label?: string;
  form: FormModel;
  /** The arguments as JSON text, which may be unfinished. */
  text: string;
  onChange: (text: string) => void;
  onSubmit: (json: string) => void;
  completer?: Completer;
  /** Goes between the fields and the buttons. */
  footer?: (json: string) => ReactNode;
  /** The buttons. */
  children: ReactNode;
}

const TABS = ['Form', 'JSON'] as const;

export function readDraft(text: string): TypedJson {
  return text.trim() === '' ? { json: '{}' } : readTypedJson(text);
}

/** Taking the focus would close a field's suggestions, and move the button from under the pointer. */
function keepFocusInField(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
}

/** Two views of one draft: fields drawn from a schema, and its JSON. */
export function ArgumentsForm({
  label = 'Arguments',
  form,
  text,
  onChange,
  onSubmit,
  completer,
  footer,
  children,
}: ArgumentsFormProps): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Form');
  const warningBox = useRef<HTMLDivElement>(null);
  const { json, problem } = useMemo(() => readDraft(text), [text]);
  const warnings = useMemo(() => (json === undefined ? [] : warningsFor(form, json)), [form, json]);

  const [completion, setCompletion] = useState<Completion>();
  const noting =
    (ask: Completer): Completer =>
    async (name, value, signal) => {
      const answer = await ask(name, value, signal);
      if (!signal.aborted) setCompletion(answer);
      return answer;
    };

  const submit = (): void => (json === undefined ? setTab('JSON') : onSubmit(json));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    submit();
  };

  function renderFields(): ReactNode {
    if (!json?.startsWith('{'))
      return <p className="text-muted">The form cannot show this draft. Mend it on the JSON tab.</p>;
    if (form.fields.length === 0 && json === '{}')
      return <p className="text-muted">There is nothing to fill in.</p>;
    return (
      <Guard what="The form" next="Use the JSON tab.">
        <Fields
          fields={form.fields}
          root={form.root}
          depth={0}
          json={json}
          onChange={(next = '{}') => onChange(withCommentsOf(text, next))}
          completer={completer}
        />
      </Guard>
    );
  }

  return (
    <form
      aria-label={label}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
      onKeyDown={onKeyDown}
      onMouseDown={keepFocusInField}
      className="space-y-3"
    >
      <Tabs label="View" names={TABS} current={tab} onChange={setTab} />
      {tab === 'Form' ? (
        renderFields()
      ) : (
        <CodeEditor
          label={`${label} as JSON`}
          language="json"
          value={text}
          onChange={onChange}
          onSubmit={submit}
          schema={form.root}
          suggest={completer && ((...request) => suggestInJson(noting(completer), ...request))}
          className="h-56 rounded-md border border-line-strong p-0.5"
        />
      )}
      {footer?.(json ?? '{}')}
      {tab === 'JSON' && completion && <p className="text-xs text-muted">{completionNote(completion)}</p>}
      {/* However long the form, its buttons stay in view. */}
      <div className="sticky -bottom-4 -my-1 flex flex-wrap gap-2 bg-surface py-2">
        {children}
        {warnings.length > 0 && (
          <button
            type="button"
            onClick={() => warningBox.current?.scrollIntoView({ block: 'center' })}
            className="link ml-auto text-xs text-warn"
          >
            {plural(warnings.length, 'warning')}
          </button>
        )}
      </div>
      {problem && (
        <Note tone="danger" role="status">
          This is not JSON, so it cannot be sent. {problem}
        </Note>
      )}
      {warnings.length > 0 && (
        <Note ref={warningBox}>
          {warnings.map((warning, index) => (
            <p key={index}>{warning}</p>
          ))}
          <p className="text-xs">You can still send it, and see how the server answers.</p>
        </Note>
      )}
    </form>
  );
}
