import { type KeyboardEvent, type ReactNode, useId, useMemo, useState } from 'react';
import { Badge } from '@/ui/badge';
import { Dialog } from '@/ui/dialog';
import { VirtualList } from '@/ui/virtual-list';

export interface Command {
  /** Such as Prompt, Lesson or Action. */
  group: string;
  name: string;
  detail?: string;
  run: () => void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** Those that hold every word, and among them first those whose name starts with the query. */
function matching(commands: Command[], query: string): Command[] {
  const wanted = query.trim().toLowerCase().replace(/^\//, '');
  const words = wanted.split(/\s+/);
  const found = commands.filter(({ group, name, detail = '' }) => {
    const text = `${name} ${detail} ${group}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const leads = ({ name }: Command): boolean => name.toLowerCase().startsWith(wanted);
  return [...found.filter(leads), ...found.filter((command) => !leads(command))];
}

export function CommandPalette({
  commands,
  onClose,
}: {
  commands: Command[];
  onClose: () => void;
}): ReactNode {
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const matches = useMemo(() => matching(commands, query), [commands, query]);
  const hasMatches = matches.length > 0;

  const run = (index: number): void => {
    const command = matches[index];
    if (!command) return;
    onClose();
    command.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (step && hasMatches) setActive((active + step + matches.length) % matches.length);
    else if (event.key === 'Enter') run(active);
    else return;
    event.preventDefault();
  };

  return (
    <Dialog title="Go to anything" onClose={onClose}>
      <input
        role="combobox"
        aria-label="Command"
        aria-expanded={hasMatches}
        aria-controls={hasMatches ? id : undefined}
        aria-activedescendant={hasMatches ? `${id}-${active}` : undefined}
        placeholder="A prompt, tool, resource, lesson or action"
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        className="field"
      />
      {hasMatches ? (
        <VirtualList
          id={id}
          role="listbox"
          aria-label="Commands"
          tabIndex={-1}
          count={matches.length}
          rowHeight={32}
          reveal={active}
          className="h-80"
        >
          {(index) => (
            <div
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onClick={() => run(index)}
              className="flex h-full cursor-pointer items-center gap-2 rounded-md px-2 hover:bg-hover aria-selected:bg-accent-soft"
            >
              <span className="truncate">{matches[index]?.name}</span>
              <span className="min-w-0 flex-1 truncate text-xs text-muted">{matches[index]?.detail}</span>
              <Badge>{matches[index]?.group}</Badge>
            </div>
          )}
        </VirtualList>
      ) : (
        <p role="status" className="h-80 px-2 text-muted">
          Nothing matches.
        </p>
      )}
    </Dialog>
  );
}
