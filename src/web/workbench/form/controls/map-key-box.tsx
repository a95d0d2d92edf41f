import type { ReactNode } from 'react';

interface MapKeyBoxProps {
  label?: string;
  text?: string;
  /** The id of a `datalist` of the keys that the schema lists. */
  listId?: string;
  onChange: (key: string) => void;
}

/** The box for the key of a map's entry. */
export function MapKeyBox({ label, text, listId, onChange }: MapKeyBoxProps): ReactNode {
  return (
    <input
      aria-label={label}
      placeholder="Key"
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      list={listId}
      value={text}
      onChange={({ target }) => onChange(target.value)}
      // Enter alone would send the form before this entry has its value.
      onKeyDown={(event) =>
        event.key === 'Enter' && !event.ctrlKey && !event.metaKey && event.preventDefault()
      }
      className="field mr-1 min-w-20 flex-1 basis-0 font-mono text-[13px] font-semibold"
    />
  );
}
