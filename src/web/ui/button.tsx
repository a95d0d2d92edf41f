import type { LucideIcon } from 'lucide-react';
import { Children, type ComponentProps, type ReactNode, useEffect, useImperativeHandle, useRef } from 'react';
import { declareButton } from './commands';

const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:opacity-50';
const TONES = {
  // The focus ring has the button's own colour, and shows only with a gap.
  primary: 'bg-accent text-on-accent outline-offset-2 hover:opacity-90',
  plain: 'border border-line-strong bg-surface hover:bg-hover',
  quiet: 'text-muted hover:bg-hover hover:text-ink',
};

interface PressableProps extends ComponentProps<'button'> {
  /** Offers the button in the palette while it is shown and enabled: under its label, or the name given here. */
  inPalette?: boolean | string;
}

const labelOf = (button: ComponentProps<'button'>): string =>
  button['aria-label'] ??
  Children.toArray(button.children)
    .filter((child) => typeof child === 'string')
    .join('');

/** An unstyled button. */
export function Pressable({ inPalette, ref, ...rest }: PressableProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useImperativeHandle<HTMLButtonElement | null, HTMLButtonElement | null>(ref, () => button.current, []);
  const name = inPalette === true ? labelOf(rest) : inPalette;
  useEffect(() => (name && button.current ? declareButton(button.current, name) : undefined), [name]);
  return <button ref={button} type="button" {...rest} />;
}

export interface ButtonProps extends PressableProps {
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
    <Pressable className={`${BASE} ${TONES[tone]} ${size} ${className}`} {...rest}>
      {Icon && <Icon size={small ? 13 : 15} aria-hidden />}
      {children}
    </Pressable>
  );
}

export interface IconButtonProps extends PressableProps {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <Pressable
      aria-label={label}
      title={label}
      className={`${BASE} ${TONES.quiet} size-7 ${className}`}
      {...rest}
    >
      <Icon size={15} aria-hidden />
    </Pressable>
  );
}
