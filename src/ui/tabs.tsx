import type { KeyboardEvent, ReactNode } from 'react';

interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  current: Name;
  onChange: (name: Name) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Name extends string>({ label, names, current, onChange }: TabsProps<Name>): ReactNode {
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent<HTMLButtonElement>): void => {
    const step = STEPS[key];
    const index = (names.indexOf(current) + (step ?? 0) + names.length) % names.length;
    const name = names[index];
    if (step === undefined || name === undefined) return;
    onChange(name);
    currentTarget.parentElement?.querySelectorAll('button')[index]?.focus();
  };
  return (
    <div role="tablist" aria-label={label} className="inline-flex shrink-0 rounded-md bg-hover p-0.5">
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChange(name)}
          onKeyDown={onKeyDown}
          className="h-6 rounded px-2 text-xs font-medium text-muted hover:text-ink aria-selected:bg-surface aria-selected:text-ink aria-selected:shadow-xs"
        >
          {name}
        </button>
      ))}
    </div>
  );
}
