import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { type Outline, outlineOf } from '@/lib/json-outline';
import { LIMITS } from '@/lib/limits';
import { Loading } from '../empty-state';
import { Note } from '../note';
import { Tabs } from '../tabs';
import { JsonTree } from './json-tree';
import type { Mark } from './marks';
import { TextViewer } from './text-viewer';

const LARGE = 500_000;
const VIEWS = ['Tree', 'Text'] as const;
type View = (typeof VIEWS)[number];

function obstacleToTree(outline: Outline | undefined): string | undefined {
  if (!outline) return 'Shown as text: it is not valid JSON.';
  return outline.depth > LIMITS.treeDepth
    ? `Shown as text: it is nested deeper than ${LIMITS.treeDepth} levels, the limit for a tree.`
    : undefined;
}

/** Both views draw from the text itself, so integers keep every digit. Marks show in the Text view, and switch to it. */
export function JsonViewer({
  text,
  marks = [],
  firstView = 'Tree',
}: {
  text: string;
  marks?: Mark[];
  firstView?: View;
}): ReactNode {
  const [chosen, setChosen] = useState<View>();
  // A large text is read in a background render, which React splits into short tasks.
  const isReady = useDeferredValue(true, text.length < LARGE);
  const outline = useMemo(() => (isReady ? outlineOf(text) : undefined), [isReady, text]);
  if (!isReady) return <Loading />;
  const obstacle = obstacleToTree(outline);
  const isFinding = marks.some(({ tone }) => tone === 'found');
  const view = obstacle || isFinding ? 'Text' : (chosen ?? (marks.length > 0 ? 'Text' : firstView));
  return (
    <div className="space-y-1">
      {obstacle ? (
        <Note tone="info">{obstacle}</Note>
      ) : (
        <Tabs label="JSON view" names={VIEWS} current={view} onChange={setChosen} />
      )}
      {view === 'Tree' && outline ? (
        <JsonTree text={text} outline={outline} />
      ) : (
        <TextViewer text={text} language={obstacle ? undefined : 'json'} marks={marks} />
      )}
    </div>
  );
}
