import { type ReactNode, useEffect, useRef } from 'react';

/** The link that led here has gone, so the title takes the focus. */
export function PageTitle({ isLarge, children }: { isLarge?: boolean; children: ReactNode }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h2
      ref={heading}
      tabIndex={-1}
      className={`font-semibold tracking-tight ${isLarge ? 'text-3xl' : 'text-2xl'}`}
    >
      {children}
    </h2>
  );
}
