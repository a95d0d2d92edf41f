import type { ReactNode } from 'react';

interface CardProps {
  kind: string;
  title?: string;
  /** At the end of the heading's row. */
  aside?: ReactNode;
  children: ReactNode;
}

/** The frame of each live part of a lesson. */
export function Card({ kind, title, aside, children }: CardProps): ReactNode {
  return (
    <div
      role="group"
      aria-label={title ? `${kind}: ${title}` : kind}
      className="overflow-hidden rounded-lg border border-line-strong text-sm leading-normal"
    >
      <div className="flex min-h-9 flex-wrap items-center gap-x-2 gap-y-1 border-b bg-sunken py-1 pr-2 pl-3">
        <span className="eyebrow shrink-0">{kind}</span>
        <span className="flex-1 font-medium wrap-break-word max-w-full">{title}</span>
        {aside}
      </div>
      {children}
    </div>
  );
}

export function Pane({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <div className="eyebrow">{label}</div>
      <div
        role="group"
        aria-label={label}
        tabIndex={0}
        className="exact max-h-72 flex-1 overflow-y-auto rounded-md bg-sunken px-2.5 py-1.5"
      >
        {children}
      </div>
    </div>
  );
}
