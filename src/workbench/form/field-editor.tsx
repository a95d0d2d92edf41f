import { Plus } from 'lucide-react';
import { type ReactNode, useId, useMemo, useState } from 'react';
import { clip } from '@/lib/format';
import { type JsonObject, stringOf } from '@/lib/json';
import { readTypedJson } from '@/lib/typed-json';
import { undoable } from '@/stores/undo';
import { Button } from '@/ui/button';
import { bestFit, constraintsOf, type Field, fits, type Shape, shapesOf, tagsOf } from './form-model';
import { membersOf, textOfValue, valueOfText, withItem, withMember } from './members';
import { TextControl } from './text-control';
import type { Completer } from './use-suggestions';

/** A value is its JSON text, or undefined while it is left out. */
interface Editing {
  json: string | undefined;
  onChange: (json: string | undefined) => void;
  root: JsonObject;
  depth: number;
  completer?: Completer;
}

interface ControlAttributes {
  id: string;
  'aria-describedby': string;
  'aria-required': boolean;
  placeholder?: string;
}

const JSON_SHAPE: Shape = { type: 'json' };
const SHAPE_NAMES = {
  string: 'text',
  number: 'number',
  choice: 'choice',
  list: 'list',
  object: 'object',
  json: 'JSON',
  null: 'null',
};
const EMPTY_VALUES: Partial<Record<Shape['type'], string>> = { string: '""', list: '[]', object: '{}' };

function blankOf([shape]: Shape[]): string {
  if (shape?.type === 'choice') return shape.choices[0]?.json ?? '""';
  if (shape?.type === 'object')
    return tagsOf(shape).reduce((json, [name, value]) => withMember(json, name, value), '{}');
  return EMPTY_VALUES[shape?.type ?? 'string'] ?? '""';
}

const isSameWords = (a: string, b: string): boolean =>
  a.toLowerCase().replace(/[ _-]/g, '') === b.toLowerCase().replace(/[ _-]/g, '');

function nameOf(shape: Shape): string {
  return (
    (shape.type === 'object' && shape.title) || textOfValue(tagsOf(shape)[0]?.[1]) || SHAPE_NAMES[shape.type]
  );
}

function JsonControl({
  json,
  onChange,
  ...control
}: Pick<Editing, 'json' | 'onChange'> & ControlAttributes): ReactNode {
  const [typed, setTyped] = useState<{ text: string; json?: string; problem?: string }>();
  const current = typed && typed.json === json ? typed : { text: json ?? '', problem: undefined };
  const type = (text: string): void => {
    const read = text.trim() === '' ? undefined : readTypedJson(text);
    const next = read && (read.json ?? JSON.stringify(text));
    setTyped({ text, json: next, problem: read?.problem });
    onChange(next);
  };
  return (
    <>
      <TextControl
        {...control}
        placeholder={control.placeholder ?? 'Any JSON'}
        value={current.text}
        onChange={type}
      />
      {current.problem && (
        <p className="text-xs text-warn">Not JSON, so it is sent as a string. {current.problem}</p>
      )}
    </>
  );
}

function ListControl({
  items,
  json,
  onChange,
  name,
  ...editing
}: Editing & { items: JsonObject; name: string }): ReactNode {
  const [removals, setRemovals] = useState(0);
  const values = [...membersOf(json).values()];
  const blank = blankOf(shapesOf(items, editing.root));
  return (
    <>
      {values.map((value, index) => (
        <FieldEditor
          // A removal moves the items up, and each must then choose its shape afresh.
          key={`${removals}:${index}`}
          {...editing}
          field={{ name: `${name}[${index}]`, required: false, schema: items }}
          json={value}
          onChange={(item) => onChange(withItem(json, index, item ?? blank))}
          onRemove={() => {
            setRemovals(removals + 1);
            onChange(withItem(json, index, undefined));
          }}
        />
      ))}
      <Button small data-repeats icon={Plus} onClick={() => onChange(withItem(json, values.length, blank))}>
        Add an item
      </Button>
    </>
  );
}

/** The fields of an object, then any members that the schema does not name, so that these can be seen and unset. */
export function Fields({ fields, json, onChange, ...editing }: Editing & { fields: Field[] }): ReactNode {
  const members = membersOf(json);
  const names = new Set(fields.map(({ name }) => name));
  const others = [...members.keys()]
    .filter((name) => !names.has(name))
    .map((name) => ({ name, required: false, schema: {} }));
  return [...fields, ...others].map((field) => (
    <FieldEditor
      key={field.name}
      {...editing}
      field={field}
      json={members.get(field.name)}
      onChange={(value) => onChange(withMember(json, field.name, value))}
    />
  ));
}

