import type { LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type ToggleEvent, useId, useRef } from 'react';
import { IconButton } from './button';

const WIDTH = 320;
const MARGIN = 8;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** A button with a menu in a native popover, which closes itself on Escape and on a click outside. */
export function Menu({
  icon,
  label,
  children,
}: {
  icon: LucideIcon;
  label: string;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);

  const place = ({ currentTarget: { style } }: ToggleEvent<HTMLElement>): void => {
    const anchor = button.current?.getBoundingClientRect() ?? new DOMRect();
    style.top = `${anchor.bottom + 4}px`;
    style.left = `${Math.max(MARGIN, anchor.right - WIDTH)}px`;
  };
  const moveFocus = (event: KeyboardEvent<HTMLElement>): void => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const items = [...event.currentTarget.querySelectorAll('button')];
    items.at((items.findIndex((item) => item === event.target) + step) % items.length)?.focus();
  };

  return (
    <>
      <IconButton ref={button} icon={icon} label={label} popoverTarget={id} aria-haspopup="menu" />
      <div
        id={id}
        role="menu"
        aria-label={label}
        popover="auto"
        onBeforeToggle={place}
        onToggle={({ newState, currentTarget }) =>
          newState === 'open' && currentTarget.querySelector('button')?.focus()
        }
        onKeyDown={moveFocus}
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
        style={{ width: WIDTH }}
        className="max-h-[70dvh] rounded-lg border bg-surface p-1 text-ink shadow-xl"
      >
        {children}
      </div>
    </>
  );
}

export function MenuItem({
  icon: Icon,
  onClick,
  children,
}: {
  icon: LucideIcon;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      role="menuitem"
      onClick={onClick}
      className="flex w-full items-center gap-2.5 rounded-md px-2.5 py-1.5 text-left hover:bg-hover"
    >
      <Icon size={15} className="shrink-0 text-muted" aria-hidden />
      <span className="min-w-0 flex-1">{children}</span>
    </button>
  );
}
