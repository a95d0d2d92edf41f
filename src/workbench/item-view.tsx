import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { findItem } from '@/stores/catalog';
import { type Selection, selectionKey } from '@/stores/drafts';
import { EmptyState } from '@/ui/empty-state';
import { Split } from '@/ui/split';
import { ItemPanel } from './item-panel';
import { ResultPanel } from './result/result-panel';
import { useSession } from './session-context';
import type { LinkTo } from './view';

interface ItemViewProps {
  selection: Selection;
  isStacked: boolean;
  linkTo?: LinkTo;
}

/** The form and the result of the selected item, visible together. */
export default function ItemView({ selection, isStacked, linkTo }: ItemViewProps): ReactNode {
  const item = findItem(useStore(useSession().catalog.store), selection);
  if (!item) {
    return (
      <EmptyState icon={SearchX} title={`This server lists no ${selection.kind} named ${selection.id}`}>
        It may have been renamed or removed. Pick another from the list.
      </EmptyState>
    );
  }
  return (
    <Split
      key={String(isStacked)}
      direction={isStacked ? 'vertical' : 'horizontal'}
      label="Resize the form"
      firstSize={isStacked ? '54%' : '40%'}
      first={<ItemPanel key={selectionKey(item)} item={item} linkTo={linkTo} />}
      second={<ResultPanel key={selectionKey(item)} item={item} />}
    />
  );
}
