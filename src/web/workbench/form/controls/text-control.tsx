import {
  type ClipboardEvent,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { keepLineEnds, withLineFeeds, withPasted } from '@/core/util/line-ends';
import { OptionChips } from '@/web/ui/lists/option-chips';
import { useFieldList } from '@/web/ui/lists/use-field-list';
import { type Completer, completionNote, MOST_SUGGESTIONS, useSuggestions } from '../use-suggestions';
import { useHeldChange } from './use-held-change';

const MOST_ROWS = 12;
/** Longer text fills the box anyway, and sizing it to its content would lay all of it out twice. */
const LONG = 10_000;
/** Writing longer text into the draft, and that into storage, would hold up each keystroke. */
const HUGE = 100_000;

/** On Windows, copied text gets CRLF whatever its source had, even if it was cut from this box. */
const clipboardAddsCr = (): boolean => navigator.userAgent.includes('Windows');

interface TextControlProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  value: string;
  onChange: (text: string) => void;
  /** Is asked for suggestions for the field `name`. */
  completer?: Completer;
}

/** A text box that grows with its text, with the server's suggestions below it. */
export function TextControl({ value, onChange, completer, name = '', ...rest }: TextControlProps): ReactNode {
  const [isWanted, setWanted] = useState(false);
  const completion = useSuggestions(completer, name, value, isWanted && completer !== undefined);
  const values = completion?.values.slice(0, MOST_SUGGESTIONS) ?? [];

  const set = (text: string | undefined, wants: boolean): void => {
    if (text !== undefined) onChange(text);
    setWanted(wants);
  };
  const list = useFieldList(values, value, (picked) => flushSync(() => set(picked, false)), -1);
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { form, selectionEnd, value: shown } = event.currentTarget;
    if (values.length === 0 || event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowDown' && shown.includes('\n', selectionEnd)) return;
    if (event.key === 'Escape') set(undefined, false);
    else if (!list.takeKey(event)) return;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) form?.requestSubmit();
    event.preventDefault();
    event.stopPropagation();
  };

  // Given `value`, React would copy the whole text back into the element at each keystroke.
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (box.current && box.current.value !== withLineFeeds(value)) box.current.value = value;
  }, [value]);
  const onType = (field: HTMLTextAreaElement): void => set(keepLineEnds(value, field.value), true);
  const hold = useHeldChange(onType);
  // The browser does the paste, so that it can be undone, but only the clipboard has its line ends.
  const afterPaste = useRef<string>(undefined);
  const [asPasted, setAsPasted] = useState<string>();
  const onPaste = ({ clipboardData, currentTarget }: ClipboardEvent<HTMLTextAreaElement>): void => {
    const { selectionStart, selectionEnd } = currentTarget;
    afterPaste.current = withPasted(value, selectionStart, selectionEnd, clipboardData.getData('text'));
  };
  const onInput = ({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }): void => {
    const exact = afterPaste.current;
    afterPaste.current = undefined;
    const isPaste = exact !== undefined && withLineFeeds(exact) === field.value;
    setAsPasted(isPaste && clipboardAddsCr() ? exact : undefined);
    if (isPaste && !clipboardAddsCr()) set(exact, true);
    else (value.length > HUGE ? hold : onType)(field);
  };
  const hasCr = value.includes('\r');
  const canKeepCr = asPasted !== undefined && asPasted !== value && withLineFeeds(asPasted) === value;
  const isLong = value.length > LONG;

  return (
    <>
      <textarea
        {...rest}
        ref={box}
        aria-autocomplete={completer && 'list'}
        {...list.aria}
        onInput={onInput}
        onPaste={onPaste}
        onFocus={() => set(undefined, true)}
        onBlur={() => set(undefined, false)}
        onKeyDown={onKeyDown}
        rows={isLong ? MOST_ROWS : value.split('\n', MOST_ROWS).length}
        spellCheck={false}
        autoCapitalize="off"
        className={`field block max-h-72 resize-none py-1.5 font-mono text-[13px] ${isLong ? 'h-72 contain-strict' : 'field-sizing-content'}`}
      />
      {value.endsWith('\n') && (
        <p className="text-xs text-muted">Ends with a line break, which is sent too.</p>
      )}
      {(hasCr || canKeepCr) && (
        <p className="text-xs text-muted">
          {hasCr ? 'Has CR or CRLF line ends, which are sent too.' : 'The pasted line ends are sent as LF.'}{' '}
          <button
            type="button"
            className="link"
            onClick={() => onChange(canKeepCr ? asPasted : withLineFeeds(value))}
          >
            {hasCr ? 'Use LF' : 'Use CRLF'}
          </button>
        </p>
      )}
      {/* The row keeps its height while empty, so that the buttons below do not jump when an answer comes. */}
      {completer && (
        <div className="flex min-h-6 items-start gap-2 text-xs text-muted">
          {values.length > 0 && <OptionChips label="Suggestions" options={list.options} />}
          {completion && <span className="leading-6 wrap-anywhere">{completionNote(completion)}</span>}
        </div>
      )}
    </>
  );
}
