/** Has the focus only because the control that had it went away. */
let fallback: Element | null = null;

/** Whether the focused control went away, and the user has not moved the focus since. */
export const isFocusLost = (): boolean =>
  document.activeElement === fallback || document.activeElement?.matches('body, :disabled') === true;

/** For a view that knows a better place for a lost focus than `keepFocus` does. */
export function catchLostFocus(element: HTMLElement | null | undefined): void {
  if (isFocusLost()) element?.focus({ preventScroll: true });
}

/** An element and its ancestors, each with its previous sibling. This still locates the element after its removal. */
type Place = [element: Element, previous: Element | null][];

/** A second Enter must not press a button that has `data-deliberate`, such as Approve. */
const CONTROLS =
  ':is(a[href], button, input, select, textarea, summary, [tabindex="0"]):not([data-deliberate])';
/** When one of these closes, the focus goes back to where it came from. */
const OVERLAYS = 'dialog, [role=menu], [data-overlay]';

const isGone = (element: Element): boolean =>
  element.getClientRects().length === 0 || element.matches(':disabled, [inert] *');

function takesFocus(element: Element | undefined): boolean {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/** Focuses the element itself, else the next control in the smallest part of the page that is left, else the one before. */
function focusNear(place: Place): boolean {
  return (
    takesFocus(place[0]?.[0]) ||
    place.some(([, previous], at) => {
      const parent = place[at + 1]?.[0];
      const controls = parent?.isConnected ? [...parent.querySelectorAll(CONTROLS)] : [];
      const isAfter = (control: Element): boolean =>
        !previous?.isConnected ||
        previous.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING;
      return controls.filter(isAfter).some(takesFocus) || controls.reverse().some(takesFocus);
    })
  );
}

/** While the keyboard is in use, a control that is removed, hidden or disabled hands the focus on. */
export function keepFocus(): void {
  let place: Place = [];
  let origin: Place = [];
  let isMoving = false;
  let frame = 0;

  const remember = (): void => {
    if (isMoving || document.activeElement === document.body) return;
    fallback = null;
    place = [];
    for (let at = document.activeElement; at; at = at.parentElement)
      place.push([at, at.previousElementSibling]);
    if (!document.activeElement?.closest(OVERLAYS)) origin = place;
  };
  const check = (): void => {
    const element = place[0]?.[0];
    if (!element || !isFocusLost()) return;
    // A button that was disabled only while it worked gets the focus back.
    const isBack = fallback !== null && !isGone(element);
    if (!isBack && (document.activeElement === fallback || !isGone(element))) return;
    const hasClosed = place.some(([each]) => !each.isConnected && each.matches(OVERLAYS));
    isMoving = true;
    if (!(hasClosed && focusNear(origin))) focusNear(place);
    isMoving = false;
    fallback = isBack ? null : document.activeElement;
  };
  // A frame later, so that a view which places the focus itself goes first.
  const observer = new MutationObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(check);
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    // A held Enter would press each control that the focus is handed to.
    if (event.repeat && event.key === 'Enter' && event.target === fallback) return event.preventDefault();
    remember();
    observer.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ['disabled', 'hidden', 'inert'],
    });
  };
  const onPointerDown = (): void => {
    fallback = null;
    cancelAnimationFrame(frame);
    observer.disconnect();
  };
  addEventListener('focusin', remember);
  addEventListener('keydown', onKeyDown, true);
  addEventListener('pointerdown', onPointerDown, true);
}
