import type { Command } from './command-palette';

/** An approval is given at its request, with the arguments in view. Rows of a tree or a list are not actions. */
const LEFT_OUT = '[data-approval], [data-index]';

/** The buttons of the screen behind the palette. Where two share a name, it would not say which is meant. */
export function screenCommands(): Command[] {
  const byName = new Map<string, HTMLElement | undefined>();
  for (const button of document.querySelectorAll<HTMLElement>('main button:enabled')) {
    const name = button.ariaLabel ?? button.innerText.replace(/\s+/g, ' ').trim();
    if (name && !button.closest(LEFT_OUT) && button.checkVisibility({ visibilityProperty: true }))
      byName.set(name, byName.has(name) ? undefined : button);
  }
  return [...byName].flatMap(([name, button]) => {
    // Once the palette has closed, and the screen can take the focus again.
    const run = (): void =>
      void setTimeout(() => {
        button?.focus();
        button?.click();
      });
    return button ? [{ group: 'Button', name, run }] : [];
  });
}
