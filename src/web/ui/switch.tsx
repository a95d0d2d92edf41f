import type { ReactNode } from 'react';
import { Pressable } from './button';

interface SwitchProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  'data-deliberate'?: boolean;
}

export function Switch({ label, isOn, onChange, ...rest }: SwitchProps): ReactNode {
  return (
    <Pressable
      {...rest}
      inPalette={`Switch ${label} ${isOn ? 'off' : 'on'}`}
      role="switch"
      aria-checked={isOn}
      onClick={() => onChange(!isOn)}
      className="group inline-flex h-6 shrink-0 items-center gap-1.5 rounded px-1 text-xs font-medium text-muted hover:text-ink"
    >
      <span className="flex h-3.5 w-6 items-center rounded-full bg-line-strong px-0.5 group-aria-checked:justify-end group-aria-checked:bg-accent">
        <span className="size-2.5 rounded-full bg-surface" />
      </span>
      {label}
    </Pressable>
  );
}
