import { List, Root, Trigger } from '@radix-ui/react-tabs';
import type { ReactNode } from 'react';
import { Pressable } from './button';

interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  current: Name;
  onChange: (name: Name) => void;
  /** What follows a name, such as a count. */
  after?: Partial<Record<Name, ReactNode>>;
  autoFocus?: boolean;
}

/** The row of tabs alone: its owner draws what the current one shows. */
export function Tabs<Name extends string>({
  label,
  names,
  current,
  onChange,
  after,
  autoFocus,
}: TabsProps<Name>): ReactNode {
  const choose = (value: string): void => {
    const name = names.find((candidate) => candidate === value);
    if (name !== undefined && name !== current) onChange(name);
  };
  return (
    <Root asChild value={current} onValueChange={choose}>
      <List
        aria-label={label}
        // Radix hides the ring, but leaves the focus on the row in a new dialog and at the first Tab after a click.
        style={{ outline: undefined }}
        className="inline-flex max-w-full shrink-0 flex-wrap rounded-md bg-hover p-0.5"
      >
        {names.map((name) => (
          <Trigger
            asChild
            key={name}
            value={name}
            autoFocus={autoFocus && name === current}
            // Radix would name a panel of its own, and there is none.
            aria-controls={undefined}
            // Radix listens for the mouse going down, which a script's `click()` does not send.
            onClick={() => choose(name)}
            className="h-6 rounded px-2 text-xs font-medium whitespace-nowrap text-muted hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-xs"
          >
            <Pressable inPalette={`${label}: ${name}`}>
              {name}
              {after?.[name]}
            </Pressable>
          </Trigger>
        ))}
      </List>
    </Root>
  );
}
