import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { IconButton } from './button';

const useOpenCount = create(() => 0);

/** For a layout that must not unmount the owner of a dialog. */
export const useIsDialogOpen = (): boolean => useOpenCount((count) => count > 0);

interface DialogProps {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, isWide, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const titleId = useId();
  // In the commit itself: a key pressed before a later effect would miss the dialog.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // The browser focuses the first control, and the Enter that opened the dialog may come twice.
    if (heading.current && document.activeElement?.matches('[data-deliberate]')) {
      // Not before, or every dialog would open on its heading.
      heading.current.tabIndex = -1;
      heading.current.focus();
    }
    useOpenCount.setState((count) => count + 1);
    return () => {
      useOpenCount.setState((count) => count - 1);
      // Closing gives the focus back to the opener.
      element?.close();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      // `close` would come a task after Escape, and undo whatever was opened in between. A file input's `cancel` bubbles.
      onCancel={({ target, currentTarget }) => target === currentTarget && onClose()}
      // In an editor, Escape dismisses suggestions, and must not throw the text away.
      onKeyDown={(event) =>
        event.key === 'Escape' &&
        event.target instanceof Element &&
        event.target.closest('.monaco-editor') &&
        event.preventDefault()
      }
      // `visible`, since a narrower window may hide the pane that holds the dialog.
      // The scroll padding keeps a focused field clear of a sticky row of buttons.
      className={`visible m-auto max-h-[90dvh] max-w-[calc(100vw-1.5rem)] scroll-pb-16 rounded-lg border bg-surface p-5 text-ink shadow-2xl backdrop:bg-[#0008] ${isWide ? 'w-5xl' : 'w-xl'}`}
    >
      <h2 ref={heading} id={titleId} className="mb-4 pr-8 text-base font-semibold wrap-anywhere">
        {title}
      </h2>
      <div className="space-y-4">{children}</div>
      <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-4 right-4" />
    </dialog>
  );
}
