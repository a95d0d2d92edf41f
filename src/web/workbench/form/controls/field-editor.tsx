// A field, and the controls that hold more fields. They draw each other, and so share a file.
import { Plus } from 'lucide-react';
import { memo, type ReactNode, useId, useMemo, useState } from 'react';
import type { JsonObject } from '@/core/json/json';
import { clip } from '@/core/util/format';
import { undoable } from '@/web/stores/undo/undo';
import { Button } from '@/web/ui/button';
import { FoldedText } from '@/web/ui/folded-text';
import { onDemand } from '@/web/ui/on-demand';
import { AddProperty } from './add-property';
import { EMPTY_VALUES, FieldMenu } from './field-menu';
import { MapKeyBox } from './map-key-box';
import { listText, rowsOfList } from '../model/list-rows';
import { useRows } from './use-rows';
import { blankOf, switched, withField } from '../model/branches';
import { base64KindOf, defaultNote, hintOf, outlineNote } from '../model/field-hint';
import { entriesOf, membersOf, objectText } from '@/core/json/json-text';
import { LEAST_ROOM, Rows } from './rows';
import {
  describeField,
  type Field,
  isMap,
  type ListShape,
  type ObjectShape,
  type Shape,
} from '../model/shapes';
import { useBranch } from './use-branch';
import { useStableCallback } from '../use-stable-callback';
import type { Completer } from '../use-suggestions';
import { Box, ChoiceMenu, type ControlAttributes } from './value-controls';

const Base64File = onDemand('The file chooser', () => import('./base64-file'), <div className="h-6" />);

interface Slot {
  root: JsonObject;
  /** Where the object or list that holds it is in the arguments. */
  path: string;
  depth: number;
  /** How many fields may be drawn here before "Show more". */
  room: number;
  completer?: Completer;
}

/** A value is its JSON text, or undefined while it is left out. */
interface Editing extends Slot {
  json: string | undefined;
  onChange: (json: string | undefined) => void;
}

const ANY: JsonObject = {};
/** Folding has to measure the text, so only a description that may need it is folded. */
const FOLDS_FROM = 200;

function ListControl({
  shape,
  name,
  json,
  onChange,
  ...place
}: Editing & { shape: ListShape; name: string }): ReactNode {
  const { prefix, items, least } = shape;
  const { rows, added, keyOf, set, add, remove } = useRows(
    json,
    onChange,
    () => rowsOfList(shape, json, place.root),
    (next) => {
      const text = listText(shape, next);
      // A tuple that is always open is left out while it is empty, as an object is.
      return text === '[]' && prefix.length > 0 && place.depth === 1 ? undefined : text;
    },
  );
  const setItem = useStableCallback((at: string, item: string | undefined) => set(Number(at), item));
  const last = rows.findLastIndex((row) => row !== undefined);
  return (
    <>
      <Rows count={rows.length} room={place.room} added={added}>
        {(index, room) => (
          <FieldEditor
            key={keyOf(index)}
            {...place}
            room={room}
            at={String(index)}
            name={`${name}[${index}]`}
            required={index < Math.min(least, prefix.length)}
            schema={prefix[index] ?? items ?? ANY}
            json={rows[index]}
            whileEmpty={index < Math.min(last, prefix.length) ? 'Sends null while empty' : undefined}
            onSet={setItem}
            onRemove={index < prefix.length ? undefined : remove}
          />
        )}
      </Rows>
      {items && (
        <Button
          small
          data-repeats
          icon={Plus}
          onClick={() => add(blankOf(describeField(items, place.root).shapes[0]))}
        >
          Add an item
        </Button>
      )}
    </>
  );
}

type Entry = [key: string, json: string | undefined];

const isFilled = (entry: Entry): entry is [string, string] => entry[1] !== undefined;

