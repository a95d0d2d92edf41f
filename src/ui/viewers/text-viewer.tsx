import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { VirtualList } from '../virtual-list';
import type { Language } from './languages';
import { chunkStarts, type Mark, piecesOf } from './marks';

interface TextViewerProps {
  text: string;
  language?: Language;
  /** Take the place of syntax colours. */
  marks?: Mark[];
}

/** Longer text is drawn a screenful at a time, and without syntax colours. */
export const LONG_TEXT = 20_000;

const TONES = {
  found: 'bg-warn text-surface',
  accent: 'rounded-xs bg-accent-soft text-ink underline decoration-accent underline-offset-4',
  warn: 'rounded-xs bg-warn-soft text-ink underline decoration-warn decoration-dashed underline-offset-4',
};

/** The virtual lists around a match take a few frames to measure their rows and settle. */
const SETTLING_FRAMES = 10;

/** Gives way to the user at once: scrolling on would undo their own, or move a button from under a press. */
function keepInView(element: HTMLElement): () => void {
  const settling = new AbortController();
  const stop = (): void => settling.abort();
  for (const gesture of ['wheel', 'pointerdown'])
    addEventListener(gesture, stop, { capture: true, passive: true, signal: settling.signal });
  const scroll = (framesLeft: number): void => {
    if (settling.signal.aborted) return;
    element.scrollIntoView({ block: 'nearest' });
    if (framesLeft > 0) requestAnimationFrame(() => scroll(framesLeft - 1));
    else stop();
  };
  scroll(SETTLING_FRAMES);
  return stop;
}

function Stretch({
  text,
  start,
  end,
  marks,
}: {
  text: string;
  start: number;
  end: number;
  marks: Mark[];
}): ReactNode {
  return piecesOf(start, end, marks).map(({ mark, ...piece }) => {
    const characters = text.slice(piece.start, piece.end);
    if (!mark) return characters;
    return mark.tone ? (
      <mark
        key={piece.start}
        title={mark.title}
        ref={mark.tone === 'found' ? keepInView : undefined}
        className={TONES[mark.tone]}
      >
        {characters}
      </mark>
    ) : (
      <span key={piece.start} style={{ color: mark.colour }}>
        {characters}
      </span>
    );
  });
}

function useSyntaxColours(text: string, language: Language | undefined): Mark[] {
  const [coloured, setColoured] = useState<{ text: string; marks: Mark[] }>();
  useEffect(() => {
    if (!language) return;
    import('./highlight')
      .then(async ({ highlight }) => setColoured({ text, marks: await highlight(text, language) }))
      // Offline, the text simply stays plain.
      .catch(() => {});
  }, [text, language]);
  return coloured?.text === text ? coloured.marks : [];
}

function LongText({ text, marks }: { text: string; marks: Mark[] }): ReactNode {
  const starts = useMemo(() => chunkStarts(text), [text]);
  const found = marks.find(({ tone }) => tone === 'found');
  return (
    <VirtualList
      role="group"
      aria-label="Long text"
      tabIndex={0}
      isMeasured
      count={starts.length}
      rowHeight={480}
      reveal={found && starts.findLastIndex((start) => start <= found.start)}
      className="exact max-h-[60dvh]"
    >
      {(index) => (
        <Stretch
          text={text}
          start={starts[index] ?? 0}
          end={starts[index + 1] ?? text.length}
          marks={marks}
        />
      )}
    </VirtualList>
  );
}

/** Text exactly as it is, at any length. */
export function TextViewer({ text, language, marks = [] }: TextViewerProps): ReactNode {
  const isLong = text.length > LONG_TEXT;
  const colours = useSyntaxColours(text, isLong ? undefined : language);
  if (isLong) return <LongText text={text} marks={marks} />;
  return (
    <div className="exact">
      <Stretch text={text} start={0} end={text.length} marks={marks.length > 0 ? marks : colours} />
    </div>
  );
}
