import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:opacity-50';
const TONES = {
  primary: 'bg-accent text-on-accent hover:opacity-90',
  plain: 'border border-line-strong bg-surface hover:bg-hover',
  quiet: 'text-muted hover:bg-hover hover:text-ink',
};

export interface ButtonProps extends ComponentProps<'button'> {
  tone?: keyof typeof TONES;
  small?: boolean;
  icon?: LucideIcon;
}

export function Button({
  tone = 'plain',
  small,
  icon: Icon,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactNode {
  const size = small ? 'h-6 px-2 text-xs' : 'h-8 px-3 text-sm';
  return (
    <button type="button" className={`${BASE} ${TONES[tone]} ${size} ${className}`} {...rest}>
      {Icon && <Icon size={small ? 13 : 15} aria-hidden />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={`${BASE} ${TONES.quiet} size-7 ${className}`}
      {...rest}
    >
      <Icon size={15} aria-hidden />
    </button>
  );
}