/** A row for each member. Rows go by position, so that a key may be empty, or the same as another, as it is typed. */
export function MapControl(props: Editing & { shape: ObjectShape; name?: string }): ReactNode {
  const { shape, name = '', json, onChange, ...place } = props;
  const { others = ANY, keys = ANY } = shape;
  const listId = useId();
  const { rows, added, keyOf, set, add, remove } = useRows<Entry>(
    json,
    onChange,
    () => entriesOf(json),
    (next) => {
      const text = objectText(next.filter(isFilled));
      // Adding an empty row sends nothing new.
      return text === '{}' && json === undefined ? undefined : text;
    },
  );
  const setValue = useStableCallback((at: string, value: string | undefined) =>
    set(Number(at), [rows[Number(at)]?.[0] ?? '', value]),
  );
  const setKey = useStableCallback((at: string, key: string) =>
    set(Number(at), [key, rows[Number(at)]?.[1] ?? blankOf(describeField(others, place.root).shapes[0])]),
  );
  const { shapes: keyShapes, about } = describeField(keys, place.root);
  const listed = keyShapes.flatMap((each) => (each.type === 'choice' ? each.choices : []));
  const firstUses = new Map(rows.map(([key], index): [string, number] => [key, index]).reverse());
  return (
    <>
      {typeof about.pattern === 'string' && (
        <p className="text-xs wrap-anywhere text-muted">Keys match {clip(about.pattern, 200)}</p>
      )}
      <Rows count={rows.length} room={place.room} added={added}>
        {(index, room) => {
          const [key = '', value] = rows[index] ?? [];
          return (
            <FieldEditor
              key={keyOf(index)}
              {...place}
              room={room}
              at={String(index)}
              name={`${name} value ${index + 1}`.trimStart()}
              required={false}
              schema={others}
              json={value}
              whileEmpty="Value. Left out while empty"
              keyLabel={`${name} key ${index + 1}`.trimStart()}
              keyText={key}
              keyList={listed.length > 0 ? listId : undefined}
              isRepeated={value !== undefined && firstUses.get(key) !== index}
              onKey={setKey}
              onSet={setValue}
              onRemove={remove}
            />
          );
        }}
      </Rows>
      {listed.length > 0 && (
        <datalist id={listId}>
          {listed.map(({ text }) => (
            <option key={text}>{text}</option>
          ))}
        </datalist>
      )}
      <Button small data-repeats icon={Plus} onClick={() => add(['', undefined])}>
        Add an entry
      </Button>
    </>
  );
}

/** The fields of an object, then any members that the schema does not name, so that these can be seen and unset. */
export function Fields({ shape, json, onChange, ...place }: Editing & { shape: ObjectShape }): ReactNode {
  const members = membersOf(json);
  const named = useMemo(() => new Set(shape.fields.map(({ name }) => name)), [shape]);
  // These keep their rows while their boxes are empty, or retyping one would remove it.
  const [extraNames, setExtraNames] = useState<string[]>([]);
  const others = [...new Set([...extraNames, ...members.keys()])].filter((name) => !named.has(name));
  const fields = [
    ...shape.fields,
    ...others.map((name) => ({ name, required: false, schema: shape.others ?? ANY })),
  ];
  const setMember = useStableCallback((name: string, value: string | undefined, isUnset?: boolean) => {
    if (!named.has(name)) setExtraNames(others.filter((other) => other !== name || !isUnset));
    onChange(withField(shape, json, name, value));
  });
  return (
    <>
      <Rows count={fields.length} room={place.room} added={extraNames.length}>
        {(index, room) => {
          const field = fields[index];
          return (
            field && (
              <FieldEditor
                key={field.name}
                {...place}
                {...field}
                room={room}
                at={field.name}
                json={members.get(field.name)}
                onSet={setMember}
              />
            )
          );
        }}
      </Rows>
      {shape.others && <AddProperty onAdd={(name) => setExtraNames([...others, name])} />}
    </>
  );
}

interface ControlProps extends Editing {
  shape: Shape;
  name: string;
  control: ControlAttributes;
}

function Control({ shape, root, path, depth, room, ...value }: ControlProps): ReactNode {
  const { name, json, onChange } = value;
  const inner = { root, path, depth: depth + 1, room, json };
  switch (shape.type) {
    case 'choice': {
      const isLazy = shape.choices.length > Math.max(room * 10, LEAST_ROOM);
      return <ChoiceMenu {...value} choices={shape.choices} isLazy={isLazy} />;
    }
    case 'list':
    case 'object': {
      const fixed = shape.type === 'list' ? shape.prefix : shape.fields;
      // Deeper objects and tuples open on request, since a schema may contain itself.
      const isOpen = fixed.length === 0 || (depth === 0 && fixed.length <= room);
      if (!isOpen && json === undefined) {
        return (
          <Button small icon={Plus} onClick={() => onChange(blankOf(shape))}>
            Fill in
          </Button>
        );
      }
      if (shape.type === 'list')
        return <ListControl {...inner} shape={shape} name={name} onChange={onChange} />;
      if (isMap(shape)) return <MapControl {...inner} shape={shape} name={name} onChange={onChange} />;
      return (
        <Fields
          {...inner}
          shape={shape}
          onChange={(value) => onChange(value === '{}' && isOpen ? undefined : value)}
        />
      );
    }
    default:
      return <Box {...value} type={shape.type} />;
  }
}

