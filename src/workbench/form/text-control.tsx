import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Completer, completionNote, MOST_SUGGESTIONS, useSuggestions } from './use-suggestions';

interface TextControlProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  value: string;
  onChange: (text: string) => void;
  /** With the `name` to ask it about. */
  completer?: Completer;
}

const MOST_ROWS = 12;

const scrollIntoView = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** A text box that grows with its text, with the server's suggestions below it. */
export function TextControl({ value, onChange, completer, name = '', ...rest }: TextControlProps): ReactNode {
  const listId = useId();
  const [isWanted, setWanted] = useState(false);
  const [active, setActive] = useState(-1);
  const completion = useSuggestions(completer, name, value, isWanted && completer !== undefined);
  const values = completion?.values.slice(0, MOST_SUGGESTIONS) ?? [];

  const set = (text: string | undefined, wants: boolean): void => {
    if (text !== undefined) onChange(text);
    setWanted(wants);
    setActive(-1);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { form, selectionEnd } = event.currentTarget;
    if (values.length === 0 || event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowDown' && !value.includes('\n', selectionEnd))
      setActive((active + 1) % values.length);
    else if (event.key === 'ArrowUp' && active >= 0) setActive(active - 1);
    else if (event.key === 'Enter' && active >= 0) {
      flushSync(() => set(values[active], false));
      if (event.ctrlKey || event.metaKey) form?.requestSubmit();
    } else if (event.key === 'Escape') set(undefined, false);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <>
      <textarea
        {...rest}
        value={value}
        rows={value.split('\n', MOST_ROWS).length}
        spellCheck={false}
        autoCapitalize="off"
        aria-autocomplete={completer && 'list'}
        aria-controls={values.length > 0 ? listId : undefined}
        aria-activedescendant={active >= 0 && active < values.length ? `${listId}-${active}` : undefined}
        onChange={({ target }) => set(target.value, true)}
        onFocus={() => set(undefined, true)}
        onBlur={() => set(undefined, false)}
        onKeyDown={onKeyDown}
        className="field block field-sizing-content max-h-72 resize-none py-1.5 font-mono text-[13px]"
      />
      {value.endsWith('\n') && (
        <p className="text-xs text-muted">Ends with a line break, which is sent too.</p>
      )}
      {/* The row keeps its height while empty, so that the buttons below do not jump when an answer comes. */}
      {completer && (
        <div className="flex min-h-6 items-start gap-2 text-xs text-muted">
          {values.length > 0 && (
            <div
              id={listId}
              role="listbox"
              aria-label="Suggestions"
              tabIndex={-1}
              onMouseDown={(event) => event.preventDefault()}
              className="flex max-h-20 min-w-0 flex-1 flex-wrap gap-1 overflow-y-auto"
            >
              {values.map((suggestion, index) => (
                <div
                  key={index}
                  id={`${listId}-${index}`}
                  ref={index === active ? scrollIntoView : undefined}
                  role="option"
                  aria-selected={index === active}
                  onClick={() => set(suggestion, false)}
                  className="h-6 max-w-full cursor-pointer truncate rounded bg-accent-soft px-2 font-mono leading-6 text-accent hover:underline aria-selected:bg-accent aria-selected:text-on-accent"
                >
                  {suggestion}
                </div>
              ))}
            </div>
          )}
          {completion && <span className="leading-6 wrap-anywhere">{completionNote(completion)}</span>}
        </div>
      )}
    </>
  );
}
