import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { clip, plural } from '@/core/util/format';
import type { JsonPath } from '@/core/json/json';
import type { Outline } from '@/core/json/json-outline';
import { VirtualList } from '../lists/virtual-list';
import { labelOf } from './base64';
import { type JsonRow, JsonRows, pathOf } from './json-rows';
import { TextViewer } from './text-viewer';

const LONGEST_VALUE = 2000;
const LONGEST_PREVIEW = 80;
/** More rows than this scroll in a box of their own. */
const MANY_ROWS = 40;

/** Makes the name of each single value a button, which adds the value to what a case expects. */
export interface Picking {
  onPick: (path: JsonPath) => void;
  canPick?: (path: JsonPath) => boolean;
  isPicked?: (path: JsonPath) => boolean;
}

export function JsonTree({
  text,
  outline,
  picking,
}: {
  text: string;
  outline: Outline;
  picking?: Picking;
}): ReactNode {
  const reader = useMemo(() => new JsonRows(text, outline), [text, outline]);
  const [toggled, setToggled] = useState<ReadonlySet<number>>(new Set());
  const { count: rowCount, rowAt } = useMemo(() => reader.visible(toggled), [reader, toggled]);

  const toggle = (start: number): void => {
    const next = new Set(toggled);
    if (!next.delete(start)) next.add(start);
    setToggled(next);
  };

  function renderRow(row: JsonRow | undefined): ReactNode {
    if (!row) return null;
    const source = (length: number): string =>
      clip(text.slice(row.start, Math.min(row.end, row.start + length + 1)), length);
    const name = row.key !== undefined && <span className="text-muted">{`${row.key}: `}</span>;
    const indent = { paddingLeft: 16 + Math.min(row.depth, 24) * 14 };
    const opener = (isOpen: boolean, summary: string): ReactNode => {
      const Chevron = isOpen ? ChevronDown : ChevronRight;
      return (
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => toggle(row.start)}
          style={indent}
          className="block min-h-6 w-full truncate text-left hover:bg-hover"
        >
          <Chevron size={13} aria-hidden className="mr-0.75 -ml-4 inline text-muted" />
          {name}
          <span className="text-muted">{summary}</span>
        </button>
      );
    };
    const base64 = row.isOpen === undefined && reader.base64Of(row);
    if (base64) {
      const isOpen = toggled.has(row.start);
      return (
        <>
          {opener(isOpen, labelOf(base64))}
          {isOpen && (
            <div style={indent} className="text-ok">
              <TextViewer text={text.slice(row.start, row.end)} />
            </div>
          )}
        </>
      );
    }
    if (row.isOpen === undefined) {
      const path = picking ? pathOf(row) : [];
      return (
        <div style={indent}>
          {picking && name && picking.canPick?.(path) !== false ? (
            <>
              <button
                type="button"
                title="Expect this value in a case"
                aria-pressed={picking.isPicked?.(path)}
                onClick={() => picking.onPick(path)}
                className="-ml-1 min-w-6 rounded px-1 text-left text-muted underline decoration-dotted underline-offset-4 hover:bg-hover aria-pressed:bg-accent aria-pressed:text-on-accent aria-pressed:no-underline aria-pressed:outline-offset-1"
              >
                {row.key}
              </button>
              <span className="-ml-1 text-muted">{': '}</span>
            </>
          ) : (
            name
          )}
          <span className={text[row.start] === '"' ? 'text-ok' : 'text-accent'}>{source(LONGEST_VALUE)}</span>
          {row.end - row.start > LONGEST_VALUE && (
            <span className="font-sans text-muted"> The Text view has all of it.</span>
          )}
        </div>
      );
    }
    const size = (): string => {
      const count = reader.childrenOf(row).length;
      const more = reader.isWhole(row) ? '' : ' so far';
      return text[row.start] === '['
        ? `[ ${plural(count, 'item')}${more} ]`
        : `{ ${plural(count, 'key')}${more} }`;
    };
    return opener(row.isOpen, row.isOpen ? size() : source(LONGEST_PREVIEW).replace(/\s+/g, ' '));
  }

  return (
    <VirtualList
      aria-label="JSON tree"
      tabIndex={rowCount > MANY_ROWS ? 0 : undefined}
      count={rowCount}
      rowHeight={24}
      className={`exact leading-6 ${rowCount > MANY_ROWS ? 'max-h-[60dvh]' : ''}`}
    >
      {(index) => renderRow(rowAt(index))}
    </VirtualList>
  );
}