function Control({
  shape,
  name,
  control,
  ...editing
}: Editing & { shape: Shape; name: string; control: ControlAttributes }): ReactNode {
  const { json, onChange, root, depth, completer } = editing;
  const shown = json !== undefined && fits(shape, json) ? json : undefined;
  const inner = { root, depth: depth + 1, json: shown };
  switch (shape.type) {
    case 'string':
      return (
        <TextControl
          {...control}
          name={name}
          completer={completer}
          value={textOfValue(shown)}
          onChange={(text) => onChange(valueOfText(text, 'string'))}
        />
      );
    case 'number':
      return (
        <input
          {...control}
          autoComplete="off"
          value={textOfValue(shown)}
          onChange={({ target }) => onChange(valueOfText(target.value.trim(), 'number'))}
          className="field font-mono text-[13px]"
        />
      );
    case 'choice': {
      const { placeholder, ...attributes } = control;
      return (
        <select
          {...attributes}
          value={
            shape.choices.findIndex((option) => option.json === json) < 0 ? '' : textOfValue(json) || json
          }
          onChange={({ target }) => onChange(shape.choices[target.selectedIndex - 1]?.json)}
          className="field"
        >
          <option value="">{placeholder ?? 'Left out'}</option>
          {shape.choices.map((option, index) => (
            <option key={index} value={textOfValue(option.json) || option.json}>
              {option.label}
            </option>
          ))}
        </select>
      );
    }
    case 'list':
      return <ListControl {...inner} items={shape.items} name={name} onChange={onChange} />;
    case 'object':
      // Deeper objects open on request, since a schema may contain itself.
      if (depth > 0 && shown === undefined) {
        return (
          <Button small icon={Plus} onClick={() => onChange('{}')}>
            Fill in
          </Button>
        );
      }
      return (
        <Fields
          {...inner}
          fields={shape.fields}
          onChange={(value) => onChange(value === '{}' && depth === 0 ? undefined : value)}
        />
      );
    default:
      return <JsonControl {...control} json={json} onChange={onChange} />;
  }
}

function FieldEditor({
  field,
  onRemove,
  ...editing
}: Editing & { field: Field; onRemove?: () => void }): ReactNode {
  const { json, onChange, root } = editing;
  const { name, required, schema } = field;
  const id = useId();
  const [picked, setPicked] = useState<number>();
  const allShapes = useMemo(() => shapesOf(schema, root), [schema, root]);
  const shapes = allShapes.filter(({ type }) => type !== 'null');
  const isNullable = shapes.length < allShapes.length;
  const holds = (shape: Shape | undefined): boolean =>
    shape !== undefined && (json === undefined || (isNullable && json === 'null') || fits(shape, json));
  // Once the value needs the JSON box it stays there, so that the control is not swapped under the user's hands.
  const index =
    picked === -1 || holds(shapes[picked ?? -1])
      ? picked
      : json === undefined || (holds(shapes[0]) && json === 'null')
        ? 0
        : bestFit(shapes, json);
  const shape = shapes[index ?? -1] ?? JSON_SHAPE;
  const edit = (value: string | undefined): void => {
    setPicked(index);
    onChange(value);
  };
  const set = (value: string | undefined): void => {
    setPicked(undefined);
    onChange(value);
  };

  const isGroup = shape.type === 'list' || shape.type === 'object';
  const empty = EMPTY_VALUES[shape.type];
  const defaultText =
    schema.default === undefined ? undefined : `Default: ${clip(JSON.stringify(schema.default), 80)}`;
  const placeholder = json === '""' ? 'Sends ""' : json === 'null' ? 'Sends null' : defaultText;
  const title = stringOf(schema.title) ?? name;
  const hint = [
    isSameWords(title, name) ? undefined : title,
    stringOf(schema.description),
    constraintsOf(schema, root).join(', '),
    isGroup && (json === empty ? `Sends ${empty}` : placeholder),
  ]
    .filter(Boolean)
    .join(' · ');
  const Label = isGroup ? 'span' : 'label';
  const removing = (work: () => void) => (): void => undoable(`Removed the value of “${name}”.`, work);
  const action = (label: string, onClick: () => void): ReactNode => (
    <Button small tone="quiet" aria-describedby={`${id}-name`} onClick={onClick}>
      {label}
    </Button>
  );

  return (
    <div className="space-y-1">
      <div className="flex min-h-6 flex-wrap items-center">
        <Label
          id={`${id}-name`}
          htmlFor={isGroup ? undefined : id}
          className="mr-auto font-mono text-[13px] font-semibold wrap-anywhere"
        >
          {name}
          {required && (
            <span title="Required" className="text-danger">
              {' *'}
            </span>
          )}
        </Label>
        {shapes.length > 1 && (
          <select
            aria-label="Type"
            aria-describedby={`${id}-name`}
            value={index}
            onChange={({ target }) => {
              const next = shapes[Number(target.value)];
              onChange(next && (onRemove || next.type === 'object') ? blankOf([next]) : undefined);
              setPicked(Number(target.value));
            }}
            className="h-6 rounded bg-hover px-1 text-xs"
          >
            {shapes.map((each, option) => (
              <option key={option} value={option}>
                {nameOf(each)}
              </option>
            ))}
          </select>
        )}
        {isNullable &&
          json !== 'null' &&
          action('Send null', json === undefined ? () => set('null') : removing(() => set('null')))}
        {json === undefined && empty && action(`Send ${empty}`, () => edit(empty))}
        {json !== undefined &&
          (onRemove
            ? action('Remove', removing(onRemove))
            : action(
                'Unset',
                removing(() => set(undefined)),
              ))}
      </div>
      <p id={`${id}-hint`} className="text-xs wrap-anywhere text-muted empty:hidden">
        {hint}
      </p>
      <div
        role={isGroup ? 'group' : undefined}
        aria-labelledby={isGroup ? `${id}-name` : undefined}
        className={isGroup ? 'space-y-2 border-l-2 pl-3' : 'space-y-1.5'}
      >
        <Control
          {...editing}
          onChange={edit}
          shape={shape}
          name={name}
          control={{ id, 'aria-describedby': `${id}-hint`, 'aria-required': required, placeholder }}
        />
      </div>
    </div>
  );
}