interface FieldProps extends Slot, Field {
  /** Its key in the object or list that holds it. */
  at: string;
  json: string | undefined;
  onSet: (at: string, json: string | undefined, isUnset?: boolean) => void;
  /** Only for an item of a list, or an entry of a map. */
  onRemove?: (at: string) => void;
  /** Says what is sent while its box is empty. */
  whileEmpty?: string;
  /** An entry of a map has a box for its key, in the place of its name. */
  onKey?: (at: string, key: string) => void;
  keyLabel?: string;
  keyText?: string;
  keyList?: string;
  isRepeated?: boolean;
}

const FieldEditor = memo(function FieldEditor(props: FieldProps): ReactNode {
  const { name, required, schema, at, json, onSet, onRemove, whileEmpty, ...rest } = props;
  const { onKey, keyLabel, keyText, keyList, isRepeated, ...place } = rest;
  const id = useId();
  const { root } = place;
  const path = `${place.path}[${JSON.stringify(at)}]`;
  const { shapes, isNullable, about } = describeField(schema, root);
  const isNull = isNullable && json === 'null';
  const { index, shape, edit, picker } = useBranch({
    shapes,
    root,
    path,
    json,
    isNullable,
    onChange: (next) => onSet(at, next),
    convert: (from, to) => (to.type === 'object' ? switched(from, to, json, root) : onRemove && blankOf(to)),
    name: `“${name}”`,
    describedBy: `${id}-name`,
  });

  const isGroup = shape.type === 'list' || shape.type === 'object';
  const empty = EMPTY_VALUES[shape.type]?.json;
  const outline = shape.type === 'json' ? outlineNote(about) : undefined;
  const whileLeftOut = whileEmpty ?? (onRemove ? 'Left out while empty' : (defaultNote(about) ?? outline));
  const placeholder = json === '""' ? 'Sends ""' : json === 'null' ? 'Sends null' : whileLeftOut;
  const groupNote = json === empty ? `Sends ${empty}` : (json === undefined || isNull) && placeholder;
  const description = hintOf(name, about);
  const folds = description.length > FOLDS_FROM;
  const hint = [!folds && description, isGroup && groupNote, shape.type === 'json' && 'Written in JSON']
    .filter(Boolean)
    .join(' · ');
  const base64 = shape.type === 'string' && base64KindOf(name, about);
  const Label = isGroup ? 'span' : 'label';
  const removing = (work: () => void): void =>
    json === undefined ? work() : undoable(`Removed the value of “${name}”.`, work);
  const pick = (next: string | undefined): void => {
    if (next === undefined) removing(() => onSet(at, undefined, true));
    else if (next !== json) removing(() => edit(next));
  };

  return (
    <div data-field className="space-y-1">
      <div className="relative flex min-h-6 flex-wrap items-center">
        {onKey && (
          <MapKeyBox label={keyLabel} text={keyText} listId={keyList} onChange={(key) => onKey(at, key)} />
        )}
        <Label
          id={`${id}-name`}
          htmlFor={isGroup ? undefined : id}
          className={onKey ? 'sr-only' : 'mr-auto font-mono text-[13px] font-semibold wrap-anywhere'}
        >
          {name}
          {required && (
            <span title="Required" className="text-danger">
              {' *'}
            </span>
          )}
        </Label>
        {picker}
        {onRemove && (
          <Button
            small
            tone="quiet"
            aria-describedby={`${id}-name`}
            onClick={() => removing(() => onRemove(at))}
          >
            Remove
          </Button>
        )}
        <FieldMenu
          type={shape.type}
          isNullable={isNullable}
          canUnset={!onRemove}
          describedBy={`${id}-name`}
          onPick={pick}
        />
      </div>
      {isRepeated && (
        <p className="text-xs text-warn">
          This key is also used above. Both are sent, and most servers keep the last.
        </p>
      )}
      <div id={`${id}-hint`} className="text-xs wrap-anywhere text-muted empty:hidden">
        {folds && <FoldedText text={description} />}
        {hint}
      </div>
      <div
        role={isGroup ? 'group' : undefined}
        aria-labelledby={isGroup ? `${id}-name` : undefined}
        className={isGroup || onKey ? 'space-y-2 border-l-2 pl-3' : 'space-y-1.5'}
      >
        <Control
          key={index}
          {...place}
          path={path}
          shape={shape}
          name={name}
          json={isNull && shape.type !== 'json' ? undefined : json}
          // An emptied item of text is the empty text.
          onChange={(next) => edit(next ?? (onRemove && shape.type === 'string' ? '""' : undefined))}
          control={{ id, 'aria-describedby': `${id}-hint`, 'aria-required': required, placeholder }}
        />
        {base64 && (
          <Base64File
            describedBy={`${id}-name`}
            isUrlSafe={base64 === 'url-safe'}
            json={json}
            onChange={(next) => undoable(`Replaced the value of “${name}”.`, () => edit(next))}
          />
        )}
      </div>
    </div>
  );
});
